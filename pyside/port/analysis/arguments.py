"""Matching arguments to parameters as R does: exact names, partial names, then positions."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from pyside.port.reading.syntax import Argument, Node, is_dots


class MatchError(Exception):
    """A call that R itself would refuse."""


@dataclass(frozen=True)
class Matched:
    """A call's arguments by parameter, in the order written, and those left for the dots."""

    named: dict[str, Node]
    dots: list[Argument]
    by_position: frozenset[str]


def match(arguments: Sequence[Argument], parameters: Sequence[str]) -> Matched:
    """Match `arguments`. A ``...`` among them goes to the dots, with all unnamed that follow."""
    chosen = _by_name(arguments, parameters)
    by_name = set(chosen.values())
    unfilled = (parameter for parameter in before_dots(parameters) if parameter not in by_name)
    for argument in takewhile(lambda argument: not is_dots(argument.value), arguments):
        if not argument.name and (parameter := next(unfilled, None)):
            chosen[argument] = parameter
    dots = [argument for argument in arguments if argument not in chosen and argument.value]
    extra = next((argument for argument in dots if not is_dots(argument.value)), None)
    if extra and "..." not in parameters:
        raise MatchError(
            f"it has no argument `{extra.name}`" if extra.name else "it has too many arguments"
        )
    named = {chosen[a]: a.value for a in arguments if a in chosen and a.value}
    return Matched(named, dots, frozenset(named) - by_name)


def before_dots(parameters: Sequence[str]) -> list[str]:
    """List the parameters that a position or the start of a name can reach."""
    return list(takewhile(lambda name: name != "...", parameters))


def _by_name(arguments: Sequence[Argument], parameters: Sequence[str]) -> dict[Argument, str]:
    chosen: dict[Argument, str] = {}
    for argument in arguments:
        if argument.name and argument.name in parameters:
            if argument.name in chosen.values():
                raise MatchError(f"the argument `{argument.name}` is given twice")
            chosen[argument] = argument.name
    leading = before_dots(parameters)
    for argument in arguments:
        if argument.name and argument not in chosen:
            free = [p for p in leading if p.startswith(argument.name) and p not in chosen.values()]
            if len(free) > 1:
                raise MatchError(f"`{argument.name}` could mean {' or '.join(free)}")
            if free:
                chosen[argument] = free[0]
    return chosen
