"""Start the port as R is started beside it, and end it as Python would."""

import atexit
import sys
from typing import Any

from pyside import runtime
from pyside.bridge import kept
from pyside.parity.scripts.steps import SEED, Probe
from pyside.runtime.base.language import clocks

R_SETTINGS = Probe("port/clock.R"), Probe("port/readr.R")
"""What every R of a proof is started with."""


def start(keeps_r: bool) -> None:
    """Seed the port and stop its clocks, and do the same in the R of its kept statements."""
    runtime.set_seed(SEED)
    clocks.stop()
    if keeps_r:
        kept.run(f"set.seed({SEED})")
        for setting in R_SETTINGS:
            kept.session().call(setting.target, "start")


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
