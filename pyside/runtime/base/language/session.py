"""The running session."""

import sys
from time import sleep

from pyside.runtime.registry import implements


@implements("Sys.sleep", kind="null", visible=False)
def sys_sleep(time: float) -> None:
    """Wait for `time` seconds."""
    sleep(time)


@implements("interactive", kind="scalar")
def interactive() -> bool:
    """Return whether the script runs at a prompt."""
    return hasattr(sys, "ps1")
