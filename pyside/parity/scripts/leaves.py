"""The arrays of numbers inside values of the same build, side by side."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.parity.comparison import compare
from pyside.parity.tolerances import Floats, Tolerance
from pyside.parity.values.exclusions import attributes_of, omitted_from
from pyside.parity.values.grids import as_grid, as_vector, is_gridlike, is_mixed, materialise
from pyside.parity.values.lists import elements_of, field_of
from pyside.parity.values.tally import may_be_probabilities
from pyside.rtypes import RArray

Excuse: TypeAlias = Callable[..., NDArray[np.bool_]]
"""Given matching arrays from each of the values, marks the cells whose difference is no fault."""


def leaves(actual: object, expected: object, *others: object) -> Iterator[tuple[Floats, ...]]:
    """Yield, as matrices, each array of real numbers that all the values hold in one place."""
    for place in _places([actual, expected, *others]):
        yield from _arrays(place)


def _places(values: list[Any]) -> Iterator[list[Any]]:
    """Yield what each value holds wherever the second, which is R's, holds an array."""
    values = [materialise(value) for value in values]
    if any(map(is_gridlike, values[:2])):
        yield [as_vector(value) for value in values]
        # Such as the means that scale() takes off.
        if all(isinstance(value, np.ndarray | pd.DataFrame | RArray) for value in values):
            yield from _places([attributes_of(value) for value in values])
        return
    parts = [elements_of(value) for value in values]
    if (guide := parts[1]) is None:
        return
    omitted = omitted_from(values[0])
    by_name = [(part and part.by_name()) or {} for part in parts]
    for position, name in enumerate(guide.names or [""] * len(guide.values)):
        if name in omitted:
            continue
        children = []
        for value, part, named in zip(values, parts, by_name, strict=True):
            if name in named:
                children.append(named[name])
            elif part is not None and len(part.values) == len(guide.values):
                children.append(part.values[position])
            else:
                children.append(field_of(value, name))
        yield from _places(children)


def _arrays(values: list[Any]) -> Iterator[tuple[Floats, ...]]:
    if not all(map(is_gridlike, values)) or len({np.shape(v) or (1,) for v in values}) > 1:
        return
    if any(map(is_mixed, values)):
        tables = [pd.DataFrame(value) for value in values]
        for column in range(tables[0].shape[1]):
            yield from _arrays([table.iloc[:, column] for table in tables])
        return
    grids = [as_grid(value) for value in values]
    if all(grid.kind == "numeric" and grid.values.size for grid in grids):
        cells = [grid.values.reshape(len(grid.values), -1) for grid in grids]
        if any(part.dtype.kind == "c" for part in cells):
            yield tuple(part.imag.astype(float) for part in cells)
        yield tuple(part.real.astype(float, copy=False) for part in cells)


def agree_but_for(
    excuse: Excuse, actual: object, expected: object, *others: object, **options: Any
) -> bool:
    """Tell whether two values differ only in cells that `excuse` accepts.

    `others` are values of the same build that `excuse` needs to see; `options` are `compare`'s.
    """
    tolerance = Tolerance(options.get("rtol"), options.get("atol", 0.0))
    widest, pairs = 0.0, 0
    with np.errstate(all="ignore"):
        for a, e, *rest in leaves(actual, expected, *others):
            gap, size = np.abs(a - e), np.abs(e)
            is_probability = may_be_probabilities(a, e) & (e != 0)
            floor = np.where(is_probability, tolerance.atol, tolerance.floor(largest(size), len(e)))
            wrong = ~(gap <= tolerance.relative * size + floor) & (a != e)
            wrong &= ~(np.isnan(a) & np.isnan(e))
            if (wrong & ~(excuse(a, e, *rest) & np.isfinite(gap))).any():
                return False
            widest, pairs = max(widest, gap[wrong].max(initial=0.0)), pairs + 1
    # The wider tolerance must not hide an array that was not looked at.
    in_r = sum(1 for place in _places([actual, expected]) for _ in _arrays(place[1:]))
    if not widest or pairs != in_r:
        return False
    return compare(actual, expected, **{**options, "atol": 2 * widest + tolerance.atol}).ok


def largest(sizes: Floats) -> Floats:
    """Return the largest finite entry of each column of magnitudes."""
    columns: Floats = np.where(np.isfinite(sizes), sizes, 0.0).max(axis=0)
    return columns
