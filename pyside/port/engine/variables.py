"""What a name means where it stands: a variable, a column, a constant, a data set or a function."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from pyside.port.analysis.kinds import COLUMNS, FRAME, FUNCTION, UNKNOWN
from pyside.port.engine import runtime_functions
from pyside.port.engine.rulebook import RULES
from pyside.port.engine.scope import Scope
from pyside.port.reading import packages
from pyside.port.reading.syntax import Function, Node, Symbol, calls_to, is_dots, is_hidden, walk
from pyside.port.results import DataSet
from pyside.port.writing.code import Code, python_call, python_lambda, quoted
from pyside.port.writing.literals import CONSTANTS
from pyside.runtime.registry import Implementation

if TYPE_CHECKING:
    from pyside.port.engine.translator import Translator

_ONE_OF_THE_DOTS = re.compile(r"\.\.(\d+)")


def is_variable(t: "Translator", node: Node | None) -> bool:
    return isinstance(node, Symbol) and not node.package and t.scope.owner(node.name) is not None


def packages_for(t: "Translator", node: Symbol) -> tuple[str, ...]:
    return (node.package,) if node.package else t.packages


def is_library_function(t: "Translator", node: Symbol) -> bool:
    """Tell whether R or an attached package has a function called `node`."""
    return node.name in RULES or packages.r_function(node.name, packages_for(t, node)) is not None


def is_script_function(t: "Translator", node: Node) -> bool:
    """Tell whether a call to `node` reaches the script's variable: R skips what is no function."""
    if not isinstance(node, Symbol) or node.package or not (owner := t.scope.owner(node.name)):
        return False
    shape = t.scope.kind(node.name).shape
    if shape != "unknown":
        return shape == "function"
    if node.name in owner.functions or not is_library_function(t, node):
        return True
    return owner.function is not None and _is_only_called(node.name, owner.function)


@lru_cache
def _is_only_called(name: str, function: Function) -> bool:
    """A parameter with a library function's name is a function if it is only ever called."""
    uses = (node for node in walk(function.body) if isinstance(node, Symbol) and node.name == name)
    calls = calls_to(function.body, name)
    return name in function.parameter_names and len(list(uses)) == len(calls)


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
    if found := _ONE_OF_THE_DOTS.fullmatch(name):
        return Code(f"{t.names.dots[0]}[{int(found[1]) - 1}]")
    if is_dots(node):
        return t.gap(node, "`...` is not supported in this place")
    if node.package:
        return CONSTANTS.get(name) or _data_set(t, node) or _library_function(t, node)
    if owner := t.scope.owner(name):
        tables = [] if is_hidden(name) else t.scope.masks_above(owner)
        return _looked_up(name, tables, unmasked(t, owner, name))
    if name in CONSTANTS:
        return CONSTANTS[name]
    tables = [*t.scope.masks_above(None), *(table for _, table in reversed(t.attached))]
    code = _data_set(t, node)
    if code is None and not tables:
        return _library_function(t, node)
    if code is None:
        code = _column(name, tables.pop())
    return _looked_up(name, tables, code)


def unmasked(t: "Translator", owner: Scope, name: str) -> Code:
    """Translate the variable `name` of `owner`, whatever columns there may be of that name."""
    code = Code(owner.python(name), t.scope.kind(name))
    may_wait = code.kind.shape == "unknown" and name in owner.lazy
    return python_call("rt.force", code) if may_wait else code


def _column(name: str, table: Code) -> Code:
    if table.kind.r_class == COLUMNS.r_class:
        return Code(f"{table}[{quoted(name)}]")
    return python_call("rt.lookup", table, quoted(name))


def _looked_up(name: str, tables: list[Code], otherwise: Code) -> Code:
    """Write the search for a column `name` in `tables`, nearest first."""
    for table in reversed(tables):
        otherwise = python_call(
            "rt.lookup", table, quoted(name), python_lambda([], otherwise.exact)
        )
    return otherwise


def read_data_set(t: "Translator", data_set: DataSet) -> Code:
    t.data_sets[data_set] = None
    path = f"Path(__file__).with_name({quoted(data_set.file)})"
    return python_call("rt.read_rds", path, kind=FRAME if data_set.is_frame else UNKNOWN)


def _data_set(t: "Translator", node: Symbol) -> Code | None:
    """R finds its own data sets without being asked, so read one on its first use."""
    name = node.name
    found = () if name in RULES else packages.data_sets(name, packages_for(t, node))
    if (data_set := next((each for each in found if each.name == name), None)) is None:
        return None
    code = read_data_set(t, data_set)
    is_local = t.scope is not t.top and name in t.scope.assignments
    if is_local or t.scope.owner(name):
        return code
    if data_set not in t.extras.implicit_data:
        t.extras.implicit_data[data_set] = None
        t.top.assignments[name] += 1
    t.top.bind(name, code.kind)
    return Code(t.names.python(name), code.kind)


def _library_function(t: "Translator", node: Symbol) -> Code:
    if is_library_function(t, node):
        return function_value(t, node)
    if t.is_inside_gap:
        return Code("None")
    return t.gap(node, f"`{node.name}` is never defined; supply it with --input {node.name}=FILE")


def implementation_of(t: "Translator", node: Symbol) -> Implementation | None:
    """Return the runtime's version of the library function `node`."""
    return runtime_functions.implementation(node.name, packages_for(t, node))


def function_value(t: "Translator", node: Symbol) -> Code:
    """Translate the name of a library function."""
    if found := implementation_of(t, node):
        module = runtime_functions.module_of(found)
        return Code(f"{t.imports.use(module) if module else 'rt'}.{found.python_name}", FUNCTION)
    if t.is_inside_gap:
        return Code("None")
    return t.gap(node, f"{node.name}() has no translation as a value", node.name)
