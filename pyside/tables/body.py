"""Keep a table's rows of data: not its blank rows, totals or footnotes."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from pyside.tables.numerals import Kind
from pyside.tables.options import refusal
from pyside.tables.sheet import Block
from pyside.tables.vocabulary import DOUBTFUL_SUMS, FOOTNOTE, STATISTIC, SUM, folded
from pyside.tables.wording import Note, listed, quoted

FOOT_ROWS = 12
# A row is called a total in one of the first columns that hold text.
LABEL_COLUMNS = 3


class Body:
    """One pass over the rows of data, which remembers the other rows that it met."""

    def __init__(self, blocks: Iterable[Block], totals: str) -> None:
        self._blocks = blocks
        self._policy = totals
        self._sums: NDArray[np.float64] | float = 0.0
        self._count = 0
        self._totals: dict[int, str] = {}
        self._footnotes: dict[int, str] = {}
        self._doubtful: list[tuple[int, str, NDArray[np.float64]]] = []

    def __iter__(self) -> Iterator[Block]:
        for block in self._blocks:
            block = block.keep((block.kinds != Kind.BLANK).any(axis=0))
            if self._policy != "keep":
                block = self._without_sums(block)
            if block.done == 1:
                block = self._without_foot(block)
            self._sums = self._sums + _column_sums(block, len(block))
            self._count += len(block)
            if len(block):
                yield block
        self._check_doubtful()

    def notes(self) -> list[Note]:
        notes = []
        for rows, english, japanese in (
            (self._totals, "as totals", "集計行"),
            (self._footnotes, "as footnotes", "注記"),
        ):
            if rows:
                shown = listed([f"row {row} {rows[row]}".strip() for row in sorted(rows)])
                notes.append(
                    Note(f"Left out {english}: {shown}.", f"{japanese}として除外: {shown}")
                )
        return notes

    def _without_sums(self, block: Block) -> Block:
        wanted = np.ones(len(block), bool)
        for column in np.flatnonzero((block.kinds == Kind.WORD).any(axis=1))[:LABEL_COLUMNS]:
            called = pc.match_substring_regex(block.text[column], f"(?i)^({SUM})[:：]?$")
            for position in np.flatnonzero(np.asarray(called) & wanted).tolist():
                row, label = int(block.rows[position]), block.cell(column, position)
                # Among answers, with no number beside it, the word is an answer too.
                if column and Kind.NUMBER not in block.kinds[:, position]:
                    continue
                wanted[position] = False
                self._totals[row] = quoted(label)
                if self._policy == "auto" and folded(label) in DOUBTFUL_SUMS and not self._doubtful:
                    self._doubtful.append((row, label, block.numbers[:, position].copy()))
        return block.keep(wanted)

    def _without_foot(self, block: Block) -> Block:
        end = len(block)
        while end > max(len(block) - FOOT_ROWS, 1):
            row = int(block.rows[end - 1])
            kinds = block.kinds[:, end - 1]
            words = np.flatnonzero(kinds == Kind.WORD)
            label = block.cell(words[0], end - 1) if len(words) else ""
            if label and _is_footnote(block, end - 1, label):
                self._footnotes[row] = quoted(label)
            elif self._policy != "keep" and (
                (label and _is_statistic(block, end - 1, words[0])) or self._adds_up(block, end - 1)
            ):
                self._totals[row] = quoted(label) if label else ""
            else:
                break
            end -= 1
        return block.keep(np.arange(len(block)) < end)

    def _adds_up(self, block: Block, position: int) -> bool:
        """Tell whether a row is the sum of those above it, and too large to be so by chance."""
        values = block.numbers[:, position]
        sums = self._sums + _column_sums(block, position)
        filled = np.isfinite(values)
        agrees = np.isclose(values, sums, rtol=1e-9, atol=0) & filled
        # The first column may go on numbering the rows.
        everywhere = agrees[1:].sum() == filled[1:].sum()
        enough = self._count + position >= 3 and np.count_nonzero(values[agrees]) >= 2
        return bool(everywhere and enough and np.abs(values[agrees]).max() > 5)

    def _check_doubtful(self) -> None:
        for row, label, values in self._doubtful:
            filled = np.isfinite(values)
            sums = np.broadcast_to(self._sums, values.shape)
            # Rounded figures, means of rates and counts of marks are totals too.
            agrees = sums == 0
            for summary in (sums, sums / max(self._count, 1)):
                agrees = agrees | np.isclose(values, summary, rtol=0.02)
            is_one_of_many = len(self._totals) > 1
            if agrees[filled].sum() * 2 < filled.sum() and not is_one_of_many:
                raise refusal(
                    f"row {row} is called {quoted(label)}, but is not the sum of the other rows.",
                    "Leave it out with {}, or analyse it with {}.",
                    ("totals", "drop"),
                    ("totals", "keep"),
                )


def _column_sums(block: Block, end: int) -> NDArray[np.float64]:
    counted = block.kinds[:, :end] == Kind.NUMBER if block.kinds.any() else True
    with np.errstate(all="ignore"):
        return block.numbers[:, :end].sum(axis=1, where=counted)


def _is_footnote(block: Block, position: int, text: str) -> bool:
    filled = np.count_nonzero(block.kinds[:, position] != Kind.BLANK)
    if filled > 1 or len(block.kinds) == 1:
        return bool(text.startswith(("# ", "※")) and Kind.NUMBER not in block.kinds[:, position])
    is_set_apart = block.rows[position] - block.rows[position - 1] > 1
    return bool(is_set_apart or FOOTNOTE.match(text) or len(text.split()) > 3)


def _is_statistic(block: Block, position: int, column: int) -> bool:
    label = block.text[column][position]
    if not re.fullmatch(f"(?i)({STATISTIC})[:：]?", label.as_py()):
        return False
    is_unique = pc.sum(pc.equal(block.text[column], label)).as_py() == 1
    is_first = (block.kinds[:column, position] == Kind.BLANK).all()
    return bool(is_unique and is_first and Kind.NUMBER in block.kinds[:, position])
