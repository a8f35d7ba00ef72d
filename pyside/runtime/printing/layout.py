"""Cells that are already text, laid out in lines of the console's width."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyside.runtime.text.settings import OPTIONS
from pyside.runtime.text.widths import aligned, pad, widest

_LABEL_INDENT = 2


class Column(NamedTuple):
    """One column of a printed matrix."""

    label: str
    cells: Sequence[str]
    justify: str = "right"


def vector_lines(cells: Sequence[str], justify: str = "right", gap: int = 1) -> Iterator[str]:
    """Lay out a vector without names: each line starts with the position of its first cell."""
    cells = [" " * gap + cell for cell in aligned(cells, justify)]
    label_width = len(f"[{len(cells)}]")
    per_line = max((OPTIONS["width"] - label_width) // max(widest(cells[:1]), 1), 1)
    for start in range(0, len(cells), per_line):
        yield f"[{start + 1}]".rjust(label_width) + "".join(cells[start : start + per_line])


def named_lines(names: Sequence[str], cells: Sequence[str], gap: int = 1) -> Iterator[str]:
    """Lay out a vector with each name above its cell."""
    width = max(widest(names), widest(cells))
    per_line = max(OPTIONS["width"] // (width + gap), 1)
    for start in range(0, len(cells), per_line):
        for texts in (names, cells):
            yield "".join(pad(text, width) + " " * gap for text in texts[start : start + per_line])


def position_labels(count: int, height: int) -> list[str]:
    """Label the first `count` of the `height` rows of a matrix that has no row names."""
    # R leaves room for one row more than there is.
    return aligned((f"[{row + 1},]" for row in range(count)), width=len(f"[{height + 1},]"))


def matrix_lines(
    row_labels: Sequence[str],
    columns: Sequence[Column],
    titles: Sequence[str] | None = None,
    gap: int = 1,
    label_width: int = 0,
) -> Iterator[str]:
    """Lay out columns beside their row labels, in as many blocks as the console's width needs.

    `titles` name the two dimensions.
    """
    label_width = max(label_width, widest(row_labels))
    corner, indent = "", 0
    if titles is not None:
        corner = titles[0]
        indent = max(_LABEL_INDENT, widest([corner]) - label_width)
    margin = aligned([corner, *(" " * indent + label for label in row_labels)], "left")
    margin = aligned(margin, "left", label_width + indent)
    for block in _blocks(columns, label_width + indent, gap):
        if titles is not None:
            yield " " * (label_width + indent) + titles[1]
        for cells in zip(margin, *block, strict=False):
            yield (" " * gap).join(cells)


def _blocks(columns: Sequence[Column], margin: int, gap: int) -> Iterator[list[list[str]]]:
    block: list[list[str]] = []
    used = margin
    for column in columns:
        texts = aligned([column.label, *column.cells], column.justify)
        width = widest(texts[:1]) + gap
        if block and used + width >= OPTIONS["width"]:
            yield block
            block, used = [], margin
        block.append(texts)
        used += width
    yield block
