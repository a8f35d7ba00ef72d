"""Compare one run of a port with one run of R, piece by piece."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from pyside.bridge import Opaque
from pyside.parity.comparison import compare
from pyside.parity.scripts import noise
from pyside.parity.scripts.leaves import agree_but_for
from pyside.parity.scripts.steps import Run, StepResult, Unreadable
from pyside.port.proof.drawing import drawing_findings
from pyside.port.proof.plan import LEFT_IN_R, Piece
from pyside.port.proof.trials import Trial
from pyside.port.proof.verdicts import Finding, Verdict
from pyside.port.proof.written import file_findings
from pyside.rtypes import RList, is_frame

PRINTED = "what it prints"
EXACTLY: dict[str, Any] = {"signs": "exact", "strict": True, "allow_empty": True}

_CALL_FIELD = re.compile(r"[\w.]+(\$call)+")
_ECHO = re.compile(r"[\w.:]+\(")
_SIGN_FIX = "A port has to give R's signs."
# A ggplot and its parts are compared by what they draw.
_PLOT_CLASSES = {
    "gg",
    "ggmatrix",
    "ggproto",
    "theme",
    "uneval",
    "ggplot2::labels",
    "ggplot2::mapping",
}


@dataclass
class Comparison:
    """What differs between the two sides of a trial."""

    trial: Trial
    _stumbled_at: int = field(default=0, init=False)

    @cached_property
    def findings(self) -> list[list[Finding]]:
        """The findings for each piece."""
        return [self._piece(at, piece) for at, piece in enumerate(self.trial.plan.pieces)]

    @property
    def differs(self) -> bool:
        """Whether any difference was found."""
        return any(f.verdict is Verdict.DIFFERS for piece in self.findings for f in piece)

    def values(self, at: int, name: str) -> tuple[Any, Any]:
        """Return Python's and R's value of R's variable `name` after the piece at `at`."""
        python, names = self.trial.python, self.trial.plan.translation.names
        actual = _value_at(python, at, names[name]) if name in names else self._left_in_r[name]
        return actual, _value_at(self.trial.r, at, name)

    @property
    def _left_in_r(self) -> dict[str, Any]:
        return dict(self.trial.python.results[-1].changes.get(LEFT_IN_R, {}))

    def _piece(self, at: int, piece: Piece) -> list[Finding]:
        if at >= len(self.trial.r.results):
            # What follows a quit() is no part of the script, unless the port goes on to it.
            if self.trial.r.failure or at < len(self.trial.python.results):
                return [Finding("R", Verdict.UNCHECKED, "R did not get this far.")]
            return list(file_findings(self.trial)) if piece.statement is None else []
        if at >= len(self.trial.python.results):
            return [Finding("Python", Verdict.UNCHECKED, "The port did not get this far.")]
        theirs, ours = self.trial.r.results[at], self.trial.python.results[at]
        if theirs.error:
            return [Finding("R", Verdict.UNCHECKED, f"R itself stops here. {theirs.error}")]
        earlier = self._stumbled_at
        if ours.error:
            findings = [self._stumble(piece, ours)]
        else:
            findings = [*self._variables(at, ours, theirs), *self._printed(at)]
            if piece.statement is None:
                findings += file_findings(self.trial)
            # A statement that is kept in R draws by the same code, from variables that agree.
            elif not self.trial.plan.translation.statements[piece.statement].kept_in_r:
                findings += drawing_findings(ours, theirs)
        if not earlier or (ours.error and findings[0].verdict is Verdict.UNCHECKED):
            return findings
        after = f"It may depend on line {earlier}, which did not run in Python."
        return [
            Finding(f.subject, Verdict.UNCHECKED, after) if f.verdict is Verdict.DIFFERS else f
            for f in findings
        ]

    def _stumble(self, piece: Piece, ours: StepResult) -> Finding:
        statements = self.trial.plan.translation.statements
        statement = None if piece.statement is None else statements[piece.statement]
        self._stumbled_at = self._stumbled_at or (statement.line if statement else 0)
        if ours.error.startswith("NotImplementedError") and self.trial.plan.translation.gaps:
            return Finding("Python", Verdict.UNCHECKED, "It is not translated.")
        place = f" at line {ours.error_line}" if ours.error_line else ""
        return Finding("Python", Verdict.DIFFERS, f"The port stops{place}. {ours.error}")

    def _variables(self, at: int, ours: StepResult, theirs: StepResult) -> Iterator[Finding]:
        names = self.trial.plan.translation.names
        changed = (name for name, python_name in names.items() if python_name in ours.changes)
        for name in dict.fromkeys([*theirs.changes, *changed]):
            if name not in names and name not in self._left_in_r:
                text = f"R has a variable {name}, which the port does not know of."
                yield Finding(name, Verdict.UNCHECKED, text)
            elif finding := self._variable(at, name):
                yield finding

    def _variable(self, at: int, name: str) -> Finding | None:
        actual, expected = self.values(at, name)
        if expected is _UNSET:
            # A data set, which R reads from its package, or a function.
            return None
        if actual is _UNSET:
            return Finding(name, Verdict.DIFFERS, f"R sets {name}, and the port does not.")
        if isinstance(expected, Opaque | RList) and _PLOT_CLASSES.intersection(expected.r_class):
            return None
        if isinstance(actual, RList) and "htmlwidget" in actual.r_class:
            # A figure that only kept statements make, with new identifiers in every run.
            return None
        if isinstance(expected, Opaque):
            if isinstance(actual, Opaque) and actual == expected:
                return None
            text = f"{name} is an R {expected.r_class[0]}, which cannot be compared."
            return Finding(name, Verdict.UNCHECKED, text)
        if isinstance(actual, Unreadable):
            text = f"{name} is {actual.description} in Python, which cannot be compared."
            return Finding(name, Verdict.UNCHECKED, text)
        for table in (actual, expected):
            if is_frame(table):
                # dplyr's index of the groups. What they are shows in the results.
                table.attrs.pop("groups", None)
        # The smallest numbers are judged on the user's own data; other data only test the logic.
        options = {**EXACTLY, "atol": noise.SUMMED if self.trial.data else 0.0}
        report = compare(
            actual, expected, name=self.trial.plan.translation.names.get(name, name), **options
        )
        if report.ok or (
            noise.may_be_noise(report)
            and agree_but_for(
                noise.is_noise, actual, expected, _value_at(self.trial.shaken, at, name), **options
            )
        ):
            return Finding(name, Verdict.AGREES)
        # The advice about compare()'s own options is of no use here.
        causes = [replace(c, fix=_SIGN_FIX) if c.name == "signs" else c for c in report.causes]
        return Finding(name, Verdict.DIFFERS, str(replace(report, causes=causes, notes=[])))

    def _printed(self, at: int) -> Iterator[Finding]:
        def output(run: Run) -> str:
            return "".join(result.output for result in run.results[at : at + 1])

        asks_for_call = _CALL_FIELD.fullmatch(self.trial.plan.pieces[at].r_code)
        if (
            asks_for_call
            and output(self.trial.python) == "NULL\n"
            and _ECHO.match(output(self.trial.r))
        ):
            yield Finding(PRINTED, Verdict.AGREES, "R echoes the call, which a port does not keep.")
        elif lines := self.trial.text_difference(output):
            yield Finding(PRINTED, Verdict.DIFFERS, f"What it prints differs from R.\n{lines}")
        elif output(self.trial.r):
            yield Finding(PRINTED, Verdict.AGREES)


_UNSET = object()


def _value_at(run: Run, at: int, name: str) -> Any:
    earlier = (result.changes for result in reversed(run.results[: at + 1]))
    return next((changes[name] for changes in earlier if name in changes), _UNSET)
