"""Where an argument ends up that a function of the script's takes in its ``...``."""

from functools import lru_cache
from typing import NamedTuple

from pyside.port.analysis.arguments import before_dots
from pyside.port.analysis.facts import Facts
from pyside.port.reading.syntax import Call, Function, Symbol, children, is_dots, text_of, walk

# In their dots, a name is a label of the result's and not an option.
_COLLECTORS = ("list", "c", "data.frame", "cbind", "rbind", "table", "expand.grid", "tibble")


class Receiver(NamedTuple):
    """With neither field set, the argument is an option of some library function."""

    parameter: str | None = None
    """It reaches this parameter of another function of the script's."""
    is_label: bool = False


def receiver(name: str, function: Function, facts: Facts) -> Receiver:
    """Follow the argument `name` from the dots of `function` through the calls that pass it on."""
    pending, seen = [function], {function}
    while pending:
        passing = _passing_on(pending.pop())
        if any(node.name in _COLLECTORS for node in passing):
            return Receiver(is_label=True)
        for other in (f for node in passing for f in _may_call(node, facts) if f not in seen):
            if parameter := _parameter_for(name, other):
                return Receiver(parameter)
            seen.add(other)
            pending.append(other)
    return Receiver()


@lru_cache
def _passing_on(function: Function) -> list[Call]:
    calls = (node for node in walk(function.body) if isinstance(node, Call))
    return [node for node in calls if node.name == "UseMethod" or any(map(is_dots, node.values))]


def _may_call(node: Call, facts: Facts) -> list[Function]:
    """List the script's functions that `node` calls, or hands on as in ``sapply(x, f, ...)``."""
    if node.name == "UseMethod":
        return facts.methods.get(text_of(node.first) or "", [])
    names = (part.name for part in children(node) if isinstance(part, Symbol))
    written_out = [part for part in node.values if isinstance(part, Function)]
    return written_out + [function for name in names for function in facts.functions.get(name, [])]


def _parameter_for(name: str, function: Function) -> str | None:
    if name in function.parameter_names:
        return name
    longer = [p for p in before_dots(function.parameter_names) if p.startswith(name)]
    return longer[0] if len(longer) == 1 else None
