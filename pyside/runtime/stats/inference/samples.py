"""The samples that a test compares, from a formula, a list, or values with their groups."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Formula, unpack
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.groups.splitting import split
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.models.model_frames import model_frame
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.vectors.factors import factor
from pyside.runtime.stats.inference.htest import (
    data_name,
)


def present(x: Any, caller: str) -> Array:
    """Return the numbers that are not missing."""
    data = doubles(numeric(x, caller))
    return np.asarray(data[~np.isnan(data)])


def grouped(
    x: Any, g: Any, data: Any, arg_names: Sequence[str], caller: str
) -> tuple[dict[Any, Array], str]:
    """Return each group's numbers under its level or position, and what R calls the data.

    If `x` is a formula, ``value ~ group``, then `g` may be its `data`.
    """
    name = data_name(arg_names, 1 + (g is not None))
    if isinstance(x, Formula):
        frame = model_frame(x, g if data is None else data)
        if frame.shape[1] != 2:
            raise PysideError(f"{caller}(): {x.text} must name one value and one grouping.")
        x, g, name = item(frame, 1), item(frame, 2), " by ".join(frame.columns)
    samples = _listed(x, caller) if g is None else _by_level(x, g, caller)
    if len(samples) < 2 or not all(map(len, samples.values())):
        raise PysideError(f"{caller}() needs two or more groups, and values in each.")
    return samples, name


def _listed(x: Any, caller: str) -> dict[Any, Array]:
    parts = unpack(x)
    return dict(enumerate(present(part, caller) for part in parts.data if parts.type == "list"))


def _by_level(x: Any, g: Any, caller: str) -> dict[Any, Array]:
    values, groups = doubles(numeric(x, caller)), unpack(factor(g))
    if len(values) != len(groups):
        raise PysideError(f"{caller}(): there are {len(groups)} labels for {len(values)} values.")
    parts = unpack(split(values, groups))
    samples = zip(groups.levels, (present(part, caller) for part in parts.data), strict=True)
    return {level: sample for level, sample in samples if len(sample)}
