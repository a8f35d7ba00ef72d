"""Catching errors and warnings, and keeping them quiet."""

from pyside.port.analysis.session import QUIETENERS
from pyside.port.engine import functions
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.destinations import Destination
from pyside.port.engine.rulebook import rule, statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.syntax import Call, Constant, Function, Symbol
from pyside.port.writing.code import Code
from pyside.port.writing.literals import NOTHING


@statement_rule("tryCatch")
def try_catch(t: Translator, node: Call, destination: Destination) -> None:
    site = CallSite(t, node, Symbol("tryCatch", node.function.span))
    if tried := site.argument("expr"):
        site.supply(tried, functions.thunk(t, tried, "attempt", may_return=destination.is_return))
    if last := site.argument("finally"):
        site.supply(last, functions.thunk(t, last, "clean_up"))
    for condition, handler in site.named_dots.items():
        if isinstance(handler, Function):
            site.supply(handler, functions.anonymous(t, handler, f"on_{condition}"))
    t.deliver(site.runtime(), destination)


def _must_suppress(t: Translator, node: Call) -> bool:
    """What is kept quiet changes no result, unless a handler of the script's would see it."""
    return node.name == "suppressWarnings" and t.facts.catches_warnings and node.first is not None


@statement_rule(*QUIETENERS)
def quietly(t: Translator, node: Call, destination: Destination) -> None:
    if _must_suppress(t, node):
        t.deliver(CallSite(t, node, Symbol("suppressWarnings", node.span)).runtime(), destination)
    else:
        t.statement(node.first or Constant(None, "null", node.span), destination)


@rule(*QUIETENERS)
def quietly_as_value(site: CallSite) -> Code:
    if _must_suppress(site.translator, site.node):
        return site.runtime()
    return site.translate(site.node.first) if site.node.first else NOTHING
