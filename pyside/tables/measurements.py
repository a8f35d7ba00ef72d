"""Tables whose variables are numbers."""

import re
from itertools import groupby

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.tables import vocabulary
from pyside.tables.assembly import assemble, complete_rows, gaps_of
from pyside.tables.columns.census import Column, positions
from pyside.tables.columns.identifiers import may_number_rows
from pyside.tables.columns.roles import DATE, EMPTY, TOTAL, Roles
from pyside.tables.messages import quoted, refusal
from pyside.tables.numerals import Kind
from pyside.tables.rows.tallies import rounds_to
from pyside.tables.selection import Selection
from pyside.tables.sheet import Block

# A spreadsheet counts days from 1900. These are 1927 to 2064, and 2010 to 2034.
_SERIAL_DATES = (10_000, 60_000)
_RECENT_DATES = (40_179, 49_309)
_MOST_TOTAL_COLUMNS = 5


def select_measurements(roles: Roles, form: str, *, blank_is_zero: bool = False) -> Selection:
    """Make a table of those variables in `roles` that hold numbers."""
    roles.set_aside([c for c in roles.undecided if c.is_plain_text or _is_group_code(c)])
    if not roles.are_variables_stated:
        roles.leave_out([column for column in roles.variables if not column.filled], EMPTY)
        roles.leave_out(filter(_is_date, roles.variables), DATE)
        if roles.options.totals != "keep":
            roles.leave_out(_total_columns(roles), TOTAL)
    roles.check_named()
    roles.check_numeric(roles.variables)
    if not roles.are_variables_stated:
        _ask_about_doubtful(roles)
    gaps = [Kind.MISSING] if blank_is_zero else [Kind.MISSING, Kind.BLANK]
    rows = complete_rows(roles, gaps_of(roles.variables, gaps))
    places = positions(roles.variables)

    def values(block: Block) -> NDArray[np.float64]:
        numbers = block.numbers[places]
        return np.where(np.isnan(numbers), 0, numbers) if blank_is_zero else numbers

    return assemble(roles, rows, [column.name for column in roles.variables], values, form)


def _is_group_code(column: Column) -> bool:
    repeats = column.distinct <= column.rows / 2
    return column.is_whole and repeats and vocabulary.is_called_group(column.key)


def _is_date(column: Column) -> bool:
    if vocabulary.DATE.fullmatch(column.key):
        return True
    if column.lies_in(*_SERIAL_DATES) and vocabulary.PERHAPS_DATE.fullmatch(column.key):
        return True
    if not _has_whole_numbers_in(column, 1900_01_01, 2100_12_31):
        return False
    cells = [cell for cell in column.sample.levels(column.position)[0] if cell.isdecimal()]
    return bool(pd.to_datetime(cells, format="%Y%m%d", errors="coerce").notna().all())


def _has_whole_numbers_in(column: Column, least: int, greatest: int) -> bool:
    return column.is_whole and column.filled >= 5 and column.lies_in(least, greatest)


def _ask_about_doubtful(roles: Roles) -> None:
    """Refuse a variable whose numbers alone suggest that it is no measurement."""
    may_have_labels = roles.source.choices.index != []
    for column in roles.variables:
        is_first = roles.index is None and column is roles.variables[0]
        if _has_whole_numbers_in(column, *_RECENT_DATES):
            doubt = "dates saved as numbers"
        elif may_have_labels and may_number_rows(column, roles.variables, is_first=is_first):
            doubt = "record numbers or other labels"
        else:
            continue
        raise refusal(
            f"column {quoted(column.name)} could hold {doubt}, from {column.least:.0f} to "
            f"{column.greatest:.0f}, or measurements.",
            "Leave it out with {}, or analyse it with {}.",
            ("drop", column.name),
            ("columns", _as_ranges(roles)),
        )


def _as_ranges(roles: Roles) -> str:
    """Write the positions of the variables as a user would, as in ``1,3:6``."""
    wanted = set(positions(roles.variables))
    numbered = enumerate(roles.source.layout.counted, 1)
    runs = groupby(numbered, key=lambda pair: pair[1] in wanted)
    spans = ([number for number, _ in run] for is_wanted, run in runs if is_wanted)
    return ",".join(f"{span[0]}:{span[-1]}" if span[1:] else str(span[0]) for span in spans)


@np.errstate(all="ignore")
def _total_columns(roles: Roles) -> list[Column]:
    """Find the columns that are called summaries, and are the sum or the mean of the others."""
    is_summary = re.compile(vocabulary.SUMMARY, re.IGNORECASE).search
    called = [column for column in roles.variables if is_summary(column.name)]
    totals = []
    for column in called[-_MOST_TOTAL_COLUMNS:]:
        # "Mean speed" is a variable like any other, so try with and without the namesakes.
        for excluded in (set(called), {column}):
            others = column.sample.numbers[
                positions(c for c in roles.variables if c not in excluded)
            ]
            sums = np.nansum(others, axis=0)
            means = sums / np.isfinite(others).sum(axis=0)
            agrees = any(rounds_to(x, column.first_numbers).all() for x in (sums, means))
            if len(others) > 1 and agrees:
                totals.append(column)
    return totals
