"""Which names a piece of R sets and reads."""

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
    mentioned,
    name_of,
    walk,
)

# Their operands are counts or positions.
_COUNTING = ("[", "[[", ":", "seq_len", "numeric", "diag", "rnorm", "runif")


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


def targets(nodes: Iterable[Node], *operators: str) -> Iterator[str]:
    """Yield the variable of each of `nodes` that is an assignment by one of `operators`."""
    for node in nodes:
        if type(node) is Call and node.name in operators and (name := root_of(node.values[0])):
            yield name


def assigned(*nodes: Node) -> Counter[str]:
    """Count the assignments that `nodes` make in their own scope."""
    return Counter(targets(walk(*nodes, into_functions=False), "<-", "for"))


def superassigned(*nodes: Node) -> set[str]:
    """Return the names that ``<<-`` sets, at any depth."""
    return set(targets(walk(*nodes), "<<-"))


def defined_functions(*nodes: Node) -> set[str]:
    """Return the names that `nodes` give to a function definition, in their own scope."""
    assignments = (inner for inner in walk(*nodes, into_functions=False) if is_call(inner, "<-"))
    return set(targets((a for a in assignments if isinstance(a.values[1], Function)), "<-"))


def bound_anywhere(*nodes: Node) -> list[str]:
    """List the variables and then the parameters of every scope, in order of appearance."""
    inside = list(walk(*nodes))
    functions = (node for node in inside if isinstance(node, Function))
    parameters = (name for f in functions for name in f.parameter_names if name != "...")
    return [*dict.fromkeys([*targets(inside, "<-", "<<-", "for"), *parameters])]


def used_as_counts(*nodes: Node) -> set[str]:
    """Return the names that stand in a subscript or a range, or as an option of a call."""
    names: set[str] = set()
    for node in (node for node in walk(*nodes) if isinstance(node, Call)):
        if node.name in _COUNTING:
            names |= mentioned(*node.values)
        elif (node.name or "")[:1].isalpha() and node.name not in ("c", "list", "if"):
            names |= {value.name for value in node.values[1:] if isinstance(value, Symbol)}
    return names


def captured(*nodes: Node) -> set[str]:
    """Return the names that functions defined in `nodes` may take from around them."""
    names: set[str] = set()
    for node in walk(*nodes, into_functions=False):
        if isinstance(node, Function):
            local = set(assigned(node.body)) - read_before_set(node.body, node.parameter_names)
            names |= mentioned(node) - local - set(node.parameter_names)
            names |= superassigned(node)
    return names


def read_before_set(body: Node, parameters: Iterable[str] = ()) -> set[str]:
    """Return the variables that `body` sets, but may first read from before or from outside."""
    early: set[str] = set()
    local = assigned(body)
    # In order, so that what one branch has set can be taken off the end.
    surely_set = dict.fromkeys(parameters)

    def set_by(branch: Node) -> set[str]:
        before = len(surely_set)
        visit(branch)
        return {surely_set.popitem()[0] for _ in range(len(surely_set) - before)}

    def visit(node: Node) -> None:
        if isinstance(node, Symbol) and node.name in local and node.name not in surely_set:
            early.add(node.name)
        if not isinstance(node, Call):
            return
        if node.name == "<-":
            target, value = node.values
            visit(value)
            if isinstance(target, Call):
                visit(target)
            surely_set[root_of(target) or ""] = None
        elif node.name == "if":
            visit(node.values[0])
            then, *otherwise = map(set_by, node.values[1:])
            surely_set.update(dict.fromkeys(then & otherwise[0] if otherwise else ()))
        elif node.name == "for":
            variable, values, steps = node.values
            visit(values)
            # A loop is taken to run: code that reads its variables afterwards counts on that.
            surely_set[name_of(variable) or ""] = None
            visit(steps)
        else:
            for child in node.values if node.name else children(node):
                visit(child)

    visit(body)
    return early
