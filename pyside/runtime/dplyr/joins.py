"""Put tables together by their keys."""

from collections.abc import Callable, Container
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, objects, unpack
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.vectors.sets import row_codes
from pyside.runtime.registry import described, implements
from pyside.runtime.tibble.combining import stacked
from pyside.runtime.tibble.grouping import column
from pyside.runtime.tibble.parts import columns_by_name, rebuilt, with_rows


def _keys(x: pd.DataFrame, y: pd.DataFrame, by: Any) -> dict[str, str]:
    """Pair the key columns of `x` with those of `y`."""
    if by is None:
        if not (shared := [name for name in x.columns if name in y.columns]):
            raise PysideError("The tables have no column in common.", "Name the keys with `by`.")
        by = objects(shared)
    right, left = strings(by), unpack(by).names
    return {a or b: b for a, b in zip(right if left is None else left, right, strict=True)}


def _matched(
    x: pd.DataFrame, y: pd.DataFrame, keys: dict[str, str]
) -> tuple[dict[str, Value], Array, Array]:
    """Return the keys of both tables end to end, and a code for each row of either."""
    joint = {a: stacked([column(x, a), column(y, b)]) for a, b in keys.items()}
    codes = row_codes(list(joint.values()))
    return joint, codes[: len(x)], codes[len(x) :]


def _suffixed(name: str, suffix: str, others: Container[str], own: Container[str]) -> str:
    """Add `suffix` to a name that the other table has too, until neither table has it."""
    if suffix and name in others:
        name += suffix
        while name in others or name in own:
            name += suffix
    return name


def _join(r_name: str, all_x: bool, all_y: bool) -> Callable[..., pd.DataFrame]:
    def join(
        x: pd.DataFrame, y: pd.DataFrame, by: Any = None, *, suffix: Any = (".x", ".y")
    ) -> pd.DataFrame:
        keys = _keys(x, y, by)
        joint, left, right = _matched(x, y, keys)
        sides = (
            pd.DataFrame({"key": left, "x": range(len(x))}),
            pd.DataFrame({"key": right, "y": range(len(y))}),
        )
        pairs = sides[0].merge(sides[1], how="outer", on="key").sort_values(["x", "y"])
        pairs = pairs[(pairs["y"].notna() | all_x) & (pairs["x"].notna() | all_y)]
        at_x, at_y = (pairs[side].fillna(len(t)).to_numpy(int) for side, t in (("x", x), ("y", y)))
        ours = columns_by_name(x)
        theirs = {n: v for n, v in columns_by_name(y).items() if n not in keys.values()}
        end_x, end_y = strings(suffix)
        table = {}
        for name, value in ours.items():
            if name in keys:
                table[name] = elements_at(joint[name], np.where(at_x < len(x), at_x, len(x) + at_y))
            else:
                table[_suffixed(name, end_x, theirs, ours)] = elements_at(value, at_x)
        for name, value in theirs.items():
            table[_suffixed(name, end_y, ours, theirs)] = elements_at(value, at_y)
        return rebuilt(x, table)

    described(
        join, r_name, "Add the columns of `y` to the rows of `x` with the same keys. NA matches NA."
    )
    return implements(r_name, kind="same", package="dplyr")(join)


inner_join = _join("inner_join", all_x=False, all_y=False)
left_join = _join("left_join", all_x=True, all_y=False)
right_join = _join("right_join", all_x=False, all_y=True)
full_join = _join("full_join", all_x=True, all_y=True)


@implements("semi_join", kind="same", package="dplyr")
def semi_join(x: pd.DataFrame, y: pd.DataFrame, by: Any = None) -> pd.DataFrame:
    """Keep the rows of `x` that have a match in `y`."""
    _, left, right = _matched(x, y, _keys(x, y, by))
    return with_rows(x, np.flatnonzero(np.isin(left, right)))


@implements("anti_join", kind="same", package="dplyr")
def anti_join(x: pd.DataFrame, y: pd.DataFrame, by: Any = None) -> pd.DataFrame:
    """Keep the rows of `x` that have no match in `y`."""
    _, left, right = _matched(x, y, _keys(x, y, by))
    return with_rows(x, np.flatnonzero(np.isin(left, right, invert=True)))
