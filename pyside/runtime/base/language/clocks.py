"""The clocks with which a script times itself."""

import os
import time
from datetime import date, datetime
from typing import Any

import numpy as np

from pyside.rtypes import Value, labels_from, objects, pack
from pyside.runtime.base.building import characters, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.dispatch import dispatch, method
from pyside.runtime.registry import implements

_PARTS = ("user.self", "sys.self", "elapsed", "user.child", "sys.child")
_STARTED = time.perf_counter()
_stopped_at: float | None = None


def stop() -> None:
    """Stop the clocks at noon, as ``r_reference/port/clock.R`` stops R's for a proof."""
    global _stopped_at
    _stopped_at = datetime(*date.today().timetuple()[:3], hour=12).timestamp()


@implements("Sys.time")
def sys_time() -> Any:
    """Return the present moment."""
    attributes = {"class": objects(["POSIXct", "POSIXt"])}
    return pack(Value(np.array([_stopped_at or time.time()]), "double", (), attributes))


@implements("proc.time")
def proc_time() -> Any:
    """Return the seconds of processor time used, and those that have passed, to a thousandth."""
    used, passed = os.times(), time.perf_counter() - _STARTED
    seconds = [used.user, used.system, passed, used.children_user, used.children_system]
    shown = np.zeros(len(_PARTS)) if _stopped_at else np.round(seconds, 3)
    return pack(Value(shown, "double", (labels_from(_PARTS),), {"class": "proc_time"}))


@method("print", "proc_time")
def _print_times(x: Any) -> None:
    user, system, elapsed, *children = doubles(x)
    totals = np.add([user, system, elapsed], [*children, 0])
    dispatch("print", vector(totals, ["user", "system", "elapsed"]))


@method("format", "POSIXct")
def _format_moments(x: Any, format: str = "%Y-%m-%d %H:%M:%S") -> Any:
    return characters(time.strftime(format, time.localtime(moment)) for moment in doubles(x))


@method("print", "POSIXct")
def _print_moments(x: Any) -> None:
    dispatch("print", _format_moments(x, "%Y-%m-%d %H:%M:%S %Z"))
