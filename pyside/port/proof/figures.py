"""The figures that a script and its port draw, as pictures for the side-by-side page."""

from base64 import b64encode
from pathlib import Path

from pyside.parity.scripts.steps import Probe, Run
from pyside.port.proof.plan import plan_for
from pyside.port.proof.trials import Trial, runners_for
from pyside.port.results import Translation

_MOST_FIGURES = 24
_AS_PICTURES = Probe("port/figures.R")


def figures_of(translation: Translation, port: Path, timeout: float) -> tuple[list[str], list[str]]:
    """Run both sides once more, in scratch folders, and return each one's PNGs as data URLs."""
    r, python = runners_for(translation, port, timeout)
    with r, python:
        trial = Trial(plan_for(translation), r, python)
        theirs = _pictures(trial.run_r(trial.r_steps, _AS_PICTURES))
        return theirs, _pictures(trial.render()) if theirs else []


def _pictures(run: Run) -> list[str]:
    found = [content for name, content in sorted(run.files.items()) if name.endswith(".png")]
    return [f"data:image/png;base64,{b64encode(png).decode()}" for png in found[:_MOST_FIGURES]]
