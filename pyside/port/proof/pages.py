"""Which statements draw on the same page. They must all be in Python, or all be kept in R."""

from collections.abc import Iterator, Sequence

from pyside.parity.scripts.steps import Probe, Run
from pyside.port import library
from pyside.port.proof import drawing
from pyside.port.proof.plan import Plan
from pyside.port.translation import Statement

PROBE = Probe("port/pages.R")

_COPYING = ("dev.copy", "dev.copy2pdf", "dev.print", "savePlot")
_SETTINGS = ("par", "layout")


def figures_of(plan: Plan, r: Run) -> tuple[tuple[int, ...], ...]:
    """Group the positions of the statements that draw each page of the screen, or each file."""
    figures: list[list[int]] = [[]]
    file = ""
    for piece, result in zip(plan.pieces, r.results, strict=False):
        if piece.statement is None or not piece.r_code or PROBE.target not in result.reports:
            continue
        calls = plan.translation.statements[piece.statement].calls
        seen = result.reports[PROBE.target]
        is_new = seen["file"] != file if seen["file"] else seen["page"] and not file
        if is_new and not any(name in _COPYING for name in calls):
            figures.append([])
        marks = result.reports.get(drawing.R_PROBE.target)
        if marks or seen["plot"] or seen["file"] != file or any(map(_adds_to_figure, calls)):
            figures[-1].append(piece.statement)
        file = seen["file"]
    return tuple(tuple(figure) for figure in figures if figure)


def strays(figures: Sequence[Sequence[int]], statements: Sequence[Statement]) -> Iterator[int]:
    """Yield the statements that run in another language than the one that began their figure."""
    for first, *rest in figures:
        yield from (at for at in rest if statements[at].kept_in_r != statements[first].kept_in_r)


def _adds_to_figure(function: str) -> bool:
    found = None if function in _SETTINGS else library.r_function(function, ())
    return function in _COPYING or (found is not None and found.package == "graphics")
