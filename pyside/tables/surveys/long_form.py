"""Marks in long form: a row for each person and item, perhaps with a count."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.errors import PysideError
from pyside.tables.assembly import account, complete_rows, gaps_of
from pyside.tables.columns.census import Column
from pyside.tables.columns.identifiers import is_called_identifier
from pyside.tables.columns.roles import Roles
from pyside.tables.labels import in_natural_order
from pyside.tables.messages import quoted, refusal
from pyside.tables.numerals import Kind
from pyside.tables.selection import Selection
from pyside.tables.sheet import Block
from pyside.tables.source import check_memory
from pyside.tables.vocabulary import ITEM


def long_form_columns(roles: Roles, marked: set[Column]) -> list[Column]:
    """Return the columns of person, item and any count; none if the table is not in long form."""
    form = roles.options.form
    columns = [column for column in roles.variables if column.key and column.filled]
    columns = ([] if roles.index is None else [roles.index]) + columns
    has_count = len(columns) == 3 and not columns[2].is_text
    fits = len(columns) == 2 or has_count
    if form == "long" and not fits:
        raise refusal(
            "long form needs a column of persons, one of items, and at most one of counts.",
            "Choose them, in that order, as in {}.",
            ("columns", "1,2"),
        )
    if form is not None or len(columns) < 2 or columns[1] in marked:
        return columns if form == "long" else []

    person, item, *_ = columns
    is_named = is_called_identifier(person)
    is_coded = is_named and ITEM.fullmatch(item.key) and len(columns) <= 3
    if not ((item.is_text or is_coded) and (is_named or person.is_text)):
        return []
    rows = len(person.sample)
    persons, person_codes = person.sample.levels(person.position)
    items, item_codes = item.sample.levels(item.position)
    if not (len(persons) < rows and 1 < len(items) < rows):
        return []
    pairs = len(np.unique(person_codes.astype(np.int64) * len(items) + item_codes))
    is_long = is_named or pairs == rows or (has_count and pairs > rows / 2)
    if fits and (is_long or person.levels is None):
        return columns
    if is_named and len(persons) <= 0.8 * rows:
        raise refusal(
            f"the persons in column {quoted(person.name)} repeat as in long form, "
            "but there are more columns than person, item and count.",
            "Choose those, as in {}, or read each row as one person with {}.",
            ("columns", "1,2"),
            ("form", "mixed"),
        )
    return []


def read_long_form(roles: Roles, columns: list[Column]) -> Selection:
    """Cross persons with items as R's ``table`` does: a pair that is repeated counts again."""
    person, item, *count = roles.variables = columns
    roles.check_numeric(count)
    rows = complete_rows(roles, gaps_of(columns, [Kind.BLANK, Kind.MISSING]))
    # Each is numbered as it first appears, and the rows themselves are not kept.
    persons: dict[str, int] = {}
    items: dict[str, int] = {}
    memberships: dict[Column, dict[int, str]] = {column: {} for column in roles.groups}
    table = np.zeros((0, 0))
    for block in rows:
        at = _numbered(block, person, persons), _numbered(block, item, items)
        table = _grown(table, len(persons), len(items))
        np.add.at(table, at, block.numbers[count[0].position] if count else 1)
        for column, known in memberships.items():
            _add_groups(block, column, at[0], known)

    order = in_natural_order(items)
    index = pd.Index(list(persons), name=person.name if person.key else None)
    frame = pd.DataFrame(table[: len(persons), [items[name] for name in order]], index, order)
    groups = {
        column.name: pd.Categorical([known.get(number) for number in range(len(persons))])
        for column, known in memberships.items()
    }
    roles.index, roles.variables = person, [item, *count]
    return Selection(frame, pd.DataFrame(groups, index), account(roles, rows.count, "long"))


def _numbered(block: Block, column: Column, numbers: dict[str, int]) -> NDArray[np.int_]:
    levels, codes = block.levels(column.position)
    return np.array([numbers.setdefault(level, len(numbers)) for level in levels])[codes]


def _grown(table: NDArray[np.float64], rows: int, columns: int) -> NDArray[np.float64]:
    if rows <= len(table) and columns <= table.shape[1]:
        return table
    # Doubling keeps the copying in proportion to the table.
    rows = len(table) if rows <= len(table) else max(rows, 2 * len(table))
    check_memory(16 * rows * columns, "the table of persons by items")
    return np.pad(table, ((0, rows - len(table)), (0, columns - table.shape[1])))


def _add_groups(
    block: Block, column: Column, persons: NDArray[np.int_], known: dict[int, str]
) -> None:
    groups = block.strings(column.position).to_pylist()
    for row, person, group in zip(block.rows, persons.tolist(), groups, strict=True):
        if group and known.setdefault(person, group) != group:
            raise PysideError(
                f"{column.place(row)}: this person is in group {quoted(group)} here, "
                f"and in {quoted(known[person])} above.",
                "Give each person one group.",
            )
