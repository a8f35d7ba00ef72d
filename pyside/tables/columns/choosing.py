"""Turn the names, positions and ranges that a user gives into columns and sheets."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from pyside.errors import PysideError
from pyside.tables.messages import listed, quoted
from pyside.tables.options import Columns, Options
from pyside.tables.sheet import Layout
from pyside.tables.vocabulary import folded


@dataclass(frozen=True)
class Choices:
    """The columns that the user has named. None leaves it to the reader."""

    columns: list[int] | None
    drop: list[int]
    index: list[int] | None
    group: list[int] | None

    @property
    def assigned(self) -> set[int]:
        """The columns that are not to be analysed."""
        return {*self.drop, *(self.index or ()), *(self.group or ())}


def choose_part(wanted: str | int, names: Sequence[str], what: str) -> str:
    """Return the one of `names` that `wanted` gives by name or by position from 1."""
    return names[_find(wanted, names, range(len(names)), what)]


def resolve(options: Options, layout: Layout) -> Choices:
    def columns(wanted: Columns | None) -> list[int] | None:
        if wanted is None:
            return None
        items = [wanted] if isinstance(wanted, str | int) else wanted
        return list(dict.fromkeys(column for item in items for column in _expand(item, layout)))

    no_index = options.index == "none" and "none" not in layout.names
    index = [] if no_index else columns(options.index)
    if index and len(index) > 1:
        raise PysideError("only one column can hold the row labels.", "Name one of them.")
    return Choices(
        columns(options.columns), columns(options.drop) or [], index, columns(options.group)
    )


def _expand(item: str | int, layout: Layout) -> list[int]:
    def find(part: str | int) -> int:
        return _find(part, layout.names, layout.counted, "column")

    if not isinstance(item, str) or item in layout.names:
        return [find(item)]
    if len(parts := re.split("[,、，]", item)) > 1:
        return [
            column for part in parts if part.strip() for column in _expand(part.strip(), layout)
        ]
    if len(parts := re.split("[:：]", item)) != 2:
        return [find(item)]
    first, last = map(find, parts)
    span = [column for column in layout.counted if min(first, last) <= column <= max(first, last)]
    return span if first <= last else span[::-1]


def _find(wanted: str | int, names: Sequence[str], counted: Sequence[int], what: str) -> int:
    if wanted in names:
        return names.index(wanted)
    key = folded(str(wanted))
    if isinstance(wanted, str):
        alike = [position for position, name in enumerate(names) if folded(name) == key]
        if len(alike) == 1:
            return alike[0]
    if re.fullmatch(r"-?\d{1,9}", key):
        if 1 <= int(key) <= len(counted):
            return counted[int(key) - 1]
        raise PysideError(f"there is no {what} {key}.", f"Count from 1 to {len(counted)}.")
    close = difflib.get_close_matches(str(wanted), names, n=1)
    raise PysideError(
        f"there is no {what} {quoted(str(wanted))}.",
        f"Did you mean {quoted(close[0])}?"
        if close
        else f"The {what}s are {listed([quoted(names[position]) for position in counted])}.",
    )
