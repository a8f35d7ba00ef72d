"""What each column holds, counted over the whole table in bounded memory."""

from collections import Counter
from collections.abc import Collection, Iterable

import numpy as np

from pyside.tables.numerals import Kind
from pyside.tables.sheet import Block

# A column with more distinct values than this is neither a group nor a question.
MAX_LEVELS = 1000


class Census:
    """Counts for each column of `blocks`.

    Attributes
    ----------
    counts
        Cells of each `Kind` (first axis) in each column.
    levels
        How often each distinct cell occurs, for `tallied` columns and those with words; None where
        there are more than `MAX_LEVELS`.
    first_word
        The row and the text of a column's first word.
    first_block
        The first rows, for what needs only a sample.
    is_whole, is_rising
        Whether a column's numbers are all integers, and whether each is above the one before.
    """

    def __init__(self, blocks: Iterable[Block], width: int, tallied: Collection[int]) -> None:
        self.rows = 0
        self.counts = np.zeros((len(Kind), width), np.int64)
        self.least = np.full(width, np.inf)
        self.greatest = np.full(width, -np.inf)
        self.is_whole = np.ones(width, bool)
        self.is_rising = np.ones(width, bool)
        self.first_word: dict[int, tuple[int, str]] = {}
        self.levels: dict[int, Counter[str] | None] = {column: Counter() for column in tallied}
        for block in blocks:
            self._add(block)

    def filled(self, column: int) -> int:
        return int(self.counts[Kind.NUMBER, column] + self.counts[Kind.WORD, column])

    def is_text(self, column: int) -> bool:
        """Tell text, where numbers are rare, from numbers with a few stray words."""
        return bool(self.counts[Kind.WORD, column] > 4 * self.counts[Kind.NUMBER, column])

    def distinct(self, column: int) -> int:
        """Count a column's distinct cells; past `MAX_LEVELS`, as if none were repeated."""
        levels = self.levels.get(column)
        return self.filled(column) if levels is None else len(levels) - ("" in levels)

    def _add(self, block: Block) -> None:
        if not self.rows:
            self.first_block = block
        self.rows += len(block)
        self.counts[Kind.NUMBER] += len(block)
        mixed = np.flatnonzero(block.kinds.any(axis=1))
        for kind in (Kind.BLANK, Kind.MISSING, Kind.WORD):
            found = (block.kinds[mixed] == kind).sum(axis=1)
            self.counts[kind, mixed] += found
            self.counts[Kind.NUMBER, mixed] -= found

        whole = np.flatnonzero(self.is_whole)
        numbers = block.numbers[whole]
        self.is_whole[whole] = ~(np.floor(numbers) < numbers).any(axis=1)
        rises = (numbers[:, 1:] > numbers[:, :-1]).all(axis=1)
        self.is_rising[whole] &= rises & (numbers[:, 0] > self.greatest[whole])
        self.least = np.fmin(self.least, np.fmin.reduce(block.numbers, axis=1))
        self.greatest = np.fmax(self.greatest, np.fmax.reduce(block.numbers, axis=1))

        for column in mixed.tolist():
            if column not in self.first_word and (words := block.kinds[column] == Kind.WORD).any():
                position = int(words.argmax())
                self.first_word[column] = int(block.rows[position]), block.cell(column, position)
                self.levels.setdefault(column, Counter())
        for column, tally in self.levels.items():
            if tally is not None:
                levels, codes = block.levels(column)
                tally.update(dict(zip(levels, np.bincount(codes).tolist(), strict=True)))
                if len(tally) > MAX_LEVELS:
                    self.levels[column] = None
