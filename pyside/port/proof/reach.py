"""What a proof did not reach: the lines of the port that no run came to."""

import ast
from collections.abc import Collection, Iterator

from pyside.parity.scripts.steps import Run
from pyside.port.proof.probes import coverage
from pyside.port.proof.probes.coverage import Part
from pyside.port.proof.verdicts import Finding, Verdict
from pyside.port.results import Translation


def parts_not_run(run: Run) -> frozenset[Part]:
    """Return the parts that one run of the port never came to."""
    reports = (result.reports.get(coverage.__name__) for result in reversed(run.results))
    return next((parts for parts in reports if parts is not None), frozenset())


def lines_of(parts: Collection[Part]) -> tuple[int, ...]:
    """Return the lines that `parts` stand on, in order."""
    return tuple(sorted({line for first, last, _ in parts for line in range(first, last + 1)}))


def idle_functions(
    translation: Translation, not_run: Collection[Part], compared: int
) -> Iterator[Finding]:
    """Withhold the verdict from a script that is mostly functions which it never calls.

    `compared` counts the statements that gave something to compare.
    """
    own = {s.python_last_line for s in translation.statements if s.file == translation.script}
    idle = sum(
        isinstance(node, ast.FunctionDef) and node.end_lineno in own and _is_idle(node, not_run)
        for node in ast.parse(translation.python).body
    )
    if idle and idle >= compared:
        yield Finding(
            "its functions",
            Verdict.UNCHECKED,
            "The script is mostly functions that it never calls, and only a call proves one. "
            "Add some calls, or port a script that sources this one and uses it.",
        )


def _is_idle(function: ast.FunctionDef, not_run: Collection[Part]) -> bool:
    first = next(filter(coverage.computes, function.body), None)
    return first is not None and coverage.part_of(first) in not_run
