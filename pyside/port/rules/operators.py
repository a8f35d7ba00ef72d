"""Arithmetic, comparison and logic: Python's own operators where they are sure to be R's."""

import math
from dataclasses import replace

from pyside.port.analysis.kinds import FRAME, UNKNOWN, Kind, Mode, Shape, Size, scalar
from pyside.port.engine import functions
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.reading.syntax import Call, is_call
from pyside.port.rules.conditions import BOOLEAN, COMPARISONS, connective, is_boolean, negation
from pyside.port.writing.code import Code, Precedence, binary, number, python_call

_DOUBLE = replace(scalar("double", complete=True), builtin=True)
_PYTHON = {
    "+": ("+", Precedence.SUM),
    "-": ("-", Precedence.SUM),
    "*": ("*", Precedence.PRODUCT),
    "/": ("/", Precedence.PRODUCT),
    "%%": ("%", Precedence.PRODUCT),
    "%/%": ("//", Precedence.PRODUCT),
    "^": ("**", Precedence.POWER),
}


def _lines_up(a: Kind, b: Kind) -> bool:
    """Tell whether NumPy and pandas pair the cells as R does, with nothing to recycle or align."""
    same_layout = a.layout is not None and a.layout is b.layout
    same_size = a.bare and b.bare and bool(a.extents) and a.extents == b.extents
    return "scalar" in (a.shape, b.shape) or same_layout or same_size


def cell_by_cell(a: Kind, b: Kind, mode: Mode) -> Kind:
    """Return the kind of an operation's result."""
    if "frame" in (a.shape, b.shape):
        return FRAME if mode != "logical" and "unknown" not in (a.shape, b.shape) else UNKNOWN
    if a.is_atomic and b.is_atomic and _lines_up(a, b):
        return (b if a.shape == "scalar" else a).like(mode)
    shapes = {a.shape, b.shape}
    if not (a.is_atomic and b.is_atomic):
        # An operand that we know nothing of may be a data frame.
        return UNKNOWN
    shape: Shape = "matrix" if "matrix" in shapes else "array" if "array" in shapes else "vector"
    return Kind(shape, mode, bare=a.bare and b.bare)


def _mode(name: str, a: Kind, b: Kind) -> Mode:
    if name in ("/", "^") or "double" in (a.mode, b.mode):
        return "double"
    return "integer" if a.mode == b.mode == "integer" else "numeric"


def _is_safe(name: str, a: Kind, b: Kind) -> bool:
    """Tell whether Python gives R's answer for every value: zero, negative and huge ones too."""
    if not (a.is_plain_number and b.is_plain_number and _lines_up(a, b)):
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
        return has_numpy_double or bool(constant) or (b.shape == "matrix" or a.shape == "matrix")
    # R's integers are 32 bits wide and NumPy's are 64, which only a product can outgrow.
    return True


def _is_safe_with_a_number(site: CallSite, a: Kind, b: Kind) -> bool:
    """Tell whether Python gives R's answer for one double and any value that R accepts."""
    on_left, on_right = (k.shape == "scalar" and k.mode == "double" for k in (a, b))
    other = a if on_right else b
    if not (on_left or on_right) or other.r_class or not site.translator.has_ordinary_values:
        return False
    if other.shape == "scalar" and not (other.complete or other.mode == "double"):
        # pandas' own NA would stay what it is, where R's becomes a double.
        return False
    if site.name == "/":
        return on_right and (bool(b.value) or not b.builtin or a.shape in ("matrix", "frame"))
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
    operands = site.operands(2)
    if operands is None:
        return None
    left, right = (code if code.kind.shape == "scalar" else code.exact for code in operands)
    a, b = left.kind, right.kind
    kind = cell_by_cell(a, b, _mode(site.name, a, b))
    operator, precedence = _PYTHON[site.name]
    if not _is_safe(site.name, a, b):
        if _is_safe_with_a_number(site, a, b):
            right = right if site.name == "/" else right.exact
            return binary(left.exact, operator, right, precedence, _unsure(kind))
        is_real = site.name in ("/", "^") or any(
            k.mode == "double" and not k.as_int for k in (a, b)
        )
        function = f"rt.{site.entry.python_name}" if site.entry else ""
        sides = (code if is_real else code.exact for code in (left, right))
        return python_call(function, *sides, kind=kind)
    are_ints = all(k.as_int or k.mode != "double" for k in (a, b))
    if are_ints and kind.mode == "double" and site.name != "/" and kind.shape != "scalar":
        left, right = left.exact, right.exact
    if kind.shape == "scalar":
        kind = replace(
            kind,
            complete=a.complete and b.complete and _stays_a_number(site.name, a, b),
            as_int=are_ints and kind.mode == "double" and site.name != "/",
            builtin=all(k.builtin or k.mode != "double" for k in (a, b)),
        )
        if site.name in ("+", "-") and a.is_count and b.whole is not None:
            kind = kind.shifted(a, b.whole if site.name == "+" else -b.whole)
    elif kind.mode == "integer":
        kind = replace(kind, complete=True)
    return binary(left, operator, right, precedence, kind)


def _sign(site: CallSite, code: Code) -> Code | None:
    kind = code.kind
    if site.name == "+" and kind.is_numeric:
        return code
    if site.name != "-":
        return None
    if isinstance(kind.value, float | int) and kind.is_numeric and code.text[0].isdigit():
        return (
            number(-kind.value)
            if kind.value or kind.mode == "integer"
            else Code("-0.0", _DOUBLE, Precedence.SIGN)
        )
    # The sign of a nan tells R's NA from its NaN, so only what holds neither may be negated.
    if kind.is_numeric and kind.complete:
        code = code if kind.shape == "scalar" else code.exact
        text = f"-{code.within(Precedence.POWER)}"
        negated = replace(code.kind, value=None, size=None, at_least=None, at_most=None)
        return Code(text, negated, Precedence.SIGN)
    return python_call("rt.negate", code.exact, kind=kind.like(_mode("-", kind, kind)))


@rule(*COMPARISONS, "&", "|")
def comparison(site: CallSite) -> Code | None:
    operands = site.operands(2)
    if operands is None or site.entry is None:
        return None
    a, b = (code.kind for code in operands)
    kind = cell_by_cell(a, b, "logical")
    are_texts = a.mode == b.mode == "character" and site.name in ("==", "!=")
    comparable = (a.is_numeric and b.is_numeric) or (are_texts and kind.shape == "scalar")
    if site.name in COMPARISONS and comparable and a.complete and b.complete and _lines_up(a, b):
        left, right = operands
        return binary(left, site.name, right, Precedence.COMPARISON, replace(kind, complete=True))
    return python_call(f"rt.{site.entry.python_name}", *operands, kind=kind)


@rule("!")
def not_(site: CallSite) -> Code | None:
    operands = site.operands(1)
    if operands is None:
        return None
    kind = operands[0].kind
    return negation(operands[0]) if is_boolean(kind) else site.runtime(kind.like("logical"))


@rule("&&", "||")
def short_circuit(site: CallSite) -> Code | None:
    t, values = site.translator, site.node.values
    if len(values) != 2:
        return None
    left = t.expression(values[0])
    with t.draft() as draft:
        right = t.expression(values[1])
    if is_boolean(left.kind) and is_boolean(right.kind) and not draft.lines:
        return replace(connective(site.name, left, right), kind=BOOLEAN)
    late = Code(f"lambda: {right}")
    if draft.lines or ":=" in right.text:
        draft.undo()
        late = functions.deferred(t, values[1])
    function = "rt.and_then" if site.name == "&&" else "rt.or_else"
    return python_call(function, left, late, kind=scalar("logical"))


def _transposed(site: CallSite, node: Call) -> Code:
    """``.T`` drops a matrix's other attributes where ``t()`` keeps them, but so does a product."""
    x = site.translator.expression(node.values[0]).exact
    kind = Kind("matrix", x.kind.mode, x.kind.bare)
    return (
        Code(f"{x.atom}.T", kind) if x.kind.shape == "matrix" else python_call("rt.t", x, kind=kind)
    )


@rule("%*%")
def matrix_product(site: CallSite) -> Code | None:
    for node in site.node.values:
        if is_call(node, "t") and len(node.values) == 1 and not site.translator.defines(node):
            site.supply(node, _transposed(site, node))
    operands = site.operands(2)
    if operands is None:
        return None
    left, right = operands
    kind = Kind("matrix", "double", bare=left.kind.bare and right.kind.bare)
    if all(k.shape == "matrix" and k.bare and k.mode == "double" for k in (left.kind, right.kind)):
        return binary(left, "@", right, Precedence.PRODUCT, kind)
    return site.runtime(kind)


@rule(":")
def colon(site: CallSite) -> Code | None:
    operands = site.operands(2)
    if operands is None:
        return None
    start, end = operands
    first, last = start.kind.whole, end.kind.whole
    if not start.kind.is_count:
        return python_call("rt.colon", start, end)
    kind = Kind("vector", "integer", bare=True, complete=True)
    if first is not None and last is not None and first < last and end.text.isdigit():
        kind = replace(kind, extents=(Size(offset=last - first + 1),))
        return python_call("np.arange", start, str(last + 1), kind=kind)
    return python_call("rt.colon", start, end, kind=kind)
