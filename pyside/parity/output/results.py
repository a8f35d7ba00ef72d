"""The outcome of a run of comparisons, in the form that every writer takes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pyside.parity.findings import Report


@dataclass(frozen=True)
class Result:
    """One comparison, or the reason why it could not be made.

    Attributes
    ----------
    problem, label
        Where there is no report: what went wrong, and the word that stands as the verdict.
    group
        The heading under which it is listed.
    variant
        Which of several Python results this is, such as the solver. Those of one name share a row.
    actual, expected
        The two sides, for the HTML report.
    """

    name: str
    report: Report | None = None
    problem: str = ""
    label: str = "error"
    group: str = ""
    variant: str = ""
    actual: object = None
    expected: object = None

    @property
    def ok(self) -> bool:
        """Whether the two sides were compared, and agree."""
        return self.report is not None and self.report.ok

    @property
    def verdict(self) -> str:
        """The report's verdict, or `label`."""
        return self.label if self.report is None else self.report.verdict.value

    @property
    def title(self) -> str:
        """The name, with the variant."""
        return f"{self.name} [{self.variant}]" if self.variant else self.name

    @property
    def account(self) -> str:
        """The report or the problem, as text."""
        return self.problem if self.report is None else str(self.report)

    def as_json(self) -> dict[str, Any]:
        """Return the result as values that strict JSON can hold."""
        details = {"problem": self.problem} if self.report is None else self.report.as_json()
        place = {"name": self.name, "group": self.group, "variant": self.variant}
        return details | place | {"ok": self.ok, "verdict": self.verdict}


@dataclass(frozen=True)
class Run:
    """The results of one command.

    Attributes
    ----------
    versions
        Those of R, its BLAS and LAPACK, and its packages, as `bridge.r_versions` gives them.
    replayed
        Whether R's answers came from recordings.
    notes
        Lines to show above the results.
    """

    title: str
    results: Sequence[Result]
    versions: Mapping[str, str] = field(default_factory=dict)
    replayed: bool = False
    notes: Sequence[str] = ()

    @property
    def ok(self) -> bool:
        """Whether there are results, and all of them agree."""
        return bool(self.results) and all(result.ok for result in self.results)

    @property
    def reference(self) -> str:
        """Which R gave the answers, and how."""
        r = f"R {self.versions.get('R', '')}".strip()
        if self.replayed:
            return f"recordings of {r}, replayed because rpy2 is not installed"
        return f"live {r}"

    @property
    def summary(self) -> str:
        """One sentence that counts the verdicts."""
        counts = Counter(result.verdict for result in self.results)
        agreeing = sum(result.ok for result in self.results)
        verdicts = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
        return (
            f"{agreeing} of {len(self.results)} agree with {self.reference} ({verdicts or 'none'})."
        )

    def as_json(self) -> dict[str, Any]:
        """Return the run as values that strict JSON can hold."""
        return {
            "ok": self.ok,
            "title": self.title,
            "summary": self.summary,
            "replayed": self.replayed,
            "versions": dict(self.versions),
            "notes": list(self.notes),
            "results": [result.as_json() for result in self.results],
        }
