"""Functions that apply a function to the parts of their data."""

from dataclasses import replace

from pyside.port.analysis.arguments import MatchError
from pyside.port.analysis.families import CELL_BY_CELL, SUMMARIES
from pyside.port.analysis.kinds import LIST, Kind
from pyside.port.engine import variables
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.deparse import deparse
from pyside.port.reading.syntax import (
    Argument,
    Call,
    Function,
    Node,
    Symbol,
    function_of,
    hidden,
    name_of,
    text_of,
    walk,
)
from pyside.port.rules.labels import arg_names
from pyside.port.writing.code import Code
from pyside.port.writing.literals import FALSE

_ONE, _TWO = ("values",), ("left", "right")
# The parameters of the lambda that stands for FUN, where one is needed.
_PASSED: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("apply", "sapply", "lapply", "vapply", "tapply", "aggregate", "by"), _ONE),
    **dict.fromkeys(("outer", "sweep"), _TWO),
}
_BLIND_TO_NAMES = (*SUMMARIES, *CELL_BY_CELL, "{", "c", "is.na")


@rule(*_PASSED)
def applying(site: CallSite) -> Code | None:
    if site.name == "aggregate" and site.r_function:
        method = "formula" if site.is_formula_call else "data.frame"
        site.parameters = site.r_function.methods.get(method, site.parameters)
    if (function := site.argument("FUN")) is None:
        return None
    _bind_dots(site, function)
    extra = arg_names([deparse(groups)]) if (groups := site.argument("INDICES")) else {}
    if site.name == "apply" and _names_alike(site.translator, function):
        extra = {"labelled": FALSE}
    return site.runtime(_result_kind(site, function), extra=extra)


def _bind_dots(site: CallSite, function: Node) -> None:
    """Write FUN as a call with the dots in it, so that they are matched and checked like any."""
    t, span = site.translator, function.span
    callee = Symbol(text, span) if (text := text_of(function)) else function
    needs_rule = isinstance(callee, Symbol) and not (
        variables.is_variable(t, callee) or variables.implementation_of(t, callee)
    )
    if not (site.dots or needs_rule):
        return
    names = [hidden(name) for name in _PASSED[site.name]]
    body = Call(callee, (*(Argument(None, Symbol(name, span)) for name in names), *site.dots), span)
    if not body.is_well_formed:
        raise MatchError(f"`{body.name}` would get the wrong number of arguments")
    site.supply(function, t.expression(function_of(body, *names)))
    site.matched = replace(site.matched, dots=[])


def _names_alike(t: Translator, function: Node) -> bool:
    """Tell whether a function's numbers ignore names, and its results all get the same names."""
    if not isinstance(function, Function) or len(function.parameters) != 1:
        return False
    steps = (node for node in walk(function.body) if isinstance(node, Call | Function))
    return all(t.is_r_call(node, *_BLIND_TO_NAMES) for node in steps)


def _result_kind(site: CallSite, function: Node) -> Kind | None:
    gives_doubles = site.name == "sweep" and name_of(function) in ("/", "^")
    if gives_doubles and site.kind("x").shape == "matrix":
        return Kind("matrix", "double")
    return LIST if site.name == "lapply" else None
