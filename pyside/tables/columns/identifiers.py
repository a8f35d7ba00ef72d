"""Tell the columns that number the rows from those that measure something."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pyside.tables.columns.census import Column
from pyside.tables.numerals import Kind
from pyside.tables.vocabulary import IDENTIFIER, LEADING_IDENTIFIER, QUANTITY

# Row labels and identifiers usually stand in this many columns at the left.
LEADING = 3
# Fewer numbers than this show no pattern.
_FEWEST_ROWS = 5
# A pattern counts if chance would give it in fewer than this share of tables.
_CHANCE = 0.01
# Measurements with this many digits are seldom all of one length.
_CODE_DIGITS = 6
# With one of these names, the first numeric column is a key whatever its numbers are.
_KEYS = ("no", "nr", "subject", "patient", "被験者")


def find_identifiers(candidates: Sequence[Column], filled: Sequence[Column]) -> list[Column]:
    """Return the `candidates` that surely number the rows, among the `filled` columns."""
    first_numeric = next((column for column in filled if column.key and not column.is_text), None)
    serials = [c for c in candidates if c.rows >= _FEWEST_ROWS and c.is_whole and _is_serial(c)]
    # Several such columns may be rankings.
    unexplained = [column for column in serials if column.key and not is_called_identifier(column)]

    def is_identifier(column: Column) -> bool:
        is_first = column is filled[0]
        if not (column.key and column.is_whole):
            return is_first and not column.key
        if IDENTIFIER.fullmatch(column.key):
            return column.is_mostly_distinct or not column.is_text
        if column.is_text:
            return False
        if LEADING_IDENTIFIER.fullmatch(column.key) and column in filled[:LEADING]:
            is_key = column is first_numeric and column.key.startswith(_KEYS)
            return _is_serial(column) or is_key or (is_first and column.key != "x")
        if column not in serials or len(unexplained) > 1:
            return False
        is_clear = column is first_numeric or (
            _counts_on(column, len(filled)) and not QUANTITY.search(column.name)
        )
        return is_first or (is_clear and _rises(column))

    return list(filter(is_identifier, candidates))


def may_number_rows(column: Column, variables: Sequence[Column], *, is_first: bool) -> bool:
    """Tell record numbers that have gaps, start again, or were sorted into another order.

    Years and sorted measurements can look the same, so only the user can settle it. `is_first`
    says that no label, and none of the other `variables`, comes before.
    """
    if not column.is_whole or column.filled < _FEWEST_ROWS or not _span(column) >= _FEWEST_ROWS:
        return False
    if QUANTITY.search(column.name):
        return False
    if is_first and (_rises(column) or _is_serial(column) or _are_long_codes(column)):
        return True
    if _counts_on(column, len(variables)):
        return True
    return _never_repeats(column, len(variables)) and not _shares_scale(column, variables)


def is_called_identifier(column: Column) -> bool:
    return bool(IDENTIFIER.fullmatch(column.key) or LEADING_IDENTIFIER.fullmatch(column.key))


def _span(column: Column) -> float:
    """Count the whole numbers from the column's least to its greatest."""
    return column.greatest - column.least + 1


def _is_serial(column: Column) -> bool:
    """Tell 1, 2, 3… or 101, 102, 103… in any order, but not heights of 58, 59, 60."""
    starts_a_count = column.least == 0 or column.least % 100 == 1
    is_full = _span(column) == column.counts[Kind.NUMBER] == column.rows
    return starts_a_count and is_full and _are_distinct(column)


def _known(column: Column) -> NDArray[np.float64]:
    return column.first_numbers[np.isfinite(column.first_numbers)]


def _rises(column: Column) -> bool:
    steps = np.diff(_known(column))
    return len(steps) > 0 and bool((steps > 0).all())


def _are_distinct(column: Column) -> bool:
    return len(np.unique(_known(column))) == len(_known(column))


def _are_long_codes(column: Column) -> bool:
    shortest, longest = (len(f"{number:.0f}") for number in (column.least, column.greatest))
    return column.least > 0 and shortest == longest >= _CODE_DIGITS and _are_distinct(column)


def _shares_scale(column: Column, variables: Sequence[Column]) -> bool:
    """Tell one of several rankings: a table has hardly three columns of the same record numbers."""
    return sum((c.least, c.greatest) == (column.least, column.greatest) for c in variables) >= 3


def _counts_on(column: Column, width: int) -> bool:
    """Tell whether most rows have the number after that of the row above, and not by chance."""
    steps = np.diff(_known(column))
    ones = int(max(np.sum(steps == 1), np.sum(steps == -1)))
    return ones * 2 > len(steps) and _span(column) ** -ones * width < _CHANCE


def _never_repeats(column: Column, width: int) -> bool:
    """Tell whether all differ, though measurements in so narrow a range would hardly do so."""
    count, span = len(_known(column)), _span(column)
    if not count <= span < count**2:
        return False
    log_chance = math.lgamma(span + 1) - math.lgamma(span - count + 1) - count * math.log(span)
    return math.exp(log_chance) * width < _CHANCE and _are_distinct(column)
