"""One column of a survey, and the categories that each of its cells marks."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pyside.errors import PysideError
from pyside.tables.assembly import in_natural_order
from pyside.tables.census import MAX_LEVELS, Census
from pyside.tables.options import refusal
from pyside.tables.sheet import Block
from pyside.tables.source import Source
from pyside.tables.vocabulary import CIRCLE_LETTER, CROSS_LETTER, MISSING, NO, YES, folded
from pyside.tables.wording import quoted

# Whole numbers from 1 up to this, with no zero among them, may be the codes of answers.
HIGHEST_CODE = 7
GAP = -1

# Narrower than for numbers: a dash or a question mark can be an answer.
_NO_ANSWER = {"", "na", "n/a", "#n/a", "<na>", "nan"}
_SEPARATOR = re.compile("[;；,，、]")

Meaning = Callable[[str], int | None]


@dataclass(frozen=True)
class Question:
    """`marked` has the positions in `categories` for each cell, or None if it is missing."""

    column: int
    categories: list[str]
    marked: Mapping[str, Sequence[int] | None]

    def gaps(self, block: Block) -> NDArray[np.bool_]:
        levels, codes = block.levels(self.column)
        return np.array([self.marked[level] is None for level in levels])[codes]

    def values(self, block: Block) -> NDArray[np.bool_]:
        levels, codes = block.levels(self.column)
        table = np.zeros((len(self.categories), len(levels)), bool)
        for code, level in enumerate(levels):
            table[self.marked[level] or [], code] = True
        return table.take(codes, axis=1)


def mark(cell: str, *, crosses_mark: bool) -> int | None:
    """Return 1 for a mark, 0 for none, `GAP` if missing, and None if `cell` is not known."""
    key = folded(cell)
    key = key[0] if key in ("1.0", "0.0", "1,0", "0,0") else key
    if key in YES or key == CIRCLE_LETTER:
        return 1
    if key == CROSS_LETTER:
        return int(crosses_mark)
    return 0 if key in NO else GAP if key in MISSING else None


def of_marks(source: Source, census: Census, column: int, meaning: Meaning) -> Question:
    marked = {}
    for cell in _tally(source, census, column):
        if (value := meaning(cell)) is None:
            raise _unknown_mark(source, column, cell)
        marked[cell] = None if value == GAP else [0] * value
    return Question(column, [source.sheet.names[column]], marked)


def of_answers(source: Source, census: Census, column: int) -> Question:
    """Read one question. Answers that differ only in case, width or a full stop are one."""
    cells = [cell for cell, _ in _tally(source, census, column).most_common()]
    name = source.sheet.names[column]
    is_code = census.is_whole[column] and census.greatest[column] <= HIGHEST_CODE
    if source.options.form is None and not (census.is_text(column) or is_code):
        raise refusal(
            f"column {quoted(name)} holds numbers, among marks or answers.",
            "Leave it out with {}, or make each number a category with {}.",
            ("drop", name),
            ("form", "mixed"),
        )
    has_lists = census.is_text(column) and _has_lists(cells)
    given = {cell: _listed(cell) if has_lists else [cell] for cell in cells}
    spellings = {_key(answer): answer for cell in reversed(cells) for answer in given[cell]}
    answers = in_natural_order(text for key, text in spellings.items() if key not in _NO_ANSWER)
    positions = {_key(answer): position for position, answer in enumerate(answers)}
    marked = {
        cell: None if _NO_ANSWER.intersection(keys) else [positions[key] for key in keys]
        for cell in cells
        for keys in [list(map(_key, given[cell]))]
    }
    return Question(column, [f"{name}:{answer}" for answer in answers], marked)


def _has_lists(cells: Iterable[str]) -> bool:
    """Tell "tea, milk" from "yes, often": each of its parts is found in some other answer too."""
    lists = {frozenset(map(_key, _listed(cell))) for cell in cells}
    uses = Counter(part for parts in lists for part in parts)
    return any(len(parts) > 1 and all(uses[part] > 1 for part in parts) for parts in lists)


def _listed(cell: str) -> list[str]:
    return list(filter(None, map(str.strip, _SEPARATOR.split(cell))))


def _key(answer: str) -> str:
    return folded(answer).rstrip(".。")


def _tally(source: Source, census: Census, column: int) -> Counter[str]:
    levels = census.levels[column]
    if levels is None:
        name = source.sheet.names[column]
        raise refusal(
            f"column {quoted(name)} has more than {MAX_LEVELS:,} different answers, the limit.",
            "Put them into classes, or leave the column out with {}.",
            ("drop", name),
        )
    return levels


def _unknown_mark(source: Source, column: int, cell: str) -> PysideError:
    found = ((block, block.strings(column).index(cell).as_py()) for block in source)
    row = next(int(block.rows[position]) for block, position in found if position >= 0)
    return refusal(
        f"{source.sheet.place(row, column)}: {quoted(cell)} is not a known mark.",
        "Write ○, 1 or yes for a mark, and ×, 0, no or nothing for none. If it is meant, pass {}.",
        ("form", "counts" if cell.isdecimal() else "mixed"),
    )
