"""The tree of an R script. As in R, operators, braces and control flow are calls."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeGuard

Mode = Literal["double", "integer", "logical", "character", "complex", "null"]


@dataclass(frozen=True, order=True)
class Span:
    """Where a node stands: lines and character columns from 1, both ends included."""

    line: int
    column: int
    last_line: int
    last_column: int

    def is_before(self, other: "Span") -> bool:
        return (self.last_line, self.last_column) < (other.line, other.column)


@dataclass(frozen=True)
class Constant:
    """A literal. `value` is None for NULL and for the NA of `mode`."""

    value: float | int | bool | str | None
    mode: Mode
    span: Span


@dataclass(frozen=True)
class Symbol:
    """A name, with the package where it was written as ``package::name``."""

    name: str
    span: Span
    package: str | None = None


@dataclass(frozen=True)
class Argument:
    """An argument or a parameter. `value` is None where it is empty, as in ``x[, 1]``."""

    name: str | None
    value: "Node | None"
    is_piped: bool = False
    """It came through magrittr's pipe, so a function that looks at its text sees a dot."""


@dataclass(frozen=True)
class Call:
    """A call."""

    function: "Node"
    arguments: tuple[Argument, ...]
    span: Span

    @property
    def name(self) -> str | None:
        """The function's name, if it is called by name."""
        return self.function.name if isinstance(self.function, Symbol) else None

    @cached_property
    def values(self) -> list["Node"]:
        """The arguments that are not empty, without their names."""
        return [argument.value for argument in self.arguments if argument.value is not None]


@dataclass(frozen=True)
class Function:
    """A function definition. A parameter's `value` is its default."""

    parameters: tuple[Argument, ...]
    body: "Node"
    span: Span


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


def children(node: Node) -> list[Node]:
    """List the nodes directly inside `node`."""
    if isinstance(node, Call):
        return [node.function, *node.values]
    if isinstance(node, Function):
        defaults = [parameter.value for parameter in node.parameters]
        return [*filter(None, defaults), node.body]
    return []


def walk(node: Node, *, into_functions: bool = True) -> Iterator[Node]:
    """Yield `node` and everything inside it, outermost and leftmost first."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, Call) or (into_functions and isinstance(node, Function)):
            pending.extend(reversed(children(node)))
