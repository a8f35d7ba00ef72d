"""Where a name means a column: ``with``, ``within``, ``attach``, ``subset`` and ``transform``."""

from functools import partial

from pyside.port.analysis import bindings
from pyside.port.analysis.kinds import FRAME, UNKNOWN, Kind
from pyside.port.engine import variables
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.destinations import Destination, into
from pyside.port.engine.rulebook import rule, statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.deparse import deparse
from pyside.port.reading.syntax import (
    Call,
    Constant,
    Node,
    Symbol,
    call,
    function_of,
    hidden,
    is_call,
    name_of,
    statements_in,
)
from pyside.port.writing.code import Code, python_call, python_strings, quoted
from pyside.port.writing.literals import NOTHING


@rule("with")
def with_(site: CallSite) -> Code:
    data, expression = site.argument("data"), site.argument("expr")
    if data is None or expression is None or site.dots:
        return site.gap("it needs a table and one expression")
    if bindings.assigned(expression):
        # What it assigns is its own.
        expression = Call(function_of(expression), (), expression.span)
    with site.columns_of(site.held(data)):
        return site.translator.expression(expression)


@rule("within")
def within(site: CallSite) -> Code:
    if len(site.node.values) != 2:
        return site.gap("it needs a table and one expression")
    t, (data, body) = site.translator, site.node.values
    steps = [step for step in statements_in(body) if is_call(step, "<-")]
    if steps != statements_in(body):
        return site.gap("only assignments are supported inside it")
    r = partial(call, span=data.span)
    table = t.store(data, "table")
    before = t.store(r("names", table), "columns")
    for step in steps:
        name = quoted(bindings.root_of(step.values[0]) or "")
        with site.columns_of(t.expression(table)):
            value = {"value": t.expression(bindings.unfolded(*step.values)).exact}
        t.assign(table.name, python_call("rt.put_item", t.expression(table), name, keywords=value))
    if any(isinstance(new := step.values[1], Constant) and new.mode == "null" for step in steps):
        t.statement(r("intersect", before, r("names", table)), into(before.name))
    # R adds the new columns last first.
    added = r("rev", r("setdiff", r("names", table), before))
    return t.expression(r("[", table, r("c", before, added)))


def over_table(t: Translator, node: Node, parameter: str, kind: Kind | None = None) -> Code:
    """Translate `node`, in which names may be columns, as a function of a table of `kind`."""
    table = Symbol(hidden(parameter), node.span)
    function = function_of(call("with", table, node, span=node.span), table.name)
    if kind:
        t.facts.parameter_kinds[function] = {table.name: kind}
    return t.expression(function)


@statement_rule("attach")
def attach(t: Translator, node: Call, destination: Destination) -> None:
    options = [argument.name or "" for argument in node.arguments[1:]]
    if not node.values or t.scope.parent or any(not name.startswith("warn") for name in options):
        t.deliver(
            t.gap(node, "attach() is supported at top level, for one table", "attach"), destination
        )
        return
    label = deparse(node.values[0])
    # R attaches a copy, which later changes to the table do not reach.
    copy = t.store(node.values[0], f"attached_{name_of(node.first) or 'table'}")
    t.attached.append((label, t.expression(copy)))
    t.deliver(NOTHING, destination)


@statement_rule("detach")
def detach(t: Translator, node: Call, destination: Destination) -> None:
    label = node.first and (name_of(node.first) or deparse(node.first))
    found = [entry for entry in t.attached if label in (None, entry[0])]
    if found:
        t.attached.remove(found[-1])
    elif label and label.startswith("package:"):
        t.packages = tuple(p for p in t.packages if p != label.removeprefix("package:"))
    t.deliver(NOTHING, destination)


def _selection(site: CallSite, table: Code, node: Node) -> Code:
    """In ``select =``, a column's name stands for its number."""
    t = site.translator

    def is_column(inner: Node) -> bool:
        return isinstance(inner, Symbol) and not variables.is_variable(t, inner)

    listed = node.values if is_call(node, "c") else [node]
    if all(map(is_column, listed)):
        return python_strings(name_of(inner) or "" for inner in listed)
    with site.columns_of(python_call("rt.column_numbers", table)):
        return t.expression(node)


@rule("subset")
def subset(site: CallSite) -> Code | None:
    site.parameters = ["x", "subset", "select", "drop", "..."]
    x, rows, columns = map(site.argument, site.parameters[:3])
    if x is None:
        return None
    table = site.held(x)
    if rows and table.kind.is_atomic:
        site.translate(rows)
    elif rows:
        with site.columns_of(table):
            site.translate(rows)
    if columns:
        site.supply(columns, _selection(site, table, columns))
    stays_a_frame = table.kind.shape == "frame" and not site.argument("drop")
    return site.runtime(FRAME if stays_a_frame else UNKNOWN)


@rule("transform")
def transform(site: CallSite) -> Code | None:
    if (data := site.argument("_data")) is None:
        return None
    with site.columns_of(site.held(data)):
        for argument in site.dots:
            if argument.value:
                site.translate(argument.value)
    return site.runtime(FRAME)
