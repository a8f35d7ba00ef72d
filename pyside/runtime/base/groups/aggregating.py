"""Summaries by group."""

from collections.abc import Sequence
from math import prod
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
from pyside.runtime.base.coercion import doubles, is_list
from pyside.runtime.base.dataframes.filtering import na_omit
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.dataframes.parts import matrix_parts
from pyside.runtime.base.elements import elements_at, gather
from pyside.runtime.base.factor_codes import (
    cell_numbers,
    factor_value,
    factors_in,
    make_factor,
    members,
    with_na_level,
)
from pyside.runtime.base.groups.splitting import count_observations, parts_at
from pyside.runtime.base.indexing.assignment import put
from pyside.runtime.base.models.formulas import terms
from pyside.runtime.base.models.model_frames import model_frame
from pyside.runtime.base.numbers import in_type_of, numeric
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.base.objects.shapes import count_rows
from pyside.runtime.base.recycling import recycled
from pyside.runtime.base.vectors.combining import bare_vector, concatenated
from pyside.runtime.registry import implements


def _occupied(factors: list[Value], length: int) -> tuple[Array, list[Array]]:
    """Return the cells that have observations, in order, and the observations of each."""
    cells = cell_numbers(factors, length)
    numbers, distinct = pd.factorize(cells, sort=True)
    skipped = int(len(distinct) > 0 and distinct[0] < 0)
    groups = make_factor(numbers - skipped, np.arange(len(distinct) - skipped))
    return distinct[skipped:], members(groups)


def _single_values(results: Array) -> Value | None:
    """Return the results as a bare vector, if each is one value and none is a list."""
    if (vector := bare_vector(results)) is not None:
        return vector
    parts = [unpack(result).with_attributes({}) for result in results]
    is_single = all(len(part) == 1 and part.type != "list" for part in parts)
    return concatenated(parts) if is_single else None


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
    cells, groups = _occupied(factors, count_observations(x))
    results = objects(map(bound(fun, args, named), parts_at(x, groups)))
    shape = tuple(len(factor.levels) for factor in factors)
    # An empty cell takes the place after the last result, which is `default` or NULL.
    places = np.full(prod(shape), len(cells))
    places[cells] = np.arange(len(cells))
    single = _single_values(results) if simplify else None
    whole = Value(results, "list") if single is None else concatenated([single, unpack(default)])
    names = unpack(index).names if is_list(index) else None
    titles = [None] * len(shape) if names is None else names
    labels = tuple(labels_from(f.levels, title) for f, title in zip(factors, titles, strict=True))
    data = gather(whole, places).reshape(shape, order="F")
    return pack(Value(data, whole.type, labels, {}, len(shape) == 1))


@implements("by")
def by(
    data: Any, indices: Any, fun: Any, *args: Any, arg_names: Sequence[str] = (), **named: Any
) -> Any:
    """Return `fun` of the rows in each cell of the table of the factors `indices`."""
    is_matrix = not is_frame(data) and unpack(data).dim is not None
    if not is_list(indices):
        # R has lost the source text by the time that it has made a matrix into a data frame.
        indices = {"INDICES" if is_matrix or not arg_names else arg_names[0]: indices}
    rows = as_data_frame(data) if is_matrix else data
    return pack(unpack(tapply(rows, indices, fun, *args, **named)).with_attributes({"class": "by"}))


@implements("ave", kind="vector")
def ave(x: Any, *args: Any, fun: Any = "mean") -> Any:
    """Replace each element by `fun` of its group."""
    count, function = len(unpack(x)), bound(fun, (), {})
    _, groups = _occupied(factors_in(list(args)), count)
    results = [function(part) for part in parts_at(x, groups)]
    if (single := bare_vector(results)) is not None:
        spread = single.with_data(single.data.repeat([len(group) for group in groups]))
    else:
        pairs = zip(map(unpack, results), groups, strict=True)
        spread = concatenated([part.with_data(recycled(part, len(group))) for part, group in pairs])
    return put(x, np.concatenate(groups) + 1, value=spread)


@implements("rowsum")
def rowsum(x: Any, group: Any, *, na_rm: Any = False) -> Any:
    """Return the column sums within each group of rows. NA makes a group, too."""
    factor = with_na_level(factor_value(group))
    cells = cell_numbers([factor], count_rows(x))
    present = np.flatnonzero(np.bincount(cells))
    labels = labels_from(factor.levels[present])

    def summed(column: Value) -> Value:
        data = doubles(numeric(column, "rowsum"))
        # Here R adds in plain doubles, as `bincount` does.
        sums = np.bincount(cells, np.where(np.isnan(data), 0, data) if na_rm else data)
        return in_type_of(column, Value(sums[present], "double"))

    if is_frame(x):
        return pack_frame([*map(summed, columns_of(x))], x.columns, labels.fillna("NA"))
    value = unpack(as_matrix(x))
    whole = concatenated([summed(Value(column, value.type)) for column in value.data.T])
    data = whole.data.reshape((len(labels), -1), order="F")
    return pack(Value(data, whole.type, (labels, value.dimnames[1])))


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
    if not is_list(by):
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
        results = _result_columns(name, [function(part) for part in parts_at(column, groups)])
        names += [name for name, _ in results]
        columns += [values for _, values in results]
    return pack_frame(columns, names)


def _result_columns(name: str, results: list[Any]) -> list[tuple[str, Value]]:
    """Return one column with the groups' results, or one for each of their several values."""
    if (single := bare_vector(results)) is not None:
        return [(name, single)]
    parts = [unpack(result) for result in results]
    width, whole = len(parts[0]), concatenated(parts)
    if any(len(part) != width for part in parts):
        raise PysideError("aggregate's function gave results of different lengths.")
    if width == 1:
        return [(name, whole)]
    names = enumerate(matrix_parts(name, parts[0].names, width))
    return [(part, whole.with_data(whole.data[k::width])) for k, part in names]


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
