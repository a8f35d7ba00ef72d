"""The arguments that choose and weigh rows, columns and axes."""

from collections.abc import Hashable, Iterable
from numbers import Integral

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from pyside.errors import PysideError
from pyside.linalg.arrays import Vector
from pyside.methods.options import count_option

Positions = NDArray[np.intp]
Selection = str | int | Iterable[Hashable] | None


def partition(labels: pd.Index, **selections: Selection) -> list[Positions]:
    """Return the positions that nothing selects, then those of each selection in turn.

    A selection holds labels, or positions from 0 if they are integers, or is a Boolean mask.
    """
    parts = [_positions(labels, chosen, argument) for argument, chosen in selections.items()]
    uses = np.bincount(np.concatenate(parts), minlength=len(labels))
    if uses.max(initial=0) > 1:
        raise PysideError(
            f'"{labels[int(uses.argmax())]}" is selected more than once.',
            f"Name it once in {' or '.join(selections)}.",
        )
    if uses.all():
        raise PysideError(
            f"Nothing is left to analyse after {' and '.join(selections)}.",
            "Keep some rows and columns active.",
        )
    return [np.flatnonzero(uses == 0), *parts]


def _positions(labels: pd.Index, chosen: Selection, argument: str) -> Positions:
    if chosen is None:
        chosen = []
    items = (
        list(chosen) if isinstance(chosen, Iterable) and not isinstance(chosen, str) else [chosen]
    )
    if len(items) == len(labels) and all(isinstance(item, bool | np.bool_) for item in items):
        return np.flatnonzero(np.array(items, dtype=bool))
    return np.array([_position(labels, item, argument) for item in items], dtype=np.intp)


def _position(labels: pd.Index, item: Hashable, argument: str) -> int:
    is_position = isinstance(item, Integral) and not isinstance(item, bool)
    found = np.flatnonzero((np.arange(len(labels)) if is_position else labels) == item)
    if len(found) != 1:
        raise PysideError(
            f"{argument} holds {item!r}, which matches {len(found)} of the {len(labels)} labels.",
            f"Give labels that occur once, or positions from 0 to {len(labels) - 1}.",
        )
    return int(found[0])


def weights_for(labels: pd.Index, weights: ArrayLike | None, argument: str) -> Vector:
    """Return a weight for each label, taken by position; 1 for all if none are given."""
    if weights is None:
        return np.ones(len(labels))
    values = np.asarray(pd.to_numeric(np.ravel(weights), errors="coerce"), dtype=float)
    if len(values) != len(labels):
        raise PysideError(
            f"{argument} has {len(values)} weights, but {len(labels)} are needed.",
            "Give one for each active row or column, and none for supplementary ones.",
        )
    invalid = ~(np.isfinite(values) & (values > 0))
    if invalid.any():
        first = int(invalid.argmax())
        raise PysideError(
            f'{argument} gives "{labels[first]}" the weight {np.ravel(weights)[first]}.',
            "Weights must be positive numbers. To give something no weight, make it supplementary.",
        )
    return values


def axis_count(requested: float | None, available: int, argument: str) -> int:
    """Return the number of axes to keep: those requested, or all if there are fewer."""
    if available < 1:
        raise PysideError(
            "The active part of the table is too small to have an axis.",
            "It needs at least two rows, and two columns or categories.",
        )
    wanted = None if requested == np.inf else count_option(argument, requested)
    return min(wanted or available, available)
