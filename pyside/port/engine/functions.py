"""R's function definitions as ``def`` and ``lambda``."""

from dataclasses import replace
from functools import lru_cache, reduce
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from pyside.port.analysis import bindings
from pyside.port.analysis.families import LOOPS
from pyside.port.analysis.kinds import FUNCTION, UNKNOWN, Kind, join
from pyside.port.engine.destinations import DISCARD, FALL, into
from pyside.port.engine.scope import Returns, Scope
from pyside.port.reading.syntax import (
    Constant,
    Function,
    Node,
    Symbol,
    calls_to,
    function_of,
    is_call,
    mentioned,
    name_of,
    walk,
)
from pyside.port.writing.code import Code, python_call, python_lambda
from pyside.port.writing.literals import CONSTANTS

if TYPE_CHECKING:
    from pyside.port.engine.translator import Translator


class _Definition(NamedTuple):
    parameters: list[str]
    lines: list[str]
    kind: Kind


def define(t: "Translator", variable: str, node: Function) -> None:
    """Emit ``def``, for a function that is assigned to `variable`."""
    # Its body may call it.
    t.scope.bind(variable, replace(FUNCTION, definition=node))
    definition = _translate(t, node)
    _emit_def(t, t.scope.python(variable), definition)
    t.scope.bind(variable, definition.kind)


def anonymous(t: "Translator", node: Function, hint: str = "function") -> Code:
    """Return a lambda, or a name like `hint` for a function that is emitted first."""
    return _lambda_or_def(t, _translate(t, node), hint)


def thunk(t: "Translator", node: Node, hint: str = "step", *, may_return: bool = False) -> Code:
    """Translate an argument that R evaluates late, as a function of nothing.

    What it assigns belongs to the scope around it.
    """
    jumps = [] if may_return else ["return"]
    jumps += [] if calls_to(node, *LOOPS, into_functions=False) else ["break", "next"]
    if found := calls_to(node, *jumps, into_functions=False):
        return t.gap(found[0], f"`{found[0].name}` cannot leave an argument that is evaluated late")
    scope, variables = t.scope, list(bindings.assigned(node))
    unset = [name for name in variables if name not in scope.kinds]
    start, outer = scope.mark(), (scope.returns, t.current)
    scope.returns, t.current = Returns(marks_invisible=True), node
    with t.draft() as draft:
        if variables:
            names = ", ".join(map(scope.python, variables))
            t.emit(f"{'nonlocal' if scope.parent else 'global'} {names}")
        _declare_outer_variables(t, node)
        t.statement(node, FALL)
    scope.returns, t.current = outer
    scope.widen(start)
    if scope.parent:
        # Python's nonlocal needs a variable that is already there.
        t.emit(*(f"{scope.python(name)} = None" for name in unset))
    return _lambda_or_def(t, _Definition([], draft.lines, FUNCTION), hint)


@lru_cache
def required(node: Function) -> list[str]:
    """List the parameters that have no default in Python: the first ones that have none in R."""
    optional = {"...", *_tested_for_missing(node)}
    leading = takewhile(lambda p: p.value is None and p.name not in optional, node.parameters)
    return [parameter.name or "" for parameter in leading]


def _tested_for_missing(node: Function) -> set[str | None]:
    return {name_of(test.first) for test in calls_to(node.body, "missing")}


def _emit_def(t: "Translator", name: str, definition: _Definition) -> None:
    t.emit_suite(f"def {name}({', '.join(definition.parameters)}):", definition.lines)


def _lambda_or_def(t: "Translator", definition: _Definition, hint: str) -> Code:
    parameters, lines, kind = definition
    if len(lines) == 1 and lines[0].startswith("return ") and "  #" not in lines[0]:
        return replace(python_lambda(parameters, Code(lines[0].removeprefix("return "))), kind=kind)
    _emit_def(t, name := t.names.temporary(hint), definition)
    return Code(name, kind)


def _translate(t: "Translator", node: Function) -> _Definition:
    return t.attempt(_with_one_visibility, node) or _definition(
        t, node, Returns(marks_invisible=True)
    )


def _with_one_visibility(t: "Translator", node: Function) -> _Definition | None:
    """If its results are all visible, or none is, its callers know whether to print them."""
    definition = _definition(t, node, returns := Returns())
    return definition if len({code.visible for code in returns.seen}) < 2 else None


def _definition(t: "Translator", node: Function, returns: Returns) -> _Definition:
    outer, scope = t.scope, Scope(t.names, [node.body], t.scope, node)
    scope.returns, scope.lazy = returns, t.facts.lazy_parameters.get(node, set())
    for name, kind in t.facts.parameter_kinds.get(node, {}).items():
        scope.bind(name, UNKNOWN if name in scope.lazy else kind)
    with t.draft() as draft:
        try:
            inherited = _inherited(t, node)
            t.scope = scope
            parameters = _emit_body(t, node, inherited)
        finally:
            t.scope = outer
    result = reduce(join, [code.exact.kind for code in returns.seen] or [UNKNOWN]).general()
    silent = {code.visible for code in returns.seen} == {False}
    kind = Kind("function", definition=node, result=result, silent=silent)
    return _Definition(parameters, draft.lines, kind)


def _inherited(t: "Translator", node: Function) -> dict[str, Code]:
    """Find the outer variables that the function reads until it sets its own of the same name."""
    # Seen from a scope with no variables yet, a name is the one that the function would find.
    t.scope = Scope(t.names, parent=t.scope)
    early = sorted(bindings.read_before_set(node.body, node.parameter_names))
    return {name: t.expression(Symbol(name, node.span)) for name in early if t.scope.owner(name)}


def _emit_body(t: "Translator", node: Function, inherited: dict[str, Code]) -> list[str]:
    """Emit what goes under ``def``, and return Python's parameters."""
    _declare_outer_variables(t, node.body)
    for name, code in inherited.items():
        # In Python a name is local throughout a function, or nowhere in it.
        t.scope.renamed[name] = t.names.temporary(f"local_{name}")
        t.assign(name, code)
    parameters, defaults = _parameters(t, node)
    if is_call(node.body, "{"):
        _emit_statements(t, node.body.values, defaults)
        t.lines += t.comments.before(node.span.last_line)
        if not node.body.values:
            t.deliver(Code("None"), FALL)
    else:
        # Its comments, and its gaps, are those of the statement that it is part of.
        _emit_defaults(t, defaults, node.body)
        outer, t.current = t.current, node.body
        t.statement(node.body, FALL)
        t.current = outer
    return parameters


def _emit_statements(t: "Translator", statements: list[Node], defaults: dict[str, Node]) -> None:
    """Emit a function's statements. One ``on.exit`` among them becomes ``finally``."""
    exits = [statement for statement in statements[:-1] if is_call(statement, "on.exit")]
    for position, statement in enumerate(statements, 1):
        _emit_defaults(t, defaults, statement)
        if exits != [statement]:
            t.block([statement], FALL if position == len(statements) else DISCARD)
            continue
        start = t.scope.mark()
        with t.draft() as rest:
            _emit_statements(t, statements[position:], defaults)
        t.scope.widen(start)
        with t.draft() as last:
            t.block(exits[0].values[:1], DISCARD)
        t.emit_suite("try:", rest.lines)
        t.emit_suite("finally:", last.lines)
        return


def _declare_outer_variables(t: "Translator", body: Node) -> None:
    scope = t.scope
    declared: dict[str, list[str]] = {"global": [], "nonlocal": []}
    for name in dict.fromkeys(bindings.targets(walk(body, into_functions=False), "<<-")):
        owner = scope.superowner(name)
        declared["nonlocal" if owner.parent else "global"].append(owner.python(name))
        if owner is not scope and name in scope.assignments and name not in scope.kinds:
            scope.renamed[name] = t.names.temporary(f"local_{name}")
    t.emit(*(f"{word} {', '.join(names)}" for word, names in declared.items() if names))


def _parameters(t: "Translator", node: Function) -> tuple[list[str], dict[str, Node]]:
    """Return Python's parameters, and the defaults that must be computed inside the function."""
    written, defaults = list[str](), dict[str, Node]()
    tested = _tested_for_missing(node)
    for parameter in node.parameters:
        name, default = parameter.name or "", parameter.value
        if name == "...":
            written.append(f"*{t.names.dots[0]}")
        elif name in required(node):
            written.append(t.names.python(name))
        elif default and name not in tested and _is_constant(t, default):
            written.append(f"{t.names.python(name)}={t.expression(default).exact}")
        else:
            written.append(f"{t.names.python(name)}=rt.MISSING")
            defaults |= {name: default} if default else {}
    if "..." in node.parameter_names:
        written.append(f"**{t.names.dots[1]}")
    for name in (name for name in defaults if name in tested):
        t.scope.was_missing[name] = flag = t.temporary(f"{name}_is_missing", node.span)
        t.assign(flag.name, Code(f"{t.names.python(name)} is rt.MISSING"))
    return written, defaults


def _is_constant(t: "Translator", node: Node) -> bool:
    if is_call(node, "-") and len(node.values) == 1:
        node = node.values[0]
    if isinstance(node, Symbol):
        return node.name in CONSTANTS and not t.scope.owner(node.name)
    return isinstance(node, Constant)


def _emit_defaults(t: "Translator", defaults: dict[str, Node], user: Node) -> None:
    """Compute defaults just before their first `user`, as R does: what they read may change."""
    needed = mentioned(user) if defaults else ()
    for name in [name for name in defaults if name in needed]:
        if (default := defaults.pop(name, None)) is None:
            continue
        _emit_defaults(t, defaults, default)
        with t.draft() as draft:
            if name in t.scope.lazy:
                t.assign(name, python_call("rt.Promise", anonymous(t, function_of(default))))
            else:
                t.statement(default, into(name))
        t.scope.bind(name, UNKNOWN)
        t.emit_suite(f"if {t.names.python(name)} is rt.MISSING:", draft.lines)
