"""``--keep-r``: choose what else to leave in R after a proof that failed."""

import re
from collections.abc import Iterator, Sequence

from pyside.port.proof.verdicts import IN_R, RENDERING, Finding, Proof, Verdict
from pyside.port.results import Place, Statement

_NAME = re.compile(r"`([^`]+)`|([\w.]+)")


def statements_to_keep(proof: Proof) -> frozenset[Place]:
    """Return the statements that are still in Python and may be why the proof failed."""
    statements = proof.translation.statements
    # A figure goes whole, and that may be all that is wrong.
    wanted = _with_figures({at for at, s in enumerate(statements) if s.kept_in_r}, proof)
    if all(statements[at].kept_in_r for at in wanted):
        wanted = _with_figures(set(_suspects(proof)), proof)
    return frozenset(statements[at].place for at in wanted if not statements[at].kept_in_r)


def _with_figures(positions: set[int], proof: Proof) -> set[int]:
    return positions.union(*(figure for figure in proof.figures if positions & set(figure)))


def _suspects(proof: Proof) -> Iterator[int]:
    statements = proof.translation.statements
    sources = _sources(statements)
    spoilt: set[int] = set()
    for at, each in enumerate(proof.statements):
        doubts = _doubts(each.findings)
        if doubts and (
            not spoilt or (each.verdict is Verdict.DIFFERS and not sources[at] & spoilt)
        ):
            yield from _nearest_in_python({at}, sources, statements)
        if doubts or sources[at] & spoilt:
            spoilt.add(at)
    for finding in () if spoilt else _doubts(proof.closing):
        if finding.subject == RENDERING:
            yield from (at for figure in proof.figures for at in figure)
        else:
            naming = {at for at, s in enumerate(statements) if _makes(s, finding.subject)}
            yield from _nearest_in_python(naming, sources, statements)


def _doubts(findings: Sequence[Finding]) -> list[Finding]:
    """Pick the findings that R's help could change, which R's own errors are not."""
    return [f for f in findings if f.verdict is not Verdict.AGREES and f.subject != IN_R]


def _makes(statement: Statement, subject: str) -> bool:
    """Whether a statement may be the one that set a variable, or wrote a file, of that name."""
    writes = any(name.startswith(("write", "save", "sink")) for name in statement.calls)
    if re.search(r"\.\w+$", subject) and writes:
        return True
    return subject in statement.assigns


def _sources(statements: Sequence[Statement]) -> list[set[int]]:
    """Find, for each statement, those that last set the variables that it names."""
    last: dict[str, int] = {}
    sources = []
    for at, statement in enumerate(statements):
        names = {quoted or bare for quoted, bare in _NAME.findall(statement.r_code)}
        sources.append({last[name] for name in names & last.keys()})
        last |= dict.fromkeys(statement.assigns, at)
    return sources


def _nearest_in_python(
    positions: set[int], sources: Sequence[set[int]], statements: Sequence[Statement]
) -> set[int]:
    """Go back from what fails even in R to the Python that feeds it.

    A value that agrees can still lack its call, or differ in the last bit that sets a null axis.
    """
    while positions and all(statements[at].kept_in_r for at in positions):
        positions = set().union(*(sources[at] for at in positions))
    return positions
