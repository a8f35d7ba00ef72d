"""Single cells in loops, where a call into pandas for each would cost a hundred times R's step.

`loop_setup` prepares the variables that these rely on.
"""

import re
from dataclasses import replace

from pyside.port.analysis.kinds import UNKNOWN, Kind, scalar
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.translator import Translator
from pyside.port.reading.syntax import (
    Argument,
    Call,
    Node,
    Symbol,
    children,
    is_call,
    name_of,
    text_of,
)
from pyside.port.writing.code import Code, Precedence, python_call, python_list, quoted
from pyside.port.writing.literals import ALL


def is_in_place(site: CallSite) -> bool:
    """Tell whether what is subscripted is a variable that the loop changes in place."""
    x = site.node.first
    return isinstance(x, Symbol) and x.name in site.translator.scope.loops.in_place


def subscripted_column(node: Node) -> tuple[str, str] | None:
    """Return the names of the table and of the column, if `node` is ``d$name[i]``."""
    if not is_call(node, "[") or len(node.arguments) != 2 or len(node.values) != 2:
        return None
    if not is_call(column := node.first, "$"):
        return None
    table, name = name_of(column.values[0]), text_of(column.values[1])
    return (table, name) if table and name else None


def read(site: CallSite, x: Code, subscripts: list[Code]) -> Code | None:
    """Translate ``x[subscripts]`` in a quicker way than ``rt.take``, if there is one."""
    if place := _place(site.translator, site.node.values[0], x.kind, subscripts):
        return Code(x.atom + place, scalar("double", complete=x.kind.complete))
    return _in_column(site, x, subscripts) or _without_labels(site, x, subscripts)


def put_in_place(t: Translator, assignment: Call) -> bool:
    """Emit ``x[i - 1] = value``, if x is changed in place and that is all that R would do."""
    target = assignment.first
    if not is_call(target, "[") or name_of(target.first) not in t.scope.loops.in_place:
        return False
    return target.is_positional and t.attempt(_put, assignment) is not None


def _put(t: Translator, assignment: Call) -> Code | None:
    target, value = assignment.values
    x, *subscripts = children(target)[1:]
    new, array = t.expression(value), t.expression(x)
    place = _place(t, x, array.kind, [t.expression(node) for node in subscripts])
    if not (place and new.kind.shape == "scalar" and new.kind.is_plain_number):
        return None
    t.emit(f"{array}{place} = {new}")
    t.scope.bind(name_of(x) or "", replace(array.kind, complete=False))
    return new


def _place(t: Translator, x: Node, kind: Kind, subscripts: list[Code]) -> str | None:
    """Write the subscript of one cell of a NumPy array of doubles, if it is sure to be there."""
    # A vector of length 1 is a bare number.
    is_array = (
        kind.shape == "matrix" or (kind.length or 0) > 1 or name_of(x) in t.scope.loops.arrays
    )
    if not (is_array and kind.bare and kind.mode == "double") or len(subscripts) != len(
        kind.extents
    ):
        return None
    if not all(i.kind.is_within(n) for i, n in zip(subscripts, kind.extents, strict=True)):
        return None
    return python_list(map(_less_one, subscripts))


def _less_one(position: Code) -> str:
    if position.text.isdigit():
        return str(int(position.text) - 1)
    if shifted := re.fullmatch(r"(\w+) ([-+]) (\d+)", position.text):
        name, step = shifted[1], int(shifted[2] + shifted[3]) - 1
        return f"{name} {'-' if step < 0 else '+'} {abs(step)}" if step else name
    return f"{position.within(Precedence.SUM)} - 1"


def _in_column(site: CallSite, x: Code, subscripts: list[Code]) -> Code | None:
    """Read ``d$name[i]`` without taking the whole column, which costs its length."""
    t, found = site.translator, subscripted_column(site.node)
    if found is None or not t.scope.loops.depth or x.kind != UNKNOWN or t.scope.masks:
        return None
    if column := t.scope.loops.stand_ins.get("$".join(found)):
        return python_call("rt.take", t.expression(column), *subscripts)
    table = t.expression(Symbol(found[0], site.node.span))
    return python_call("rt.field_at", table, quoted(found[1]), *subscripts)


def _without_labels(site: CallSite, x: Code, subscripts: list[Code]) -> Code | None:
    """Read a cell or a row whose labels go nowhere, from a bare copy of `x` if there is one."""
    t, node = site.translator, site.node
    are_numbers = all(
        c is ALL or (c.kind.shape == "scalar" and c.kind.is_numeric) for c in subscripts
    )
    if node not in t.scope.loops.by_value or x.kind.bare or not are_numbers:
        return None
    if (copy := t.scope.loops.stand_ins.get(name_of(node.first) or "")) is None:
        return None if ALL in subscripts else python_call("rt.cell", x, *subscripts)
    part = t.expression(replace(node, arguments=(Argument(None, copy), *node.arguments[1:])))
    # A row that counted as bare would be added up by NumPy, and not in R's extended precision.
    return replace(part, kind=replace(part.kind, bare=False)) if ALL in subscripts else part
