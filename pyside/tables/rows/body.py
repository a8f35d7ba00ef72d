"""Keep a table's rows of data: not its blank rows, totals or footnotes."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from pyside.errors import PysideError
from pyside.tables.messages import listed, quoted, refusal
from pyside.tables.numerals import Kind, matches
from pyside.tables.rows.tallies import Tally, tally
from pyside.tables.sheet import Block
from pyside.tables.vocabulary import (
    DOUBTFUL_SUMS,
    FOOTNOTE,
    SHORT_STATISTIC,
    STATISTIC,
    SUM,
    SUMMARY,
    folded,
)
from pyside.wording import Note

FOOT_ROWS = 12
# A row is called a total in one of the first columns that hold text.
LABEL_COLUMNS = 3

_ANY_STATISTIC = f"{STATISTIC}|{SHORT_STATISTIC}"


class Body:
    """One pass over the rows of data, which remembers the other rows that it met."""

    def __init__(self, blocks: Iterable[Block], totals: str) -> None:
        self._blocks = blocks
        self._policy = totals
        self._seen = self._before_last_total = Tally()
        self._totals: dict[int, str] = {}
        self._footnotes: dict[int, str] = {}
        self._doubtful: tuple[int, str, NDArray[np.float64]] | None = None

    def __iter__(self) -> Iterator[Block]:
        for block, is_last in _without_blank_rows(self._blocks):
            if self._policy != "keep":
                block = self._without_totals(block)
            if is_last:
                block = self._without_foot(block)
            self._seen += tally(block)
            if len(block):
                yield block
        if not self._seen.rows:
            raise PysideError(
                "the table has no rows of data.",
                "Put the names in one row and the data beneath it, and close any quote.",
            )
        self._check_doubtful()

    def notes(self) -> list[Note]:
        found = {"total_rows": self._totals, "footnote_rows": self._footnotes}
        return [
            Note(key, rows=listed([f"{row} {rows[row]}".strip() for row in sorted(rows)]))
            for key, rows in found.items()
            if rows
        ]

    def _without_totals(self, block: Block) -> Block:
        """Leave out the rows that are called sums, and other summaries whose numbers agree."""
        wanted = np.ones(len(block), bool)
        candidates = _called_summaries(block)
        everything = self._seen + tally(block) if candidates else Tally()
        above, start, under_statistic = self._seen, 0, None
        for position, (column, label) in candidates:
            above += tally(block, start, position)
            row, values = int(block.rows[position]), block.numbers[:, position]
            parts = (above - self._before_last_total, above)
            others = everything - tally(block, position, position + 1)
            is_summary = re.search(SUMMARY, label, re.IGNORECASE) is not None
            if (
                _is_called(SUM, label)
                or ((row, column) == under_statistic and _is_called(_ANY_STATISTIC, label))
                or (is_summary and any(part.gives(values) for part in (*parts, others)))
            ):
                wanted[position] = False
                self._totals[row] = quoted(label)
                self._before_last_total = above
                under_statistic = None if _is_called(SUM, label) else (row + 1, column)
                if self._policy == "auto" and folded(label) in DOUBTFUL_SUMS:
                    self._doubtful = row, label, values.copy()
            start = position + (not wanted[position])
        return block.keep(wanted)

    def _without_foot(self, block: Block) -> Block:
        end, may_drop = len(block), self._policy != "keep"
        foot: list[tuple[dict[int, str], int, str]] = []
        for position in range(end - 1, max(end - FOOT_ROWS, 1) - 1, -1):
            words = np.flatnonzero(block.kinds[:, position] == Kind.WORD)
            label = block.word(words[0], position) if len(words) else ""
            is_label = may_drop and bool(label) and _is_sole_label(block, position, words[0])
            if label and _is_footnote(block, position, label):
                foot.append((self._footnotes, position, label))
            elif (is_label and _is_called(STATISTIC, label)) or (
                may_drop and self._is_computed(block, position)
            ):
                foot.append((self._totals, position, label))
            elif is_label and _is_called(SHORT_STATISTIC, label):
                foot.append((self._totals, position, label))
                # Max is a person, unless a surer statistic stands above or the numbers agree.
                if not _is_bound(block, position):
                    continue
            else:
                break
            end = position
        for rows, position, label in foot:
            if position >= end:
                rows[int(block.rows[position])] = quoted(label) if label else ""
        return block.keep(np.arange(len(block)) < end)

    def _is_computed(self, block: Block, position: int) -> bool:
        """Tell whether a row is the sum or mean of those above it, and hardly so by chance."""
        above = self._seen + tally(block, 0, position)
        values, numbers = block.numbers[:, position], block.numbers[:, :position]
        least, greatest = np.fmin.reduce(numbers, axis=1), np.fmax.reduce(numbers, axis=1)
        return above.rows >= 3 and (
            above.is_surely_sum(values, greatest) or above.is_surely_mean(values, least, greatest)
        )

    def _check_doubtful(self) -> None:
        if self._doubtful is None or len(self._totals) > 1:
            return
        row, label, values = self._doubtful
        if not self._seen.roughly_gives(values):
            raise refusal(
                f"row {row} is called {quoted(label)}, but is not the sum of the other rows.",
                "Leave it out with {}, or analyse it with {}.",
                ("totals", "drop"),
                ("totals", "keep"),
            )


def _without_blank_rows(blocks: Iterable[Block]) -> Iterator[tuple[Block, bool]]:
    """Yield each block, and whether it is the last. That one holds the whole of the foot."""
    held = None
    for block in blocks:
        block = block.keep((block.kinds != Kind.BLANK.value).any(axis=0))
        if held is None:
            held = block
        elif len(block) <= 2 * FOOT_ROWS:
            held = held.followed_by(block)
        else:
            yield held, False
            held = block
    if held is not None:
        yield held, True


def _pattern(words: str) -> str:
    """Match a whole label, which may end as in "Avg.:" or "Mean (n = 8)"."""
    return rf"(?i)^({words})\.?\s*([(（][nN].*[)）])?[:：]?$"


def _is_called(words: str, label: str) -> bool:
    return re.match(_pattern(words), label) is not None


def _called_summaries(block: Block) -> list[tuple[int, tuple[int, str]]]:
    """List the rows that may be summaries: each position, with a label's column and text."""
    labels: dict[int, tuple[int, str]] = {}
    pattern = f"{_pattern(f'{SUM}|{_ANY_STATISTIC}')}|{SUMMARY}"
    for column in np.flatnonzero(block.kinds.max(axis=1, initial=0) == Kind.WORD)[:LABEL_COLUMNS]:
        called = np.flatnonzero(matches(block.text[column], pattern))
        # Among answers, with no number beside it, the word is an answer too.
        called = called[(block.kinds[:, called] == Kind.NUMBER).any(axis=0) | (column == 0)]
        cells = block.text[column].take(called).to_pylist()
        # A word that is on every few rows names a group: only a sum is then worth a look.
        is_common = len(called) > max(len(block) // 10, 100)
        sums = {cell for cell in set(cells) if _is_called(SUM, cell)}
        for position, cell in zip(called.tolist(), cells, strict=True):
            if cell in sums or not (is_common or position in labels):
                labels[position] = int(column), cell
    return sorted(labels.items())


def _is_footnote(block: Block, position: int, text: str) -> bool:
    filled = np.count_nonzero(block.kinds[:, position] != Kind.BLANK)
    if filled > 1 or len(block.kinds) == 1:
        return bool(text.startswith(("# ", "※")) and Kind.NUMBER not in block.kinds[:, position])
    is_set_apart = block.rows[position] - block.rows[position - 1] > 1
    return bool(is_set_apart or FOOTNOTE.match(text) or len(text.split()) > 3)


def _is_sole_label(block: Block, position: int, column: int) -> bool:
    """Tell whether a cell starts a row of numbers, and no other row has the same."""
    is_unique = pc.sum(pc.equal(block.text[column], block.text[column][position])).as_py() == 1
    is_first = (block.kinds[:column, position] == Kind.BLANK).all()
    return bool(is_unique and is_first and Kind.NUMBER in block.kinds[:, position])


def _is_bound(block: Block, position: int) -> bool:
    """Tell whether a row repeats each column's least or greatest number, or counts the rows."""
    filled = block.kinds[:, position] == Kind.NUMBER
    values, above = block.numbers[filled, position], block.numbers[filled, :position]
    bounds = np.fmin.reduce(above, axis=1), np.fmax.reduce(above, axis=1), position
    return any((values == bound).all() for bound in bounds)
