"""Functions that look at the call they are in."""

from dataclasses import replace

from pyside.port.analysis.kinds import BOOLEAN
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.destinations import RETURN, Destination
from pyside.port.engine.rulebook import rule, statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.syntax import Argument, Call, is_dots, name_of, text_of
from pyside.port.writing.code import Code, python_call, python_test, quoted


def _named_parameter(site: CallSite) -> Argument | None:
    """Return the enclosing function's parameter that the first argument names."""
    function, name = site.translator.scope.function, name_of(site.node.first)
    return next((p for p in function.parameters if p.name == name), None) if function else None


@rule("missing")
def missing(site: CallSite) -> Code | None:
    t, parameter = site.translator, _named_parameter(site)
    if parameter is None or parameter.name is None or is_dots(site.node.values[0]):
        return None
    if flag := t.scope.was_missing.get(parameter.name):
        return replace(t.expression(flag), kind=BOOLEAN)
    return python_test(t.scope.python(parameter.name), "is", "rt.MISSING")


@rule("match.arg")
def match_arg(site: CallSite) -> Code | None:
    parameter = _named_parameter(site)
    if parameter is None or parameter.value is None or not site.has_only("arg"):
        return None
    return site.runtime(extra={"choices": site.translator.expression(parameter.value)})


@statement_rule("UseMethod")
def use_method(t: Translator, node: Call, destination: Destination) -> None:
    function, generic = t.scope.function, text_of(node.first)
    if not (function and function.parameters and generic and len(node.values) == 1):
        t.deliver(t.gap(node, "UseMethod() is supported with just the generic's name"), destination)
        return
    names = function.parameter_names
    args, kwargs = t.names.dots if "..." in names else (None, None)
    passed = [f"*{args}" if name == "..." else t.names.python(name) for name in names]
    t.deliver(python_call("rt.use_method", quoted(generic), *passed, unpacked=kwargs), RETURN)
