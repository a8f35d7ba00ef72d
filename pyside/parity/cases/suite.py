"""What `pyside parity` runs: the built-in cases, or the main methods on a user's table."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from pyside import bridge
from pyside.methods.pca import prcomp
from pyside.methods.quantification import quant3
from pyside.parity.cases import built_in_cases
from pyside.parity.cases.case import RECORD_AGAIN, Case
from pyside.parity.cases.pca import pca_case
from pyside.parity.cases.quant3 import quant3_case
from pyside.parity.output.results import Result, Run
from pyside.parity.recording.oracle import Mode, Oracle

TITLE = "Python beside R"


def run_built_in(mode: Mode, group: str | None = None) -> Run:
    """Run the built-in cases: all of them, or those of one R function."""
    cases = [case for case in built_in_cases() if group in (None, case.group)]
    absent = [] if mode is Mode.REPLAY else _absent_packages(cases)
    cases = [case for case in cases if case.package not in absent]
    notes = [_left_out(absent)] if absent else []
    with closing(Oracle(mode, RECORD_AGAIN)) as oracle:
        results = [result for case in cases for result in case.run(oracle)]
        return Run(TITLE, results, oracle.versions(), replayed=mode is Mode.REPLAY, notes=notes)


def run_table(
    name: str, table: object, method: str, *, scale: bool = True, keep_values: bool = False
) -> Run:
    """Analyse a table in live R and under each solver.

    `scale` adds the standardised PCA. With `keep_values` the results hold both sides' fits, as the
    HTML page needs, and each of those is as large as the table.
    """
    # Bad input is reported as such, in our words, before R sees it.
    if method == "pca":
        prcomp(table, scale=scale, rank=1)
        cases = [pca_case(name, "scaled", scale=True)] if scale else []
        cases.append(pca_case(name, "not scaled"))
    else:
        quant3(table, axes=1)
        cases = [quant3_case(name)]
    with closing(Oracle(Mode.LIVE)) as oracle:
        results = [result for case in cases for result in _solve(case, table, oracle, keep_values)]
        return Run(f"{TITLE}: {name}", results, oracle.versions())


def _absent_packages(cases: Sequence[Case]) -> list[str]:
    # MASS comes with R, and the main methods need it.
    optional = sorted({case.package for case in cases} - {"", "MASS"})
    installed = bridge.r_versions(*optional) if optional else {}
    return [package for package in optional if package not in installed]


def _left_out(packages: Sequence[str]) -> str:
    quoted = ", ".join(f'"{package}"' for package in packages)
    return f"Cases whose R package is absent are left out. In R: install.packages(c({quoted}))"


def _solve(case: Case, table: object, oracle: Oracle, keep_values: bool) -> list[Result]:
    expected = oracle.answer(*case.question(table))
    results = (case.judge(variant, table, expected) for variant in case.python)
    return [x if keep_values else replace(x, actual=None, expected=None) for x in results]
