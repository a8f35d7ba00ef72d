"""Functions that take an expression, and decide when and where it is evaluated."""

from pyside.port.engine import functions
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.destinations import DISCARD, Destination
from pyside.port.engine.rulebook import rule, statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.syntax import Call, Symbol, function_of
from pyside.port.writing.code import Code, python_call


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
    """Read the clock before and after, so that the work stays in the script's own scope."""
    if len(node.values) != 1:
        t.deliver(
            t.gap(node, "system.time() is supported with `expr` alone", node.name), destination
        )
        return
    now = Call(Symbol("proc.time", node.span), (), node.span)
    started = t.store(now, "started")
    t.statement(node.values[0], DISCARD)
    t.deliver(python_call("rt.subtract", t.expression(now), t.expression(started)), destination)


@rule("Sys.time", "proc.time")
def clock(site: CallSite) -> None:
    site.translator.note(site.node, "a proof stops both sides' clocks, so it checks no time taken")
