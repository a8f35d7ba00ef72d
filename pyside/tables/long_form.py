"""Marks in long form: a row for each person and item, perhaps with a count."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.errors import PysideError
from pyside.tables import roles as role
from pyside.tables.assembly import Rows, account, in_natural_order, without_gaps
from pyside.tables.census import Census
from pyside.tables.numerals import Kind
from pyside.tables.options import refusal
from pyside.tables.roles import Roles
from pyside.tables.selection import Selection
from pyside.tables.sheet import Block
from pyside.tables.source import Source, check_memory
from pyside.tables.vocabulary import IDENTIFIER, ITEM, LEADING_IDENTIFIER
from pyside.tables.wording import quoted


def long_form_columns(source: Source, census: Census, roles: Roles, marked: set[int]) -> list[int]:
    """Return the columns of person, item and any count; none if the table is not in long form."""
    form = source.options.form
    columns = [c for c in roles.variables if source.keys[c] and census.filled(c)]
    columns = ([] if roles.index is None else [roles.index]) + columns
    has_count = len(columns) == 3 and not census.is_text(columns[2])
    fits = len(columns) == 2 or has_count
    if form == "long" and not fits:
        raise refusal(
            "long form needs a column of persons, one of items, and at most one of counts.",
            "Choose them, in that order, as in {}.",
            ("columns", "1,2"),
        )
    if form is not None or len(columns) < 2:
        return columns if form == "long" else []

    block, key = census.first_block, source.keys[columns[0]]
    (persons, person), (items, item) = map(block.levels, columns[:2])
    is_named = bool(IDENTIFIER.fullmatch(key) or LEADING_IDENTIFIER.fullmatch(key))
    repeats = len(persons) < len(block) and 1 < len(items) < len(block)
    is_coded = is_named and ITEM.fullmatch(source.keys[columns[1]]) and len(columns) <= 3
    has_items = (census.is_text(columns[1]) or is_coded) and columns[1] not in marked
    if not (repeats and has_items and (is_named or census.is_text(columns[0]))):
        return []
    pairs = np.unique(person.astype(np.int64) * len(items) + item)
    is_long = is_named or len(pairs) == len(block) or (has_count and len(pairs) > len(block) / 2)
    if fits and (is_long or census.levels[columns[0]] is None):
        return columns
    if is_named and len(persons) <= 0.8 * len(block):
        raise refusal(
            f"the persons in column {quoted(source.sheet.names[columns[0]])} repeat as in long "
            "form, but there are more columns than person, item and count.",
            "Choose those, as in {}, or read each row as one person with {}.",
            ("columns", "1,2"),
            ("form", "mixed"),
        )
    return []


def read_long_form(source: Source, census: Census, roles: Roles, columns: list[int]) -> Selection:
    """Cross persons with items as R's ``table`` does: a pair that is repeated counts again."""
    person, item, *count = roles.variables = columns
    role.check_numeric(source, census, count)

    def gaps(block: Block) -> NDArray[np.bool_]:
        return np.isin(block.kinds[columns], (Kind.BLANK, Kind.MISSING))

    rows = without_gaps(Rows(source, census.rows), roles, gaps)
    # Each is numbered as it first appears, and the rows themselves are not kept.
    persons: dict[str, int] = {}
    items: dict[str, int] = {}
    memberships: dict[int, dict[int, str]] = {column: {} for column in roles.groups}
    table = np.zeros((0, 0))
    for block in rows:
        at = _numbered(block, person, persons), _numbered(block, item, items)
        table = _grown(table, len(persons), len(items))
        np.add.at(table, at, block.numbers[count[0]] if count else 1)
        for column, known in memberships.items():
            _add_groups(source, block, column, at[0], known)

    order = in_natural_order(items)
    index = pd.Index(list(persons), name=source.sheet.header[person] or None)
    frame = pd.DataFrame(table[: len(persons), [items[name] for name in order]], index, order)
    groups = {
        source.sheet.names[column]: pd.Categorical([known.get(i) for i in range(len(persons))])
        for column, known in memberships.items()
    }
    roles.index, roles.variables = person, [item, *count]
    return Selection(frame, pd.DataFrame(groups, index), account(source, roles, rows.count, "long"))


def _numbered(block: Block, column: int, numbers: dict[str, int]) -> NDArray[np.int_]:
    levels, codes = block.levels(column)
    return np.array([numbers.setdefault(level, len(numbers)) for level in levels])[codes]


def _grown(table: NDArray[np.float64], rows: int, columns: int) -> NDArray[np.float64]:
    if rows <= len(table) and columns <= table.shape[1]:
        return table
    # Doubling keeps the copying in proportion to the table.
    rows = len(table) if rows <= len(table) else max(rows, 2 * len(table))
    check_memory(16 * rows * columns, "the table of persons by items")
    return np.pad(table, ((0, rows - len(table)), (0, columns - table.shape[1])))


def _add_groups(
    source: Source, block: Block, column: int, persons: NDArray[np.int_], known: dict[int, str]
) -> None:
    cells = zip(block.rows, persons.tolist(), block.strings(column).to_pylist(), strict=True)
    for row, person, group in cells:
        if group and known.setdefault(person, group) != group:
            raise PysideError(
                f"{source.sheet.place(row, column)}: this person is in group {quoted(group)} "
                f"here, and in {quoted(known[person])} above.",
                "Give each person one group.",
            )
