"""The kinds of a function's parameters, where every call to it is in sight."""

from collections import Counter, defaultdict
from functools import reduce

from pyside.port.analysis import bindings
from pyside.port.analysis.arguments import match
from pyside.port.analysis.kinds import UNKNOWN, Kind, join
from pyside.port.engine.translator import Translator
from pyside.port.reading.syntax import Function, Node, is_call, name_of, walk


def argument_kinds(statements: list[Node], t: Translator) -> dict[int, dict[str, Kind]]:
    """Join what a first translation saw passed to each top-level function, by its node's id."""
    nodes = [node for statement in statements for node in walk(statement)]
    callees = {id(call.function) for call, _, _ in t.own_calls.values()}
    other_uses = Counter(name_of(node) for node in nodes if id(node) not in callees)
    calls: dict[int, list[dict[str, Kind]]] = defaultdict(list)
    for call, definition, kinds in t.own_calls.values():
        matched = match(call.arguments, bindings.parameter_names(definition))
        calls[id(definition)].append({name: kinds[id(n)] for name, n in matched.named.items()})
    found = {}
    for statement in statements:
        if not is_call(statement, "<-") or not isinstance(statement.values[-1], Function):
            continue
        name, passed = name_of(statement.values[0]), calls[id(statement.values[-1])]
        # It is named once where it is defined. A name with a dot may be called as a method.
        is_method = any((name or "").endswith(f".{r_class}") for r_class in t.classes if r_class)
        if passed and other_uses[name] == 1 and not is_method:
            always = (key for key in passed[0] if all(key in call for call in passed))
            joined = {key: reduce(join, (call[key] for call in passed)).general() for key in always}
            if known := {key: kind for key, kind in joined.items() if kind != UNKNOWN}:
                found[id(statement.values[-1])] = known
    return found
