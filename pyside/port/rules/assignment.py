"""``<-`` and ``<<-``, with replacement functions as R unfolds them."""

from dataclasses import replace

from pyside.port.analysis import bindings
from pyside.port.analysis.kinds import UNKNOWN
from pyside.port.engine import functions
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.calls import must_stay_in_place
from pyside.port.engine.destinations import DISCARD, Destination, into
from pyside.port.engine.rulebook import STATEMENT_RULES, rule, statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.syntax import (
    Call,
    Function,
    Node,
    Symbol,
    call,
    calls_to,
    is_call,
    name_of,
)
from pyside.port.rules import cells, generics
from pyside.port.writing.code import Code

# These have a form as an expression too, which reads better on the right of an assignment.
_ALSO_EXPRESSIONS = ("(", "with", "<-")


@statement_rule("<-", "<<-")
def assignment(t: Translator, node: Call, destination: Destination) -> None:
    result = _emit_assignment(t, node, keep_value=destination.needs_value)
    if destination.needs_value:
        t.deliver(replace(t.expression(result), visible=False), destination)


def _emit_assignment(t: Translator, node: Call, *, keep_value: bool) -> Node:
    """Emit an assignment. Return a node for its value, which is valid with `keep_value`."""
    target, value = node.values
    if not (name := bindings.root_of(target)):
        t.deliver(t.gap(node, "this is nothing that R can assign to"), DISCARD)
        return Symbol("T", node.span)
    result: Node = Symbol(name, target.span)
    # In ``x[1] <- x[2] <- 0`` the right side changes the variable before the left reads it.
    if isinstance(target, Call) and is_call(value, "<-", "<<-"):
        value = _emit_assignment(t, value, keep_value=True)
    elif isinstance(target, Call) and _may_set(t, name, value):
        value = t.hold(value, "value")
    rest = node if value is node.values[1] else call("<-", target, value, span=node.span)
    if node.name == "<-" and not keep_value and cells.put_in_place(t, rest):
        return result
    if isinstance(target, Call) or node.name == "<<-":
        result = value = t.hold(value, "value") if keep_value else value
        value = bindings.unfolded(target, value)
    if node.name == "<<-":
        owner = t.scope.superowner(name)
        t.emit(f"{owner.python(name)} = {t.expression(value).exact}")
        t.scope.volatile.add(name)
    elif isinstance(value, Function):
        functions.define(t, name, generics.as_defined(t, value))
        generics.register_method(t, name)
    elif isinstance(value, Call) and _reads_better_as_statement(value):
        t.statement(value, into(name))
    else:
        t.assign(name, t.expression(value))
    if name not in t.scope.kinds and node.name == "<-":
        t.scope.bind(name, UNKNOWN)
    return result


def _may_set(t: Translator, name: str, value: Node) -> bool:
    """Tell whether `value` may change the variable, itself or through a function's ``<<-``."""
    return name in bindings.assigned(value) or (
        name in t.top.volatile and t.runs_script_code(value)
    )


def _reads_better_as_statement(value: Call) -> bool:
    if value.name in ("if", "{"):
        return any(len(braces.values) != 1 for braces in calls_to(value, "{", into_functions=False))
    return value.name in STATEMENT_RULES and value.name not in _ALSO_EXPRESSIONS


@rule("<-", "<<-")
def assignment_as_value(site: CallSite) -> Code:
    """Assign on a line of its own, unless the statement has already used the old value."""
    t, node = site.translator, site.node
    name = name_of(node.first) if node.name == "<-" else None
    if name and must_stay_in_place(t, node):
        code = t.expression(node.values[1]).exact
        t.scope.bind(name, code.kind)
        return Code(f"({t.scope.python(name)} := {code})", code.kind, visible=False)
    return replace(t.expression(_emit_assignment(t, node, keep_value=True)), visible=False)
