"""Run a port beside its R script, as often as it takes to tell whether they agree."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from pyside import bridge
from pyside.parity.comparison import compare
from pyside.parity.scripts import noise
from pyside.parity.scripts.leaves import agree_but_for
from pyside.parity.scripts.runners import PythonRunner, RRunner
from pyside.parity.scripts.signs import flipping
from pyside.parity.scripts.steps import Probe, Run
from pyside.port.proof import axes, drawing
from pyside.port.proof.comparing import EXACTLY, Comparison
from pyside.port.proof.perturbing import perturbed
from pyside.port.proof.plan import Plan, plan_for
from pyside.port.proof.verdicts import Finding, Proof, StatementProof, Verdict
from pyside.port.translation import Translation
from pyside.runtime.multivariate.orientation import signed_fields

Data: TypeAlias = Mapping[int, Mapping[str, Any]]
"""The variables to replace after a piece, by the piece's position."""

_ORIENTING_ROUNDS = 4
_EVERY_AXIS = range(1, 20_001)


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


def run_proof(translation: Translation, port: Path, timeout: float) -> Proof:
    """Do what `pyside.port.proof.prove` describes."""
    r, python = runners_for(translation, port, timeout)
    # The runners close first, which ends whatever the pool is waiting for.
    with ThreadPoolExecutor(1) as pool, r, python:
        return _Prover(plan_for(translation), r, python).prove(pool)


@dataclass
class _Prover:
    plan: Plan
    r: RRunner
    python: PythonRunner
    notes: list[str] = field(default_factory=list)
    basis_dependent: list[str] = field(default_factory=list)

    def prove(self, pool: ThreadPoolExecutor) -> Proof:
        in_r = pool.submit(self._run_r, {}, axes.r_probe(), drawing.R_PROBE)
        by_sign = pool.submit(lambda: tuple(dict.fromkeys(self._sign_dependent(in_r.result()))))
        python = self._run_python({})
        r = in_r.result()
        python = self._oriented(r, python)
        sign_dependent = by_sign.result()
        first = self._compare(r, python, {})
        findings = first.findings
        if first.differs and (axes.has_loose_axes(r) or axes.has_flipped_axes(r, python)):
            findings = self._beside_own_axes(first)
        data: Data = {}
        if all(f.verdict is Verdict.AGREES for piece in findings for f in piece):
            data = self._perturbed_data(python)
            # The values of a large script would otherwise be held twice over.
            for result in (*r.results, *python.results):
                result.changes.clear()
                result.reports.clear()
            findings = self._on_perturbed_data(data, findings)
        return Proof(
            self.plan.translation,
            tuple(self._by_statement(findings, r, python)),
            tuple(findings[-1]),
            bridge.r_versions()["R"],
            tuple(dict.fromkeys(name for variables in data.values() for name in variables)),
            sign_dependent,
            tuple(dict.fromkeys(self.basis_dependent)),
            tuple(self.notes),
        )

    def _run_r(self, data: Data, *probes: Probe) -> Run:
        return self.r.run(self.plan.r_steps(data), probes)

    def _run_python(self, data: Data) -> Run:
        source = self.plan.translation.python
        # Graphics are slow to load, and `rt` alone, imported from pyside itself, never draws.
        draws = "pyside.runtime" in source
        probes = [axes.python_probe(source), *[drawing.PYTHON_PROBE] * draws]
        return self.python.run(self.plan.python_steps(data), probes)

    def _compare(self, r: Run, python: Run, data: Data, *probes: Probe) -> Comparison:
        # The smallest numbers were judged on the user's own data; other data only test the logic.
        floor = noise.SUMMED if data else 0.0
        shake = partial(self._run_r, data, *probes, noise.SHAKE)
        return Comparison(self.plan, r, python, shake, floor)

    def _compare_aligned(self, python: Run, data: Data) -> Comparison:
        """Compare with a run of R that has the port's axes, wherever those are as right as R's."""
        probe = axes.r_probe(following=python)
        return self._compare(self._run_r(data, probe, drawing.R_PROBE), python, data, probe)

    def _oriented(self, r: Run, python: Run) -> Run:
        for _ in range(_ORIENTING_ROUNDS):
            translation = axes.with_r_orientation(self.plan.translation, r, python)
            if translation.python == self.plan.translation.python:
                break
            self.plan = plan_for(translation)
            python = self._run_python({})
        return python

    def _name(self, at: int, subject: str) -> str:
        position = self.plan.pieces[at].statement
        if position is None or subject in self.plan.translation.names:
            return subject
        return f"line {self.plan.translation.statements[position].line}"

    def _sign_dependent(self, r: Run) -> Iterator[str]:
        """Name the results that change when R runs with every axis flipped."""
        other = self._run_r({}, flipping(_EVERY_AXIS))
        for at, (first, second) in enumerate(zip(r.results, other.results, strict=False)):
            for name, value in first.changes.items():
                if not compare(second.changes.get(name), value, signs="exact", allow_empty=True):
                    yield name
            if first.output != second.output:
                yield self._name(at, "")

    def _beside_own_axes(self, first: Comparison) -> list[list[Finding]]:
        """Find which differences come of nothing but an arbitrary choice of axes."""
        aligned = self._compare_aligned(first.python, {})
        is_flipped = axes.has_flipped_axes(first.r, first.python)
        entries = axes.axis_entries(first.python)

        def is_axes(at: int, name: str) -> bool:
            actual, expected = first.values(at, name)
            copied = agree_but_for(lambda a, _: np.isin(a, entries), actual, expected, **EXACTLY)
            return copied or any(signed_fields(actual))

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
            if subject in self.plan.translation.names and is_axes(at, subject):
                return Finding(subject, Verdict.AGREES, "Its tied or null axes span what R's do.")
            return replace(finding, text=f"{finding.text}\n{_BASIS_CAUSE}")

        return [[revised(at, f) for f in piece] for at, piece in enumerate(first.findings)]

    def _perturbed_data(self, python: Run) -> Data:
        names, data = self.plan.translation.names, dict[int, dict[str, Any]]()
        for at, (piece, result) in enumerate(zip(self.plan.pieces, python.results, strict=False)):
            for name in piece.loads:
                if (other := perturbed(result.changes.get(names[name]))) is not None:
                    data.setdefault(at, {})[name] = other
        return data

    def _on_perturbed_data(self, data: Data, findings: list[list[Finding]]) -> list[list[Finding]]:
        """Add to `findings` the first piece that differs on `data`."""
        if not data:
            self.notes.append("No variable holds data that could be perturbed for a second run.")
            return findings
        again = self._compare_aligned(self._run_python(data), data)
        for at, piece in enumerate(again.findings):
            if not (doubts := [f for f in piece if f.verdict is not Verdict.AGREES]):
                continue
            # The root of a null eigenvalue is NaN or not, as its rounding error happens to fall.
            is_chance = axes.has_loose_axes(again.r) and "nan" in doubts[0].text.lower()
            if is_chance or doubts[0].verdict is Verdict.UNCHECKED:
                reason = "A null axis gives NaN there." if is_chance else doubts[0].text
                place = self._name(at, "the end")
                self.notes.append(f"The perturbed data were compared only up to {place}. {reason}")
                break
            found = [replace(f, text=f"On perturbed data: {f.text}") for f in doubts]
            return [*findings[:at], [*findings[at], *found], *findings[at + 1 :]]
        return findings

    def _by_statement(
        self, findings: list[list[Finding]], r: Run, python: Run
    ) -> Iterator[StatementProof]:
        for position, statement in enumerate(self.plan.translation.statements):
            own = [at for at, piece in enumerate(self.plan.pieces) if piece.statement == position]
            outputs = (
                "".join(result.output for result in run.results[own[0] : own[-1] + 1])
                for run in (r, python)
            )
            yield StatementProof(statement, tuple(f for at in own for f in findings[at]), *outputs)


_SIGN_CAUSE = (
    "Why: an axis has the opposite sign to R's, and no one orient= serves every use of its call.\n"
    "  Fix the sign in the script, for example by making the largest loading positive."
)
_BASIS_CAUSE = (
    "Why: it rests on tied or null axes, whose directions are arbitrary. With the port's axes, R "
    "gives the same.\n  Leave those axes out in the script."
)
