"""What a proof found."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from textwrap import indent
from typing import Any

from pyside.parity.findings import abridge
from pyside.port.results import Statement, Translation

# The subjects of findings that are no result. No variable can have one of these names.
IN_R = "the run in R"
IN_PYTHON = "the run in Python"
RENDERING = "rendering the figures"

_UNCHECKED_SHOWN = 10
_LINES_SHOWN = 6
_NAMES_SHOWN = 12


class Verdict(StrEnum):
    """The outcome for a statement, or for one thing that it did."""

    AGREES = "agrees"
    DIFFERS = "differs"
    UNCHECKED = "unchecked"


@dataclass(frozen=True)
class Finding:
    """The verdict on a `subject`: a variable, what was printed or drawn, or a file."""

    subject: str
    verdict: Verdict
    text: str = ""
    follows_basis: bool = False
    """Whether it holds other numbers than R's because it rests on tied or null axes."""
    is_unstable: bool = False
    """Whether it differs where R's own result changes with the rounding."""


def _worst(findings: Sequence[Finding]) -> Verdict:
    found = {finding.verdict for finding in findings}
    return next((v for v in (Verdict.DIFFERS, Verdict.UNCHECKED) if v in found), Verdict.AGREES)


@dataclass(frozen=True)
class StatementProof:
    """One top-level statement, what was compared after it, and what each side printed."""

    statement: Statement
    findings: tuple[Finding, ...]
    r_output: str = ""
    python_output: str = ""

    @property
    def verdict(self) -> Verdict:
        """The worst of the findings."""
        return _worst(self.findings)


@dataclass(frozen=True)
class Proof:
    """The outcome of `prove`.

    Attributes
    ----------
    translation
        The port that was proved, with R's orientation written in where that was needed.
    closing
        The findings that belong to no statement: the variables and files at the end.
    perturbed
        The variables that were changed for the second run; empty if there was none.
    sign_dependent, basis_dependent
        The results that rest on an axis's sign, or on the direction of a tied or null axis.
    never_run
        The lines of the port that no run came to, in whole or in part.
    figures
        The positions of the statements that draw each page of the screen, or into each file.
    """

    translation: Translation
    statements: tuple[StatementProof, ...]
    closing: tuple[Finding, ...]
    r_version: str
    perturbed: tuple[str, ...] = ()
    sign_dependent: tuple[str, ...] = ()
    basis_dependent: tuple[str, ...] = ()
    never_run: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()
    figures: tuple[tuple[int, ...], ...] = ()

    @property
    def findings(self) -> list[Finding]:
        """All the findings, in the script's order."""
        return [*(finding for each in self.statements for finding in each.findings), *self.closing]

    @property
    def ok(self) -> bool:
        """Whether everything was translated, everything was checked, and it all agreed."""
        return not self.translation.gaps and _worst(self.findings) is Verdict.AGREES

    def __str__(self) -> str:
        lines = [self._summary(), *self._first_difference(), *self._unchecked()]
        if self.ok and self.never_run:
            lines.append(
                "These lines of the port never ran, so the proof says nothing of them: "
                f"{abridge(_ranges(self.never_run), _NAMES_SHOWN)}."
            )
        if self.sign_dependent:
            names = abridge(list(self.sign_dependent), _NAMES_SHOWN)
            lines.append(f"These follow the sign of an axis, which is arbitrary: {names}.")
        if self.basis_dependent:
            names = abridge(list(self.basis_dependent), _NAMES_SHOWN)
            lines.append(
                "These hold numbers that are not R's, because they rest on tied or null axes, "
                f"whose directions are arbitrary: {names}."
            )
        return "\n".join([*lines, *(f"note: {note}" for note in self.notes)])

    def as_json(self) -> dict[str, Any]:
        """Return the proof as values that strict JSON can hold."""
        statements = [
            {
                "file": str(each.statement.file),
                "line": each.statement.line,
                "python_line": each.statement.python_line,
                "verdict": each.verdict,
                "findings": [vars(finding) for finding in each.findings],
            }
            for each in self.statements
        ]
        return {
            "ok": self.ok,
            "r_version": self.r_version,
            "statements": statements,
            "closing": [vars(finding) for finding in self.closing],
            "perturbed": self.perturbed,
            "sign_dependent": self.sign_dependent,
            "basis_dependent": self.basis_dependent,
            "never_run": self.never_run,
            "notes": self.notes,
        }

    def _summary(self) -> str:
        total = len(self.statements)
        if self.ok:
            names = abridge(list(self.perturbed))
            again = f", and again with {names} perturbed" if names else ""
            return f"Verified: all {total} statements agree with R {self.r_version}{again}."
        verdicts = [each.verdict for each in self.statements]
        agree, differ, unchecked = (verdicts.count(verdict) for verdict in Verdict)
        if agree == total:
            return f"Not verified against R {self.r_version}, though no statement differs."
        return (
            f"Not verified against R {self.r_version}. Of {total} statements, {agree} agree, "
            f"{differ} differ and {unchecked} are unchecked."
        )

    def _first_difference(self) -> list[str]:
        first = next((each for each in self.statements if each.verdict is Verdict.DIFFERS), None)
        findings = first.findings if first else self.closing
        texts = [indent(f.text, "  ") for f in findings if f.verdict is Verdict.DIFFERS]
        if first is None:
            return ["", "At the end:", *texts] if texts else []
        statement = first.statement
        python = self.translation.python.split("\n")
        own = python[max(statement.python_line - 1, 0) : statement.python_last_line]
        return [
            "",
            "The first difference:",
            *_excerpt(f"{statement.file.name}:{statement.line}", statement.r_source.split("\n")),
            *(_excerpt(f"Python line {statement.python_line}", own) if own else ()),
            *texts,
        ]

    def _unchecked(self) -> list[str]:
        places: dict[str, list[str]] = {}
        groups = [(f"line {each.statement.line}", each.findings) for each in self.statements]
        for place, findings in (*groups, ("the end", self.closing)):
            for finding in findings:
                if finding.verdict is Verdict.UNCHECKED:
                    places.setdefault(finding.text, []).append(place)
        lines = [f"  {abridge(where, 4)}: {text}" for text, where in places.items()]
        if len(lines) > _UNCHECKED_SHOWN:
            lines[_UNCHECKED_SHOWN:] = [f"  ... and {len(lines) - _UNCHECKED_SHOWN} more."]
        return ["", "Unchecked:", *lines] if lines else []


def _ranges(lines: Sequence[int]) -> list[str]:
    runs = ([*run] for _, run in groupby(enumerate(lines), lambda pair: pair[1] - pair[0]))
    return [f"{run[0][1]}-{run[-1][1]}" if len(run) > 1 else str(run[0][1]) for run in runs]


def _excerpt(place: str, lines: list[str]) -> list[str]:
    shown = lines if len(lines) <= _LINES_SHOWN else [*lines[:_LINES_SHOWN], "..."]
    return [f"  {place}", *(f"    {line}" for line in shown)]
