"""Decide what each column is for: row labels, a group, a variable, or nothing."""

from collections.abc import Collection, Iterable

from pyside.tables.columns.census import Column, take_census
from pyside.tables.columns.identifiers import LEADING, find_identifiers
from pyside.tables.messages import quoted, refusal
from pyside.tables.numerals import QUALIFIERS, Kind, unit_of
from pyside.tables.source import Source
from pyside.tables.vocabulary import REMARKS, is_called_group
from pyside.wording import Note

MAX_GROUPS = 100

DROPPED = Note("dropped_column")
EMPTY = Note("empty_column")
TEXT = Note("text_column")
IDENTIFIER = Note("identifier_column")
TOTAL = Note("total_column")
DATE = Note("date_column")


class Roles:
    """The use of each column of a file.

    It starts from what the user has said, with every other column among the `variables`.
    `every_level` counts the distinct cells of all columns, as a survey needs.
    """

    def __init__(self, source: Source, *, every_level: bool = False) -> None:
        self.source = source
        self.options = source.options
        tallied = [c for c, key in enumerate(source.keys) if every_level or is_called_group(key)]
        self.columns = columns = take_census(source, source, tallied)
        choices, assigned = source.choices, source.choices.assigned
        self.are_variables_stated = choices.columns is not None
        if choices.columns is None:
            chosen = [column for column in columns if column.key or column.filled]
        else:
            chosen = [columns[position] for position in choices.columns]
        self.variables = [column for column in chosen if column.position not in assigned]
        self.index = columns[choices.index[0]] if choices.index else None
        self.groups = [columns[position] for position in choices.group or ()]
        self.left_out = {columns[position]: DROPPED for position in choices.drop}
        self.notes: list[Note] = []

    @property
    def undecided(self) -> list[Column]:
        """The filled columns that the user has not named, and that are not yet set aside."""
        stated = {*self.source.choices.assigned, *(self.source.choices.columns or ())}
        taken = {self.index, *self.left_out}
        return [c for c in self.columns if c.filled and c.position not in stated and c not in taken]

    def leave_out(self, columns: Iterable[Column], reason: Note) -> None:
        self.left_out |= dict.fromkeys(columns, reason)
        self.variables = [column for column in self.variables if column not in self.left_out]

    def find_labels(self, answers: Collection[Column] = ()) -> None:
        """Take the row labels and the identifiers out of the variables; `answers` are neither."""
        stated_index = self.source.choices.index
        if stated_index == []:
            return
        candidates = [column for column in self.undecided if column not in answers]
        filled = [column for column in self.columns if column.filled]
        identifiers = find_identifiers(candidates, filled)
        if stated_index is None:
            names = [column for column in candidates if _holds_names(column, column is filled[0])]
            leading = [column for column in names if column in filled[:LEADING]]
            self.index = next(iter(leading + identifiers + names), None)
            self.variables = [column for column in self.variables if column is not self.index]
        self.leave_out([column for column in identifiers if column is not self.index], IDENTIFIER)

    def set_aside(self, columns: list[Column]) -> None:
        """Make groups of those `columns` whose values repeat, and leave the others out."""
        variables, aside = set(self.variables), set(columns)
        for column in columns:
            repeats = column.distinct < column.filled and column.distinct <= MAX_GROUPS
            if self.source.choices.group is None and repeats and column.filled * 2 > column.rows:
                self.groups.append(column)
            elif column in variables:
                self.left_out[column] = TEXT
        self.variables = [column for column in self.variables if column not in aside]

    def check_named(self) -> None:
        """Refuse a variable with no name: the header has probably slipped."""
        if self.are_variables_stated or self.source.choices.index == []:
            return
        for column in self.variables:
            if not column.key:
                raise refusal(
                    f"column {column.position + 1} has values but no name in the header.",
                    "Name it in the file, or leave it out with {}.",
                    ("drop", column.name),
                )

    def check_numeric(self, columns: Iterable[Column]) -> None:
        """Refuse the first word among `columns`."""
        words = [(c.first_word, c.position) for c in columns if c.first_word]
        if not words:
            return
        (row, word), position = min(words)
        column = self.columns[position]
        count = column.counts[Kind.WORD]
        others = f" ({count:,} cells of this column are not)" if count > 1 else ""
        mend = "Correct it, or write NA if it is missing."
        if unit_of(word) is not None:
            mark = "point" if self.source.layout.decimal == "." else "comma"
            mend = f"Write every number in the same unit and with a decimal {mark}."
        elif unit_of(word.strip(QUALIFIERS)) is not None:
            mend = "Write it as a plain number, with any minus in front."
        raise refusal(
            f"{column.place(row)}: {quoted(word)} is not a number{others}.",
            mend + " If the column is no variable, pass {}, {} or {}.",
            *((option, column.name) for option in ("drop", "group", "index")),
        )


def _holds_names(column: Column, is_first: bool) -> bool:
    if not (column.is_text and column.is_mostly_distinct and column.rows > 1):
        return False
    return not REMARKS.fullmatch(column.key) and (is_first or not is_called_group(column.key))
