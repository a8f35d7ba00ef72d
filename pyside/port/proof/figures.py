"""The figures that a script and its port draw, as pictures for the side-by-side page."""

from base64 import b64encode
from pathlib import Path

from pyside.parity.scripts.steps import Probe, Run, Step
from pyside.port.proof.plan import plan_for
from pyside.port.proof.trials import runners_for
from pyside.port.results import Translation

_MOST_FIGURES = 24
_NO_SCREEN = Step("import matplotlib; matplotlib.use('agg')", watch=())
_SAVE = Step("import pyside.runtime.graphics as gr; gr.graphics_off(); gr.show()", watch=())


def figures_of(translation: Translation, port: Path, timeout: float) -> tuple[list[str], list[str]]:
    """Run both sides once more, in scratch folders, and return each one's PNGs as data URLs."""
    plan = plan_for(translation)
    r_runner, python_runner = runners_for(translation, port, timeout)
    with r_runner as r, python_runner as python:
        in_r = r.run([*plan.r_steps({}), Step("graphics.off()")], [Probe("port/figures.R")])
        if not (theirs := _pictures(in_r)):
            return [], []
        return theirs, _pictures(python.run([_NO_SCREEN, *plan.python_steps({}), _SAVE]))


def _pictures(run: Run) -> list[str]:
    found = [content for name, content in sorted(run.files.items()) if name.endswith(".png")]
    return [f"data:image/png;base64,{b64encode(png).decode()}" for png in found[:_MOST_FIGURES]]
