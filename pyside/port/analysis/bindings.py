"""Which names a piece of R sets and reads, found without running it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pyside.port.reading.syntax import (
    Argument,
    Call,
    Function,
    Node,
    Symbol,
    children,
    is_call,
    name_of,
    walk,
)

LOOPS = ("for", "while", "repeat")


def root_of(target: Node) -> str | None:
    """Return the variable that an assignment to `target` changes: x for ``names(x)[1]``."""
    while isinstance(target, Call) and target.values:
        target = target.values[0]
    return name_of(target)


def unfolded(target: Node, value: Node) -> Node:
    """Return the new value of x in ``f(g(x)) <- v``: ``g<-(x, value = f<-(g(x), value = v))``."""
    while isinstance(target, Call) and isinstance(target.function, Symbol) and target.values:
        setter = replace(target.function, name=f"{target.name}<-")
        value = Call(setter, (*target.arguments, Argument("value", value)), target.span)
        target = target.values[0]
    return value


def _targets(nodes: Iterable[Node], *operators: str) -> Iterator[str]:
    for node in nodes:
        if is_call(node, *operators) and node.values and (name := root_of(node.values[0])):
            yield name


def assigned(*nodes: Node) -> Counter[str]:
    """Count the assignments that `nodes` make in their own scope."""
    inside = (inner for node in nodes for inner in walk(node, into_functions=False))
    return Counter(_targets(inside, "<-", "for"))


def defined_functions(*nodes: Node) -> set[str]:
    inside = (inner for node in nodes for inner in walk(node, into_functions=False))
    calls = (inner for inner in inside if is_call(inner, "<-") and inner.values)
    return set(_targets((c for c in calls if isinstance(c.values[-1], Function)), "<-"))


def superassigned(*nodes: Node) -> set[str]:
    """Return the names that ``<<-`` sets, at any depth."""
    return set(_targets((inner for node in nodes for inner in walk(node)), "<<-"))


def bound_anywhere(*nodes: Node) -> list[str]:
    """List the variables and parameters of every scope, in order of appearance."""
    inside = [inner for node in nodes for inner in walk(node)]
    functions = (node for node in inside if isinstance(node, Function))
    parameters = (p.name for f in functions for p in f.parameters if p.name and p.name != "...")
    return [*dict.fromkeys([*_targets(inside, "<-", "<<-", "for"), *parameters])]


def used_as_counts(*nodes: Node) -> set[str]:
    """Return the names that stand in a subscript or a range, or as an option of a call."""
    names: set[str] = set()
    for inner in (inner for node in nodes for inner in walk(node) if isinstance(inner, Call)):
        if inner.name in ("[", "[[", ":", "seq_len", "numeric", "diag", "rnorm", "runif"):
            names |= mentioned(*inner.values)
        elif (inner.name or "")[:1].isalpha() and inner.name not in ("c", "list", "if"):
            names |= {value.name for value in inner.values[1:] if isinstance(value, Symbol)}
    return names


def mentioned(*nodes: Node) -> set[str]:
    return {inner.name for node in nodes for inner in walk(node) if isinstance(inner, Symbol)}


def parameter_names(function: Function) -> list[str]:
    return [parameter.name or "" for parameter in function.parameters]


def captured(*nodes: Node) -> set[str]:
    """Return the names that functions defined in `nodes` may take from around them."""
    names: set[str] = set()
    for node in nodes:
        for inner in walk(node, into_functions=False):
            if isinstance(inner, Function):
                own = set(assigned(inner.body)) - read_before_set(inner)
                names |= mentioned(inner) - own - set(parameter_names(inner))
                names |= superassigned(inner)
    return names


def carried_round(loop: Call) -> set[str]:
    """Return the variables that one round of `loop` may take from the round before."""
    return read_before_set(Function((), loop, loop.span))


def read_before_set(function: Function) -> set[str]:
    """Return the function's own variables that it may first read from outside, as R allows."""
    local, early = set(assigned(function.body)), set()

    def visit(node: Node, surely_set: set[str]) -> None:
        if isinstance(node, Symbol) and node.name in local and node.name not in surely_set:
            early.add(node.name)
        if not isinstance(node, Call):
            return
        values = node.values
        if node.name == "<-" and len(values) == 2:
            visit(values[1], surely_set)
            if isinstance(values[0], Call):
                visit(values[0], surely_set)
            surely_set.add(root_of(values[0]) or "")
        elif node.name == "if" and values:
            visit(values[0], surely_set)
            branches = [set(surely_set), set(surely_set)]
            for branch, names in zip(values[1:], branches, strict=False):
                visit(branch, names)
            surely_set |= branches[0] & branches[1]
        elif node.name == "for" and len(values) == 3:
            visit(values[1], surely_set)
            # A loop is taken to run: code that reads its variables afterwards counts on that.
            surely_set.add(name_of(values[0]) or "")
            visit(values[2], surely_set)
        else:
            for child in values if node.name else children(node):
                visit(child, surely_set)

    visit(function.body, set(parameter_names(function)))
    return early
