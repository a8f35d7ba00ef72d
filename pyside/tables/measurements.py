"""Tables whose variables are numbers."""

import numpy as np
from numpy.typing import NDArray

from pyside.tables import roles as role
from pyside.tables.assembly import Rows, assemble, without_gaps
from pyside.tables.census import Census
from pyside.tables.numerals import Kind
from pyside.tables.roles import Roles
from pyside.tables.selection import Selection
from pyside.tables.sheet import Block
from pyside.tables.source import Source


def select_measurements(
    source: Source, census: Census, roles: Roles, form: str, *, blank_is_zero: bool = False
) -> Selection:
    """Make a table of those variables in `roles` that hold numbers."""
    role.set_aside_others(source, census, roles)
    role.check_named(source, roles)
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
