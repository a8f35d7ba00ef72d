"""Summaries by group."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import (
    Array,
    Formula,
    Value,
    columns_of,
    is_frame,
    labels_from,
    objects,
    pack,
    pack_frame,
    unpack,
)
from pyside.runtime.base.arguments import as_arguments, bound
from pyside.runtime.base.coercion import convert
from pyside.runtime.base.dataframes.filtering import na_omit
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.elements import elements_at, gather
from pyside.runtime.base.factor_codes import cell_numbers, make_factor, members
from pyside.runtime.base.groups.splitting import parts_at
from pyside.runtime.base.indexing.assignment import put
from pyside.runtime.base.models.formulas import model_frame, terms
from pyside.runtime.base.numbers import numeric, whole_numbers
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.base.objects.shapes import count_rows
from pyside.runtime.base.recycling import recycled
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.base.vectors.factors import factors_in
from pyside.runtime.registry import implements


def _occupied(factors: list[Value], length: int) -> tuple[Array, list[Array]]:
    """Return the cells that have observations, in order, and the observations of each."""
    cells = cell_numbers(factors, length)
    numbers, distinct = pd.factorize(cells, sort=True)
    skipped = int(len(distinct) > 0 and distinct[0] < 0)
    groups = make_factor(numbers - skipped, np.arange(len(distinct) - skipped))
    return distinct[skipped:], members(groups)


@implements("tapply")
def tapply(
    x: Any,
    index: Any,
    fun: Any,
    *args: Any,
    default: Any = pd.NA,
    simplify: Any = True,
    **named: Any,
) -> Any:
    """Return `fun` of the elements in each cell of the table of the factors `index`."""
    factors = factors_in(index)
    cells, groups = _occupied(factors, len(x) if is_frame(x) else len(unpack(x)))
    results = objects(map(bound(fun, args, named), parts_at(x, groups)))
    parts = [unpack(result) for result in results]
    shape = tuple(len(factor.levels) for factor in factors)
    places = np.full(int(np.prod(shape)), len(cells))
    places[cells] = np.arange(len(cells))
    if simplify and all(len(part) == 1 and part.type != "list" for part in parts):
        whole = concatenated([*(part.with_attributes({}) for part in parts), unpack(default)])
    else:
        whole = Value(results, "list")
    given = unpack(index)
    titles = (
        given.names if given.type == "list" and given.names is not None else [None] * len(shape)
    )
    labels = tuple(labels_from(f.levels, title) for f, title in zip(factors, titles, strict=True))
    data = gather(whole, places).reshape(shape, order="F")
    return pack(Value(data, whole.type, labels, {}, len(shape) == 1))


@implements("by")
def by(
    data: Any, indices: Any, fun: Any, *args: Any, arg_names: Sequence[str] = (), **named: Any
) -> Any:
    """Return `fun` of the rows in each cell of the table of the factors `indices`."""
    is_matrix = unpack(data).dim is not None
    if unpack(indices).type != "list":
        # R has lost the source text by the time that it has made a matrix into a data frame.
        indices = {"INDICES" if is_matrix or not arg_names else arg_names[0]: indices}
    rows = as_data_frame(data) if is_matrix else data
    return pack(unpack(tapply(rows, indices, fun, *args, **named)).with_attributes({"class": "by"}))


@implements("ave", kind="vector")
def ave(x: Any, *args: Any, fun: Any = "mean") -> Any:
    """Replace each element by `fun` of its group."""
    count, function = len(unpack(x)), bound(fun, (), {})
    _, groups = _occupied(factors_in(list(args)), count)
    results = [unpack(function(part)) for part in parts_at(x, groups)]
    spread = [r.with_data(recycled(r, len(g))) for r, g in zip(results, groups, strict=True)]
    return put(x, np.concatenate(groups) + 1, value=concatenated(spread))


@implements("rowsum")
def rowsum(x: Any, group: Any, *, na_rm: Any = False) -> Any:
    """Return the column sums within each group of rows."""
    value, (factor,) = numeric(as_matrix(x), "rowsum"), factors_in(group)
    cells, groups = _occupied([factor], count_rows(x))
    data = convert(value, "double")
    sums = np.array([(np.nansum if na_rm else np.sum)(data[rows], axis=0) for rows in groups])
    result = Value(sums, "double", (labels_from(factor.levels[cells]), value.dimnames[1]))
    matrix = pack(result if value.type == "double" else whole_numbers(result, sums))
    return as_data_frame(matrix) if is_frame(x) else matrix


@implements("aggregate", kind="frame")
def aggregate(
    x: Any,
    by: Any = None,
    fun: Any = None,
    *args: Any,
    data: Any = None,
    subset: Any = None,
    na_action: Any = na_omit,
    **named: Any,
) -> pd.DataFrame:
    """Return `fun` of each column within each group, given as a list `by` or by a formula.

    Where `fun` gives several values, each gets a column, as ``do.call(data.frame, ...)`` would.
    """
    if isinstance(by, Formula):
        x, by = by, x
    if isinstance(x, Formula):
        if data is not None and fun is None:
            by, fun = None, by
        x, by = _formula_columns(x, by if data is None else data, subset, na_action)
    if unpack(by).type != "list":
        raise PysideError("'by' must be a list.", "Write by = list(group).")
    frame, function = as_data_frame(x), bound(fun, args, named)
    _, groups = _occupied(factors_in(by), len(frame))
    if not groups:
        raise PysideError("no rows to aggregate.")
    keys = as_arguments(by)
    names = [name or f"Group.{number}" for number, (name, _) in enumerate(keys, 1)]
    firsts = np.array([group[0] for group in groups])
    columns = [elements_at(unpack(key), firsts) for _, key in keys]
    for name, column in zip(frame.columns, columns_of(frame), strict=True):
        results = [unpack(function(part)) for part in parts_at(column, groups)]
        width, whole = len(results[0]), concatenated(results)
        if any(len(result) != width for result in results):
            raise PysideError("aggregate's function gave results of different lengths.")
        suffixes = range(1, width + 1) if results[0].names is None else results[0].names
        names += [name] if width == 1 else [f"{name}.{suffix}" for suffix in suffixes]
        columns += [whole.with_data(whole.data[k::width]) for k in range(width)]
    return pack_frame(columns, names)


def _formula_columns(formula: Formula, data: Any, subset: Any, na_action: Any) -> tuple[Any, Any]:
    parsed = terms(formula, data)
    if parsed.response == ".":
        others = [f"`{name}`" for name in data.columns if name not in parsed.variables]
        right = formula.text.partition("~")[2]
        formula = Formula(f"cbind({', '.join(others)}) ~ {right}", formula.variables)
    frame = model_frame(formula, data, subset, na_action)
    count = frame.shape[1] - len(parsed.variables)
    responses = frame.iloc[:, :count]
    if count > 1:
        # A matrix's columns go by their own names here.
        own = (name.removeprefix(f"{parsed.response}.") for name in responses.columns)
        responses = responses.set_axis([f"V{n}" if n.isdigit() else n for n in own], axis=1)
    return responses, frame.iloc[:, count:]
