"""Run a port beside its R script, as often as it takes to tell whether they agree.

R is the slower side, so its runs follow one another in a thread while this one runs the port and
compares.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path

from pyside import bridge
from pyside.parity.findings import abridge
from pyside.port.proof import arbitrary, pages, reach
from pyside.port.proof.comparing import Comparison, Findings
from pyside.port.proof.drawing import DRAWN
from pyside.port.proof.orienting import with_r_orientation
from pyside.port.proof.perturbing import perturbed_data
from pyside.port.proof.plan import plan_for
from pyside.port.proof.trials import Trial, runners_for
from pyside.port.proof.verdicts import RENDERING, Finding, Proof, StatementProof, Verdict
from pyside.port.results import Translation

_ORIENTING_ROUNDS = 4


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
    findings: Findings = field(default_factory=list)
    perturbed: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)

    @property
    def translation(self) -> Translation:
        return self.trial.plan.translation

    def prove(self) -> Proof:
        first = self.trial
        in_r = self.pool.submit(lambda: first.r)
        by_sign = self.pool.submit(lambda: tuple(dict.fromkeys(arbitrary.sign_dependent(first))))
        python, r = first.python, in_r.result()
        for _ in range(_ORIENTING_ROUNDS):
            translation = with_r_orientation(self.translation, r, python)
            if translation.python == self.translation.python:
                break
            self.trial = self.trial.with_port(plan_for(translation))
            python = self.trial.python
        figures = pages.figures_of(self.trial.plan, r)
        self.findings = arbitrary.findings_given_the_choice(self.trial)
        self._add_strays(figures)
        self.notes += self._lost_warnings()
        not_run = reach.parts_not_run(python)
        if all(f.verdict is Verdict.AGREES for piece in self.findings for f in piece):
            if again := self._try_further(figures):
                not_run &= reach.parts_not_run(again.python)
            compared = sum(map(bool, self.findings[:-1]))
            self.findings[-1] += reach.idle_functions(self.translation, not_run, compared)
        return Proof(
            self.translation,
            tuple(self._by_statement()),
            tuple(self.findings[-1]),
            bridge.r_versions()["R"],
            perturbed=self.perturbed,
            sign_dependent=by_sign.result(),
            basis_dependent=tuple(dict.fromkeys(self._basis_dependent())),
            never_run=reach.lines_of(not_run),
            notes=tuple(self.notes),
            figures=figures,
        )

    def _lost_warnings(self) -> list[str]:
        """Pass on what R warns of where the port is silent, since its user will never see it."""
        trial = self.trial
        places: dict[str, list[str]] = {}
        for at, (r, python) in enumerate(zip(trial.r.results, trial.python.results, strict=False)):
            if (
                r.warnings
                and trial.plan.pieces[at].python
                and not (python.warnings or python.error)
            ):
                places.setdefault(" ".join(r.warnings[0].split()), []).append(trial.plan.place(at))
        return [f"R warns at {abridge(at)}, and the port does not: {x}" for x, at in places.items()]

    def _add_strays(self, figures: pages.Figures) -> None:
        last_piece = {piece.statement: at for at, piece in enumerate(self.trial.plan.pieces)}
        for position in pages.strays(figures, self.translation.statements):
            text = "Its figure is drawn partly in R and partly in Python."
            self.findings[last_piece[position]].append(Finding(DRAWN, Verdict.DIFFERS, text))

    def _try_further(self, figures: pages.Figures) -> Trial | None:
        """Render the figures, and compare on perturbed data. Returns that trial, if it was made."""
        first, statements = self.trial, self.translation.statements
        # What R draws for both sides is slow, and tells nothing more.
        idle = {at for at in pages.lone_figures(first.plan, first.r) if statements[at].kept_in_r}
        data = perturbed_data(first.plan, first.python)
        plan = first.plan.without(idle)
        again = Trial(plan, first.r_runner, first.python_runner, data, aligned=True)
        # The values of a large script would otherwise be held twice over.
        first.python.forget_values()
        self.pool.submit(first.r.forget_values)
        # R follows the port's axes, so it waits for the port, and then runs beside the rendering.
        in_r = self.pool.submit(lambda: again.r) if data and again.python else None
        draws = any(not statements[figure[0]].kept_in_r for figure in figures)
        if draws and (failure := first.with_port(plan).render().failure):
            text = f"The port stops when it renders its figures. {failure.error}"
            self.findings[-1].append(Finding(RENDERING, Verdict.DIFFERS, text))
        if in_r is None:
            self.notes.append("No variable holds data that could be perturbed for a second run.")
            return None
        in_r.result()
        return again if self._compare_again(again) else None

    def _compare_again(self, again: Trial) -> bool:
        """Add the first difference on perturbed data. Returns whether all could be compared."""
        names = tuple(dict.fromkeys(name for made in again.data.values() for name in made))
        doubts = list(self._doubts(again))
        differences = [(at, f) for at, f in doubts if f.verdict is Verdict.DIFFERS]
        for at, finding in differences:
            if at == differences[0][0]:
                others = [f for f in self.findings[at] if f.subject != finding.subject]
                overturned = replace(finding, text=f"On perturbed data: {finding.text}")
                self.findings[at] = [*others, overturned]
        if doubts and not differences:
            at, finding = doubts[0]
            self.notes.append(
                f"With {abridge(list(names))} perturbed, the comparison got only as far as "
                f"{again.plan.place(at)}. {finding.text}"
            )
            return False
        self.perturbed = names
        return True

    def _doubts(self, again: Trial) -> Iterator[tuple[int, Finding]]:
        """Yield what does not agree on perturbed data, but for ties that rounding decides there."""
        unstable: set[str] = set()
        for at, piece in enumerate(Comparison(again).findings):
            statement = again.plan.statement(at)
            if statement and not unstable.isdisjoint(statement.reads):
                unstable.update(statement.assigns)
                continue
            unstable.update(finding.subject for finding in piece if finding.is_unstable)
            doubts = (f for f in piece if f.verdict is not Verdict.AGREES)
            yield from ((at, finding) for finding in doubts if finding.subject not in unstable)
        if unstable:
            self.notes.append(
                "On the perturbed data, rounding decides R's own result for "
                f"{abridge(sorted(unstable))}. What rests on that was not compared again."
            )

    def _basis_dependent(self) -> Iterator[str]:
        plan = self.trial.plan
        for at, piece in enumerate(self.findings):
            for subject in (finding.subject for finding in piece if finding.follows_basis):
                has_name = subject in self.translation.names or plan.statement(at) is None
                yield subject if has_name else plan.place(at)

    def _by_statement(self) -> Iterator[StatementProof]:
        own: dict[int | None, list[int]] = {}
        for at, piece in enumerate(self.trial.plan.pieces):
            own.setdefault(piece.statement, []).append(at)
        for position, statement in enumerate(self.translation.statements):
            pieces = slice(own[position][0], own[position][-1] + 1)
            outputs = (
                "".join(result.output for result in run.results[pieces])
                for run in (self.trial.r, self.trial.python)
            )
            found = tuple(finding for piece in self.findings[pieces] for finding in piece)
            yield StatementProof(statement, found, *outputs)
