"""What a user can say about how a file is to be read."""

from collections.abc import Iterable
from dataclasses import dataclass

from pyside.errors import PysideError

Columns = str | int | Iterable[str | int]

CHOICES = {
    "na": ("fail", "omit"),
    "totals": ("auto", "drop", "keep"),
    "decimal": (".", ","),
    "form": ("marks", "counts", "answers", "mixed", "long"),
}


@dataclass(frozen=True)
class Options:
    """The keyword arguments of `read_table`, `read_numbers` and `read_marks`.

    Columns are given by name, by position from 1 or as R-style ranges (``"2:5"``,
    ``"height:grip"``), in a list or with commas between them.

    Parameters
    ----------
    columns
        The columns to analyse, in this order.
    drop
        Columns to leave out.
    index
        The column of row labels, or ``"none"``. By default it is recognised.
    group
        Columns that sort the rows into groups. By default they are recognised.
    sheet
        A workbook's sheet or an RData file's object, by name or by position from 1.
    na
        ``"fail"`` stops at missing values; ``"omit"`` leaves out the rows that have one.
    totals
        ``"auto"`` leaves out totals, and asks about a row that is called one but does not add up;
        ``"drop"`` leaves that out too; ``"keep"`` reads them all as data.
    header
        The row of column names, from 1; 0 if there is none. By default it is found.
    decimal
        ``"."`` or ``","``. By default the numbers show which.
    encoding
        The encoding of a text file. By default it is detected.
    form
        How a table of marks is laid out: see `read_marks`.
    stream
        Whether to give the table as `Batches`; None does so if the table is large.
    """

    columns: Columns | None = None
    drop: Columns | None = None
    index: str | int | None = None
    group: Columns | None = None
    sheet: str | int | None = None
    na: str = "fail"
    totals: str = "auto"
    header: int | None = None
    decimal: str | None = None
    encoding: str | None = None
    form: str | None = None
    stream: bool | None = False

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            if (value := getattr(self, name)) not in (None, *allowed):
                raise PysideError(
                    f"{name}={value!r} is not known.", f"Use {' or '.join(map(repr, allowed))}."
                )
        if self.header is not None and not (type(self.header) is int and self.header >= 0):
            raise PysideError(
                f"The header cannot be row {self.header!r}.", "Count from 1, or give 0 for none."
            )
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise PysideError(
                f"{self.encoding!r} is not an encoding.", "Usual ones are utf-8, cp932 and cp1252."
            ) from None
