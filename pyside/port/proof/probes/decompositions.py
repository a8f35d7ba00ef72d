"""Record the decompositions that the port makes, and the call that made each."""

import functools
import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

# Loaded here so that it is loaded once, and not in each run.
import scipy.linalg  # noqa: F401

from pyside import runtime
from pyside.rtypes import Formula, RList
from pyside.runtime.registry import REGISTRY


@dataclass(frozen=True)
class Decomposition:
    """One call of R's function `name`. The port's call ends at the line and column `end`."""

    name: str
    fit: Any
    end: tuple[int | None, int | None] | None


_seen: list[Decomposition] = []


def start(modules: list[str]) -> None:
    """Wrap each function of `modules` that can be told R's orientation."""
    homes = [runtime, *(sys.modules[name] for name in modules if name in sys.modules)]
    for entry in REGISTRY.values():
        code = getattr(inspect.unwrap(entry.function), "__code__", None)
        if code and "orient" in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
            for home in homes:
                if getattr(home, entry.python_name, None) is entry.function:
                    setattr(home, entry.python_name, _recorded(entry.r_name, entry.function))


def report() -> list[Decomposition]:
    """Return the decompositions made since the last report."""
    seen = _seen.copy()
    _seen.clear()
    return seen


def _without_formula(fit: Any) -> Any:
    """A formula may hold the script's own functions, which cannot leave its process."""
    if not isinstance(fit, RList):
        return fit
    return replace(fit, elements=[None if isinstance(part, Formula) else part for part in fit])


def _recorded(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        fit = function(*args, **kwargs)
        caller, end = sys._getframe(1), None
        if caller.f_globals["__name__"] == "__main__":
            # There is a position for each instruction, and an instruction takes two bytes.
            place = next(islice(caller.f_code.co_positions(), caller.f_lasti // 2, None))
            end = (place[1], place[3])
        _seen.append(Decomposition(name, _without_formula(fit), end))
        return fit

    return wrapper
