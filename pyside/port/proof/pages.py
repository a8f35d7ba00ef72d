"""Which statements draw on the same page. They must all be in Python, or all be kept in R."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from pyside.parity.scripts.steps import Probe, Run
from pyside.port.proof import drawing
from pyside.port.proof.plan import Plan
from pyside.port.reading import packages
from pyside.port.results import Statement

Figures: TypeAlias = tuple[tuple[int, ...], ...]

PROBE = Probe("port/pages.R")

_COPYING = ("dev.copy", "dev.copy2pdf", "dev.print", "savePlot")
_LOOKING_BACK = ("ggsave", "last_plot", "get_last_plot", "recordPlot", "grid.grab")
_SETTINGS = ("par", "layout")


def figures_of(plan: Plan, r: Run) -> Figures:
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


def lone_figures(plan: Plan, r: Run) -> set[int]:
    """Find the statements that draw a whole page and do nothing else. A run can skip them."""
    statements = plan.translation.statements
    if any(name in _LOOKING_BACK for statement in statements for name in statement.calls):
        return set()
    alone = {figure[0] for figure in figures_of(plan, r) if len(figure) == 1}
    return {
        piece.statement
        for piece, result in zip(plan.pieces, r.results, strict=False)
        if piece.statement in alone and piece.r_code and piece.assigns == () and not result.output
        if (seen := result.reports[PROBE.target])["page"] and not (seen["random"] or seen["file"])
    }


def strays(figures: Figures, statements: Sequence[Statement]) -> Iterator[int]:
    """Yield the statements that run in another language than the one that began their figure."""
    for first, *rest in figures:
        yield from (at for at in rest if statements[at].kept_in_r != statements[first].kept_in_r)


def _adds_to_figure(function: str) -> bool:
    found = None if function in _SETTINGS else packages.r_function(function, ())
    return function in _COPYING or (found is not None and found.package == "graphics")
