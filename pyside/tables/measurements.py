"""Tables whose variables are numbers."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.tables import roles as role
from pyside.tables.assembly import Rows, assemble, without_gaps
from pyside.tables.census import Census
from pyside.tables.numerals import Kind
from pyside.tables.options import refusal
from pyside.tables.roles import Roles
from pyside.tables.selection import Selection
from pyside.tables.sheet import Block
from pyside.tables.source import Source
from pyside.tables.tallies import rounds_to
from pyside.tables.vocabulary import DATE, PERHAPS_DATE, SUMMARY
from pyside.tables.wording import Note, quoted

A_DATE = Note("a date", "日付")
# A spreadsheet counts days from 1900. These are 1927 to 2064, and 2010 to 2034.
_SERIAL_DATES = (10_000, 60_000)
_RECENT_DATES = (40_179, 49_309)


def select_measurements(
    source: Source, census: Census, roles: Roles, form: str, *, blank_is_zero: bool = False
) -> Selection:
    """Make a table of those variables in `roles` that hold numbers."""
    _set_aside(source, census, roles)
    role.check_named(source, roles)
    role.note_rising(source, census, roles)
    columns = roles.variables
    role.check_numeric(source, census, columns)
    gaps = [Kind.MISSING] if blank_is_zero else [Kind.MISSING, Kind.BLANK]
    rows = Rows(source, census.rows)
    if census.counts[gaps][:, columns].any():
        rows = without_gaps(rows, roles, lambda block: np.isin(block.kinds[columns], gaps))

    is_everything = columns == list(range(len(source.keys)))

    def values(block: Block) -> NDArray[np.float64]:
        numbers = block.numbers if is_everything else block.numbers[columns]
        return (
            np.where(block.kinds[columns] == Kind.BLANK, 0, numbers) if blank_is_zero else numbers
        )

    return assemble(rows, roles, [source.sheet.names[column] for column in columns], values, form)


def _set_aside(source: Source, census: Census, roles: Roles) -> None:
    """Leave among the variables only the columns of measurements."""
    taken = {roles.index, *roles.left_out}
    free = [column for column in role.free_columns(source, census) if column not in taken]
    text = role.text_columns(census, free)
    codes = [c for c in free if role.is_called_group(source.keys[c]) and _is_code(census, c)]
    role.set_aside_text(source, census, roles, sorted({*text, *codes}))
    if source.choices.columns is None:
        roles.leave_out([c for c in roles.variables if not census.filled(c)], role.EMPTY)
        roles.leave_out([c for c in roles.variables if _is_date(source, census, c)], A_DATE)
        if source.options.totals != "keep":
            roles.leave_out(_total_columns(source, census, roles.variables), role.TOTAL)


def _is_code(census: Census, column: int) -> bool:
    return bool(census.is_whole[column]) and census.distinct(column) <= census.rows / 2


def _is_date(source: Source, census: Census, column: int) -> bool:
    """Tell whether numbers are dates, and ask where only their size suggests it."""

    def lies_in(least: int, greatest: int) -> bool:
        return bool(least <= census.least[column] <= census.greatest[column] <= greatest)

    key, name = source.keys[column], source.sheet.names[column]
    if DATE.fullmatch(key) or (lies_in(*_SERIAL_DATES) and PERHAPS_DATE.fullmatch(key)):
        return True
    if not census.is_whole[column] or census.filled(column) < 5:
        return False
    if lies_in(1900_01_01, 2100_12_31):
        cells = [cell for cell in census.first_block.levels(column)[0] if cell.isdecimal()]
        return bool(pd.to_datetime(cells, format="%Y%m%d", errors="coerce").notna().all())
    if lies_in(*_RECENT_DATES):
        raise refusal(
            f"column {quoted(name)} could hold dates saved as numbers: all lie from "
            f"{census.least[column]:.0f} to {census.greatest[column]:.0f}.",
            "Leave it out with {}, or name the columns to analyse, as in {}.",
            ("drop", name),
            ("columns", "2:5"),
        )
    return False


@np.errstate(all="ignore")
def _total_columns(source: Source, census: Census, variables: list[int]) -> list[int]:
    """Find the columns that are called summaries, and are the sum or the mean of the others."""
    numbers, header = census.first_block.numbers, source.sheet.header
    called = {column for column in variables if re.search(SUMMARY, header[column], re.IGNORECASE)}
    # "Mean speed" is a variable like any other, so try with and without the namesakes.
    totals = []
    for column in sorted(called)[-5:]:
        for excluded in (called, {column}):
            others = numbers[[other for other in variables if other not in excluded]]
            sums = np.nansum(others, axis=0)
            means = sums / np.isfinite(others).sum(axis=0)
            is_summary = (rounds_to(x, numbers[column]).all() for x in (sums, means))
            if len(others) > 1 and any(is_summary):
                totals.append(column)
    return totals
