"""A probe inside the port's process: it seeds the port, and records its decompositions."""

import atexit
import functools
import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any

# Loaded here so that it is loaded once, and not in each run.
import scipy.linalg  # noqa: F401

from pyside import runtime
from pyside.bridge import kept
from pyside.parity.scripts.steps import SEED, Probe
from pyside.runtime.registry import REGISTRY

STOPPED_CLOCK = Probe("port/clock.R")


@dataclass(frozen=True)
class Decomposition:
    """One call of R's function `name`. The port's call ends at the line and column `end`."""

    name: str
    fit: Any
    end: tuple[int | None, int | None] | None


_seen: list[Decomposition] = []


def start(modules: list[str]) -> None:
    """Wrap each function of `modules` that can be told R's orientation."""
    runtime.set_seed(SEED)
    if kept.__name__ in modules:
        kept.run(f"set.seed({SEED})")
        kept.session().call(STOPPED_CLOCK.target, "start")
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


def finish(known: list[str]) -> dict[str, Any]:
    """Do what Python does when the port ends, but let an error in a figure through.

    Returns the variables besides the `known` ones that statements kept in R made, as by load().
    """
    others = kept.variables_besides(known)
    if graphics := sys.modules.get("pyside.runtime.graphics"):
        graphics.graphics_off()
        graphics.show()
    atexit._run_exitfuncs()
    return others


def _recorded(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        fit = function(*args, **kwargs)
        caller, end = sys._getframe(1), None
        if caller.f_globals["__name__"] == "__main__":
            place = next(islice(caller.f_code.co_positions(), caller.f_lasti // 2, None))
            end = (place[1], place[3])
        _seen.append(Decomposition(name, fit, end))
        return fit

    return wrapper
