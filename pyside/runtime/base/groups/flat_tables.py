"""``ftable``: a table of several dimensions laid out as rows and columns."""

from collections.abc import Sequence
from math import prod
from typing import Any

from pyside.errors import PysideError
from pyside.rtypes import Value, pack, pack_dimnames, unpack
from pyside.runtime.base.arrays.margins import axes_of, margin_totals
from pyside.runtime.base.groups.tables import table
from pyside.runtime.dispatch import method
from pyside.runtime.registry import implements


@implements("ftable", kind="matrix")
def ftable(
    *args: Any, row_vars: Any = None, col_vars: Any = None, arg_names: Sequence[str] = ()
) -> Any:
    """Flatten a table, or the table of some factors. By default the last one gives the columns."""
    whole = unpack(args[0])
    if whole.dim is None:
        whole = unpack(table(*args, arg_names=arg_names))
    every = range(whole.data.ndim)
    columns = [every[-1]] if col_vars is None else axes_of(whole, col_vars)
    rows = [k for k in every if k not in columns] if row_vars is None else axes_of(whole, row_vars)
    if col_vars is None:
        columns = [k for k in every if k not in rows]
    counts = margin_totals(whole, rows + columns).data.astype(whole.data.dtype)
    height = prod(counts.shape[: len(rows)])
    sides = {
        name: pack_dimnames(tuple(whole.dimnames[axis] for axis in axes))
        for name, axes in (("row.vars", rows), ("col.vars", columns))
    }
    return pack(Value(counts.reshape(height, -1), whole.type, (), sides | {"class": "ftable"}))


@method("as.data.frame", "ftable")
def _refuse_frame(x: Any) -> Any:
    raise PysideError("an ftable cannot be made into a data frame here.", "Convert the table.")
