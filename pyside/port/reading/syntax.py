"""The tree of an R script. As in R, operators, braces and control flow are calls.

Nodes compare by identity, so that facts about one place in a script can be kept in a dict.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeGuard

LiteralMode = Literal["double", "integer", "logical", "character", "complex", "null"]

# It starts the names that the porter makes up. No name of R's can hold it.
_HIDDEN = "\0"
# The fewest and the most arguments that R's syntax can be called with.
_PARTS: dict[str, tuple[int, float]] = {
    **dict.fromkeys(("<-", "<<-", "while", "$"), (2, 2)),
    **dict.fromkeys(("[", "[[", "[<-", "[[<-", "$<-", "switch"), (1, math.inf)),
    "if": (2, 3),
    "for": (3, 3),
    "repeat": (1, 1),
}


@dataclass(frozen=True, order=True)
class Span:
    """Where a node stands: lines and character columns from 1, both ends included."""

    line: int
    column: int
    last_line: int
    last_column: int

    def is_before(self, other: "Span") -> bool:
        return (self.last_line, self.last_column) < (other.line, other.column)


@dataclass(frozen=True, eq=False)
class Constant:
    """A literal. `value` is None for NULL and for the NA of `mode`."""

    value: float | int | bool | str | None
    mode: LiteralMode
    span: Span


@dataclass(frozen=True, eq=False)
class Symbol:
    """A name, with the package where it was written as ``package::name``."""

    name: str
    span: Span
    package: str | None = None


@dataclass(frozen=True, eq=False)
class Argument:
    """An argument or a parameter. `value` is None where it is empty, as in ``x[, 1]``."""

    name: str | None
    value: "Node | None"
    is_piped: bool = False
    """It came through magrittr's pipe, so a function that looks at its text sees a dot."""


@dataclass(frozen=True, eq=False)
class Call:
    """A call."""

    function: "Node"
    arguments: tuple[Argument, ...]
    span: Span

    @cached_property
    def name(self) -> str | None:
        """The function's name, if it is called by name."""
        return self.function.name if isinstance(self.function, Symbol) else None

    @property
    def package(self) -> str | None:
        """The package, if the function is called as ``package::name``."""
        return self.function.package if isinstance(self.function, Symbol) else None

    @cached_property
    def values(self) -> list["Node"]:
        """The arguments that are not empty, without their names."""
        return [argument.value for argument in self.arguments if argument.value is not None]

    @property
    def first(self) -> "Node | None":
        """The first argument that is not empty."""
        return self.values[0] if self.values else None

    @property
    def is_well_formed(self) -> bool:
        """False for syntax that is called by name with too few or too many parts: `` `if`(x)``."""
        fewest, most = _PARTS.get(self.name or "", (0, math.inf))
        return fewest <= len(self.values) <= most

    @property
    def is_positional(self) -> bool:
        """Every argument is there, and none is named or is ``...``."""
        return all(a.value and not a.name and not is_dots(a.value) for a in self.arguments)


@dataclass(frozen=True, eq=False)
class Function:
    """A function definition. A parameter's `value` is its default."""

    parameters: tuple[Argument, ...]
    body: "Node"
    span: Span

    @cached_property
    def parameter_names(self) -> list[str]:
        return [parameter.name or "" for parameter in self.parameters]


@dataclass(frozen=True)
class Comment:
    """A comment, with its ``#``."""

    text: str
    span: Span


Node = Constant | Symbol | Call | Function


def call(name: str, *values: Node, span: Span, **named: Node) -> Call:
    """Build a call that the script does not spell out."""
    arguments = [Argument(None, value) for value in values]
    arguments += [Argument(key, value) for key, value in named.items()]
    return Call(Symbol(name, span), tuple(arguments), span)


def function_of(body: Node, *parameters: str) -> Function:
    """Build a function that the script does not spell out."""
    return Function(tuple(Argument(name, None) for name in parameters), body, body.span)


def hidden(name: str) -> str:
    """Return a name that cannot clash with the script's, and that reads as `name` in Python."""
    return _HIDDEN + name


def is_hidden(name: str) -> bool:
    return name.startswith(_HIDDEN)


def unhidden(text: str) -> str:
    return text.replace(_HIDDEN, "")


def is_dots(node: Node | None) -> bool:
    return isinstance(node, Symbol) and node.name == "..."


def is_call(node: Node | None, *names: str) -> TypeGuard[Call]:
    """Tell whether `node` calls one of `names`."""
    return isinstance(node, Call) and node.name in names


def text_of(node: Node | None) -> str | None:
    """Return the text of a string literal."""
    return node.value if isinstance(node, Constant) and isinstance(node.value, str) else None


def name_of(node: Node | None) -> str | None:
    """Return a name that R lets one write with or without quotes."""
    return node.name if isinstance(node, Symbol) else text_of(node)


def unbracketed(node: Node) -> Node:
    """Strip round and curly brackets from around a single expression."""
    while is_call(node, "(", "{") and len(node.values) == 1:
        node = node.values[0]
    return node


def statements_in(body: Node) -> list[Node]:
    """List the statements of a body, which may or may not have braces."""
    return body.values if is_call(body, "{") else [body]


def children(node: Node) -> list[Node]:
    """List the nodes directly inside `node`."""
    if isinstance(node, Call):
        return [node.function, *node.values]
    if isinstance(node, Function):
        defaults = [parameter.value for parameter in node.parameters]
        return [*filter(None, defaults), node.body]
    return []


def walk(*nodes: Node, into_functions: bool = True) -> Iterator[Node]:
    """Yield `nodes` and everything inside them, outermost and leftmost first."""
    pending = list(reversed(nodes))
    while pending:
        yield (node := pending.pop())
        if type(node) is Call:
            pending += reversed(node.values)
            pending.append(node.function)
        elif into_functions and type(node) is Function:
            pending += reversed(children(node))


def calls_to(node: Node, *names: str, into_functions: bool = True) -> list[Call]:
    """List the calls to any of `names` in `node`."""
    inside = walk(node, into_functions=into_functions)
    return [inner for inner in inside if type(inner) is Call and inner.name in names]


def mentioned(*nodes: Node) -> set[str]:
    """Return every name in `nodes`, of variables and of functions."""
    return {inner.name for inner in walk(*nodes) if type(inner) is Symbol}
