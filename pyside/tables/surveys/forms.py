"""Recognise how a survey is laid out: as ○ and ×, counts, answers, or marks beside answers."""

import re
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from pyside.tables import vocabulary
from pyside.tables.assembly import assemble, complete_rows
from pyside.tables.columns.census import Column, positions, take_census
from pyside.tables.columns.identifiers import is_called_identifier
from pyside.tables.columns.roles import EMPTY, TOTAL, Roles
from pyside.tables.labels import made_unique
from pyside.tables.measurements import select_measurements
from pyside.tables.messages import quoted, refusal
from pyside.tables.numerals import Kind
from pyside.tables.selection import Selection
from pyside.tables.sheet import Block
from pyside.tables.surveys.long_form import long_form_columns, read_long_form
from pyside.tables.surveys.questions import Meaning, Question, mark, of_answers, of_marks
from pyside.tables.vocabulary import GROUP, IDENTIFIER, REMARKS, SUM, folded, is_called_group
from pyside.wording import Note

# Among marks or answers in words, whole numbers up to this are the codes of answers.
_HIGHEST_CODE = 7
# What a rating scale runs over, with the usual codes for "no answer".
_RATINGS = {"", "NA", *map(str, [*range(-5, 11), -9, 77, 88, 98, 99, 999])}
# No survey has so few respondents.
_MOST_CROSS_TABLE_ROWS = 8
_NO_ITEM = re.compile(f"{REMARKS.pattern}|{IDENTIFIER.pattern}|name|氏名|名前")


def select_marks(roles: Roles) -> Selection:
    form = roles.options.form
    meaning = cache(partial(mark, crosses_mark=_crosses_mark(roles.columns)))
    shares = {column: _share_of_marks(column, meaning) for column in roles.columns}
    marked = {column for column, share in shares.items() if share >= 0.5}
    only_marks = {column for column in marked if shares[column] == 1}
    if columns := long_form_columns(roles, marked):
        return read_long_form(roles, columns)

    roles.find_labels(answers=only_marks)
    if not roles.are_variables_stated and roles.options.totals != "keep":
        roles.leave_out(_counts_of_marks(roles.variables, marked, meaning), TOTAL)
    numeric = _numbers_for_counts(roles.variables, marked) if form is None else []
    if _are_marks_with_slips(numeric):
        marked.update(numeric)
    elif numeric or form == "counts":
        if not _is_small_cross_table(numeric, roles.index):
            _refuse_ratings(numeric)
        return _select_counts(roles)
    _set_aside(roles, marked)
    roles.check_named()
    # A question with a third answer beside yes and no makes those two answers as well.
    as_marks = {None: marked, "marks": set(roles.variables), "mixed": only_marks, "answers": set()}
    return _select_questions(roles, as_marks[form], meaning)


def _select_questions(roles: Roles, as_marks: set[Column], meaning: Meaning) -> Selection:
    """Read the variables `as_marks`, and the others as answers."""
    is_marks = [column in as_marks for column in roles.variables]
    if roles.options.form is None:
        _refuse_quantities([column for column in roles.variables if column not in as_marks])

    def questions_in(columns: list[Column]) -> list[Question]:
        return [
            of_marks(column, meaning, roles.source) if marks else of_answers(column)
            for column, marks in zip(columns, is_marks, strict=True)
        ]

    def gaps(block: Block) -> NDArray[np.bool_]:
        return np.array([question.gaps(block) for question in asked])

    def values(block: Block) -> NDArray[np.float64]:
        return np.concatenate([question.values(block) for question in kept], dtype=float)

    asked = kept = questions_in(roles.variables)
    has_gaps = any(None in question.marked.values() for question in asked)
    rows = complete_rows(roles, gaps if has_gaps else None)
    if has_gaps:
        # An answer that only the omitted rows gave is no longer a category.
        columns = take_census(roles.source, rows, positions(roles.variables))
        kept = questions_in([columns[column.position] for column in roles.variables])
    names = made_unique(name for question in kept for name in question.categories)
    form = "marks" if all(is_marks) else "mixed" if any(is_marks) else "answers"
    return assemble(roles, rows, names, values, form)


def _select_counts(roles: Roles) -> Selection:
    # A pivot table leaves its zeros blank; where zeros are written, a blank is a gap.
    has_zeros = any(column.least == 0 for column in roles.variables)
    if not has_zeros and any(column.counts[Kind.BLANK] for column in roles.variables):
        roles.notes.append(Note("blank_counts"))
    return select_measurements(roles, "counts", blank_is_zero=not has_zeros)


def _crosses_mark(columns: list[Column]) -> bool:
    """Tell whether x is a tick, as in English forms, or stands against ○, as in Japanese ones."""
    cells = {cell for column in columns for cell in column.levels or ()}
    return vocabulary.AGAINST_CROSS.isdisjoint(map(folded, cells))


def _share_of_marks(column: Column, meaning: Meaning) -> float:
    """Return the share of a column's filled cells that are marks, as far as they seem meant so."""
    if column.levels is None:
        return 0.0
    cells = {cell: count for cell, count in column.levels.items() if cell}
    known = [cell for cell in cells if meaning(cell) is not None]
    if len(known) == len(cells):
        return 1.0
    if not known:
        # One word against blanks is a mark that is not known.
        return 0.5 if len(cells) == 1 and "" in column.levels else 0.0
    if all(folded(cell).isascii() and len(cell) == 1 for cell in known):
        # Beside M, the letter F is no mark; nor is 1 beside 2.
        return 0.0
    is_symbols = any(len(cell) == 1 and meaning(cell) == 1 and not cell.isalpha() for cell in known)
    share = sum(cells[cell] for cell in known) / sum(cells.values())
    return max(share, 0.5) if is_symbols else share


def _counts_of_marks(columns: list[Column], marked: set[Column], meaning: Meaning) -> list[Column]:
    """Find the columns that say how many marks each row has, whatever they are called."""
    items = marked.intersection(columns)
    numeric = [column for column in columns if not (column in items or column.is_text)]
    if not numeric or len(items) < 2:
        return []
    counts = sum(
        np.array([meaning(level) == 1 for level in levels])[codes]
        for levels, codes in (item.sample.levels(item.position) for item in items)
    )
    return [column for column in numeric if (column.first_numbers == counts).all()]


def _numbers_for_counts(variables: list[Column], marked: set[Column]) -> list[Column]:
    """Return the numeric columns, if the table is one of numbers that are not all 0 or 1."""
    columns = [c for c in variables if c.filled and not re.fullmatch(SUM, c.key)]
    numeric = [c for c in columns if not c.is_text and not is_called_group(c.key)]
    beyond = [column for column in numeric if column not in marked]
    text = [column for column in columns if column.is_text]
    if not beyond or marked.intersection(text) or len(text) >= len(numeric):
        return []
    # An age or a code beside 0s and 1s does not turn them into counts.
    are_profiles = all(column.least >= 1 and column.filled == column.rows for column in beyond)
    binary = sum(column.greatest <= 1 for column in numeric)
    return [] if are_profiles and len(beyond) <= binary else numeric


def _are_marks_with_slips(numeric: list[Column]) -> bool:
    """One 2 or 11 among the 0s and 1s is more likely a slip than a count."""
    levels = [column.levels for column in numeric if column.levels is not None]
    odd = sum(n for tally in levels for cell, n in tally.items() if cell not in ("0", "1", ""))
    return 0 < len(levels) == len(numeric) and odd * 20 <= sum(column.rows for column in numeric)


def _is_small_cross_table(numeric: list[Column], labels: Column | None) -> bool:
    """Tell a few named categories, too few to use every point of a scale, from respondents."""
    if not numeric or labels is None:
        return False
    least, greatest = min(c.least for c in numeric), max(c.greatest for c in numeric)
    are_persons = is_called_identifier(labels) or labels.lies_in(0, labels.rows)
    are_questions = any(vocabulary.QUESTION.fullmatch(column.key) for column in numeric)
    are_few = labels.rows <= min(greatest - least, _MOST_CROSS_TABLE_ROWS)
    is_usual_scale = least < 0 or (least >= 1 and greatest <= 5)
    return are_few and not (are_persons or are_questions or is_usual_scale)


def _refuse_ratings(numeric: list[Column]) -> None:
    """Ask about numbers that would fit a rating scale, perhaps beside an age or the like."""
    rated = [column for column in numeric if _is_rating(column)]
    if rated and len(rated) * 3 >= len(numeric) * 2:
        least, greatest = min(c.least for c in rated), max(c.greatest for c in rated)
        raise refusal(
            f"the numbers from {least:.0f} to {greatest:.0f} could be counts or answers.",
            "Say which with {} or {}.",
            ("form", "counts"),
            ("form", "answers"),
        )


def _is_rating(column: Column) -> bool:
    return column.is_whole and (column.lies_in(-5, 10) or _RATINGS.issuperset(column.levels or "?"))


def _refuse_quantities(answers: list[Column]) -> None:
    for column in answers:
        if not (column.is_text or (column.is_whole and column.greatest <= _HIGHEST_CODE)):
            raise refusal(
                f"column {quoted(column.name)} holds numbers, among marks or answers.",
                "Leave it out with {}, or make each number a category with {}.",
                ("drop", column.name),
                ("form", "mixed"),
            )


def _set_aside(roles: Roles, marked: set[Column]) -> None:
    """Take out the groups, totals and free text, which are not questions."""
    variables, form = set(roles.variables), roles.options.form
    has_marks = any(column.filled for column in marked & variables)

    def is_aside(column: Column) -> bool:
        if GROUP.fullmatch(column.key) or REMARKS.fullmatch(column.key):
            return True
        if column in marked:
            return False
        is_profile = has_marks and is_called_group(column.key)
        if not column.is_text:
            return is_profile and form != "answers"
        is_free_text = column.is_mostly_distinct and column.distinct > 4
        is_unasked = form == "marks" or column not in variables
        return is_free_text or is_unasked or (is_profile and form is None)

    roles.set_aside(list(filter(is_aside, roles.undecided)))
    if not roles.are_variables_stated:
        if roles.options.totals != "keep":
            roles.leave_out([c for c in roles.variables if re.fullmatch(SUM, c.key)], TOTAL)
        empty = [column for column in roles.variables if not column.filled]
        roles.leave_out([c for c in empty if not has_marks or _NO_ITEM.fullmatch(c.key)], EMPTY)
