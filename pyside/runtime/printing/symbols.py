"""``symnum``: a correlation matrix as one symbol a cell."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value, labels_from, objects, pack
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.numbers import numeric
from pyside.runtime.registry import implements
from pyside.runtime.text.abbreviating import abbreviate

_CUTS = (0.3, 0.6, 0.8, 0.9, 0.95)
_SYMBOLS = objects(" .,+*B")
_LEGEND = "0 ‘ ’ 0.3 ‘.’ 0.6 ‘,’ 0.8 ‘+’ 0.9 ‘*’ 0.95 ‘B’ 1"
_SLACK = 1e-5


@implements("symnum", kind="matrix")
def symnum(x: Any, *, abbr_colnames: Any = True) -> Any:
    """Return the lower triangle of a correlation matrix, coded by the size of each cell."""
    value = numeric(x, "symnum")
    sizes = np.abs(value.data)
    if value.type != "double" or sizes.ndim != 2 or not (sizes <= 1 + _SLACK).all():
        raise PysideError("symnum() is supported for a matrix of correlations without NA.")
    if not isinstance(abbr_colnames, bool):
        raise PysideError("symnum() takes TRUE or FALSE for abbr.colnames.")
    cells = np.where(sizes >= 1 - _SLACK, "1", _SYMBOLS[np.searchsorted(_CUTS, sizes)])
    cells[np.triu_indices(len(cells), 1, cells.shape[1])] = ""
    rows, columns = value.dimnames
    if columns is not None and abbr_colnames:
        columns = labels_from(strings(abbreviate(columns, 1)))
    labels = (rows, labels_from([""] * cells.shape[1]) if columns is None else columns)
    return pack(Value(cells, "character", labels, {"legend": _LEGEND, "class": "noquote"}))
