"""The reshape2 package: wide tables made long, and long ones wide."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Formula, Value, columns_of, is_frame, objects, pack, pack_frame, unpack
from pyside.runtime.base.arguments import bound
from pyside.runtime.base.coercion import plain, strings
from pyside.runtime.base.dataframes.parts import column_positions, rows_at
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.factor_codes import cell_numbers, factor_value, make_factor, members
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.models.formulas import terms
from pyside.runtime.base.vectors.combining import bare_vector, concatenated
from pyside.runtime.io.column_types import type_convert
from pyside.runtime.registry import implements


@implements("melt", kind="frame", package="reshape2")
def melt(
    data: Any,
    id_vars: Any = None,
    measure_vars: Any = None,
    variable_name: str = "variable",
    *,
    varnames: Any = None,
    na_rm: bool = False,
    value_name: str = "value",
) -> pd.DataFrame:
    """Return a row for each cell of an array, or for each measured value of a data frame."""
    if is_frame(data):
        names, columns = _melt_frame(data, id_vars, measure_vars, variable_name)
    elif (value := unpack(data)).dim is not None and value.type != "list":
        names, columns = _melt_array(value, varnames)
    else:
        raise PysideError("melt() is supported for a data frame, a matrix, a table or an array.")
    frame = pack_frame(columns, [*names, value_name])
    missing = columns[-1].missing
    return rows_at(frame, np.flatnonzero(~missing)) if na_rm and missing.any() else frame


def _melt_array(value: Value, varnames: Any) -> tuple[list[str], list[Value]]:
    names, columns = [], []
    cells = np.unravel_index(np.arange(len(value)), value.data.shape, order="F")
    for number, (side, places) in enumerate(zip(value.dimnames, cells, strict=True), 1):
        names.append(str(getattr(side, "name", None) or f"Var{number}"))
        if side is None:
            columns.append(unpack(places + 1))
        elif (read := unpack(type_convert(side, as_is=True))).type == "character":
            columns.append(make_factor(places, read.flat))
        else:
            columns.append(elements_at(read, places))
    titles = names if varnames is None else list(strings(varnames))
    return titles, [*columns, Value(value.flat, value.type)]


def _melt_frame(
    frame: pd.DataFrame, id_vars: Any, measure_vars: Any, variable_name: str
) -> tuple[list[str], list[Value]]:
    columns = columns_of(frame)
    if id_vars is None and measure_vars is None:
        discrete = [c.is_factor or c.type in ("character", "logical") for c in columns]
        id_vars = np.flatnonzero(discrete) + 1
    ids, measures = (column_positions(frame, chosen) for chosen in (id_vars, measure_vars))
    others = np.setdiff1d(np.arange(len(columns)), np.r_[ids, measures])
    ids, measures = others if id_vars is None else ids, others if measure_vars is None else measures
    if not len(measures):
        raise PysideError("melt(): no column is left to measure.", "Name one in measure.vars.")
    variables, rows = np.divmod(np.arange(len(frame) * len(measures)), max(len(frame), 1))
    return [*frame.columns[ids], variable_name], [
        *(elements_at(columns[at], rows) for at in ids),
        make_factor(variables, objects(frame.columns[measures])),
        concatenated([plain(columns[at]) for at in measures]),
    ]


def _combinations(data: pd.DataFrame, names: list[str]) -> tuple[Any, list[Value]]:
    """Number the combinations that occur, the last variable varying fastest, and return them."""
    keys = [unpack(item(data, at + 1)) for at in column_positions(data, names)]
    cells = cell_numbers([factor_value(key) for key in reversed(keys)], len(data))
    if (cells < 0).any():
        raise PysideError("dcast(): a variable of the formula has NA.", "Take those rows out.")
    _, firsts, numbers = np.unique(cells, return_index=True, return_inverse=True)
    return numbers, [elements_at(key, firsts) for key in keys]


@implements("dcast", kind="frame", package="reshape2")
def dcast(
    data: pd.DataFrame,
    formula: Formula,
    fun_aggregate: Any = None,
    *,
    fill: Any = None,
    value_var: str | None = None,
) -> pd.DataFrame:
    """Return a row for each combination on the formula's left, a column for each on its right."""
    model = terms(formula)
    down = terms(Formula(f"~ {model.response}")).variables
    if not down or not model.variables:
        raise PysideError("dcast() needs variables named on both sides of the formula.")
    (rows, keys), (columns, heads) = (_combinations(data, side) for side in (down, model.variables))
    value_var = value_var or ("value" if "value" in data else data.columns[-1])
    values, height = unpack(item(data, value_var)), len(keys[0])
    cells, count = columns * height + rows, height * len(heads[0])
    sizes = np.bincount(cells, minlength=count)
    if fun_aggregate is None and sizes.max() == 1:
        whole, places = plain(values), np.full(count, -1)
        places[cells] = np.arange(len(cells))
    else:
        function, places = bound(fun_aggregate or "length", (), {}), np.arange(count)
        groups = members(make_factor(cells, places))
        results = [function(pack(values.with_data(values.data[group]))) for group in groups]
        whole = bare_vector(results) or concatenated(list(map(unpack, results)))
        if len(whole) != count:
            raise PysideError("dcast(): fun.aggregate must return a single value.")
    if fill is not None and not sizes.all():
        places[sizes == 0] = len(whole)
        whole = concatenated([whole, unpack(fill)])
    whole = elements_at(whole, places)
    titles = map("_".join, zip(*map(strings, heads), strict=True))
    spread = [whole.with_data(column) for column in whole.data.reshape(-1, height)]
    return pack_frame([*keys, *spread], [*down, *titles])
