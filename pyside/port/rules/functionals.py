"""Functions that take functions, and those that look at the call they are in."""

from dataclasses import replace

from pyside.port.analysis import bindings
from pyside.port.analysis.arguments import is_dots
from pyside.port.analysis.kinds import LIST, Kind
from pyside.port.engine import functions, variables
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.destinations import DISCARD, RETURN, Sink
from pyside.port.engine.rulebook import rule, statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.deparse import deparse
from pyside.port.reading.syntax import (
    Argument,
    Call,
    Function,
    Node,
    Symbol,
    is_call,
    name_of,
    text_of,
    walk,
)
from pyside.port.rules.cells import SUMMARIES
from pyside.port.rules.conditions import BOOLEAN
from pyside.port.writing.code import Code, Precedence, python_call, python_list, quoted
from pyside.port.writing.names import ARGS, KWARGS

_ONE, _TWO = ("\0values",), ("\0left", "\0right")
_PASSED: dict[str, tuple[str, ...]] = dict.fromkeys(
    ("apply", "sapply", "lapply", "vapply", "tapply", "aggregate", "by"), _ONE
)
_PASSED |= {"outer": _TWO, "sweep": _TWO}
_BY_ELEMENT = {"{", "(", "+", "-", "*", "/", "^", "<", ">", "<=", ">=", "==", "!=", "!"}
_BY_ELEMENT |= {"sqrt", "abs", "log", "exp", "is.na"}


@rule(*_PASSED)
def with_extra_arguments(site: CallSite) -> Code | None:
    """Bind the dots into the function, so that they are matched and checked like any call's."""
    if site.name == "aggregate" and site.r_function:
        method = "formula" if site.is_formula_call else "data.frame"
        site.parameters = site.r_function.methods[method]
    function = site.argument("FUN")
    if function is None:
        return None
    callee = Symbol(text, function.span) if (text := text_of(function)) else function
    t = site.translator
    needs_rule = isinstance(callee, Symbol) and not (
        variables.is_variable(t, callee) or variables.has_value(t, callee)
    )
    if site.dots or needs_rule:
        span, names = function.span, _PASSED[site.name]
        passed = [Argument(None, Symbol(name, span)) for name in names]
        body = Call(callee, (*passed, *site.dots), span)
        bound = Function(tuple(Argument(name, None) for name in names), body, span)
        site.supply(function, t.expression(bound))
        site.matched = replace(site.matched, dots=[])
    groups = site.argument("INDICES")
    extra = {"arg_names": python_list([quoted(deparse(groups))])} if groups else {}
    if site.name == "apply" and _names_alike(site, function):
        extra = {"labelled": "False"}
    return site.runtime(_result_kind(site, function), extra=extra)


def _names_alike(site: CallSite, function: Node) -> bool:
    """Tell whether a function's numbers ignore names, and its results all get the same names."""
    if not isinstance(function, Function) or len(function.parameters) != 1:
        return False
    return all(
        is_call(node, *SUMMARIES, *_BY_ELEMENT, "c") and not site.translator.defines(node)
        for node in walk(function.body)
        if isinstance(node, Call | Function)
    )


def _result_kind(site: CallSite, function: Node) -> Kind | None:
    if (
        site.name == "sweep"
        and site.kind("x").shape == "matrix"
        and name_of(function) in ("/", "^")
    ):
        return Kind("matrix", "double")
    return LIST if site.name == "lapply" else None


@rule("replicate")
def replicate(site: CallSite) -> Code:
    if expression := site.argument("expr"):
        site.supply(
            expression, site.translator.expression(Function((), expression, expression.span))
        )
    return site.runtime()


@rule("local")
def local(site: CallSite) -> Code | None:
    expression = site.argument("expr")
    if expression is None or not site.has_only("expr"):
        return None
    function = Function((), expression, expression.span)
    return site.translator.expression(Call(function, (), site.node.span))


def _own_parameter(site: CallSite) -> Argument | None:
    """Return the enclosing function's parameter that the first argument names."""
    function, values = site.translator.scope.function, site.node.values
    name = name_of(values[0]) if values else None
    return next((p for p in function.parameters if p.name == name), None) if function else None


@rule("missing")
def missing(site: CallSite) -> Code | None:
    t, parameter = site.translator, _own_parameter(site)
    if parameter is None or parameter.name is None or is_dots(site.node.values[0]):
        return None
    if flag := t.scope.was_missing.get(parameter.name):
        return replace(t.expression(flag), kind=BOOLEAN)
    text = f"{t.scope.python(parameter.name, t.names)} is rt.MISSING"
    return Code(text, BOOLEAN, Precedence.COMPARISON)


@rule("match.arg")
def match_arg(site: CallSite) -> Code | None:
    parameter = _own_parameter(site)
    if parameter is None or parameter.value is None or not site.has_only("arg"):
        return None
    return site.runtime(extra={"choices": site.translator.expression(parameter.value)})


@statement_rule("UseMethod")
def use_method(t: Translator, node: Call, sink: Sink) -> None:
    generic = text_of(node.values[0]) if len(node.values) == 1 else None
    if t.scope.function is None or generic is None:
        t.deliver(t.gap(node, "UseMethod() is supported with just the generic's name"), sink)
        return
    first, *others = bindings.parameter_names(t.scope.function)
    passed = [t.names.python(first)]
    for name in others:
        passed.append(f"*{t.names.python(ARGS)}" if name == "..." else t.names.python(name))
    passed += [f"**{t.names.python(KWARGS)}"] * ("..." in others)
    t.deliver(python_call("rt.use_method", quoted(generic), *passed), RETURN)


@rule("capture.output")
def capture_output(site: CallSite) -> Code | None:
    if len(site.dots) != 1 or (expression := site.dots[0].value) is None:
        return site.gap("it is supported for one expression")
    site.supply(expression, functions.deferred(site.translator, expression))
    return site.runtime()


@statement_rule("system.time")
def system_time(t: Translator, node: Call, sink: Sink) -> None:
    """Do the work, but print no time: it could not be the same as R's."""
    if sink.needs_value or not node.values:
        t.deliver(t.gap(node, "system.time(): its result cannot be used", node.name), sink)
        return
    t.note(node, "system.time() is left out; what it timed is kept")
    t.edits[node.function.span] = "(function(expr, ...) invisible(expr))"
    t.statement(node.values[0], DISCARD)
