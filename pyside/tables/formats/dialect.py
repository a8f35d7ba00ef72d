"""How a text file separates its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

DELIMITERS = ("\t", ";", ",", "|", " ")


def find_delimiter(lines: Sequence[str]) -> str:
    """Choose the delimiter that splits the most `lines` into the same number of cells."""
    lines = [line for line in lines if line.strip()]

    def merit(delimiter: str) -> float:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            widths.update(map(len, split_lines(lines, delimiter)))
        regular = max((count for width, count in widths.items() if width > 1), default=0)
        split = widths.total() - widths[1]
        # Titles are full of spaces, and decimal commas are as regular as the true delimiter.
        handicap = {" ": 0.84, ",": 0.95}.get(delimiter, 1.0)
        return (regular + split) / max(widths.total(), 1) * handicap

    best = max(DELIMITERS, key=merit)
    if best == "," and _has_spaced_decimal_commas(lines):
        return " "
    return best if merit(best) > 0.8 else ","


def _has_spaced_decimal_commas(lines: list[str]) -> bool:
    return "," not in lines[0] and any(re.search(r"\d,\d+ +-?\d+,\d", line) for line in lines)


def split_lines(
    lines: Sequence[str], delimiter: str, escape: str | None = None
) -> Iterator[list[str]]:
    """Give the cells of each row. A space stands for any run of spaces and tabs."""
    if delimiter == " ":
        lines = [line.replace("\t", " ").strip(" \n") + "\n" for line in lines]
    return csv.reader(lines, delimiter=delimiter, escapechar=escape, skipinitialspace=True)
