"""One column of a survey, and the categories that each of its cells marks."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pyside.errors import PysideError
from pyside.tables.columns.census import MAX_LEVELS, Column
from pyside.tables.labels import in_natural_order
from pyside.tables.messages import quoted, refusal
from pyside.tables.sheet import Block
from pyside.tables.vocabulary import CIRCLE_LETTER, CROSS_LETTER, MISSING, NO, YES, folded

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
    key = _without_decimals(folded(cell))
    if key in YES or key == CIRCLE_LETTER:
        return 1
    if key == CROSS_LETTER:
        return int(crosses_mark)
    return 0 if key in NO else GAP if key in MISSING else None


def of_marks(column: Column, meaning: Meaning, blocks: Iterable[Block]) -> Question:
    """Read one item. `blocks` are searched for the row of an unknown mark."""
    marked = {}
    for cell in _levels(column):
        if (value := meaning(cell)) is None:
            raise _unknown_mark(blocks, column, cell)
        marked[cell] = None if value == GAP else [0] * value
    return Question(column.position, [column.name], marked)


def of_answers(column: Column) -> Question:
    """Read one question. Answers that differ only in case, width or a full stop are one."""
    cells = [cell for cell, _ in _levels(column).most_common()]
    has_lists = column.is_text and _has_lists(cells)
    given = {cell: _listed(cell) if has_lists else [cell] for cell in cells}
    # The most common spelling of an answer comes last, and so is the one kept.
    spellings = {_key(answer): answer for cell in reversed(cells) for answer in given[cell]}
    answers = in_natural_order(text for key, text in spellings.items() if key not in _NO_ANSWER)
    places = {_key(answer): place for place, answer in enumerate(answers)}

    def marked(cell: str) -> list[int] | None:
        keys = list(map(_key, given[cell]))
        return None if _NO_ANSWER.intersection(keys) else [places[key] for key in keys]

    categories = [f"{column.name}:{answer}" for answer in answers]
    return Question(column.position, categories, {cell: marked(cell) for cell in cells})


def _has_lists(cells: Iterable[str]) -> bool:
    """Tell "tea, milk" from "yes, often": each of its parts is found in some other answer too."""
    lists = {frozenset(map(_key, _listed(cell))) for cell in cells}
    uses = Counter(part for parts in lists for part in parts)
    return any(len(parts) > 1 and all(uses[part] > 1 for part in parts) for parts in lists)


def _listed(cell: str) -> list[str]:
    return list(filter(None, map(str.strip, _SEPARATOR.split(cell))))


def _key(answer: str) -> str:
    return _without_decimals(folded(answer)).rstrip(".。")


def _without_decimals(key: str) -> str:
    """Write 1.0 as 1."""
    return key[:-2] if key.endswith((".0", ",0")) and key[:-2].isdecimal() else key


def _levels(column: Column) -> Counter[str]:
    if column.levels is None:
        raise refusal(
            f"column {quoted(column.name)} has more than {MAX_LEVELS:,} different answers, "
            "the limit.",
            "Put them into classes, or leave the column out with {}.",
            ("drop", column.name),
        )
    return column.levels


def _unknown_mark(blocks: Iterable[Block], column: Column, cell: str) -> PysideError:
    found = ((block, block.strings(column.position).index(cell).as_py()) for block in blocks)
    row = next(int(block.rows[position]) for block, position in found if position >= 0)
    return refusal(
        f"{column.place(row)}: {quoted(cell)} is not a known mark.",
        "Write ○, 1 or yes for a mark, and ×, 0, no or nothing for none. If it is meant, pass {}.",
        ("form", "counts" if cell.isdecimal() else "mixed"),
    )
