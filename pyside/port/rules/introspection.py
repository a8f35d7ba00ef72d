"""Functions that look at the call they are in."""

from dataclasses import replace

from pyside.port.analysis.kinds import BOOLEAN
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.reading.syntax import Argument, is_dots, name_of
from pyside.port.writing.code import Code, python_test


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
