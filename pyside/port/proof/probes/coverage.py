"""Record the parts of the port that have not run: the bodies of functions, branches and loops.

Each part is made to strike itself off a list. A tracer would slow the runtime's own code too, and
would not see the two sides of a conditional expression.
"""

import ast
import sys
from collections.abc import Iterator
from typing import TypeAlias

Part: TypeAlias = tuple[int, int, int]
"""The first line, the last line and the column of a statement or an expression."""

_STRIKE = "_has_run"
_waiting: set[Part] = set()


def start() -> None:
    """Give the port the function that its parts call."""
    vars(sys.modules["__main__"])[_STRIKE] = _waiting.discard


def instrument(tree: ast.Module) -> None:
    """Put a call before each part of `tree` that may or may not run."""
    for node in [inner for statement in tree.body for inner in ast.walk(statement)]:
        for field in ("body", "orelse"):
            match getattr(node, field, None):
                case list(statements):
                    setattr(node, field, list(_with_strikes(statements)))
                case ast.expr() as branch if computes(branch):
                    setattr(node, field, ast.BoolOp(ast.Or(), [_strike(branch), branch]))
    ast.fix_missing_locations(tree)


def report() -> frozenset[Part]:
    """Return the parts that have not run so far."""
    return frozenset(_waiting)


def part_of(node: ast.stmt | ast.expr) -> Part:
    """Return the place of a node."""
    return node.lineno, node.end_lineno or node.lineno, node.col_offset


def computes(node: ast.stmt | ast.expr) -> bool:
    """Tell whether there is anything in `node` to prove. A guard that stops the script has none."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr="stop")) | ast.Constant()) | ast.Constant():
            return False
        case ast.Return(None | ast.Constant(None) | ast.Call(ast.Attribute(attr="stop"))):
            return False
    return not isinstance(node, ast.Raise | ast.Pass | ast.Global | ast.Nonlocal)


def _with_strikes(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in statements:
        if computes(statement):
            yield ast.copy_location(ast.Expr(_strike(statement)), statement)
        yield statement


def _strike(node: ast.stmt | ast.expr) -> ast.expr:
    _waiting.add(part := part_of(node))
    place = ast.Tuple([ast.Constant(number) for number in part], ast.Load())
    return ast.Call(ast.Name(_STRIKE, ast.Load()), [place], [])
