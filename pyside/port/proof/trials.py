"""The runs of a script and its port on one set of data. Each is made when it is first needed."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from pyside.parity.scripts import noise
from pyside.parity.scripts.runners import PythonRunner, RRunner
from pyside.parity.scripts.steps import Probe, Run, Step
from pyside.port.proof import axes, drawing, pages
from pyside.port.proof.plan import Data, Plan
from pyside.port.proof.printing import text_difference
from pyside.port.proof.watching import STOPPED_CLOCK
from pyside.port.results import Translation

_WIDEST_PAGE = 10_000


def runners_for(
    translation: Translation, port: Path, timeout: float
) -> tuple[RRunner, PythonRunner]:
    """Set up both sides in scratch folders. The caller closes them, with ``with``."""
    script = translation.script
    r_source = "\n".join(statement.r_code for statement in translation.statements)
    # A port runs in the R script's folder, but finds its data sets and modules beside itself.
    beside = [*(port.with_name(d.file) for d in translation.data_sets), *port.parent.glob("*.py")]
    files = {**translation.files, **{str(path.resolve()): path for path in beside}}
    return (
        RRunner(script, r_source, timeout, translation.files),
        PythonRunner(port, translation.python, timeout, files, script.parent),
    )


@dataclass
class Trial:
    """Both sides of a `plan`, with `data` in place of the script's own.

    If it is `aligned`, R is given the port's axes, wherever those are as right as its own.
    """

    plan: Plan
    r_runner: RRunner
    python_runner: PythonRunner
    data: Data = field(default_factory=dict)
    aligned: bool = False
    _r: Run | None = None
    _python: Run | None = None

    # Not cached_property, whose lock before Python 3.12 would be shared by all trials.
    @property
    def r(self) -> Run:
        """R's run."""
        self._r = self._r or self.run_r(self.r_steps, self._axes(), drawing.R_PROBE, pages.PROBE)
        return self._r

    @property
    def python(self) -> Run:
        """The port's run, which records its figures and does not render them."""
        self._python = self._python or self._run_python(self.plan.python_steps(self.data))
        return self._python

    def with_port(self, plan: Plan) -> "Trial":
        """Return a trial of another port of the same script."""
        return replace(self, plan=plan, _python=None)

    def with_axes_of_port(self) -> "Trial":
        """Return this trial, aligned."""
        return replace(self, aligned=True, _r=None)

    @property
    def r_steps(self) -> list[Step]:
        """The script's steps."""
        return self.plan.r_steps(self.data)

    def run_r(self, steps: list[Step], *probes: Probe) -> Run:
        """Run R once more."""
        return self.r_runner.run(steps, [STOPPED_CLOCK, *probes])

    def render(self) -> Run:
        """Run the port as its user will, with its figures rendered."""
        steps = [replace(step, watch=()) for step in self.plan.python_steps(self.data)]
        return self.python_runner.run(steps, [axes.python_probe(self.plan.translation.python)])

    @cached_property
    def shaken(self) -> Run:
        """R's run with its rounding turned upward."""
        return self.run_r(self.r_steps, self._axes(), noise.SHAKE)

    def text_difference(self, text_of: Callable[[Run], str]) -> str | None:
        """Describe how one text differs between the two sides, if it does."""
        return text_difference(
            text_of(self.python),
            text_of(self.r),
            lambda: text_of(self.shaken),
            lambda: (text_of(self._unwrapped[0]), text_of(self._unwrapped[1])),
        )

    @cached_property
    def _unwrapped(self) -> tuple[Run, Run]:
        widen = f"options(width={_WIDEST_PAGE})\n"
        ours = self.plan.python_steps(self.data)
        in_python = f"import pyside.runtime as _rt; _rt.{widen}"
        python = self._run_python([replace(s, code=in_python + s.code, watch=()) for s in ours])
        steps = [replace(step, code=widen + step.code, watch=()) for step in self.r_steps]
        return python, self.run_r(steps, self._axes())

    def _axes(self) -> Probe:
        return axes.r_probe(following=self.python if self.aligned else None)

    def _run_python(self, steps: list[Step]) -> Run:
        source = self.plan.translation.python
        # Graphics are slow to load, and `rt` alone, imported from pyside itself, never draws.
        draws = "pyside.runtime" in source
        probes = [axes.python_probe(source), *[drawing.PYTHON_PROBE] * draws]
        return self.python_runner.run(steps, probes)
