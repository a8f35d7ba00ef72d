"""The kinds of a function's parameters, where every call to it is in sight."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from pyside.port.analysis.arguments import match
from pyside.port.analysis.facts import as_method
from pyside.port.analysis.kinds import UNKNOWN, Kind, join
from pyside.port.reading.syntax import Call, Function, Node, is_call, name_of, walk


class ScriptCall(NamedTuple):
    """A call to a function of the script's, as a first translation saw it."""

    node: Call
    function: Function
    kinds: Mapping[Node, Kind]
    """The kind of each argument."""

    @property
    def arguments(self) -> dict[str, Node]:
        return match(self.node.arguments, self.function.parameter_names).named


def parameter_kinds(
    statements: Sequence[Node], calls: Collection[ScriptCall], classes: Container[str]
) -> dict[Function, dict[str, Kind]]:
    """Join what is passed to each top-level function that is only ever called by its name."""
    callees = {call.node.function for call in calls}
    other_uses = Counter(name_of(node) for node in walk(*statements) if node not in callees)
    passed: dict[Function, list[dict[str, Kind]]] = defaultdict(list)
    for call in calls:
        passed[call.function].append({name: call.kinds[n] for name, n in call.arguments.items()})
    found = {}
    for statement in statements:
        if not is_call(statement, "<-") or not isinstance(
            function := statement.values[1], Function
        ):
            continue
        name = name_of(statement.values[0]) or ""
        may_be_method = any(r_class in classes for _, r_class in as_method(name))
        # Its one other use is where it is defined.
        if function in passed and other_uses[name] == 1 and not may_be_method:
            found[function] = _common_kinds(passed[function])
    return {function: kinds for function, kinds in found.items() if kinds}


def _common_kinds(calls: list[dict[str, Kind]]) -> dict[str, Kind]:
    always = (name for name in calls[0] if all(name in call for call in calls))
    joined = {name: reduce(join, (call[name] for call in calls)).general() for name in always}
    return {name: kind for name, kind in joined.items() if kind != UNKNOWN}
