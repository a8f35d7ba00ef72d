"""Arithmetic: Python's own operators where they are sure to be R's."""

import math
from dataclasses import replace

from pyside.port.analysis.kinds import DOUBLE, PLOT, Kind, Mode, cell_by_cell, lines_up
from pyside.port.engine import variables
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.writing.code import Code, Precedence, binary, number, python_call

_PYTHON = {
    "+": ("+", Precedence.SUM),
    "-": ("-", Precedence.SUM),
    "*": ("*", Precedence.PRODUCT),
    "/": ("/", Precedence.PRODUCT),
    "%%": ("%", Precedence.PRODUCT),
    "%/%": ("//", Precedence.PRODUCT),
    "^": ("**", Precedence.POWER),
}


def _mode(name: str, a: Kind, b: Kind) -> Mode:
    if name in ("/", "^") or "double" in (a.mode, b.mode):
        return "double"
    return "integer" if a.mode == b.mode == "integer" else "numeric"


def _is_safe(name: str, a: Kind, b: Kind) -> bool:
    """Tell whether Python gives R's answer for every value: zero, negative and huge ones too."""
    if not (a.is_plain_number and b.is_plain_number and lines_up(a, b)):
        return False
    has_numpy_double = any(k.mode == "double" and not k.builtin for k in (a, b))
    constant = b.value if isinstance(b.value, float | int) else None
    if name in ("%%", "%/%"):
        return a.is_count and b.is_count and constant is not None and constant > 0
    if name == "^":
        if constant is not None and constant < 0 and constant % 2 == 1:
            # NumPy's power of a negative zero would be -inf.
            return False
        return has_numpy_double or (a.shape == "scalar" and constant in (2, 3))
    if name == "/":
        return has_numpy_double or bool(constant) or "matrix" in (a.shape, b.shape)
    # R's integers are 32 bits wide and NumPy's are 64, which only a product can outgrow.
    return True


def _is_safe_with_a_number(site: CallSite, a: Kind, b: Kind) -> bool:
    """Tell whether Python gives R's answer for one double and any value that R accepts."""
    on_left, on_right = (k.shape == "scalar" and k.mode == "double" for k in (a, b))
    other = a if on_right else b
    if not (on_left or on_right) or other.r_class or not site.translator.facts.has_ordinary_values:
        return False
    if other.shape == "scalar" and not (other.complete or other.mode == "double"):
        # pandas' own NA would stay what it is, where R's becomes a double.
        return False
    if site.name == "/":
        return on_right and (bool(b.value) or not b.builtin or a.is_table)
    if site.name == "^":
        return on_right and (b.whole or 0) > 0
    return site.name in ("+", "-", "*")


def _unsure(kind: Kind) -> Kind:
    """An integer's NA stays pandas' own, which NumPy's summaries would skip."""
    return replace(kind, mode="numeric", bare=False) if kind.is_atomic else kind


def _stays_a_number(name: str, a: Kind, b: Kind) -> bool:
    """Tell whether two numbers cannot give NaN, as infinity minus infinity does."""
    constants = [k.value for k in (a, b) if isinstance(k.value, float | int)]
    if name in ("+", "-"):
        return a.is_count or b.is_count or any(map(math.isfinite, constants))
    are_counts = a.is_count and b.is_count and name != "/"
    return are_counts or (name != "^" and any(0 < abs(c) < math.inf for c in constants))


@rule(*_PYTHON)
def arithmetic(site: CallSite) -> Code | None:
    if signed := site.operands(1):
        return _sign(site, signed[0])
    if (operands := site.operands(2)) is None:
        return None
    left, right = (code if code.kind.shape == "scalar" else code.exact for code in operands)
    a, b, name = left.kind, right.kind, site.name
    operator, precedence = _PYTHON[name]
    if name == "+" and PLOT.r_class in (a.r_class, b.r_class):
        return binary(left, operator, right, precedence, PLOT)
    kind = cell_by_cell(a, b, _mode(name, a, b))
    if _is_safe(name, a, b):
        return _in_python(name, left, right, kind)
    if _is_safe_with_a_number(site, a, b):
        right = right if name == "/" else right.exact
        return binary(left.exact, operator, right, precedence, _unsure(kind))
    gives_double = name in ("/", "^") or any(k.mode == "double" and not k.as_int for k in (a, b))
    sides = (code if gives_double else code.exact for code in (left, right))
    return python_call(
        variables.function_value(site.translator, site.function).text, *sides, kind=kind
    )


def _in_python(name: str, left: Code, right: Code, kind: Kind) -> Code:
    """Write the operation with Python's operator, and work out what more is known of its result."""
    a, b = left.kind, right.kind
    are_ints = all(k.as_int or k.mode != "double" for k in (a, b))
    gives_int_for_double = are_ints and kind.mode == "double" and name != "/"
    if kind.shape == "scalar":
        kind = replace(
            kind,
            complete=a.complete and b.complete and _stays_a_number(name, a, b),
            as_int=gives_int_for_double,
            builtin=all(k.builtin or k.mode != "double" for k in (a, b)),
        )
        if name in ("+", "-") and a.is_count and b.whole is not None:
            kind = kind.shifted(a, b.whole if name == "+" else -b.whole)
    elif gives_int_for_double:
        left, right = left.exact, right.exact
    elif kind.mode == "integer":
        kind = replace(kind, complete=True)
    operator, precedence = _PYTHON[name]
    return binary(left, operator, right, precedence, kind)


def _sign(site: CallSite, code: Code) -> Code | None:
    kind = code.kind
    if site.name == "+" and kind.is_numeric:
        return code
    if site.name != "-":
        return None
    if isinstance(kind.value, float | int) and kind.is_numeric and code.text[0].isdigit():
        is_minus_zero = kind.value == 0 and kind.mode == "double"
        return Code("-0.0", DOUBLE, Precedence.SIGN) if is_minus_zero else number(-kind.value)
    # The sign of a nan tells R's NA from its NaN, so only what holds neither may be negated.
    if kind.is_numeric and kind.complete:
        code = code if kind.shape == "scalar" else code.exact
        text = f"-{code.within(Precedence.POWER)}"
        negated = replace(code.kind, value=None, size=None, at_least=None, at_most=None)
        return Code(text, negated, Precedence.SIGN)
    return python_call("rt.negate", code.exact, kind=kind.like(_mode("-", kind, kind)))
