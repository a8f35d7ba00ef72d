"""The runs of a script and its port on one set of data. Each is made when it is first needed."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pyside.parity.comparison import compare
from pyside.parity.scripts import noise
from pyside.parity.scripts.leaves import agree_but_for
from pyside.parity.scripts.runners import PythonRunner, RRunner
from pyside.parity.scripts.signs import with_sign_fix
from pyside.parity.scripts.steps import Probe, Run, Step
from pyside.port.proof import axes, drawing, pages
from pyside.port.proof.plan import Data, Plan
from pyside.port.proof.printing import text_difference
from pyside.port.proof.probes import coverage, decompositions, messages, session
from pyside.port.proof.verdicts import Finding, Verdict
from pyside.port.results import Translation

EXACTLY: dict[str, Any] = {"signs": "exact", "strict": True, "allow_empty": True}
"""The options of `compare` that hold for a port."""
R_MESSAGES = Probe("port/messages.R")
PYTHON_MESSAGES = Probe(messages.__name__)

_WIDEST_PAGE = 10_000
_UNSTABLE = (
    "R's own result changes with the last bit of its arithmetic. If that decides a tie, round the "
    "tied numbers in the script, as with round(x, 10)."
)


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
        return self.r_runner.run(steps, [*session.R_SETTINGS, R_MESSAGES, *probes])

    def render(self) -> Run:
        """Run the port as its user will, with its figures rendered."""
        steps = [replace(step, watch=()) for step in self.plan.python_steps(self.data)]
        return self.python_runner.run(steps, [self._session])

    @cached_property
    def shaken(self) -> Run:
        """R's run with its rounding turned upward."""
        return self.run_r(self.r_steps, self._axes(), noise.SHAKE)

    def judge_value(
        self, name: str, actual: object, expected: object, value_in: Callable[[Run], object]
    ) -> Finding:
        """Compare the port's value with R's, which `value_in` finds in another run of R."""
        # The smallest numbers are judged on the user's own data; other data only test the logic.
        options = {**EXACTLY, "atol": noise.SUMMED if self.data else 0.0}
        label = self.plan.translation.names.get(name, name)
        report = compare(actual, expected, name=label, **options)
        if report.ok or (
            noise.may_be_noise(report)
            and agree_but_for(noise.is_noise, actual, expected, value_in(self.shaken), **options)
        ):
            return Finding(name, Verdict.AGREES, follows_basis=bool(report.mixed))
        report = with_sign_fix(replace(report, notes=[]), "A port has to give R's signs.")
        if noise.may_be_noise(report) and noise.is_unstable(expected, value_in(self.shaken)):
            return Finding(name, Verdict.DIFFERS, f"{report}\n{_UNSTABLE}", is_unstable=True)
        return Finding(name, Verdict.DIFFERS, str(report))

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

    @property
    def _session(self) -> Probe:
        keeps_r = any(statement.kept_in_r for statement in self.plan.translation.statements)
        return Probe(session.__name__, (keeps_r,))

    def _run_python(self, steps: list[Step]) -> Run:
        source = self.plan.translation.python
        imports = (node for node in ast.parse(source).body if isinstance(node, ast.ImportFrom))
        modules = [f"{node.module}.{alias.name}" for node in imports for alias in node.names]
        probes = [self._session, Probe(decompositions.__name__, (modules,))]
        probes += [PYTHON_MESSAGES, Probe(coverage.__name__)]
        # Graphics are slow to load, and `rt` alone, imported from pyside itself, never draws.
        if "pyside.runtime" in source:
            probes.append(drawing.PYTHON_PROBE)
        return self.python_runner.run(steps, probes)
