"""Matching arguments to parameters as R does: exact names, partial names, then positions."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyside.port.reading.syntax import Argument, Node, Symbol


class MatchError(Exception):
    """A call that R itself would refuse."""


@dataclass(frozen=True)
class Matched:
    """A call's arguments by parameter, in the order written, and those left for the dots."""

    named: dict[str, Node]
    dots: list[Argument]
    by_position: frozenset[str]


def is_dots(node: Node | None) -> bool:
    return isinstance(node, Symbol) and node.name == "..."


def match(arguments: Sequence[Argument], parameters: Sequence[str]) -> Matched:
    """Match `arguments`. A ``...`` among them goes to the dots, with all unnamed that follow."""
    has_dots = "..." in parameters
    leading = list(parameters[: parameters.index("...")] if has_dots else parameters)
    chosen: dict[int, str] = {}
    for position, argument in enumerate(arguments):
        if argument.name in parameters and argument.name:
            if argument.name in chosen.values():
                raise MatchError(f"the argument `{argument.name}` is given twice")
            chosen[position] = argument.name
    for position, argument in enumerate(arguments):
        if argument.name and position not in chosen:
            free = [p for p in leading if p.startswith(argument.name) and p not in chosen.values()]
            if len(free) > 1:
                raise MatchError(f"`{argument.name}` could mean {' or '.join(free)}")
            if free:
                chosen[position] = free[0]
    by_name = set(chosen.values())
    unfilled = (parameter for parameter in leading if parameter not in by_name)
    for position, argument in enumerate(arguments):
        if is_dots(argument.value):
            break
        if not argument.name and (parameter := next(unfilled, None)):
            chosen[position] = parameter
    dots = [a for position, a in enumerate(arguments) if position not in chosen and a.value]
    for extra in () if has_dots else dots:
        if not is_dots(extra.value):
            raise MatchError(
                f"it has no argument `{extra.name}`" if extra.name else "it has too many arguments"
            )
    named = {chosen[i]: a.value for i, a in enumerate(arguments) if i in chosen and a.value}
    return Matched(named, dots, frozenset(named) - by_name)
