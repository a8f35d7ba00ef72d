"""Single cells in loops, where a call into pandas for each would cost a hundred times R's step."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from pyside.port.analysis.kinds import Kind
from pyside.port.analysis.subscripts import whole
from pyside.port.reading.syntax import Call, Node, is_call, name_of, text_of, walk
from pyside.port.rules.conditions import COMPARISONS
from pyside.port.writing.code import Code, Precedence

if TYPE_CHECKING:
    from pyside.port.engine.translator import Translator

# Their results have no labels.
SUMMARIES = ("sum", "prod", "mean", "sd", "min", "max", "length", "any", "all")
# Their numbers do not depend on their operands' labels.
_BY_VALUE = (
    "(",
    "+",
    "-",
    "*",
    "/",
    "^",
    "sqrt",
    "abs",
    "exp",
    "log",
    "%*%",
    "!",
    "&&",
    "||",
    *COMPARISONS,
)


def read_for_value(t: "Translator", loop: Call) -> Iterator[Call]:
    """Yield the cells and rows whose labels go nowhere: into a cell, a condition or a summary."""
    pending: list[Node] = []
    inside = list(walk(loop, into_functions=False))
    counters = {name_of(node.values[0]) for node in inside if is_call(node, "for")}
    for node in inside:
        if is_call(node, "<-") and len(node.values) == 2 and is_call(node.values[0], "["):
            pending.append(node.values[1])
        elif is_call(node, "if", "while"):
            pending.append(node.values[0])
        elif is_call(node, *SUMMARIES) and not t.defines(node):
            pending += node.values
    while pending:
        if is_call(node := pending.pop(), *_BY_VALUE) and not t.defines(node):
            pending += node.values
        elif is_call(node, "[") and (
            len(node.values) == len(node.arguments) > 1 or _is_row(node, counters)
        ):
            yield node


def _is_row(node: Call, counters: set[str | None]) -> bool:
    _, *subscripts = (argument.value for argument in node.arguments)
    if len(subscripts) != 2 or subscripts[0] is None or subscripts[1] is not None:
        return False
    return name_of(subscripts[0]) in counters or bool(whole(subscripts[0]))


def subscripted_column(node: Node) -> tuple[str, str] | None:
    """Return the names of the table and of the column, if `node` is ``d$name[i]``."""
    if not is_call(node, "[") or len(node.arguments) != 2 or len(node.values) != 2:
        return None
    if not is_call(column := node.values[0], "$") or len(column.values) != 2:
        return None
    table, name = name_of(column.values[0]), text_of(column.values[1])
    return (table, name) if table and name else None


def cell(t: "Translator", x: Node, kind: Kind, subscripts: list[Code]) -> str | None:
    """Write the subscript of one cell of a NumPy array of doubles, if it is sure to be there."""
    is_array = kind.shape == "matrix" or (kind.length or 0) > 1 or name_of(x) in t.scope.arrays
    if not (
        is_array and kind.bare and kind.mode == "double" and len(subscripts) == len(kind.extents)
    ):
        return None
    if not all(i.kind.is_within(n) for i, n in zip(subscripts, kind.extents, strict=True)):
        return None
    return f"[{', '.join(map(_from_zero, subscripts))}]"


def _from_zero(position: Code) -> str:
    if position.text.isdigit():
        return str(int(position.text) - 1)
    if shifted := re.fullmatch(r"(\w+) ([-+] \d+)", position.text):
        step = int(shifted[2].replace(" ", "")) - 1
        return f"{shifted[1]} {'-' if step < 0 else '+'} {abs(step)}" if step else shifted[1]
    return f"{position.within(Precedence.SUM)} - 1"


def put_cell(t: "Translator", target: Node, value: Node) -> bool:
    """Emit ``x[i - 1] = value``, if the loop owns x and that is all that R would do."""
    if not is_call(target, "[") or any(a.name or not a.value for a in target.arguments):
        return False
    x, *subscripts = target.values
    if name_of(x) not in t.scope.owned:
        return False
    with t.draft() as draft:
        new, array = t.expression(value), t.expression(x)
        place = cell(t, x, array.kind, [t.expression(node) for node in subscripts])
    if place and new.kind.shape == "scalar" and new.kind.is_plain_number:
        t.emit(*draft.lines, f"{array}{place} = {new}")
        t.scope.bind(name_of(x) or "", replace(array.kind, complete=False))
        return True
    draft.undo()
    return False
