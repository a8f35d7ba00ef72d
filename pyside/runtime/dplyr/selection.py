"""Choose columns as ``select`` does.

A selection is a name, a vector of names or of numbers from 1, a list of selections, or what one
of the helpers here returns.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value, objects, pack, unpack
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.coercion import integers, strings
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.language.evaluation import truth
from pyside.runtime.registry import described, implements
from pyside.runtime.text.patterns import grepl


class Table(dict[str, Value]):
    """Columns to choose from again and again, as every group does. `where` tests them only once."""

    def __init__(self, columns: Mapping[str, Value]) -> None:
        super().__init__(columns)
        self._passed: dict[object, tuple[object, list[str]]] = {}

    def passing(self, test: Callable[[Any], Any]) -> list[str]:
        """Return the names of the columns that pass `test`."""
        key: object = test
        if isinstance(test, FunctionType):
            # A lambda is made anew for each group, but of the same code and variables.
            held = [cell.cell_contents for cell in test.__closure__ or ()]
            key = (test.__code__, *map(id, (*held, *(test.__defaults__ or ()))))
        if key not in self._passed:
            # The function is kept so that nothing else gets the ids in its key.
            self._passed[key] = test, [name for name in self if truth(test(pack(self[name])))]
        return self._passed[key][1]


@dataclass(frozen=True)
class Selector:
    """A rule for choosing among a table's columns. One that `removes` takes them away again.

    `choose` returns their names, or maps those to new names.
    """

    choose: Callable[[Table], Sequence[str] | dict[str, str]]
    removes: bool = False


def selected(table: Mapping[str, Value], selection: Any) -> dict[str, str]:
    """Return the chosen columns' names, in order, each with its new name."""
    table = table if isinstance(table, Table) else Table(table)
    chosen: dict[str, str] = {}
    parts = selection if isinstance(selection, list) else [selection]
    for position, (name, part) in enumerate(dots(parts, {})):
        if isinstance(part, Selector):
            names, removes = part.choose(table), part.removes
            found = names if isinstance(names, dict) else {old: old for old in names}
        elif isinstance(part, str) and part in table:
            found, removes = {part: part}, False
        elif isinstance(part, list):
            found, removes = selected(table, part), False
        elif _mixes_signs(value := unpack(part)):
            found, removes = selected(table, value.flat.tolist()), False
        else:
            found, removes = _by_vector(table, value)
        if removes:
            start = chosen if position else {old: old for old in table}
            chosen = {old: new for old, new in start.items() if old not in found}
            continue
        for number, (old, new) in enumerate(found.items(), 1):
            new = (f"{name}{number}" if len(found) > 1 else name) if name else new
            if new != old and chosen.get(old, old) not in (old, new):
                raise PysideError(
                    f"The column `{old}` is selected under two names.", "Use mutate()."
                )
            chosen[old] = chosen.get(old, old) if new == old else new
    return chosen


def _mixes_signs(value: Value) -> bool:
    return value.type in ("integer", "double") and {-1, 1} <= set(np.sign(value.flat).tolist())


def _by_vector(table: Table, value: Value) -> tuple[dict[str, str], bool]:
    removes = False
    if value.type == "character" or value.is_factor:
        wanted = list(strings(value))
        absent = [name for name in wanted if name not in table]
    else:
        names = list(table)
        numbers = [int(number) for number in integers(value) if number]
        removes = any(number < 0 for number in numbers)
        absent = [abs(number) for number in numbers if abs(number) > len(names)]
        wanted = [] if absent else [names[abs(number) - 1] for number in numbers]
    if absent:
        raise PysideError(
            f"The column `{absent[0]}` does not exist.",
            f"There are {len(table)} columns: {', '.join(list(table)[:20])}.",
        )
    new_names = wanted if value.names is None else value.names
    return {old: new or old for old, new in zip(wanted, new_names, strict=True)}, removes


def span(first: Any, last: Any) -> Selector:
    """Choose the columns from `first` to `last`, as ``first:last`` does."""
    if all(isinstance(side, Selector) and side.removes for side in (first, last)):
        # R reads -a:-b as -(a:b).
        return without(span(Selector(first.choose), Selector(last.choose)))

    def choose(table: Table) -> list[str]:
        names = list(table)
        start, end = (names.index(next(iter(selected(table, side)))) for side in (first, last))
        return names[start : end + 1] if start <= end else names[end : start + 1][::-1]

    return Selector(choose)


def without(selection: Any, *, complement: bool = False) -> Selector:
    """Take columns away, as ``-`` does; or choose all the others, as ``!`` does."""
    if complement:
        return Selector(lambda table: list(selected(table, without(selection))))
    return Selector(lambda table: list(selected(table, selection)), removes=True)


def both(first: Any, second: Any) -> Selector:
    """Choose the columns that are in both selections, as ``&`` does."""

    def choose(table: Table) -> list[str]:
        allowed = selected(table, second)
        return [name for name in selected(table, first) if name in allowed]

    return Selector(choose)


def column_or(name: str, otherwise: Callable[[], Any]) -> Selector:
    """Choose the column `name`, or if there is none, what the script's variable selects."""
    return Selector(lambda t: [name] if name in t else list(selected(t, otherwise())))


def _by_text(r_name: str, test: Callable[[str, str], bool]) -> Callable[..., Selector]:
    def helper(match: Any, ignore_case: bool = True) -> Selector:
        fold = str.lower if ignore_case else str
        parts = strings(match)
        return Selector(lambda t: [n for part in parts for n in t if test(fold(n), fold(part))])

    described(helper, r_name, f"Choose the columns whose name {r_name.replace('_', ' ')} `match`.")
    return implements(r_name, package="dplyr")(helper)


starts_with = _by_text("starts_with", str.startswith)
ends_with = _by_text("ends_with", str.endswith)
contains = _by_text("contains", str.__contains__)


@implements("matches", package="dplyr")
def matches(match: str, ignore_case: bool = True) -> Selector:
    """Choose the columns whose name matches a regular expression."""

    def choose(table: Table) -> list[str]:
        names = objects(table)
        return list(names[np.atleast_1d(grepl(match, names, ignore_case=ignore_case))])

    return Selector(choose)


@implements("everything", package="dplyr")
def everything() -> Selector:
    """Choose every column."""
    return Selector(list)


@implements("last_col", package="dplyr")
def last_col(offset: int = 0) -> Selector:
    """Choose the last column, or the one `offset` before it."""
    return Selector(lambda table: [list(table)[-1 - int(offset)]])


@implements("all_of", package="dplyr")
def all_of(x: Any) -> list[Any]:
    """Choose the columns in a vector of names, all of which have to exist."""
    return [x]


@implements("any_of", "one_of", package="dplyr")
def any_of(x: Any, *args: Any) -> Selector:
    """Choose those of the names or numbers that exist."""

    def existing(table: Table, part: Value) -> Value:
        if part.type == "character" or part.is_factor:
            return elements_at(part, np.flatnonzero([name in table for name in strings(part)]))
        return elements_at(part, np.flatnonzero(integers(part) <= len(table)))

    return Selector(lambda t: selected(t, [existing(t, unpack(part)) for part in (x, *args)]))


@implements("num_range", package="dplyr")
def num_range(prefix: str, range: Any) -> Selector:
    """Choose the columns named by `prefix` and a number."""
    return any_of(objects(prefix + number for number in strings(range)))


@implements("where", package="dplyr")
def where(fn: Callable[[Any], Any]) -> Selector:
    """Choose the columns for which `fn` is true."""
    return Selector(lambda table: table.passing(fn))
