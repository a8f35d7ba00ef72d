"""What the biplots of ggfortify and ggbiplot read from a PCA."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, unpack
from pyside.runtime.base.building import fields_of
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.dispatch import r_class

_FIELDS = {"prcomp": ("x", "rotation"), "princomp": ("scores", "loadings")}


@dataclass(frozen=True)
class Components:
    """The scores (n, k), loadings (p, k) and standard deviations of a PCA, with their names."""

    scores: Array
    loadings: Array
    sdev: Array
    rows: Array
    variables: Array
    axes: Array

    @classmethod
    def of(cls, fit: Any, axes: Array) -> "Components":
        """Read a result of ``prcomp`` or ``princomp``, which has to have `axes`, from 1."""
        if r_class(fit)[0] not in _FIELDS:
            raise PysideError(
                f'A result of prcomp() or princomp() is needed, not "{r_class(fit)[0]}".'
            )
        scores, loadings = (unpack(fields_of(fit).get(name)) for name in _FIELDS[r_class(fit)[0]])
        if scores.type == "NULL":
            raise PysideError("This PCA has no scores.", "Fit it to the data, and keep its scores.")
        if len(axes) != 2 or not 1 <= axes.min() <= axes.max() <= scores.data.shape[1]:
            raise PysideError(f"Two axes from 1 to {scores.data.shape[1]} are needed, not {axes}.")
        rows, variables = (
            strings(np.arange(1, len(t.data) + 1) if t.dimnames[0] is None else t.dimnames[0])
            for t in (scores, loadings)
        )
        sdev = doubles(fit["sdev"])
        return cls(scores.data, loadings.data, sdev, rows, variables, strings(scores.dimnames[1]))

    @property
    def percentages(self) -> Array:
        """Each axis' share of the variance."""
        return np.asarray(100 * self.sdev**2 / np.sum(self.sdev**2))
