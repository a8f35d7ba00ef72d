"""Functions that take an expression, and decide when and where it is evaluated."""

from pyside.port.engine import functions
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.destinations import DISCARD, Destination
from pyside.port.engine.rulebook import rule, statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.syntax import Call, function_of
from pyside.port.writing.code import Code


@rule("replicate")
def replicate(site: CallSite) -> Code:
    if expression := site.argument("expr"):
        site.supply(expression, site.translator.expression(function_of(expression)))
    return site.runtime()


@rule("local")
def local(site: CallSite) -> Code | None:
    expression = site.argument("expr")
    if expression is None or not site.has_only("expr"):
        return None
    function = function_of(expression)
    return site.translator.expression(Call(function, (), site.node.span))


@rule("capture.output")
def capture_output(site: CallSite) -> Code | None:
    if len(site.dots) != 1 or (expression := site.dots[0].value) is None:
        return site.gap("it is supported for one expression")
    site.supply(expression, functions.thunk(site.translator, expression))
    return site.runtime()


@statement_rule("system.time")
def system_time(t: Translator, node: Call, destination: Destination) -> None:
    """Do the work, but print no time: it could not be the same as R's."""
    if destination.needs_value or not node.values:
        t.deliver(t.gap(node, "system.time(): its result cannot be used", node.name), destination)
        return
    t.note(node, "system.time() is left out; what it timed is kept")
    t.replace_in_r(node.function, "(function(expr, ...) invisible(expr))")
    t.statement(node.values[0], DISCARD)
