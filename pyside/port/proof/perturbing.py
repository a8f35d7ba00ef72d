"""Other data of the same kind, on which a script should still run.

Shapes, labels, types, signs and missing values stay. Counts and marks only go up, and only to
values that their column already holds, so that no row or category becomes empty.
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from pyside.parity.scripts.steps import SEED, Run
from pyside.port.proof.plan import Data, Plan
from pyside.rtypes import Array, RArray, Value, is_frame, pack, unpack, unpack_column

_FEWEST_VALUES = 5
"""A shorter vector is more likely a setting, such as limits or column numbers, than data."""
_JITTER = 0.03
_SHARE_CHANGED = 0.2


def perturbed_data(plan: Plan, python: Run) -> Data:
    """Return a changed copy of each variable into which a run of the port loaded data."""
    data: dict[int, dict[str, Any]] = {}
    for at, (piece, result) in enumerate(zip(plan.pieces, python.results, strict=False)):
        for name in piece.loads:
            if (other := perturbed(result.changes.get(plan.translation.names[name]))) is not None:
                data.setdefault(at, {})[name] = other
    return data


def perturbed(data: Any) -> Any:
    """Return a changed copy of a table, matrix, vector or list; None if nothing would change."""
    if type(data) is dict:
        parts = {name: new for name, old in data.items() if (new := perturbed(old)) is not None}
        return data | parts if parts else None
    random = np.random.default_rng(SEED)
    if is_frame(data):
        return _frame(data, random)
    if not isinstance(data, np.ndarray | pd.Series | pd.DataFrame | RArray):
        return None
    value = unpack(data)
    if value.type not in ("integer", "double") or len(value) < _FEWEST_VALUES:
        return None
    if value.classes not in ((), ("table",), ("xtabs", "table"), ("dist",)):
        return None
    cells = value.data
    if cells.ndim == 2 and _is_square_summary(cells):
        # Shrinking towards the diagonal keeps a covariance matrix one.
        off_diagonal = (1 - _JITTER) * cells if value.type == "double" else cells
        changed = np.where(np.eye(len(cells), dtype=bool), cells, off_diagonal)
    else:
        columns = cells.reshape(len(cells), -1).T
        changed = np.column_stack([_numbers(c, random) for c in columns]).reshape(cells.shape)
    return None if _same(changed, cells) else pack(value.with_data(changed))


def _frame(frame: pd.DataFrame, random: Generator) -> pd.DataFrame | None:
    columns = [unpack_column(column) for _, column in frame.items()]
    numeric = [column.type in ("integer", "double") and not column.classes for column in columns]
    numbers = [column.data for column, chosen in zip(columns, numeric, strict=True) if chosen]
    if len(frame) < 2 or (numbers and _is_square_summary(np.column_stack(numbers))):
        return None
    copy = frame.copy()
    # R's readers hang notes on a table that have no Python form.
    copy.attrs = {name: value for name, value in frame.attrs.items() if name == "class"}
    for position, column in enumerate(columns):
        if numeric[position]:
            copy.isetitem(position, pack(Value(_numbers(column.data, random), column.type)))
    if len(numbers) < 2:
        _exchange_answers(copy, np.flatnonzero(np.logical_not(numeric)).tolist(), random)
    return None if copy.equals(frame) else copy


def _exchange_answers(frame: pd.DataFrame, positions: list[int], random: Generator) -> None:
    """Make pairs of rows exchange an answer, unless it is the last of its kind in either row."""
    cells = frame.iloc[:, positions].astype(str).to_numpy()
    codes = pd.factorize(cells.ravel())[0].reshape(cells.shape)
    pairs = max(2, round(_SHARE_CHANGED * len(frame))) if len(frame) > 3 else 1
    for at, position in enumerate(positions):
        own = codes[:, at]
        if len(np.unique(own)) == len(own):
            continue  # Names.
        rows = random.choice(len(frame), (2, pairs), replace=False)
        # Only a mark that other columns use too is something that a row can run out of.
        is_mark = np.isin(own[rows], np.delete(codes, at, axis=1))
        is_last = (codes[rows] == own[rows][..., None]).sum(axis=2) == 1
        first, second = rows[:, ~(is_mark & is_last).any(axis=0)]
        order = np.arange(len(frame))
        order[first], order[second] = second, first
        codes[:, at] = own[order]
        answers = frame.iloc[order, position].set_axis(frame.index)
        frame.isetitem(position, answers)  # type: ignore[arg-type]


def _is_square_summary(cells: Array) -> bool:
    """Whether a matrix is symmetric or half filled, as correlations and distances are."""
    if cells.shape[0] != cells.shape[1]:
        return False
    filled = np.nan_to_num(cells)
    return _same(filled, filled.T) or not np.triu(filled, 1).any() or not np.tril(filled, -1).any()


def _same(a: Array, b: Array) -> bool:
    return np.array_equal(a, b, equal_nan=True)


def _numbers(column: Array, random: Generator) -> Array:
    known = column[np.isfinite(column)]
    if len(np.unique(known)) < 2:
        return column
    if (known != np.round(known)).any():
        return column * (1 + _JITTER * random.uniform(-1, 1, len(column)))
    if (np.diff(known) > 0).all():
        return column  # Identifiers, years or positions.
    others = column[_swaps(len(column), random)]
    raised = np.where(others > column, others, column)
    is_code = len(np.unique(known)) < len(known)
    # Where values repeat they may be categories, and each must keep a member.
    return np.where(np.isin(column, raised), raised, column) if is_code else raised


def _swaps(count: int, random: Generator) -> Array:
    """Return the positions from 0, with a few of them moved among themselves."""
    order = np.arange(count)
    moved = random.choice(count, max(2, round(_SHARE_CHANGED * count)), replace=False)
    order[moved] = np.roll(moved, 1)
    return order
