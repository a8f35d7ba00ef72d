"""The options of every command that reads a table."""

from argparse import ArgumentParser, Namespace
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from pyside.errors import PysideError
from pyside.tables.options import CHOICES, Options

if TYPE_CHECKING:
    from pyside.tables.selection import Selection


def add_arguments(parser: ArgumentParser, *, marks: bool = False) -> None:
    """Add the options. The command adds ``file`` itself; `marks` is for one that reads marks."""
    add = parser.add_argument_group(
        "reading the table", "COLUMNS are names, positions from 1 or ranges, as in height,3:5"
    ).add_argument
    for name, purpose in (
        ("--columns", "analyse only these"),
        ("--drop", "leave these out"),
        ("--group", "these sort the rows into groups (default: recognised)"),
    ):
        add(name, action="append", metavar="COLUMNS", help=purpose)
    add("--index", metavar="COLUMN", help="the row labels, or none (default: recognised)")
    add("--sheet", help="a workbook's sheet or an RData file's table, by name or number")
    add("--na", choices=CHOICES["na"], help="stop at missing values (default), or omit their rows")
    add("--totals", choices=CHOICES["totals"], help="what to do with totals (default: auto)")
    add("--header", type=int, metavar="ROW", help="the row of names, or 0 (default: found)")
    add("--decimal", choices=CHOICES["decimal"], metavar="MARK", help=". or , (default: found)")
    add("--encoding", help="of a text file, such as cp932 (default: detected)")
    if marks:
        add("--form", choices=CHOICES["form"], help="how marks are laid out (default: recognised)")


def numbers(arguments: Namespace, *, stream: bool | None = None) -> "Selection":
    """Read the numeric variables of ``arguments.file``; by default, in batches if it is large."""
    from pyside.tables.reading import read_numbers

    return read_numbers(arguments.file, **_given(arguments) | {"stream": stream})


def marks(arguments: Namespace, *, stream: bool | None = None) -> "Selection":
    """Read ``arguments.file`` as a table of marks; by default, in batches if it is large."""
    from pyside.tables.reading import read_marks

    return read_marks(arguments.file, **_given(arguments) | {"stream": stream})


def require_file(arguments: Namespace) -> None:
    """Refuse options for reading a table when none is named, lest it seem to have been used."""
    if arguments.file is None and (names := list(_given(arguments))):
        raise PysideError(f"--{names[0]} is for a table, and none is named.", "Add the FILE.")


def _given(arguments: Namespace) -> dict[str, Any]:
    values = {option.name: getattr(arguments, option.name, None) for option in fields(Options)}
    return {name: value for name, value in values.items() if value is not None}
