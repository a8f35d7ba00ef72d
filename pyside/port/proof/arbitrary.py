"""What rests on an arbitrary choice: the sign of an axis, or the direction of a tied one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pyside.parity.comparison import compare
from pyside.parity.scripts.leaves import agree_but_for, leaves
from pyside.parity.scripts.signs import flipping_all
from pyside.parity.tolerances import RELATIVE
from pyside.port.proof import axes, pages
from pyside.port.proof.comparing import PRINTED, Comparison, Findings
from pyside.port.proof.trials import EXACTLY, Trial
from pyside.port.proof.verdicts import IN_R, Finding, Verdict
from pyside.rtypes import Array
from pyside.runtime.multivariate.orientation import signed_fields

# What shows a fit, or a part of one, and computes nothing more from its axes.
_SHOWING = {"print", "summary", "str", "head", "round", "loadings", "unclass", "t", "$", "[", "[["}
_SHOWING |= {"(", ":", "c", "<-", "=", "::", "data.frame", "as.data.frame", "cbind"}
_SHOWING |= {"write.csv", "write.table"}

_SIGN_CAUSE = (
    "Why: an axis has the opposite sign to R's, and no one orient= serves every use of its call.\n"
    "  Fix the sign in the script, for example by making the largest loading positive."
)
_BASIS_CAUSE = (
    "Why: it rests on tied or null axes, whose directions are arbitrary. With the port's axes, R "
    "gives the same.\n  Leave those axes out in the script."
)


def sign_dependent(trial: Trial) -> Iterator[str]:
    """Name the results that change when R runs with every axis flipped."""
    if not axes.functions_used(trial.r):
        return
    results = trial.r.results
    # What follows the last result only writes or draws, which can take long.
    last = max((at for at, r in enumerate(results) if r.changes or r.output), default=0)
    steps = trial.plan.without(pages.lone_figures(trial.plan, trial.r)).r_steps({})
    other = trial.run_r(steps[: last + 1], flipping_all())
    for at, (first, second) in enumerate(zip(results, other.results, strict=False)):
        for name, value in first.changes.items():
            if _has_changed(value, second.changes.get(name)):
                yield name
        if first.output != second.output:
            yield f"what {trial.plan.place(at)} prints"


def _has_changed(before: object, after: object) -> bool:
    # Looked for first, since compare() goes on to seek the cause, which is slow on a large fit.
    turned = ((a * b < -RELATIVE).any() for a, b in leaves(after, before))
    return any(turned) or not compare(after, before, signs="exact", allow_empty=True)


def findings_given_the_choice(trial: Trial) -> Findings:
    """Compare, and find which differences come of nothing but the port's choice of axes."""
    first = Comparison(trial)
    if not first.differs:
        return first.findings
    is_flipped = axes.has_flipped_axes(trial.r, trial.python)
    if not (is_flipped or axes.has_loose_axes(trial.r)):
        return first.findings
    review = _Review(first, Comparison(trial.with_axes_of_port()), is_flipped)
    return [[review.revised(at, f) for f in piece] for at, piece in enumerate(first.findings)]


@dataclass
class _Review:
    """The `first` comparison, seen beside an `aligned` one in which R had the port's axes."""

    first: Comparison
    aligned: Comparison
    is_flipped: bool

    def revised(self, at: int, finding: Finding) -> Finding:
        subject = finding.subject
        if finding.verdict is not Verdict.DIFFERS or any(
            f.subject in (subject, IN_R) and f.verdict is not Verdict.AGREES
            for f in self.aligned.findings[at]
        ):
            return finding
        if self.is_flipped:
            return replace(finding, text=f"{finding.text}\n{_SIGN_CAUSE}")
        if self._is_axes(at, subject):
            text = "Its tied or null axes span what R's do."
            return Finding(subject, Verdict.AGREES, text, follows_basis=True)
        return replace(finding, text=f"{finding.text}\n{_BASIS_CAUSE}", follows_basis=True)

    @cached_property
    def _entries(self) -> Array:
        return axes.axis_entries(self.first.trial.python)

    def _is_axes(self, at: int, subject: str) -> bool:
        """Whether a result is a fit, a plain copy of its axes, or only shows them."""
        if subject not in self.first.trial.plan.translation.names:
            return self._only_shows(at, subject)
        actual, expected = self.first.values(at, subject)
        return any(signed_fields(actual)) or agree_but_for(
            lambda a, _: np.isin(a, self._entries), actual, expected, **EXACTLY
        )

    def _only_shows(self, at: int, subject: str) -> bool:
        """Whether what was printed, or a file, comes of statements that compute nothing."""
        plan = self.first.trial.plan
        showing = _SHOWING | axes.functions_used(self.first.trial.r)
        if statement := plan.statement(at):
            return subject == PRINTED and showing.issuperset(statement.calls)
        writing = [s for s in plan.translation.statements if subject in s.r_code]
        return bool(writing) and all(showing.issuperset(s.calls) for s in writing)
