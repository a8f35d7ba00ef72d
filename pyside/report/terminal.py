"""A report's summary for the terminal: short at any size of table."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from pyside.report.document import TERMINAL_ROWS, Document, Reach, Table
from pyside.report.excerpt import excerpt

_MOST_COLUMNS = 6
_WIDEST_LABEL = 32


def _plain(text: str, style: str = "") -> Text:
    """Text in which a label's control characters cannot move the cursor or set colours."""
    return Text(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text), style)


def _line(text: str, style: str = "") -> Text:
    """A sentence that the terminal wraps, since rich would break paths and Japanese badly."""
    line = _plain(text, style)
    line.no_wrap, line.overflow = True, "ignore"
    return line


def _grid(table: Table, document: Document) -> Iterator[RenderableType]:
    shown = excerpt(table, document.words, TERMINAL_ROWS, _MOST_COLUMNS)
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
    yield from ("", _line(table.title, "bold"), grid)
    if shown.rows_cut:
        yield _line(shown.rows_cut, "dim")


def summary(document: Document, files: Sequence[Path]) -> RenderableType:
    """Lay out the data used, the main tables, the findings, the verdict and the `files`."""
    lines: list[RenderableType] = [_line(document.title, "bold"), *map(_line, document.account)]
    for table in document.tables():
        if table.reach is Reach.TERMINAL:
            lines += _grid(table, document)
    lines += ["", *map(_line, document.findings), "", _line(document.method, "dim")]
    if verdict := document.verdict:
        lines.append(_line(document.verdict_line, "green" if verdict.ok else "bold red"))
        lines += map(_line, verdict.details.splitlines())
    words = document.words
    last = words("written", count=len(files), page=files[0]) if files else words("not_written")
    return Group(*lines, _line(last))
