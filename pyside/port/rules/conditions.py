"""The tests of ``if`` and ``while``, as Python truth values."""

from dataclasses import replace
from typing import TYPE_CHECKING

from pyside.port.analysis.kinds import Kind, scalar
from pyside.port.reading.syntax import Call, Node, is_call, unbracketed
from pyside.port.writing.code import Code, Precedence, binary, python_call
from pyside.port.writing.literals import FALSE, TRUE

if TYPE_CHECKING:
    from pyside.port.engine.translator import Translator

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
BOOLEAN = scalar("logical", complete=True)
_OPPOSITES = {
    " is None": " is not None",
    " is rt.MISSING": " is not rt.MISSING",
    " in globals()": " not in globals()",
}


def is_boolean(kind: Kind) -> bool:
    return kind.shape == "scalar" and kind.mode == "logical" and kind.complete


def negation(code: Code) -> Code:
    if code.text in ("True", "False"):
        return FALSE if code.text == "True" else TRUE
    if code.precedence == Precedence.COMPARISON:
        for test, opposite in _OPPOSITES.items():
            if code.text.endswith(test) and not code.text.endswith(opposite):
                return replace(code, text=code.text.removesuffix(test) + opposite)
    return Code(f"not {code.within(Precedence.NOT)}", BOOLEAN, Precedence.NOT)


def connective(name: str, left: Code, right: Code) -> Code:
    word, precedence = ("and", Precedence.AND) if name == "&&" else ("or", Precedence.OR)
    return binary(left, word, right, precedence, BOOLEAN)


def condition(t: "Translator", node: Node) -> Code:
    """Translate a test that, like R's, raises an error on NA."""
    node = unbracketed(node)
    if is_call(node, "!") and len(node.values) == 1:
        return negation(condition(t, node.values[0]))
    if is_call(node, "&&", "||", *COMPARISONS) and len(node.values) == 2 and not t.defines(node):
        with t.draft() as draft:
            code = (_comparison if node.name in COMPARISONS else _connected)(t, node)
        if code and not draft.lines:
            return code
        draft.undo()
    code = t.expression(node)
    return code if is_boolean(code.kind) else replace(python_call("rt.truth", code), kind=BOOLEAN)


def _connected(t: "Translator", node: Call) -> Code | None:
    """An NA on the left does not stop R, as the right may yet decide."""
    left = t.expression(node.values[0])
    if not is_boolean(left.kind):
        return None
    return connective(node.name or "", left, condition(t, node.values[1]))


def _comparison(t: "Translator", node: Call) -> Code | None:
    sides = [t.expression(value) for value in node.values]
    numeric = [side.kind.is_numeric for side in sides]
    # R compares a number with a text as texts. Python's == would say no, but its < raises.
    if not (all(numeric) if node.name in ("==", "!=") else any(numeric)):
        return None
    left, right = (
        side
        if side.kind.shape == "scalar" and side.kind.complete
        else python_call("rt.scalar", side)
        for side in sides
    )
    return binary(left, node.name or "", right, Precedence.COMPARISON, BOOLEAN)
