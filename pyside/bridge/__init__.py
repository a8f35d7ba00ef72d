"""R in a worker process. This is the only package that uses rpy2.

The functions here share one `Session`.
"""

import os
from collections.abc import Mapping
from typing import Any

from pyside.bridge.errors import RBroken, RCrash, RError, RNotInstalled, RQuit, RTimeout, RWarning
from pyside.bridge.opaque import Opaque
from pyside.bridge.reference import reference_path
from pyside.bridge.session import Reply, Session, rpy2_installed, warm_up

__all__ = [
    "Opaque",
    "RBroken",
    "RCrash",
    "RError",
    "RNotInstalled",
    "RQuit",
    "RTimeout",
    "RWarning",
    "Reply",
    "Session",
    "call",
    "capture",
    "evaluate",
    "r_versions",
    "reference_path",
    "rpy2_installed",
    "warm_up",
]

_shared = Session()


def _forget_shared() -> None:
    # Another thread may have held its lock at the moment of the fork.
    global _shared
    _shared = Session()


os.register_at_fork(after_in_child=_forget_shared)


def evaluate(
    code: str, inputs: Mapping[str, Any] | None = None, *, timeout: float | None = None
) -> Any:
    """Run R code on `inputs` and return its last value. See `Session.evaluate`."""
    return _shared.evaluate(code, inputs, timeout=timeout)


def capture(
    code: str, inputs: Mapping[str, Any] | None = None, *, timeout: float | None = None
) -> Reply:
    """Run R code as its console would, and return what it printed too. See `Session.capture`."""
    return _shared.capture(code, inputs, timeout=timeout)


def call(file: str, function: str, /, *args: Any, **kwargs: Any) -> Any:
    """Call `function`, which `file` under ``r_reference/`` defines, and return its value."""
    return _shared.call(file, function, *args, **kwargs)


def r_versions(*packages: str) -> dict[str, str]:
    """Name the versions of R, its BLAS and LAPACK, and each of `packages` that is installed."""
    versions: dict[str, str] = call("bridge/evaluate.R", "versions", list(packages))
    return versions
