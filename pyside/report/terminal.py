"""A report's summary for the terminal: short at any size of table."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from pyside.report.document import Document, Reach, Table
from pyside.report.excerpt import excerpt

MOST_ROWS = 12
_MOST_COLUMNS = 6
_WIDEST_LABEL = 32


def _plain(text: str, style: str = "") -> Text:
    """Text in which a label's control characters cannot move the cursor or set colours."""
    return Text(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text), style)


def _grid(table: Table, document: Document) -> Iterator[RenderableType]:
    shown = excerpt(table, document.words, MOST_ROWS, _MOST_COLUMNS)
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in shown.columns:
        grid.add_column(
            _plain(column.heading),
            justify="right" if column.numeric else "left",
            no_wrap=column.numeric,
            overflow="fold",
            max_width=_WIDEST_LABEL,
        )
    cells = (
        [_plain(cell, "bold" * strong) for cell, strong in zip(c.cells, c.strong, strict=True)]
        for c in shown.columns
    )
    for row in zip(*cells, strict=True):
        grid.add_row(*row)
    yield from ("", _plain(table.title, "bold"), grid)
    if shown.rows_cut:
        yield _plain(shown.rows_cut, "dim")


def summary(document: Document, files: Sequence[Path]) -> RenderableType:
    """Lay out the data used, the main tables, the findings, the verdict and the `files`."""
    lines: list[RenderableType] = [_plain(document.title, "bold"), *map(_plain, document.account)]
    for table in document.tables():
        if table.reach is Reach.TERMINAL:
            lines += _grid(table, document)
    lines += ["", *map(_plain, document.findings), "", _plain(document.method, "dim")]
    if verdict := document.verdict:
        lines.append(_plain(document.verdict_line, "green" if verdict.ok else "bold red"))
        lines += map(_plain, verdict.details.splitlines())
    words = document.words
    last = words("written", count=len(files), page=files[0]) if files else words("not_written")
    return Group(*lines, _plain(last))
