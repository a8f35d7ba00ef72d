"""Check a finished fit against live R."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pyside import bridge
from pyside.methods.pca_result import PCAResult
from pyside.methods.quant3_result import Quant3Result
from pyside.parity.comparison import compare
from pyside.parity.findings import Report
from pyside.parity.values.grids import materialise


@dataclass(frozen=True)
class Verification:
    """The comparison of a fit with R's, and which R that was."""

    report: Report
    function: str
    versions: Mapping[str, str]

    @property
    def ok(self) -> bool:
        """Whether the fit agrees with R."""
        return self.report.ok

    def __str__(self) -> str:
        return f"Checked against {self.function} in R {self.versions['R']}.\n{self.report}"

    def as_json(self) -> dict[str, Any]:
        """Return the verdict and the report as values that strict JSON can hold."""
        return {**self.report.as_json(), "function": self.function, "versions": dict(self.versions)}


def verify(fit: PCAResult | Quant3Result, table: object) -> Verification:
    """Analyse `table` in R as `fit` did, and compare the two.

    A PCA must have been centred and scaled by the table's own means and deviations, or not at all.
    """
    table = materialise(table)
    if isinstance(fit, PCAResult):
        options = {"center": fit.centred, "scale": fit.scaled, "rank": fit.rotation.shape[1]}
        expected = bridge.call("parity/methods.R", "pca", table, **options)
        function, versions = "prcomp", bridge.r_versions()
    else:
        expected = bridge.call("parity/methods.R", "quant3", table, axes=len(fit.cor))
        function, versions = "MASS::corresp", bridge.r_versions("MASS")
    return Verification(compare(fit, expected, data=table, name="fit"), function, versions)
