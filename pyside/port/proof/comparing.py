"""Compare one run of a port with one run of R, piece by piece."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from pyside.bridge import Opaque
from pyside.parity.scripts.steps import UNSET, Run, StepResult, Unreadable
from pyside.port.proof.drawing import drawing_findings
from pyside.port.proof.plan import LEFT_IN_R
from pyside.port.proof.trials import PYTHON_MESSAGES, R_MESSAGES, Trial
from pyside.port.proof.verdicts import IN_PYTHON, IN_R, Finding, Verdict
from pyside.port.proof.written import file_findings
from pyside.rtypes import RArray, RList, unpack

Findings: TypeAlias = list[list[Finding]]
"""The findings for each piece."""

PRINTED = "what it prints"
_SAID = "its messages"
_REORDERED = (
    "Only the order differs. If the script sorts scores that are tied, rounding error decides it: "
    "sort round(x, 10)."
)

_CALL_FIELD = re.compile(r"[\w.]+(\$call)+")
_ECHO = re.compile(r"[\w.:]+\(")
_FUNCTION_TYPES = ("closure", "builtin", "special")
# A ggplot and its parts are compared by what they draw.
_PLOT_CLASSES = {"gg", "ggmatrix", "ggproto", "theme", "uneval"}
_PLOT_CLASSES |= {"ggplot2::labels", "ggplot2::mapping"}


@dataclass
class Comparison:
    """What differs between the two sides of a trial."""

    trial: Trial
    _stumbled_at: int = field(default=0, init=False)
    """The R line of the first statement that failed in Python."""

    @cached_property
    def findings(self) -> Findings:
        """The findings for each piece."""
        return [self._piece(at) for at in range(len(self.trial.plan.pieces))]

    @property
    def differs(self) -> bool:
        """Whether any difference was found."""
        return any(f.verdict is Verdict.DIFFERS for piece in self.findings for f in piece)

    def values(self, at: int, name: str) -> tuple[Any, Any]:
        """Return Python's and R's value of R's variable `name` after the piece at `at`."""
        python, names = self.trial.python, self.trial.plan.translation.names
        if name in names:
            actual = python.value_after(at, names[name])
        else:
            actual = python.results[-1].changes.get(LEFT_IN_R, {}).get(name, UNSET)
        return actual, self.trial.r.value_after(at, name)

    def _piece(self, at: int) -> list[Finding]:
        r, python = self.trial.r, self.trial.python
        if at >= len(r.results):
            # What follows a quit() is no part of the script, unless the port goes on to it.
            if r.failure or at < len(python.results):
                return [Finding(IN_R, Verdict.UNCHECKED, "R did not get this far.")]
            return [] if self.trial.plan.statement(at) else list(file_findings(self.trial))
        if at >= len(python.results):
            return [Finding(IN_PYTHON, Verdict.UNCHECKED, "The port did not get this far.")]
        theirs, ours = r.results[at], python.results[at]
        if theirs.error:
            return [Finding(IN_R, Verdict.UNCHECKED, f"R itself stops here. {theirs.error}")]
        earlier = self._stumbled_at
        findings = [self._stumble(at, ours)] if ours.error else list(self._results(at))
        after = f"It may depend on line {earlier}, which did not run in Python."
        return [
            Finding(f.subject, Verdict.UNCHECKED, after)
            if earlier and f.verdict is Verdict.DIFFERS
            else f
            for f in findings
        ]

    def _stumble(self, at: int, ours: StepResult) -> Finding:
        if statement := self.trial.plan.statement(at):
            self._stumbled_at = self._stumbled_at or statement.line
        if ours.error.startswith("NotImplementedError") and self.trial.plan.translation.gaps:
            return Finding(IN_PYTHON, Verdict.UNCHECKED, "It is not translated.")
        place = f" at line {ours.error_line}" if ours.error_line else ""
        return Finding(IN_PYTHON, Verdict.DIFFERS, f"The port stops{place}. {ours.error}")

    def _results(self, at: int) -> Iterator[Finding]:
        theirs, ours = self.trial.r.results[at], self.trial.python.results[at]
        changed = (self._r_names[name] for name in ours.changes if name in self._r_names)
        for name in dict.fromkeys([*theirs.changes, *changed]):
            if finding := self._variable(at, name):
                yield finding
        yield from self._printed(at)
        if (statement := self.trial.plan.statement(at)) is None:
            yield from file_findings(self.trial)
        # A statement that is kept in R runs the same code, on variables that agree.
        elif not statement.kept_in_r:
            yield from self._messages(at)
            yield from drawing_findings(ours, theirs)

    @cached_property
    def _r_names(self) -> dict[str, str]:
        return {python: r for r, python in self.trial.plan.translation.names.items()}

    def _variable(self, at: int, name: str) -> Finding | None:
        """Judge a variable, unless there is nothing in it to compare."""
        translation = self.trial.plan.translation
        actual, expected = self.values(at, name)
        if _is_proved_by_use(actual, expected):
            return None
        if expected is UNSET:
            # R reads a data set from its package, and so has no variable for it.
            if actual is None or any(data.name == name for data in translation.data_sets):
                return None
            return Finding(name, Verdict.DIFFERS, f"The port sets {name}, and R does not.")
        if actual is UNSET:
            # A loop over nothing leaves its variable NULL.
            if expected is None and _is_loop(self.trial.plan.pieces[at].r_code):
                return None
            if name in translation.names:
                return Finding(name, Verdict.DIFFERS, f"R sets {name}, and the port does not.")
            text = f"R has a variable {name}, which the port does not know of."
        elif isinstance(expected, Opaque):
            if isinstance(actual, Opaque) and actual == expected:
                return None
            text = f"{name} is an R {expected.r_class[0]}, which cannot be compared."
        elif isinstance(actual, Unreadable):
            text = f"{name} is {actual.description} in Python, which cannot be compared."
        else:
            return self.trial.judge_value(name, actual, expected, lambda r: r.value_after(at, name))
        return Finding(name, Verdict.UNCHECKED, text)

    def _printed(self, at: int) -> Iterator[Finding]:
        def output(run: Run) -> str:
            return "".join(result.output for result in run.results[at : at + 1])

        ours, theirs = output(self.trial.python), output(self.trial.r)
        asks_for_call = _CALL_FIELD.fullmatch(self.trial.plan.pieces[at].r_code)
        if asks_for_call and ours == "NULL\n" and _ECHO.match(theirs):
            yield Finding(PRINTED, Verdict.AGREES, "R echoes the call, which a port does not keep.")
        elif lines := self.trial.text_difference(output):
            if ours.split() != theirs.split() and sorted(ours.split()) == sorted(theirs.split()):
                lines += f"\n{_REORDERED}"
            yield Finding(PRINTED, Verdict.DIFFERS, f"What it prints differs from R.\n{lines}")
        elif theirs:
            yield Finding(PRINTED, Verdict.AGREES)

    def _messages(self, at: int) -> Iterator[Finding]:
        def said(run: Run) -> str:
            reports = (result.reports for result in run.results[at : at + 1])
            targets = R_MESSAGES.target, PYTHON_MESSAGES.target
            return "".join(report.get(target, "") for report in reports for target in targets)

        if lines := self.trial.text_difference(said):
            yield Finding(_SAID, Verdict.DIFFERS, f"Its messages differ from R's.\n{lines}")
        elif said(self.trial.r):
            yield Finding(_SAID, Verdict.AGREES)


def _is_loop(r_code: str) -> bool:
    return re.search(r"\bfor\s*\(", r_code) is not None


def _is_proved_by_use(actual: object, expected: object) -> bool:
    """Whether a value is a function, a plot or a connection, which what it does will prove."""
    if isinstance(expected, RArray) and "connection" in unpack(expected).classes:
        return actual is not UNSET
    if isinstance(expected, Opaque) and expected.type in _FUNCTION_TYPES:
        return True
    if isinstance(expected, Opaque | RList) and _PLOT_CLASSES.intersection(expected.r_class):
        return actual is not UNSET
    # Only kept statements make a widget, and it has new identifiers in every run.
    return isinstance(actual, RList) and "htmlwidget" in actual.r_class
