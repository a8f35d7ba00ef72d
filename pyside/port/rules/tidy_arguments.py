"""How the tidyverse reads an argument: as columns, as a choice of them, or as a function."""

from pyside.port.analysis.kinds import COLUMNS
from pyside.port.engine import variables
from pyside.port.engine.call_site import CallSite
from pyside.port.reading.syntax import (
    Call,
    Constant,
    Node,
    Symbol,
    function_of,
    is_call,
    is_dots,
    mentioned,
    name_of,
    text_of,
    unbracketed,
    walk,
)
from pyside.port.rules.columns import over_table
from pyside.port.writing.code import (
    Code,
    python_call,
    python_dict,
    python_lambda,
    python_list,
    quoted,
)
from pyside.port.writing.literals import TRUE

# They are constants in an expression, but columns in a selection.
_CONSTANTS = ("T", "F", "pi")
_SELECTORS = {"&": "both", ":": "span", "-": "without", "!": "without"}


def is_column(site: CallSite, node: Node | None) -> bool:
    """Tell whether `node` is a name that can only mean a column."""
    if not isinstance(node, Symbol) or is_dots(node) or node.name in _CONSTANTS:
        return False
    t = site.translator
    return not variables.is_variable(t, node) or t.scope.kind(node.name).shape == "function"


def of_columns(site: CallSite, node: Node) -> Code:
    """Translate an expression in which names may be columns, as a function of the columns."""
    if isinstance(node, Constant):
        return site.translator.expression(node).exact
    return over_table(site.translator, node, "d", COLUMNS)


def bare_name(site: CallSite, node: Node) -> Code:
    """Translate the name for a new column, which needs no quotes."""
    return Code(quoted(name)) if (name := name_of(node)) else site.translator.expression(node)


def selection(site: CallSite, node: Node) -> Code:
    """Translate a choice of columns, such as ``-c(a, b:d)``."""
    t, node = site.translator, unbracketed(node)
    if isinstance(node, Symbol):
        if node.name in _CONSTANTS or is_column(site, node):
            return Code(quoted(node.name))
        variable = python_lambda([], t.expression(node))
        return python_call(f"{t.imports.use('dplyr')}.column_or", quoted(node.name), variable)
    if not is_call(node, "c", "vars", "|", *_SELECTORS) or _is_arithmetic(node):
        return t.expression(node)
    parts = [_selected(site, a.name, a.value) for a in node.arguments if a.value]
    if node.name not in _SELECTORS:
        return Code(python_list(parts))
    function = f"{t.imports.use('dplyr')}.{_SELECTORS[node.name]}"
    return python_call(function, *parts, keywords={"complement": TRUE} if node.name == "!" else {})


def _selected(site: CallSite, new_name: str | None, node: Node) -> Code:
    code = selection(site, node)
    return python_call("rt.named", quoted(new_name), code) if new_name else code


def _is_arithmetic(node: Call) -> bool:
    """Tell whether a selection is a subtraction, or is made of nothing but numbers."""
    if node.name in ("!", "vars"):
        return False
    operands = (value for inner in walk(node) if isinstance(inner, Call) for value in inner.values)
    leaves = (value for value in operands if not is_call(value, "-", ":", "("))
    are_numbers = all(isinstance(leaf, Constant) and text_of(leaf) is None for leaf in leaves)
    return are_numbers or (node.name == "-" and len(node.values) == 2)


def as_function(site: CallSite, node: Node) -> Code:
    """Translate a function, a formula such as ``~ .x / 2``, or a list of them."""
    t = site.translator
    if is_call(node, "list"):
        numbered = enumerate(node.arguments, 1)
        parts = {a.name or str(i): as_function(site, a.value) for i, a in numbered if a.value}
        is_named = any(argument.name for argument in node.arguments)
        return Code(python_dict(parts) if is_named else python_list(parts.values()))
    if is_call(node, "~") and len(node.values) == 1:
        return t.expression(function_of(node.values[0], "." if "." in mentioned(node) else ".x"))
    if isinstance(node, Symbol) and not variables.is_script_function(t, node):
        is_known = variables.is_library_function(t, node)
        return variables.function_value(t, node) if is_known else t.expression(node)
    return t.expression(node)
