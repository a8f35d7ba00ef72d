"""R's function definitions as ``def`` and ``lambda``."""

from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from pyside.port.analysis import bindings
from pyside.port.analysis.kinds import FUNCTION, UNKNOWN, Kind, join
from pyside.port.engine.destinations import DISCARD, FALL, Returns, Sink
from pyside.port.engine.scope import Scope
from pyside.port.reading.syntax import (
    Call,
    Constant,
    Function,
    Node,
    Symbol,
    is_call,
    name_of,
    walk,
)
from pyside.port.writing.code import Code, python_call, python_lambda
from pyside.port.writing.literals import CONSTANTS
from pyside.port.writing.names import ARGS, KWARGS

if TYPE_CHECKING:
    from pyside.port.engine.translator import Translator


def define(t: "Translator", variable: str, node: Function) -> None:
    """Emit ``def``, for a function that is assigned to `variable`."""
    t.scope.bind(variable, replace(FUNCTION, definition=node))
    parameters, lines, kind = _translate(t, node)
    t.emit_suite(f"def {t.scope.python(variable, t.names)}({', '.join(parameters)}):", lines)
    t.scope.bind(variable, kind)


def anonymous(t: "Translator", node: Function) -> Code:
    """Return a lambda, or the name of a function that is emitted first."""
    return _lambda_or_def(t, node, *_translate(t, node))


def deferred(t: "Translator", node: Node, *, may_return: bool = False) -> Code:
    """Translate an argument that R evaluates late, as a function of nothing.

    What it assigns belongs to the scope around it.
    """
    scope, inside = t.scope, list(walk(node, into_functions=False))
    jumps = ("return",) * (not may_return)
    jumps += ("break", "next") * (not any(is_call(inner, *bindings.LOOPS) for inner in inside))
    if jump := next((inner for inner in inside if is_call(inner, *jumps)), None):
        return t.gap(jump, f"`{jump.name}` cannot leave an argument that is evaluated late")
    variables = list(bindings.assigned(node))
    unset = [name for name in variables if name not in scope.kinds]
    before = [(name, scope.kinds[name]) for name in variables if name in scope.kinds]
    learnt = len(scope.history)
    outer = scope.returns, t.current
    scope.returns, t.current = Returns(hide=True), node
    with t.draft() as draft:
        if variables:
            names = ", ".join(scope.python(name, t.names) for name in variables)
            t.emit(f"{'nonlocal' if scope.parent else 'global'} {names}")
        _declare_outer_variables(t, node)
        t.statement(node, FALL)
    scope.returns, t.current = outer
    # It may have stopped part of the way, or not have run.
    scope.merge([*before, *scope.history[learnt:]])
    for name in unset if scope.parent else ():
        t.emit(f"{scope.python(name, t.names)} = None")
    return _lambda_or_def(t, node, [], draft.lines, FUNCTION)


def _lambda_or_def(
    t: "Translator", node: Node, parameters: list[str], lines: list[str], kind: Kind
) -> Code:
    if len(lines) == 1 and lines[0].startswith("return ") and "  #" not in lines[0]:
        return replace(python_lambda(parameters, Code(lines[0].removeprefix("return "))), kind=kind)
    name = t.scope.python(t.temporary("function", node.span).name, t.names)
    t.emit_suite(f"def {name}({', '.join(parameters)}):", lines)
    return Code(name, kind)


def _tested_for_missing(node: Function) -> set[str | None]:
    tests = (inner for inner in walk(node.body) if is_call(inner, "missing") and inner.values)
    return {name_of(test.values[0]) for test in tests}


def required(node: Function) -> list[str]:
    """List the parameters that have no default in Python: the first ones that have none in R."""
    names, optional = [], _tested_for_missing(node)
    for parameter in node.parameters:
        if parameter.value is not None or parameter.name in (*optional, "..."):
            break
        names.append(parameter.name or "")
    return names


def _is_constant(t: "Translator", node: Node) -> bool:
    if is_call(node, "-") and len(node.values) == 1:
        node = node.values[0]
    is_builtin = isinstance(node, Symbol) and node.name in CONSTANTS
    return isinstance(node, Constant) or (is_builtin and not t.scope.owner(name_of(node) or ""))


def _translate(t: "Translator", node: Function) -> tuple[list[str], list[str], Kind]:
    """Return the parameters, the body and the kind of a function."""
    with t.draft() as draft:
        parameters, returns = _body(t, node, Returns())
    visible = {code.visible for code in returns.seen}
    if len(visible) > 1:
        draft.undo()
        with t.draft() as draft:
            parameters, _ = _body(t, node, Returns(hide=True))
    result = reduce(join, [code.exact.kind for code in returns.seen] or [UNKNOWN])
    kind = Kind(
        "function", definition=node, silent=visible == {False}, fields={"()": result.general()}
    )
    return parameters, draft.lines, kind


def _body(t: "Translator", node: Function, returns: Returns) -> tuple[list[str], Returns]:
    outer, scope = t.scope, Scope.of([node.body], t.scope, node)
    scope.returns, scope.late = returns, t.late_parameters.get(id(node), set())
    for name, kind in t.argument_kinds.get(id(node), {}).items():
        scope.bind(name, UNKNOWN if name in scope.late else kind)
    # Seen from a scope with no variables yet, a name is the one that the function would find.
    t.scope = Scope(outer)
    early = [name for name in sorted(bindings.read_before_set(node)) if t.scope.owner(name)]
    inherited = {name: t.expression(Symbol(name, node.span)) for name in early}
    t.scope = scope
    try:
        _declare_outer_variables(t, node.body)
        for name, code in inherited.items():
            # R reads the outer variable until the function sets its own. Python cannot.
            scope.renamed[name] = t.names.fresh(f"local_{name}", t.temporaries)
            t.deliver(code, Sink.into(name))
        parameters, late = _parameters(t, node)
        statements = node.body.values if is_call(node.body, "{") else [node.body]
        _emit_statements(t, statements, late)
        t.lines += t.comments.before(node.span.last_line)
        if not statements:
            t.deliver(Code("None"), FALL)
    finally:
        t.scope = outer
    return parameters, returns


def _emit_statements(t: "Translator", statements: list[Node], late: dict[str, Node]) -> None:
    exits = [statement for statement in statements[:-1] if is_call(statement, "on.exit")]
    for position, statement in enumerate(statements):
        _emit_defaults(t, late, bindings.mentioned(statement))
        if exits != [statement] or not isinstance(statement, Call):
            t.block([statement], FALL if statement is statements[-1] else DISCARD)
            continue
        learnt = len(t.scope.history)
        with t.draft() as rest:
            _emit_statements(t, statements[position + 1 :], late)
        t.scope.merge(t.scope.history[learnt:])
        with t.draft() as last:
            t.block(statement.values[:1], DISCARD)
        t.emit_suite("try:", rest.lines)
        t.emit_suite("finally:", last.lines)
        return


def _declare_outer_variables(t: "Translator", body: Node) -> None:
    own = (inner for inner in walk(body, into_functions=False) if is_call(inner, "<<-"))
    declared: dict[str, list[str]] = {"global": [], "nonlocal": []}
    for name in dict.fromkeys(bindings.root_of(inner.values[0]) or "" for inner in own):
        owner = t.scope.superowner(name)
        declared["nonlocal" if owner.parent else "global"].append(owner.python(name, t.names))
        if owner is not t.scope and name in t.scope.assignments and name not in t.scope.kinds:
            t.scope.renamed[name] = t.names.fresh(f"local_{name}", t.temporaries)
    t.emit(*(f"{word} {', '.join(names)}" for word, names in declared.items() if names))


def _parameters(t: "Translator", node: Function) -> tuple[list[str], dict[str, Node]]:
    """Return Python's parameters, and the defaults that must be computed inside the function."""
    written, late = list[str](), dict[str, Node]()
    needed, tested = required(node), _tested_for_missing(node)
    for parameter in node.parameters:
        name, default = parameter.name or "", parameter.value
        if name == "...":
            written.append(f"*{t.names.python(ARGS)}")
        elif name in needed:
            written.append(t.names.python(name))
        elif default and name not in tested and _is_constant(t, default):
            written.append(f"{t.names.python(name)}={t.expression(default).exact}")
        else:
            written.append(f"{t.names.python(name)}=rt.MISSING")
            late |= {name: default} if default else {}
    if "..." in bindings.parameter_names(node):
        written.append(f"**{t.names.python(KWARGS)}")
    for name in late:
        if name in tested:
            flag = t.temporary(f"{name}_is_missing", node.span)
            t.deliver(Code(f"{t.names.python(name)} is rt.MISSING"), Sink.into(flag.name))
            t.scope.was_missing[name] = flag
    return written, late


def _emit_defaults(t: "Translator", late: dict[str, Node], needed: set[str]) -> None:
    """Compute defaults just before their first use, as R does: they may read what has changed."""
    for name in [name for name in late if name in needed]:
        if (default := late.pop(name, None)) is None:
            continue
        _emit_defaults(t, late, bindings.mentioned(default))
        with t.draft() as draft:
            if name in t.scope.late:
                compute = anonymous(t, Function((), default, default.span))
                t.deliver(python_call("rt.Promise", compute), Sink.into(name))
            else:
                t.statement(default, Sink.into(name))
        t.scope.bind(name, UNKNOWN)
        t.emit_suite(f"if {t.names.python(name)} is rt.MISSING:", draft.lines)
