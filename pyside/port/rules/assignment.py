"""``<-`` and ``<<-``, with replacement functions as R unfolds them."""

from dataclasses import replace

from pyside.port.analysis import bindings
from pyside.port.analysis.kinds import UNKNOWN
from pyside.port.engine import functions
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.destinations import DISCARD, Sink
from pyside.port.engine.rulebook import STATEMENT_RULES, rule, statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.syntax import Call, Function, Node, Symbol, is_call, name_of, walk
from pyside.port.rules.cells import put_cell
from pyside.port.writing.code import Code
from pyside.runtime.dispatch import METHODS

# These have a form as an expression too, which reads better on the right of an assignment.
_ALSO_EXPRESSIONS = ("(", "with", "<-")


@statement_rule("<-", "<<-")
def assignment(t: Translator, node: Call, sink: Sink) -> None:
    result = assign(t, node, keep_value=sink.needs_value)
    if sink.needs_value:
        t.deliver(replace(t.expression(result), visible=False), sink)


def assign(t: Translator, node: Call, *, keep_value: bool) -> Node:
    """Emit an assignment. Return a node for its value, which is valid with `keep_value`."""
    name = bindings.root_of(node.values[0]) if len(node.values) == 2 else None
    if not name:
        t.deliver(t.gap(node, "this is nothing that R can assign to"), DISCARD)
        return Symbol("T", node.span)
    target, value = node.values
    result: Node = Symbol(name, target.span)
    # In ``x[1] <- x[2] <- 0`` the right side changes the variable before the left reads it.
    if isinstance(target, Call) and is_call(value, "<-", "<<-"):
        value = assign(t, value, keep_value=True)
    elif isinstance(target, Call) and (
        name in bindings.assigned(value) or _may_set(t, name, value)
    ):
        value = t.hold(value, "value")
    if node.name == "<-" and not keep_value and put_cell(t, target, value):
        return result
    if isinstance(target, Call) or node.name == "<<-":
        result = value = t.hold(value, "value") if keep_value else value
        value = bindings.unfolded(target, value)
    if node.name == "<<-":
        owner = t.scope.superowner(name)
        t.emit(f"{owner.python(name, t.names)} = {t.expression(value).exact}")
        t.scope.volatile.add(name)
    elif isinstance(value, Function):
        functions.define(t, name, value)
        _register_method(t, name)
    elif isinstance(value, Call) and _reads_better_as_statement(value):
        t.statement(value, Sink.into(name))
    else:
        t.deliver(t.expression(value), Sink.into(name))
    if name not in t.scope.kinds and node.name == "<-":
        t.scope.bind(name, UNKNOWN)
    return result


def _may_set(t: Translator, name: str, value: Node) -> bool:
    """Tell whether `value` calls a function that may change the variable with ``<<-``."""
    calls_own = any(isinstance(inner, Call) and t.defines(inner) for inner in walk(value))
    return calls_own and name in t.top.volatile


def _reads_better_as_statement(value: Call) -> bool:
    if value.name in ("if", "{"):
        inside = walk(value, into_functions=False)
        return any(is_call(inner, "{") and len(inner.values) != 1 for inner in inside)
    return value.name in STATEMENT_RULES and value.name not in _ALSO_EXPRESSIONS


def _register_method(t: Translator, name: str) -> None:
    """Make a function such as ``print.survey`` the method that its name says it is."""
    for position in (i for i, character in enumerate(name) if character == "."):
        generic, r_class = name[:position], name[position + 1 :]
        own = t.scope.kind(generic).definition
        is_own_generic = own and any(is_call(inner, "UseMethod") for inner in walk(own))
        is_class = r_class in t.classes or (is_own_generic and r_class)
        if is_class and (is_own_generic or generic in METHODS):
            method = t.scope.python(name, t.names)
            t.emit(f"rt.method({generic!r}, {r_class!r})({method})")
            return


@rule("<-", "<<-")
def assignment_as_value(site: CallSite) -> Code:
    """Assign on a line of its own, unless the statement has already used the old value."""
    t, node = site.translator, site.node
    name = name_of(node.values[0]) if node.values and node.name == "<-" else None
    if name and t.must_stay_in_place(node):
        code = t.expression(node.values[1]).exact
        t.scope.bind(name, code.kind)
        return Code(f"({t.scope.python(name, t.names)} := {code})", code.kind, visible=False)
    return replace(t.expression(assign(t, node, keep_value=True)), visible=False)
