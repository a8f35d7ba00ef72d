"""Survey sheets to tables of marks: from ○ and ×, counts, answers, or marks beside answers."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from pyside.errors import PysideError
from pyside.tables import roles as role
from pyside.tables.assembly import Rows, assemble, in_natural_order, without_gaps
from pyside.tables.census import MAX_LEVELS, Census
from pyside.tables.long_form import long_form_columns, read_long_form
from pyside.tables.measurements import select_measurements
from pyside.tables.numerals import Kind
from pyside.tables.options import refusal
from pyside.tables.roles import Roles
from pyside.tables.selection import Selection
from pyside.tables.sheet import Block
from pyside.tables.source import Source
from pyside.tables.vocabulary import (
    CIRCLE_LETTER,
    CROSS_LETTER,
    GROUP,
    IDENTIFIER,
    MISSING,
    NO,
    REMARKS,
    YES,
    folded,
)
from pyside.tables.wording import Note, made_unique, quoted

# Whole numbers from 1 up to this, with no zero among them, may be the codes of answers.
HIGHEST_CODE = 7

# A cell's meaning: the position of the answer, or 1 for a mark and 0 for none; else missing.
_GAP = -1
_NO_ITEM = re.compile(f"{REMARKS.pattern}|{IDENTIFIER.pattern}|name|氏名|名前")
# Narrower than for numbers: a dash or a question mark can be an answer.
_NO_ANSWER = {"", "na", "n/a", "#n/a", "<na>", "nan"}


@dataclass(frozen=True)
class _Question:
    column: int
    meanings: Mapping[str, int]
    answers: list[str] | None = None

    def codes(self, block: Block) -> NDArray[np.int_]:
        levels, codes = block.levels(self.column)
        return np.array([self.meanings.get(level, _GAP) for level in levels])[codes]

    def values(self, block: Block) -> NDArray[np.bool_]:
        marked = [1] if self.answers is None else range(len(self.answers))
        return np.equal.outer(marked, self.codes(block))


def select_marks(source: Source) -> Selection:
    census = role.take_census(source, every_level=True)
    roles = role.stated_roles(source, census)
    form = source.options.form
    meaning = partial(_mark, crosses_mark=_crosses_mark(census))
    shares = {column: _share_of_marks(census, column, meaning) for column in census.levels}
    marked = {column for column, share in shares.items() if share >= 0.5}
    if keys := long_form_columns(source, census, roles, marked):
        return read_long_form(source, census, roles, keys)

    role.find_labels(source, census, roles, {c for c in marked if shares[c] == 1})
    if form == "counts" or (form is None and _holds_counts(source, census, roles, marked)):
        return _select_counts(source, census, roles)
    _set_aside(source, census, roles, marked)
    role.check_named(source, roles)

    # A question with a third answer beside yes and no makes those two answers as well.
    as_marks = {"marks": set(roles.variables), "answers": set()}.get(form or "", marked)
    if form == "mixed":
        as_marks = {column for column in marked if shares[column] == 1}

    def ask(census: Census) -> list[_Question]:
        return [
            _marks(source, census, column, meaning)
            if column in as_marks
            else _answers(source, census, column)
            for column in roles.variables
        ]

    rows, asked = Rows(source, census.rows), ask(census)
    if any(_GAP in question.meanings.values() for question in asked):
        rows = without_gaps(rows, roles, lambda b: np.array([q.codes(b) == _GAP for q in asked]))
        # An answer that only the omitted rows gave is no longer a category.
        census = Census(rows, len(source.keys), roles.variables)
    questions = ask(census)
    names = [
        source.sheet.names[question.column] + suffix
        for question in questions
        for suffix in ([""] if question.answers is None else [f":{a}" for a in question.answers])
    ]
    kinds = {"marks" if question.answers is None else "answers" for question in questions}

    def values(block: Block) -> NDArray[np.float64]:
        return np.concatenate([question.values(block) for question in questions], dtype=float)

    form = kinds.pop() if len(kinds) == 1 else "mixed"
    return assemble(rows, roles, made_unique(names), values, form)


def _mark(cell: str, *, crosses_mark: bool) -> int | None:
    """Return 1 for a mark, 0 for none, `_GAP` if missing, and None if `cell` is not known."""
    key = folded(cell)
    key = key[0] if key in ("1.0", "0.0", "1,0", "0,0") else key
    if key in YES or key == CIRCLE_LETTER:
        return 1
    if key == CROSS_LETTER:
        return int(crosses_mark)
    return 0 if key in NO else _GAP if key in MISSING else None


def _crosses_mark(census: Census) -> bool:
    """Tell whether x is a tick, as in English forms, or stands against ○, as in Japanese ones."""
    cells = {folded(cell) for levels in census.levels.values() for cell in levels or ()}
    return cells.isdisjoint({"○", "〇", "◯", "●", "⭕", "×", "✓", "✔", CIRCLE_LETTER})


def _share_of_marks(census: Census, column: int, meaning: Callable[[str], int | None]) -> float:
    levels = census.levels[column]
    if levels is None:
        return 0.0
    cells = Counter({cell: count for cell, count in levels.items() if cell})
    known = [cell for cell in cells if meaning(cell) is not None]
    if len(known) < len(cells) and all(folded(cell).isascii() and len(cell) == 1 for cell in known):
        # Beside M, the letter F is no mark; nor is 1 beside 2.
        return 0.0 if known or "" not in levels or len(cells) > 1 else 0.5
    is_symbols = any(len(cell) == 1 and meaning(cell) == 1 and not cell.isalpha() for cell in known)
    share = sum(cells[cell] for cell in known) / cells.total() if cells else 1.0
    return max(share, 0.5) if is_symbols else share


def _holds_counts(source: Source, census: Census, roles: Roles, marked: set[int]) -> bool:
    """Tell counts from marks and answers, and ask where the numbers could be either."""
    columns = [c for c in roles.variables if census.filled(c)]
    columns = [c for c in columns if not role.is_called_total(source.keys[c])]
    numeric = [c for c in columns if not census.is_text(c)]
    numeric = [c for c in numeric if not role.is_called_group(source.keys[c])]
    beyond = [column for column in numeric if column not in marked]
    text = [column for column in columns if census.is_text(column)]
    if not beyond or marked.intersection(text) or len(text) >= len(numeric):
        return False
    least, greatest = census.least[numeric].min(), census.greatest[numeric].max()
    is_full = not census.counts[Kind.BLANK, numeric].any()
    if census.is_whole[numeric].all() and least >= 1 and 1 < greatest <= HIGHEST_CODE and is_full:
        raise refusal(
            f"the numbers, all from {least:.0f} to {greatest:.0f}, could be counts or answers.",
            "Say which with {} or {}.",
            ("form", "counts"),
            ("form", "answers"),
        )
    levels = [census.levels[column] for column in beyond]
    odd = sum(
        n for tally in levels for cell, n in (tally or {}).items() if cell not in ("0", "1", "")
    )
    if None not in levels and odd * 20 <= census.rows * len(numeric):
        # One 2 or 11 among the 0s and 1s is more likely a slip than a count.
        marked.update(beyond)
        return False
    return True


def _select_counts(source: Source, census: Census, roles: Roles) -> Selection:
    # A pivot table leaves its zeros blank; where zeros are written, a blank is a gap.
    has_zeros = any(census.least[column] == 0 for column in roles.variables)
    if not has_zeros and census.counts[Kind.BLANK, roles.variables].any():
        roles.notes.append(
            Note("Read blank cells as counts of 0.", "空欄は度数 0 として読みました。")
        )
    return select_measurements(source, census, roles, "counts", blank_is_zero=not has_zeros)


def _set_aside(source: Source, census: Census, roles: Roles, marked: set[int]) -> None:
    """Take out the groups, totals and free text, which are not questions."""
    taken = {roles.index, *roles.left_out}
    free = [column for column in role.free_columns(source, census) if column not in taken]
    has_marks = any(census.filled(column) for column in marked.intersection(roles.variables))
    form = source.options.form

    def is_aside(column: int) -> bool:
        key = source.keys[column]
        if GROUP.fullmatch(key) or REMARKS.fullmatch(key):
            return True
        if column in marked:
            return False
        if not census.is_text(column):
            return has_marks and form != "answers" and role.is_called_group(key)
        is_free_text = census.distinct(column) > max(0.8 * census.rows, 4)
        is_profile = form is None and has_marks and role.is_called_group(key)
        return is_free_text or is_profile or form == "marks" or column not in roles.variables

    role.set_aside_text(source, census, roles, [column for column in free if is_aside(column)])
    if source.choices.columns is None:
        if source.options.totals != "keep":
            totals = [c for c in roles.variables if role.is_called_total(source.keys[c])]
            roles.leave_out(totals, role.TOTAL)
        empty = [column for column in roles.variables if not census.filled(column)]
        unasked = [c for c in empty if not has_marks or _NO_ITEM.fullmatch(source.keys[c])]
        roles.leave_out(unasked, role.EMPTY)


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


def _marks(
    source: Source, census: Census, column: int, meaning: Callable[[str], int | None]
) -> _Question:
    meanings = {}
    for cell in _tally(source, census, column):
        if (value := meaning(cell)) is None:
            raise _unknown_mark(source, column, cell)
        meanings[cell] = value
    return _Question(column, meanings)


def _unknown_mark(source: Source, column: int, cell: str) -> PysideError:
    found = ((block, block.strings(column).index(cell).as_py()) for block in source)
    row = next(int(block.rows[position]) for block, position in found if position >= 0)
    return refusal(
        f"{source.sheet.place(row, column)}: {quoted(cell)} is not a known mark.",
        "Write ○, 1 or yes for a mark, and ×, 0, no or nothing for none. If it is meant, pass {}.",
        ("form", "counts" if cell.isdecimal() else "mixed"),
    )


def _answers(source: Source, census: Census, column: int) -> _Question:
    """Read one question. Answers that differ only in case, width or a full stop are one."""
    levels = _tally(source, census, column)
    name = source.sheet.names[column]
    is_code = census.is_whole[column] and census.greatest[column] <= HIGHEST_CODE
    if source.options.form is None and not (census.is_text(column) or is_code):
        raise refusal(
            f"column {quoted(name)} holds numbers, among marks or answers.",
            "Leave it out with {}, or make each number a category with {}.",
            ("drop", name),
            ("form", "mixed"),
        )
    spellings = {_answer_key(cell): cell for cell, _ in reversed(levels.most_common())}
    answers = in_natural_order(cell for key, cell in spellings.items() if key not in _NO_ANSWER)
    positions = {_answer_key(answer): position for position, answer in enumerate(answers)}
    return _Question(
        column, {cell: positions.get(_answer_key(cell), _GAP) for cell in levels}, answers
    )


def _answer_key(cell: str) -> str:
    return folded(cell).rstrip(".。")
