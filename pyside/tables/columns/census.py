"""What each column holds, counted over the whole table in bounded memory."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pyside.tables.messages import quoted
from pyside.tables.numerals import QUALIFIERS, Kind, unit_of
from pyside.tables.sheet import Block
from pyside.tables.source import Source

# A column with more distinct values than this is neither a group nor a question.
MAX_LEVELS = 1000

_DOTTED_DATE = re.compile(r"\d+\.\d+\.\d+")


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a file.

    Attributes
    ----------
    key
        Its name as written and then `folded`; "" if it has none.
    counts
        Its cells of each `Kind`.
    least, greatest, is_whole
        Of its numbers.
    levels
        How often each distinct cell occurs; None past `MAX_LEVELS`, or if they were not counted.
    first_word
        The row and the text of its first word.
    sample
        The table's first rows.
    """

    position: int
    name: str
    key: str
    counts: list[int]
    least: float
    greatest: float
    is_whole: bool
    levels: Counter[str] | None
    first_word: tuple[int, str] | None
    sample: Block

    @property
    def rows(self) -> int:
        return sum(self.counts)

    @property
    def filled(self) -> int:
        return self.counts[Kind.NUMBER] + self.counts[Kind.WORD]

    @property
    def distinct(self) -> int:
        """The number of distinct cells; without `levels`, as if none were repeated."""
        return self.filled if self.levels is None else len(self.levels) - ("" in self.levels)

    @property
    def is_mostly_distinct(self) -> bool:
        return self.distinct > 0.8 * self.rows

    @property
    def is_text(self) -> bool:
        """Tells text, where numbers are rare, from numbers with a few stray words."""
        return self.counts[Kind.WORD] > 4 * self.counts[Kind.NUMBER]

    @property
    def is_plain_text(self) -> bool:
        """Tells text from what is meant as numbers, but in mixed units or notations."""
        if not self.is_text:
            return False
        cells = [cell for cell in self.sample.strings(self.position)[:50].to_pylist() if cell]
        if self.counts[Kind.NUMBER]:
            cells = [cell.strip(QUALIFIERS) for cell in cells]
        quantities = [c for c in cells if unit_of(c) is not None and not _DOTTED_DATE.fullmatch(c)]
        return len(quantities) * 2 <= len(cells)

    @property
    def first_numbers(self) -> NDArray[np.float64]:
        return np.asarray(self.sample.numbers[self.position])

    def lies_in(self, least: float, greatest: float) -> bool:
        """Tell whether it has numbers, and all are within these bounds."""
        return least <= self.least <= self.greatest <= greatest

    def place(self, row: int) -> str:
        return f"row {row}, column {quoted(self.name)}"


def positions(columns: Iterable[Column]) -> list[int]:
    return [column.position for column in columns]


def take_census(source: Source, blocks: Iterable[Block], tallied: Collection[int]) -> list[Column]:
    """Describe every column. Levels are counted for the `tallied` ones, and for any with words."""
    width = len(source.keys)
    counts = np.zeros((width, len(Kind)), np.int64)
    least, greatest = np.full(width, np.inf), np.full(width, -np.inf)
    is_whole = np.ones(width, bool)
    first_words: dict[int, tuple[int, str]] = {}
    levels: dict[int, Counter[str] | None] = {column: Counter() for column in tallied}
    for number, block in enumerate(blocks):
        if number == 0:
            sample = block
        mixed = block.kinds.any(axis=1)
        counts[~mixed, Kind.NUMBER] += len(block)
        counts[mixed] += np.column_stack([(block.kinds[mixed] == k).sum(axis=1) for k in Kind])
        least = np.fmin(least, np.fmin.reduce(block.numbers, axis=1))
        greatest = np.fmax(greatest, np.fmax.reduce(block.numbers, axis=1))
        numbers = block.numbers[is_whole]
        is_whole[is_whole.copy()] = ~(np.floor(numbers) < numbers).any(axis=1)
        for column in block.text:
            if counts[column, Kind.WORD] and column not in first_words:
                position = int((block.kinds[column] == Kind.WORD).argmax())
                first_words[column] = int(block.rows[position]), block.word(column, position)
                levels.setdefault(column, Counter())
        levels = {column: _with_levels(block, column, seen) for column, seen in levels.items()}
    return [
        Column(
            position=column,
            name=source.layout.names[column],
            key=key,
            counts=counts[column].tolist(),
            least=float(least[column]),
            greatest=float(greatest[column]),
            is_whole=bool(is_whole[column]),
            levels=levels.get(column),
            first_word=first_words.get(column),
            sample=sample,
        )
        for column, key in enumerate(source.keys)
    ]


def _with_levels(block: Block, column: int, seen: Counter[str] | None) -> Counter[str] | None:
    if seen is None:
        return None
    levels, codes = block.levels(column)
    if len(levels) > MAX_LEVELS:
        return None
    seen.update(dict(zip(levels, np.bincount(codes).tolist(), strict=True)))
    return seen if len(seen) <= MAX_LEVELS else None
