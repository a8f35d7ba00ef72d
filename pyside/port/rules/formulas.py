"""A model formula goes over as text, with the variables and computed terms that it names."""

from collections.abc import Iterator

from pyside.port.analysis.kinds import Kind
from pyside.port.engine import variables
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.deparse import deparse
from pyside.port.reading.syntax import Constant, Node, Symbol, is_call, name_of
from pyside.port.rules.columns import over_table
from pyside.port.writing.code import Code, python_call, python_dict, quoted

_OPERATORS = ("~", "+", "-", "*", "/", ":", "^", "(", "|", "%in%")


@rule("~")
def formula(site: CallSite) -> Code:
    nodes = _variables(site.node)
    terms = {deparse(node): code for node in nodes if (code := _value(site.translator, node))}
    beside = [python_dict(terms)] if terms else []
    return python_call(
        "rt.formula", quoted(deparse(site.node)), *beside, kind=Kind(r_class="formula")
    )


def _variables(node: Node) -> Iterator[Node]:
    if is_call(node, *_OPERATORS):
        for value in node.values:
            yield from _variables(value)
    elif not isinstance(node, Constant) and name_of(node) != ".":
        yield node


def _value(t: Translator, node: Node) -> Code | None:
    """Return what a variable is where the model's data lack it; None if it can only be theirs."""
    if not isinstance(node, Symbol) or t.scope.masks_above(None) or len(t.attached) > 1:
        return over_table(t, node, "data")
    if variables.is_variable(t, node) and t.scope.kind(node.name).shape != "function":
        return t.expression(node).exact
    # This gives None where it is no column of the attached table.
    return python_call("rt.item", t.attached[0][1], quoted(node.name)) if t.attached else None
