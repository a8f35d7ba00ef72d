"""Survey sheets to tables of marks: from ○ and ×, counts, answers, or marks beside answers."""

import re
from collections import Counter
from functools import partial

import numpy as np
from numpy.typing import NDArray

from pyside.tables import roles as role
from pyside.tables.assembly import Rows, assemble, without_gaps
from pyside.tables.census import Census
from pyside.tables.long_form import long_form_columns, read_long_form
from pyside.tables.measurements import select_measurements
from pyside.tables.numerals import Kind
from pyside.tables.options import refusal
from pyside.tables.questions import HIGHEST_CODE, Meaning, Question, mark, of_answers, of_marks
from pyside.tables.roles import Roles
from pyside.tables.selection import Selection
from pyside.tables.sheet import Block
from pyside.tables.source import Source
from pyside.tables.vocabulary import CIRCLE_LETTER, GROUP, IDENTIFIER, REMARKS, SUM, folded
from pyside.tables.wording import Note, made_unique

_NO_ITEM = re.compile(f"{REMARKS.pattern}|{IDENTIFIER.pattern}|name|氏名|名前")


def select_marks(source: Source) -> Selection:
    census = role.take_census(source, every_level=True)
    roles = role.stated_roles(source, census)
    form = source.options.form
    meaning = partial(mark, crosses_mark=_crosses_mark(census))
    shares = {column: _share_of_marks(census, column, meaning) for column in census.levels}
    marked = {column for column, share in shares.items() if share >= 0.5}
    if keys := long_form_columns(source, census, roles, marked):
        return read_long_form(source, census, roles, keys)

    role.find_labels(source, census, roles, {c for c in marked if shares[c] == 1})
    if source.choices.columns is None and source.options.totals != "keep":
        roles.leave_out(_counts_of_marks(census, roles.variables, marked, meaning), role.TOTAL)
    if form == "counts" or (form is None and _holds_counts(source, census, roles, marked)):
        return _select_counts(source, census, roles)
    _set_aside(source, census, roles, marked)
    role.check_named(source, roles)

    # A question with a third answer beside yes and no makes those two answers as well.
    as_marks = {"marks": set(roles.variables), "answers": set()}.get(form or "", marked)
    if form == "mixed":
        as_marks = {column for column in marked if shares[column] == 1}

    def ask(census: Census) -> list[Question]:
        return [
            of_marks(source, census, column, meaning)
            if column in as_marks
            else of_answers(source, census, column)
            for column in roles.variables
        ]

    rows, asked = Rows(source, census.rows), ask(census)
    if any(None in question.marked.values() for question in asked):
        rows = without_gaps(rows, roles, lambda block: np.array([q.gaps(block) for q in asked]))
        # An answer that only the omitted rows gave is no longer a category.
        census = Census(rows, len(source.keys), roles.variables)
    questions = ask(census)
    names = [name for question in questions for name in question.categories]
    kinds = {"marks" if column in as_marks else "answers" for column in roles.variables}

    def values(block: Block) -> NDArray[np.float64]:
        return np.concatenate([question.values(block) for question in questions], dtype=float)

    form = kinds.pop() if len(kinds) == 1 else "mixed"
    return assemble(rows, roles, made_unique(names), values, form)


def _counts_of_marks(
    census: Census, columns: list[int], marked: set[int], meaning: Meaning
) -> list[int]:
    """Find the columns that say how many marks each row has, whatever they are called."""
    block, items = census.first_block, marked.intersection(columns)
    numeric = [column for column in columns if not (column in items or census.is_text(column))]
    if not numeric or len(items) < 2:
        return []
    counts = sum(
        np.array([meaning(level) == 1 for level in levels])[codes]
        for levels, codes in map(block.levels, items)
    )
    return [column for column in numeric if (block.numbers[column] == counts).all()]


def _crosses_mark(census: Census) -> bool:
    """Tell whether x is a tick, as in English forms, or stands against ○, as in Japanese ones."""
    cells = {folded(cell) for levels in census.levels.values() for cell in levels or ()}
    return cells.isdisjoint({"○", "〇", "◯", "●", "⭕", "×", "✓", "✔", CIRCLE_LETTER})


def _share_of_marks(census: Census, column: int, meaning: Meaning) -> float:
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
    columns = [c for c in columns if not re.fullmatch(SUM, source.keys[c])]
    numeric = [c for c in columns if not census.is_text(c)]
    numeric = [c for c in numeric if not role.is_called_group(source.keys[c])]
    beyond = [column for column in numeric if column not in marked]
    text = [column for column in columns if census.is_text(column)]
    if not beyond or marked.intersection(text) or len(text) >= len(numeric):
        return False
    is_full = [census.least[c] >= 1 and census.filled(c) == census.rows for c in beyond]
    if all(is_full) and len(beyond) <= np.sum(census.greatest[numeric] <= 1):
        # An age or a code beside 0s and 1s does not turn them into counts.
        return False
    levels = [census.levels[column] for column in beyond]
    odd = sum(
        n for tally in levels for cell, n in (tally or {}).items() if cell not in ("0", "1", "")
    )
    if None not in levels and odd * 20 <= census.rows * len(numeric):
        # One 2 or 11 among the 0s and 1s is more likely a slip than a count.
        marked.update(beyond)
        return False
    least, greatest = census.least[numeric].min(), census.greatest[numeric].max()
    if census.is_whole[numeric].all() and least >= 1 and 1 < greatest <= HIGHEST_CODE:
        raise refusal(
            f"the numbers, all from {least:.0f} to {greatest:.0f}, could be counts or answers.",
            "Say which with {} or {}.",
            ("form", "counts"),
            ("form", "answers"),
        )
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
            totals = [c for c in roles.variables if re.fullmatch(SUM, source.keys[c])]
            roles.leave_out(totals, role.TOTAL)
        empty = [column for column in roles.variables if not census.filled(column)]
        unasked = [c for c in empty if not has_marks or _NO_ITEM.fullmatch(source.keys[c])]
        roles.leave_out(unasked, role.EMPTY)
