"""The forcats package's commonest ways to order and rename a factor's levels."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import objects, pack, unpack
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.factor_codes import codes_of, factor_value, members, with_levels
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.vectors.factors import factor, reorder, set_levels
from pyside.runtime.registry import implements


def _in_order(f: Any, order: Any) -> Any:
    value = factor_value(f)
    return pack(with_levels(value, value.levels[order]))


@implements("as_factor", kind="factor", package="forcats")
def as_factor(x: Any) -> Any:
    """Make a factor. The levels of text come as they appear, and those of numbers are sorted."""
    if (value := unpack(x)).type == "logical":
        return factor(x, np.array([False, True]))
    return fct_inorder(x) if value.type == "character" else pack(factor_value(x))


@implements("fct_inorder", kind="factor", package="forcats")
def fct_inorder(f: Any) -> Any:
    """Put the levels in the order in which they first appear."""
    value = factor_value(f)
    order = pd.unique(np.append(codes_of(value), np.arange(len(value.levels))))
    return _in_order(value, order[order >= 0])


@implements("fct_infreq", kind="factor", package="forcats")
def fct_infreq(f: Any) -> Any:
    """Put the commonest level first."""
    return _in_order(f, np.argsort([-len(m) for m in members(factor_value(f))], kind="stable"))


@implements("fct_rev", kind="factor", package="forcats")
def fct_rev(f: Any) -> Any:
    """Reverse the order of the levels."""
    return _in_order(f, slice(None, None, -1))


@implements("fct_reorder", kind="factor", package="forcats")
def fct_reorder(f: Any, x: Any, fun: Any = "median", *, desc: bool = False) -> Any:
    """Put the levels in the order of `fun` of the known values of `x` within each."""
    value, known = factor_value(f), ~unpack(x).missing
    if len(known) != len(value):
        raise PysideError(f"fct_reorder(): there are {len(known)} values for {len(value)} labels.")
    ordered = reorder(take(pack(value), known), take(x, known), fun, decreasing=desc)
    return pack(with_levels(value, unpack(ordered).levels))


@implements("fct_relevel", kind="factor", package="forcats")
def fct_relevel(f: Any, *args: Any, after: float = 0) -> Any:
    """Move the levels named to the front, or to `after` that many of the others."""
    if any(map(callable, args)):
        raise PysideError("fct_relevel() takes the names of levels here, and no function.")
    value = factor_value(f)
    moved = _known([level for arg in args for level in strings(arg)], value.levels)
    others = [level for level in value.levels if level not in moved]
    at = int(min(after, len(others)))
    return pack(with_levels(value, objects([*others[:at], *moved, *others[at:]])))


@implements("fct_recode", kind="factor", package="forcats")
def fct_recode(f: Any, /, *args: Any, **named: Any) -> Any:
    """Rename levels, given as ``new = "old"``. Those given one name merge."""
    value = factor_value(f)
    names = {old: None if new == "NULL" else new for new, old in dots(args, named)}
    _known(list(names), value.levels)
    return set_levels(value, objects(names.get(level, level) for level in value.levels))


def _known(names: list[str], levels: Any) -> list[str]:
    if unknown := [name for name in names if name not in levels]:
        warn(f"These are not levels of the factor: {', '.join(unknown)}.")
    return [name for name in names if name in levels]
