"""What a name means where it stands: a variable, a column, a constant, a data set or a function."""

import re
from typing import TYPE_CHECKING

from pyside.port.analysis import bindings
from pyside.port.analysis.kinds import FRAME, FUNCTION, UNKNOWN
from pyside.port.engine.rulebook import RULES
from pyside.port.reading import packages as library
from pyside.port.reading.syntax import Call, Function, Node, Symbol, walk
from pyside.port.results import DataSet
from pyside.port.writing.code import Code, python_call, python_lambda, quoted
from pyside.port.writing.literals import CONSTANTS
from pyside.port.writing.names import ARGS

if TYPE_CHECKING:
    from pyside.port.engine.translator import Translator


def is_variable(t: "Translator", node: Node) -> bool:
    return isinstance(node, Symbol) and not node.package and t.scope.owner(node.name) is not None


def packages_for(t: "Translator", node: Symbol) -> tuple[str, ...]:
    return (node.package,) if node.package else t.packages


def is_library_function(t: "Translator", node: Symbol) -> bool:
    return node.name in RULES or library.r_function(node.name, packages_for(t, node)) is not None


def is_own_function(t: "Translator", node: Node) -> bool:
    """Tell whether a call to `node` reaches the script's variable: R skips what is no function."""
    if not isinstance(node, Symbol) or node.package or not (owner := t.scope.owner(node.name)):
        return False
    shape = t.scope.kind(node.name).shape
    if shape != "unknown":
        return shape == "function"
    if node.name in owner.functions or not is_library_function(t, node):
        return True
    if owner.function is None or node.name not in bindings.parameter_names(owner.function):
        return False
    # A parameter with a library function's name is a function if it is only ever called.
    inside = list(walk(owner.function.body))
    uses = sum(isinstance(inner, Symbol) and inner.name == node.name for inner in inside)
    return uses == sum(isinstance(inner, Call) and inner.name == node.name for inner in inside)


def is_function(t: "Translator", node: Node) -> bool:
    """Tell whether `node` is a function itself, which R would print as its source."""
    if not isinstance(node, Symbol):
        return isinstance(node, Function)
    if is_variable(t, node):
        return t.scope.kind(node.name).shape == "function"
    return not t.attached and node.name not in CONSTANTS and is_library_function(t, node)


def read(t: "Translator", node: Symbol) -> Code:
    """Translate a name that stands for a value."""
    name = node.name
    if re.fullmatch(r"\.\.\d+", name):
        return Code(f"{t.names.python(ARGS)}[{int(name[2:]) - 1}]")
    if name == "...":
        return t.gap(node, "`...` is not supported in this place")
    owner = t.scope.owner(name) if is_variable(t, node) else None
    tables = [] if node.package or name[:1] == "\0" else t.scope.masks_above(owner)
    if owner:
        code: Code | None = Code(owner.python(name, t.names), t.scope.kind(name))
        if code and code.kind.shape == "unknown" and name in owner.late:
            code = python_call("rt.force", code)
    elif name in CONSTANTS:
        return CONSTANTS[name]
    else:
        code = _data_set(t, node)
        tables += [] if node.package else [table for _, table in t.attached[::-1]]
    for table in reversed(tables):
        if code is None and table.kind.r_class == "columns":
            code = Code(f"{table}[{quoted(name)}]")
            continue
        fallback = [python_lambda([], code.exact)] if code else []
        code = python_call("rt.lookup", table, quoted(name), *fallback)
    return code or _library_function(t, node)


def read_data_set(t: "Translator", data_set: DataSet, *, is_frame: bool) -> Code:
    t.data_sets[data_set] = None
    path = f"Path(__file__).with_name({quoted(data_set.file)})"
    return python_call("rt.read_rds", path, kind=FRAME if is_frame else UNKNOWN)


def _data_set(t: "Translator", node: Symbol) -> Code | None:
    """R finds its own data sets without being asked, so read one on its first use."""
    if node.name in RULES:
        return None
    for data_set, is_frame in library.data_sets(node.name, packages_for(t, node)).items():
        if data_set.name != node.name:
            continue
        code = read_data_set(t, data_set, is_frame=is_frame)
        is_local = t.scope is not t.top and node.name in t.scope.assignments
        if is_local or is_variable(t, Symbol(node.name, node.span)):
            return code
        name = t.names.python(node.name)
        if (line := f"{name} = {code}") not in t.preamble:
            t.preamble.append(line)
            t.implicit[node.name] = code.kind
            t.top.assignments[node.name] += 1
        t.top.bind(node.name, code.kind)
        return Code(name, code.kind)
    return None


def _library_function(t: "Translator", node: Symbol) -> Code:
    if is_library_function(t, node):
        return function_value(t, node)
    if t.lenient:
        return Code("None")
    return t.gap(node, f"`{node.name}` is never defined; supply it with --input {node.name}=FILE")


def has_value(t: "Translator", node: Symbol) -> bool:
    """Tell whether the runtime has the function `node`, to be passed on as it is."""
    return library.implementation(node.name, packages_for(t, node)) is not None


def function_value(t: "Translator", node: Symbol) -> Code:
    """Translate the name of a library function that is passed on, not called."""
    if entry := library.implementation(node.name, packages_for(t, node)):
        module = library.module_of(entry)
        return Code(f"{t.module(*module) if module else 'rt'}.{entry.python_name}", FUNCTION)
    if t.lenient:
        return Code("None")
    return t.gap(node, f"{node.name}() has no translation as a value", node.name)
