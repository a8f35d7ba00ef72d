"""Rewrite R's and magrittr's pipes as the calls that they stand for."""

from collections.abc import Callable
from dataclasses import replace

from pyside.port.reading.syntax import Argument, Call, Function, Node, Symbol, call, is_call, walk

PIPES = ("|>", "%>%", "%<>%", "%$%")


def pipe(operator: str, left: Node, right: Node) -> Call:
    """Return the call that ``left operator right`` makes."""
    span = right.span
    if operator == "%$%":
        return call("with", left, right, span=span)
    if operator == "%<>%":
        return call("<-", left, pipe("%>%", left, right), span=span)
    if is_call(left, "<-"):
        # Only `x %<>% f()` puts an assignment here, and the whole chain is assigned.
        target, value = left.values
        return call("<-", target, pipe(operator, value, right), span=span)
    placeholder = "_" if operator == "|>" else "."

    def is_placeholder(node: Node | None) -> bool:
        return isinstance(node, Symbol) and node.name == placeholder

    if not isinstance(right, Call) or right.name == "(":
        return Call(right, (Argument(None, left, operator != "|>"),), span)
    uses = _count_uses(right, is_placeholder)
    direct = any(is_placeholder(argument.value) for argument in right.arguments)
    if not (direct or right.name == "{" or (operator == "|>" and uses)):
        first = Symbol(placeholder, left.span) if uses else left
        right = replace(
            right, arguments=(Argument(None, first, operator != "|>"), *right.arguments)
        )
        if not uses:
            return right
    if isinstance(left, Symbol) or (uses == 1 and (direct or operator == "|>")):
        return _substitute(right, is_placeholder, left)
    function = Function((Argument(placeholder, None),), right, span)
    return Call(function, (Argument(None, left),), span)


def _count_uses(node: Node, is_placeholder: Callable[[Node], bool]) -> int:
    """Count the placeholders. In a formula, a dot means something else."""
    formulas = (inner for inner in walk(node) if is_call(inner, "~"))
    theirs = {id(inner) for formula in formulas for inner in walk(formula)}
    return sum(is_placeholder(inner) and id(inner) not in theirs for inner in walk(node))


def _substitute(node: Call, is_placeholder: Callable[[Node], bool], value: Node) -> Call:
    def visit(inner: Node) -> Node:
        if is_placeholder(inner):
            return value
        if isinstance(inner, Function):
            return replace(inner, body=visit(inner.body))
        if isinstance(inner, Call) and inner.name != "~":
            return _substitute(inner, is_placeholder, value)
        return inner

    arguments = (replace(a, value=a.value and visit(a.value)) for a in node.arguments)
    return Call(visit(node.function), tuple(arguments), node.span)
