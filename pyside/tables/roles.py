"""Decide what each column is for: row labels, a group, a variable, or nothing."""

import re
from dataclasses import dataclass, field

from pyside.errors import PysideError
from pyside.tables.census import Census
from pyside.tables.numerals import Kind, unit_of
from pyside.tables.options import refusal
from pyside.tables.source import Source
from pyside.tables.vocabulary import (
    DEMOGRAPHIC,
    GROUP,
    IDENTIFIER,
    LEADING_IDENTIFIER,
    REMARKS,
)
from pyside.tables.wording import Note, quoted

# Row labels and identifiers stand in this many columns at the left.
LEADING = 3
MAX_GROUPS = 100
_QUALIFIERS = "()（）<>≤≥+-"

DROPPED = Note("as asked", "指定により")
EMPTY = Note("empty", "空の列")
TEXT = Note("text", "文字の列")
AN_ID = Note("an identifier", "識別番号")
TOTAL = Note("a total", "合計の列")


@dataclass
class Roles:
    """The use of each column. `variables` starts as every column with no other use."""

    variables: list[int]
    index: int | None = None
    groups: list[int] = field(default_factory=list)
    left_out: dict[int, Note] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)

    def leave_out(self, columns: list[int], reason: Note) -> None:
        self.left_out |= dict.fromkeys(columns, reason)
        self.variables = [column for column in self.variables if column not in self.left_out]


def take_census(source: Source, *, every_level: bool = False) -> Census:
    width = len(source.keys)
    named = [column for column, key in enumerate(source.keys) if is_called_group(key)]
    census = Census(source, width, range(width) if every_level else named)
    if not census.rows:
        raise PysideError(
            "the table has no rows of data.", "Put the names in one row, and the data beneath it."
        )
    return census


def is_called_group(key: str) -> bool:
    return bool(GROUP.fullmatch(key) or DEMOGRAPHIC.fullmatch(key))


def stated_roles(source: Source, census: Census) -> Roles:
    """Apply what the user has said, and pass over the sheet's blank columns."""
    choices, assigned = source.choices, source.choices.assigned
    chosen = choices.columns
    if chosen is None:
        chosen = [c for c, key in enumerate(source.keys) if key or census.filled(c)]
    return Roles(
        variables=[column for column in chosen if column not in assigned],
        index=choices.index[0] if choices.index else None,
        groups=list(choices.group or ()),
        left_out=dict.fromkeys(choices.drop, DROPPED),
    )


def free_columns(source: Source, census: Census) -> list[int]:
    """List the columns whose use the user has not stated."""
    stated = source.choices.assigned | set(source.choices.columns or ())
    return [c for c in range(len(source.keys)) if c not in stated and census.filled(c)]


def find_labels(source: Source, census: Census, roles: Roles, answers: set[int]) -> None:
    """Take the row labels and the identifiers out of the variables; `answers` are neither."""
    free = [column for column in free_columns(source, census) if column not in answers]
    used = [column for column in range(len(source.keys)) if census.filled(column)]
    ranks = {column: rank for rank, column in enumerate(used)}
    first = next((column for column in used if not census.is_text(column)), None)
    identifiers = [c for c in free if _is_identifier(source.keys[c], ranks[c], census, c, first)]
    names = [c for c in free if census.is_text(c) and census.distinct(c) > 0.8 * census.rows]
    names = [c for c in names if not REMARKS.fullmatch(source.keys[c]) and census.rows > 1]
    names = [c for c in names if not is_called_group(source.keys[c]) or ranks[c] == 0]
    if source.choices.index is None:
        leading = [column for column in names if ranks[column] < LEADING]
        roles.index = next(iter(leading + identifiers + names), None)
        roles.variables = [column for column in roles.variables if column != roles.index]
    if source.choices.index != []:
        roles.leave_out([column for column in identifiers if column != roles.index], AN_ID)


def note_rising(source: Source, census: Census, roles: Roles) -> None:
    """Point out a first variable that may be an identifier with gaps."""
    first = min(roles.variables, default=None)
    is_open = roles.index is None and source.choices.columns is None
    if first is not None and is_open and _counts_up(census, first):
        name = quoted(source.sheet.names[first])
        roles.notes.append(
            Note(
                f"Column {name} rises like an identifier, and is analysed. If it is one, "
                "make it the index.",
                f"列 {name} は通し番号のようですが、分析に含めました。"
                "番号なら index に指定してください。",
            )
        )


def _counts_up(census: Census, column: int) -> bool:
    is_full = census.counts[Kind.NUMBER, column] == census.rows >= 5
    return bool(is_full and census.is_whole[column] and census.is_rising[column])


def _is_identifier(key: str, rank: int, census: Census, column: int, first: int | None) -> bool:
    """Tell whether the `rank`-th filled column numbers the rows; `first` is the first numeric."""
    if not key:
        return rank == 0
    if not census.is_whole[column]:
        return False
    if IDENTIFIER.fullmatch(key):
        return census.distinct(column) > 0.8 * census.rows or not census.is_text(column)
    # 1, 2, 3… or 101, 102, 103…, but not heights of 58, 59, 60.
    is_serial = (
        census.greatest[column] == census.least[column] + census.rows - 1
        and (census.least[column] == 0 or float(census.least[column]) % 100 == 1)
        and census.counts[Kind.NUMBER, column] == census.rows
    )
    if LEADING_IDENTIFIER.fullmatch(key) and rank < LEADING and not census.is_text(column):
        is_key = column == first and key.startswith(("no", "nr", "subject", "patient", "被験者"))
        return bool(is_serial) or is_key or (rank == 0 and key != "x")
    is_leading = rank == 0 or (column == first and _counts_up(census, column))
    return bool(is_serial) and is_leading and census.rows >= 5


def set_aside_text(source: Source, census: Census, roles: Roles, columns: list[int]) -> None:
    """Make groups of those `columns` whose values repeat, and leave the others out."""
    for column in columns:
        distinct = census.distinct(column)
        repeats = distinct < census.filled(column) and distinct <= MAX_GROUPS
        is_full = census.filled(column) * 2 > census.rows
        if source.choices.group is None and repeats and is_full:
            roles.groups.append(column)
        elif column in roles.variables:
            roles.left_out[column] = TEXT
    aside = set(columns)
    roles.variables = [column for column in roles.variables if column not in aside]


def text_columns(census: Census, columns: list[int]) -> list[int]:
    return [c for c in columns if census.is_text(c) and not _is_quantity(census, c)]


def _is_quantity(census: Census, column: int) -> bool:
    """Tell whether a column of text is meant as numbers, but in mixed units or notations."""
    cells = [cell for cell in census.first_block.strings(column)[:50].to_pylist() if cell]
    is_date = re.compile(r"\d+\.\d+\.\d+").fullmatch
    if census.counts[Kind.NUMBER, column]:
        cells = [cell.strip(_QUALIFIERS) for cell in cells]
    return sum(unit_of(cell) is not None and not is_date(cell) for cell in cells) * 2 > len(cells)


def check_named(source: Source, roles: Roles) -> None:
    """Refuse a variable with no name: the header has probably slipped."""
    for column in roles.variables if source.choices.columns is None else ():
        if not source.keys[column] and source.choices.index != []:
            name = source.sheet.names[column]
            raise refusal(
                f"column {column + 1} has values but no name in the header.",
                "Name it in the file, or leave it out with {}.",
                ("drop", name),
            )


def check_numeric(source: Source, census: Census, columns: list[int]) -> None:
    """Refuse the first word among `columns`."""
    found = [(census.first_word[c], c) for c in columns if c in census.first_word]
    if not found:
        return
    (row, word), column = min(found)
    count, name = census.counts[Kind.WORD, column], source.sheet.names[column]
    others = f" ({count:,} cells of this column are not)" if count > 1 else ""
    mend = "Correct it, or write NA if it is missing."
    if unit_of(word) is not None:
        mark = "point" if source.sheet.decimal == "." else "comma"
        mend = f"Write every number in the same unit and with a decimal {mark}."
    elif unit_of(word.strip(_QUALIFIERS)) is not None:
        mend = "Write it as a plain number, with any minus in front."
    raise refusal(
        f"{source.sheet.place(row, column)}: {quoted(word)} is not a number{others}.",
        mend + " If the column is no variable, pass {}, {} or {}.",
        ("drop", name),
        ("group", name),
        ("index", name),
    )
