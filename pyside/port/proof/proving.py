"""Run a port beside its R script, as often as it takes to tell whether they agree."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from pyside import bridge
from pyside.parity.comparison import compare
from pyside.parity.scripts.leaves import agree_but_for, leaves
from pyside.parity.scripts.signs import flipping
from pyside.parity.tolerances import RELATIVE
from pyside.port.proof import axes, pages
from pyside.port.proof.comparing import EXACTLY, PRINTED, Comparison
from pyside.port.proof.drawing import DRAWN
from pyside.port.proof.perturbing import perturbed
from pyside.port.proof.plan import Data, plan_for
from pyside.port.proof.trials import Trial, runners_for
from pyside.port.proof.verdicts import RENDERING, Finding, Proof, StatementProof, Verdict
from pyside.port.results import Translation
from pyside.runtime.multivariate.orientation import signed_fields

Findings: TypeAlias = list[list[Finding]]
"""The findings for each piece."""

_ORIENTING_ROUNDS = 4
_EVERY_AXIS = range(1, 20_001)
# What shows a fit, or a part of one, and computes nothing more from its axes.
_SHOWING = {"print", "summary", "str", "head", "round", "loadings", "unclass", "t", "$", "[", "[["}
_SHOWING |= {"(", ":", "c", "<-", "=", "::", "data.frame", "as.data.frame", "cbind"}
_SHOWING |= {"write.csv", "write.table", *axes.FUNCTIONS}


def run_proof(translation: Translation, port: Path, timeout: float) -> Proof:
    """Do what `pyside.port.proof.prove` describes."""
    r, python = runners_for(translation, port, timeout)
    # The runners close first, which ends whatever the pool is waiting for.
    with ThreadPoolExecutor(1) as pool, r, python:
        return _Prover(Trial(plan_for(translation), r, python), pool).prove()


@dataclass
class _Prover:
    trial: Trial
    pool: ThreadPoolExecutor
    notes: list[str] = field(default_factory=list)
    basis_dependent: list[str] = field(default_factory=list)

    @property
    def translation(self) -> Translation:
        return self.trial.plan.translation

    def prove(self) -> Proof:
        first = self.trial
        in_r = self.pool.submit(lambda: first.r)
        by_sign = self.pool.submit(lambda: tuple(dict.fromkeys(self._sign_dependent(first))))
        python, r = first.python, in_r.result()
        for _ in range(_ORIENTING_ROUNDS):
            translation = axes.with_r_orientation(self.translation, r, python)
            if translation.python == self.translation.python:
                break
            self.trial = self.trial.with_port(plan_for(translation))
            python = self.trial.python
        sign_dependent = by_sign.result()
        figures = pages.figures_of(self.trial.plan, r)
        findings = self._on_own_data()
        self._add_strays(findings, figures)
        data: Data = {}
        if all(f.verdict is Verdict.AGREES for piece in findings for f in piece):
            data, statements = self._perturbed_data(), self.translation.statements
            # What R draws for both sides is slow, and tells nothing more.
            idle = {at for at in pages.lone_figures(self.trial.plan, r) if statements[at].kept_in_r}
            plan = self.trial.plan.without(idle)
            # The values of a large script would otherwise be held twice over.
            for result in (*r.results, *python.results):
                result.changes.clear()
                result.reports.clear()
            draws = any(not statements[figure[0]].kept_in_r for figure in figures)
            self._try_further(findings, self.trial.with_port(plan), data, draws)
        return Proof(
            self.translation,
            tuple(self._by_statement(findings)),
            tuple(findings[-1]),
            bridge.r_versions()["R"],
            tuple(dict.fromkeys(name for variables in data.values() for name in variables)),
            sign_dependent,
            tuple(dict.fromkeys(self.basis_dependent)),
            tuple(self.notes),
            figures,
        )

    def _name(self, at: int, subject: str) -> str:
        position = self.trial.plan.pieces[at].statement
        if position is None or subject in self.translation.names:
            return subject
        return f"line {self.translation.statements[position].line}"

    def _sign_dependent(self, trial: Trial) -> Iterator[str]:
        """Name the results that change when R runs with every axis flipped."""
        if not axes.has_axes(trial.r):
            return
        results = trial.r.results
        # What follows the last result only writes or draws, which can take long.
        last = max((at for at, r in enumerate(results) if r.changes or r.output), default=0)
        steps = trial.plan.without(pages.lone_figures(trial.plan, trial.r)).r_steps({})
        other = trial.run_r(steps[: last + 1], flipping(_EVERY_AXIS))
        for at, (first, second) in enumerate(zip(results, other.results, strict=False)):
            for name, value in first.changes.items():
                if _has_changed(value, second.changes.get(name)):
                    yield name
            if first.output != second.output:
                yield self._name(at, "")

    def _on_own_data(self) -> Findings:
        """Compare, and find which differences come of nothing but an arbitrary choice of axes."""
        trial, first = self.trial, Comparison(self.trial)
        is_flipped = axes.has_flipped_axes(trial.r, trial.python)
        if not first.differs or not (is_flipped or axes.has_loose_axes(trial.r)):
            return first.findings
        aligned = Comparison(trial.with_axes_of_port())
        entries = axes.axis_entries(trial.python)

        def is_axes(at: int, subject: str) -> bool:
            if subject not in self.translation.names:
                return self._only_shows(at, subject)
            actual, expected = first.values(at, subject)
            is_fit = any(signed_fields(actual))
            return is_fit or agree_but_for(
                lambda a, _: np.isin(a, entries), actual, expected, **EXACTLY
            )

        def revised(at: int, finding: Finding) -> Finding:
            subject = finding.subject
            if finding.verdict is not Verdict.DIFFERS or any(
                f.subject in (subject, "R") and f.verdict is not Verdict.AGREES
                for f in aligned.findings[at]
            ):
                return finding
            if is_flipped:
                return replace(finding, text=f"{finding.text}\n{_SIGN_CAUSE}")
            self.basis_dependent.append(self._name(at, subject))
            if is_axes(at, subject):
                return Finding(subject, Verdict.AGREES, "Its tied or null axes span what R's do.")
            return replace(finding, text=f"{finding.text}\n{_BASIS_CAUSE}")

        return [[revised(at, f) for f in piece] for at, piece in enumerate(first.findings)]

    def _only_shows(self, at: int, subject: str) -> bool:
        """Whether what was printed, or a file, comes of statements that compute nothing."""
        position, statements = self.trial.plan.pieces[at].statement, self.translation.statements
        if position is not None:
            return subject == PRINTED and _SHOWING.issuperset(statements[position].calls)
        writing = [s for s in statements if subject in s.r_code]
        return bool(writing) and all(_SHOWING.issuperset(s.calls) for s in writing)

    def _add_strays(self, findings: Findings, figures: tuple[tuple[int, ...], ...]) -> None:
        last_piece = {piece.statement: at for at, piece in enumerate(self.trial.plan.pieces)}
        for position in pages.strays(figures, self.translation.statements):
            text = "Its figure is drawn partly in R and partly in Python."
            findings[last_piece[position]].append(Finding(DRAWN, Verdict.DIFFERS, text))

    def _perturbed_data(self) -> Data:
        names, data = self.translation.names, dict[int, dict[str, Any]]()
        results = zip(self.trial.plan.pieces, self.trial.python.results, strict=False)
        for at, (piece, result) in enumerate(results):
            for name in piece.loads:
                if (other := perturbed(result.changes.get(names[name]))) is not None:
                    data.setdefault(at, {})[name] = other
        return data

    def _try_further(self, findings: Findings, trial: Trial, data: Data, draws: bool) -> None:
        """Add to `findings` what goes wrong on perturbed `data`, or when figures are rendered."""
        again = Trial(trial.plan, trial.r_runner, trial.python_runner, data, aligned=True)
        # R follows the port's axes, so it waits for the port, and then runs beside the rendering.
        in_r = self.pool.submit(lambda: again.r) if data and again.python else None
        if draws and (failure := trial.render().failure):
            text = f"The port stops when it renders its figures. {failure.error}"
            findings[-1].append(Finding(RENDERING, Verdict.DIFFERS, text))
        if in_r is None:
            self.notes.append("No variable holds data that could be perturbed for a second run.")
            return
        in_r.result()
        for at, piece in enumerate(Comparison(again).findings):
            if not (doubts := [f for f in piece if f.verdict is not Verdict.AGREES]):
                continue
            if all(f.verdict is Verdict.UNCHECKED for f in doubts):
                place, reason = self._name(at, "the end"), doubts[0].text
                self.notes.append(f"The perturbed data were compared only up to {place}. {reason}")
            else:
                overturned = {Finding(f.subject, Verdict.AGREES) for f in doubts}
                findings[at] = [f for f in findings[at] if f not in overturned]
                findings[at] += [replace(f, text=f"On perturbed data: {f.text}") for f in doubts]
            return

    def _by_statement(self, findings: Findings) -> Iterator[StatementProof]:
        own: dict[int | None, list[int]] = {}
        for at, piece in enumerate(self.trial.plan.pieces):
            own.setdefault(piece.statement, []).append(at)
        for position, statement in enumerate(self.translation.statements):
            pieces = slice(own[position][0], own[position][-1] + 1)
            outputs = (
                "".join(result.output for result in run.results[pieces])
                for run in (self.trial.r, self.trial.python)
            )
            found = tuple(finding for piece in findings[pieces] for finding in piece)
            yield StatementProof(statement, found, *outputs)


def _has_changed(before: object, after: object) -> bool:
    # Looked for first, since compare() goes on to seek the cause, which is slow on a large fit.
    turned = ((a * b < -RELATIVE).any() for a, b in leaves(after, before))
    return any(turned) or not compare(after, before, signs="exact", allow_empty=True)


_SIGN_CAUSE = (
    "Why: an axis has the opposite sign to R's, and no one orient= serves every use of its call.\n"
    "  Fix the sign in the script, for example by making the largest loading positive."
)
_BASIS_CAUSE = (
    "Why: it rests on tied or null axes, whose directions are arbitrary. With the port's axes, R "
    "gives the same.\n  Leave those axes out in the script."
)
