"""Comparison and logic, as values and as the tests of ``if`` and ``while``."""

from dataclasses import replace

from pyside.port.analysis.families import COMPARISONS
from pyside.port.analysis.kinds import BOOLEAN, cell_by_cell, lines_up, scalar
from pyside.port.engine import functions, variables
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.syntax import Call, Constant, Node, unbracketed
from pyside.port.writing.code import Code, Precedence, binary, negation, python_call, python_lambda


@rule(*COMPARISONS, "&", "|")
def comparison(site: CallSite) -> Code | None:
    operands = site.operands(2)
    if operands is None:
        return None
    a, b = (code.kind for code in operands)
    kind = cell_by_cell(a, b, "logical")
    are_texts = a.mode == b.mode == "character" and site.name in ("==", "!=")
    comparable = (a.is_numeric and b.is_numeric) or (are_texts and kind.shape == "scalar")
    if site.name in COMPARISONS and comparable and a.complete and b.complete and lines_up(a, b):
        left, right = operands
        return binary(left, site.name, right, Precedence.COMPARISON, replace(kind, complete=True))
    function = variables.function_value(site.translator, site.function)
    return python_call(function.text, *operands, kind=kind)


@rule("!")
def not_(site: CallSite) -> Code | None:
    operands = site.operands(1)
    if operands is None:
        return None
    kind = operands[0].kind
    return negation(operands[0]) if kind.is_boolean else site.runtime(kind.like("logical"))


@rule("&&", "||")
def short_circuit(site: CallSite) -> Code | None:
    t, values = site.translator, site.node.values
    if len(values) != 2:
        return None
    left, right = t.expression(values[0]), t.inline(values[1])
    if right and left.kind.is_boolean and right.kind.is_boolean:
        return _connective(site.node, left, right)
    late = python_lambda([], right) if right else functions.thunk(t, values[1])
    function = "rt.and_then" if site.name == "&&" else "rt.or_else"
    return python_call(function, left, late, kind=scalar("logical"))


@rule("%||%")
def or_default(site: CallSite) -> Code | None:
    """R evaluates the right side only if the left is NULL."""
    values = site.node.values
    if len(values) != 2 or isinstance(values[1], Constant):
        return None
    left = site.translate(values[0]).exact
    return python_call("rt.or_default_late", left, functions.thunk(site.translator, values[1]))


def _connective(node: Call, left: Code, right: Code) -> Code:
    word, precedence = ("and", Precedence.AND) if node.name == "&&" else ("or", Precedence.OR)
    return binary(left, word, right, precedence, BOOLEAN)


def condition(t: Translator, node: Node) -> Code:
    """Translate a test as a Python truth value that, like R's, raises an error on NA."""
    node = unbracketed(node)
    if t.is_r_call(node, "!") and len(node.values) == 1:
        return negation(condition(t, node.values[0]))
    if t.is_r_call(node, "&&", "||", *COMPARISONS) and len(node.values) == 2:
        way = _compared if node.name in COMPARISONS else _connected
        if plain := t.attempt(way, node):
            return plain
    code = t.expression(node)
    return code if code.kind.is_boolean else python_call("rt.truth", code, kind=BOOLEAN)


def _connected(t: Translator, node: Call) -> Code | None:
    """An NA on the left does not stop R, as the right may yet decide."""
    left = t.expression(node.values[0])
    if not left.kind.is_boolean:
        return None
    with t.draft() as draft:
        right = condition(t, node.values[1])
    return None if draft.lines else _connective(node, left, right)


def _compared(t: Translator, node: Call) -> Code | None:
    sides = [t.expression(value) for value in node.values]
    numeric = [side.kind.is_numeric for side in sides]
    # R compares a number with a text as texts. Python's == would say no, but its < raises.
    if not (all(numeric) if node.name in ("==", "!=") else any(numeric)):
        return None
    left, right = map(_one_value, sides)
    return binary(left, node.name or "", right, Precedence.COMPARISON, BOOLEAN)


def _one_value(code: Code) -> Code:
    is_sure = code.kind.shape == "scalar" and code.kind.complete
    return code if is_sure else python_call("rt.scalar", code)
