"""The parameters for which it shows that R evaluates an argument only at its first use."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

from pyside.port.analysis import bindings
from pyside.port.analysis.facts import Facts
from pyside.port.analysis.families import EFFECTS, LASTING_EFFECTS
from pyside.port.analysis.parameters import ScriptCall
from pyside.port.reading.syntax import Call, Function, Node, Symbol, mentioned, statements_in, walk

# Each is sure to evaluate its first operand, and may leave the others or the function.
_BRANCHES = ("if", "switch", "while", "repeat", "&&", "||", "%||%", "ifelse", "return", "stopifnot")
# What is read inside these must be evaluated inside them.
_GUARDS = ("try", "tryCatch", "capture.output", "replicate", "on.exit")


def lazy_parameters(
    statements: Sequence[Node], calls: Iterable[ScriptCall], facts: Facts
) -> dict[Function, set[str]]:
    """Return, for each function that has any, the parameters that must wait until they are read."""
    effects = _effects(facts)
    acting = effects | {"<-"}
    # A generic hands its arguments on as they are, to methods that expect values.
    every = (node for node in walk(*statements) if isinstance(node, Function))
    functions = [function for function in every if not _calls(function.body, {"UseMethod"})]
    lazy = {function: _lazy_defaults(function, effects) for function in functions}
    # Any call may fail, and it matters where if the function catches errors.
    catching = {function for function in functions if _calls(function.body, {"try", "tryCatch"})}
    for call in (call for call in calls if call.function in lazy):
        names = [
            name
            for name, value in call.arguments.items()
            if isinstance(value, Call) and (call.function in catching or _calls(value, acting))
        ]
        if names and names != [n for n in _read_first(call.function.body, effects) if n in names]:
            lazy[call.function].update(names)
    return {function: names for function, names in lazy.items() if names}


def _calls(node: Node, names: Container[str | None]) -> bool:
    inside = walk(node, into_functions=False)
    return any(isinstance(inner, Call) and inner.name in names for inner in inside)


def _effects(facts: Facts) -> set[str]:
    """Return the functions, the script's own included, that do more than give a value."""
    users = defaultdict(list)
    for user, definitions in facts.functions.items():
        for name in mentioned(*definitions):
            users[name].append(user)
    found, pending = set(EFFECTS), list(LASTING_EFFECTS)
    while pending:
        callers = users.pop(pending.pop(), [])
        found.update(callers)
        pending += callers
    return found


def _lazy_defaults(function: Function, effects: set[str]) -> set[str]:
    """Return the defaults that cannot be computed ahead of the first statement that has them."""
    lazy = set()
    for name, default in ((p.name, p.value) for p in function.parameters if p.name and p.value):
        inputs = mentioned(default)
        uses = (s for s in statements_in(function.body) if name in mentioned(s))
        if not inputs or (first := next(uses, None)) is None:
            continue
        may_change = _calls(default, effects) or not inputs.isdisjoint(bindings.assigned(first))
        if may_change and name not in _read_first(first, effects, inputs):
            lazy.add(name)
    return lazy


def _read_first(code: Node, effects: set[str], watched: Container[str | None] = ()) -> list[str]:
    """List the names that `code` is sure to read before any effect or change to `watched`."""
    names: dict[str, None] = {}

    def goes_on(node: Node) -> bool:
        if isinstance(node, Symbol):
            names[node.name] = None
        if not isinstance(node, Call) or node.name == "missing":
            return True
        if node.name in (*_BRANCHES, "for"):
            for operand in node.values[1:2] if node.name == "for" else node.values[:1]:
                goes_on(operand)
            return False
        if node.name in _GUARDS:
            return False
        if node.name == "<-":
            target, value = node.values
            reads = [value, target] if isinstance(target, Call) else [value]
            return all(map(goes_on, reads)) and bindings.root_of(target) not in watched
        return all(map(goes_on, node.values)) and node.name not in effects

    goes_on(code)
    return list(names)
