"""The parameters for which it shows that R evaluates an argument only at its first use."""

from collections.abc import Container, Iterable

from pyside.port.analysis import bindings
from pyside.port.analysis.arguments import match
from pyside.port.reading.syntax import Call, Function, Node, Symbol, is_call, name_of, walk

_DRAWS = ("set.seed", "sample", "sample.int", "rnorm", "runif", "rbinom", "rexp", "jitter")
_LASTING = (*_DRAWS, "<<-", "print", "cat", "writeLines")
_EFFECTS = (*_LASTING, "stop", "warning", "message")
# Each is sure to evaluate its first operand, and may leave the others or the function.
_BRANCHES = ("if", "switch", "while", "&&", "||", "ifelse", "return", "stopifnot")
# What is read inside these must be evaluated inside them.
_GUARDS = ("try", "tryCatch", "capture.output", "replicate", "on.exit")


def late_parameters(
    statements: list[Node], calls: Iterable[tuple[Call, Function]]
) -> dict[int, set[str]]:
    """For each function, by its node's id: the parameters that must wait until they are read."""
    inside = [inner for statement in statements for inner in walk(statement)]
    effects = _effects(inside)
    late = {id(f): _late_defaults(f, effects) for f in inside if isinstance(f, Function)}
    for call, function in calls:
        # Any call may fail, and it matters where if the function catches errors.
        catches = _acts(function.body, {"try", "tryCatch"})
        computed = (value for value in call.values if isinstance(value, Call))
        acting = [value for value in computed if catches or _acts(value, effects | {"<-"})]
        if not acting:
            continue
        given = match(call.arguments, bindings.parameter_names(function)).named
        names = [name for value in acting for name in given if given[name] is value]
        if names != [name for name in _read_first(function.body, effects) if name in names]:
            late.setdefault(id(function), set()).update(names)
    # A generic hands its arguments on as they are, to methods that expect values.
    generics = {id(f) for f in inside if isinstance(f, Function) and _acts(f.body, {"UseMethod"})}
    return {key: names for key, names in late.items() if names and key not in generics}


def _acts(node: Node, effects: set[str]) -> bool:
    return any(is_call(inner, *effects) for inner in walk(node, into_functions=False))


def _effects(nodes: list[Node]) -> set[str]:
    """Return the functions, the script's own included, that do more than give a value."""
    used = {
        name_of(node.values[0]) or "": bindings.mentioned(node.values[1])
        for node in nodes
        if is_call(node, "<-") and len(node.values) == 2 and isinstance(node.values[1], Function)
    }
    found = set(_LASTING)
    while more := {name for name in used if name not in found and used[name] & found}:
        found |= more
    return found | set(_EFFECTS)


def _late_defaults(function: Function, effects: set[str]) -> set[str]:
    """Return the defaults that cannot be computed ahead of the first statement that has them."""
    body, late = function.body, set()
    statements = body.values if is_call(body, "{") else [body]
    for name, default in ((p.name, p.value) for p in function.parameters if p.name and p.value):
        first = next((s for s in statements if name in bindings.mentioned(s)), None)
        if first is None or name in _read_first(first, effects, bindings.mentioned(default)):
            continue
        if _acts(default, effects) or bindings.mentioned(default) & set(bindings.assigned(first)):
            late.add(name)
    return late


def _read_first(code: Node, effects: set[str], watched: Container[str | None] = ()) -> list[str]:
    """List the names that `code` is sure to read before any effect or change to `watched`."""
    names: dict[str, None] = {}

    def goes_on(node: Node) -> bool:
        if isinstance(node, Symbol):
            names[node.name] = None
        if not isinstance(node, Call) or node.name == "missing":
            return True
        if node.name in (*_BRANCHES, "for", "repeat"):
            all(map(goes_on, node.values[1:2] if node.name == "for" else node.values[:1]))
            return False
        if node.name in _GUARDS:
            return False
        if node.name == "<-" and len(node.values) == 2:
            target, value = node.values
            reads = [value, target] if isinstance(target, Call) else [value]
            return all(map(goes_on, reads)) and bindings.root_of(target) not in watched
        return all(map(goes_on, node.values)) and node.name not in effects

    goes_on(code)
    return list(names)
