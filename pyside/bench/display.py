"""Contests as tables for the terminal."""

from collections.abc import Iterator

from rich import box
from rich.console import RenderableType
from rich.filesize import decimal
from rich.table import Table

from pyside.bench.contest import Contest

_TITLES = {"pca": "PCA", "quant3": "Quantification III"}

LEGEND = (
    "Time is the best of several runs, with all scores. Memory is the peak of arrays beyond the "
    "input. Error is the worst relative error of an sdev or correlation, against higher precision."
)


def describe(contest: Contest) -> Iterator[RenderableType]:
    """Yield a heading, the table of figures and the advice."""
    yield f"{_TITLES[contest.method]}, {contest.name}"
    table = Table("solver", box=box.SIMPLE_HEAD, show_edge=False)
    for heading in ("time", "time / auto", "memory", "error"):
        table.add_column(heading, justify="right")
    baseline = contest.measurements["auto"].seconds
    for row in contest.measurements.values():
        seconds = f"{row.seconds:.2f} s" if row.seconds >= 1 else f"{row.seconds * 1e3:.3g} ms"
        times = row.seconds / baseline
        ratio = f"{times:.1f}x" if times >= 0.1 else f"{times:.1g}x"
        table.add_row(row.solver, seconds, ratio, decimal(row.peak_bytes), f"{row.error:.0e}")
    yield table
    solver, reason = contest.advice()
    yield f"Use {solver}: {reason}.\n"
