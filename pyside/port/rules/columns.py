"""Where a name means a column: ``with``, ``attach``, ``subset``, ``transform`` and formulas."""

from collections.abc import Iterator
from dataclasses import replace

from pyside.port.analysis import bindings
from pyside.port.analysis.kinds import FRAME, UNKNOWN
from pyside.port.engine import variables
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.destinations import NOTHING, Sink
from pyside.port.engine.rulebook import rule, statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.deparse import deparse
from pyside.port.reading.syntax import (
    Argument,
    Call,
    Constant,
    Function,
    Node,
    Symbol,
    call,
    is_call,
    name_of,
)
from pyside.port.writing.code import Code, python_call, python_dict, python_list, quoted

_FORMULA_OPERATORS = ("~", "+", "-", "*", "/", ":", "^", "(", "|", "%in%")


def held_table(site: CallSite, node: Node) -> Code:
    """Translate the argument `node` as a variable, so that each of its columns can name it."""
    code = site.translator.expression(site.translator.hold(node, "table"))
    site.supply(node, code)
    return code


@rule("with")
def with_(site: CallSite) -> Code | None:
    data, expression = site.argument("data"), site.argument("expr")
    if data is None or expression is None or site.dots:
        return site.gap("it needs a table and one expression")
    if bindings.assigned(expression):
        # What it assigns is its own.
        expression = Call(Function((), expression, expression.span), (), expression.span)
    with site.columns_of(held_table(site, data)):
        return site.translator.expression(expression)


@rule("within")
def within(site: CallSite) -> Code | None:
    if len(site.node.values) != 2:
        return site.gap("it needs a table and one expression")
    t, (data, body) = site.translator, site.node.values
    steps = body.values if is_call(body, "{") else [body]
    if not all(is_call(step, "<-") for step in steps):
        return site.gap("only assignments are supported inside it")
    table = t.temporary("table", data.span)
    t.statement(data, Sink.into(table.name))
    before = t.temporary("columns", data.span)
    t.statement(call("names", table, span=data.span), Sink.into(before.name))
    for step in (step for step in steps if isinstance(step, Call)):
        name = bindings.root_of(step.values[0]) or ""
        with site.columns_of(t.expression(table)):
            value = t.expression(bindings.unfolded(*step.values)).exact
        changed = python_call(
            "rt.put_item", t.expression(table), quoted(name), keywords={"value": value}
        )
        t.deliver(changed, Sink.into(table.name))
    # R adds the new columns last first.
    added = call(
        "rev",
        call("setdiff", call("names", table, span=data.span), before, span=data.span),
        span=data.span,
    )
    return t.expression(call("[", table, call("c", before, added, span=data.span), span=data.span))


@statement_rule("attach")
def attach(t: Translator, node: Call, sink: Sink) -> None:
    options = [argument.name or "" for argument in node.arguments[1:]]
    if not node.values or t.scope.parent or any(not name.startswith("warn") for name in options):
        t.deliver(t.gap(node, "attach() is supported at top level, for one table", "attach"), sink)
        return
    label = deparse(node.values[0])
    # R attaches a copy, which later changes to the table do not reach.
    copy = t.temporary(f"attached_{name_of(node.values[0]) or 'table'}", node.span)
    t.statement(node.values[0], Sink.into(copy.name))
    t.attached.append((label, t.expression(copy)))
    t.deliver(NOTHING, sink)


@statement_rule("detach")
def detach(t: Translator, node: Call, sink: Sink) -> None:
    label = name_of(node.values[0]) or deparse(node.values[0]) if node.values else None
    found = [entry for entry in t.attached if label in (None, entry[0])]
    if found:
        t.attached.remove(found[-1])
    elif label and label.startswith("package:"):
        t.packages = tuple(p for p in t.packages if p != label.removeprefix("package:"))
    t.deliver(NOTHING, sink)


def _selection(site: CallSite, table: Code, node: Node) -> Code:
    """In ``select =``, a column's name stands for its number."""
    t = site.translator

    def is_column(inner: Node) -> bool:
        return isinstance(inner, Symbol) and not variables.is_variable(t, inner)

    listed = node.values if is_call(node, "c") else [node]
    if all(map(is_column, listed)):
        return Code(python_list(quoted(name_of(inner) or "") for inner in listed))
    with site.columns_of(python_call("rt.column_numbers", table)):
        return t.expression(node)


@rule("subset")
def subset(site: CallSite) -> Code | None:
    site.parameters = ["x", "subset", "select", "drop", "..."]
    x, rows, columns = map(site.argument, site.parameters[:3])
    if x is None:
        return None
    table = held_table(site, x)
    if rows and table.kind.is_atomic:
        site.translate(rows)
    elif rows:
        with site.columns_of(table):
            site.translate(rows)
    if columns:
        site.supply(columns, _selection(site, table, columns))
    return site.runtime(
        FRAME if table.kind.shape == "frame" and not site.argument("drop") else UNKNOWN
    )


@rule("transform")
def transform(site: CallSite) -> Code | None:
    if (data := site.argument("_data")) is None:
        return None
    with site.columns_of(held_table(site, data)):
        for argument in site.dots:
            if argument.value:
                site.translate(argument.value)
    return site.runtime(FRAME)


def _formula_variables(node: Node) -> Iterator[Node]:
    if is_call(node, *_FORMULA_OPERATORS):
        for value in node.values:
            yield from _formula_variables(value)
    elif not isinstance(node, Constant) and name_of(node) != ".":
        yield node


@rule("~")
def formula(site: CallSite) -> Code:
    """Write the model as text, with the script's variables and computed terms beside it."""
    t, span = site.translator, site.node.span
    data = Symbol("\0data", span)
    terms: dict[str, Code] = {}
    for node in _formula_variables(site.node):
        is_hidden = t.attached or t.scope.masks_above(None)
        if isinstance(node, Symbol) and not is_hidden:
            if variables.is_variable(t, node) and t.scope.kind(node.name).shape != "function":
                terms[node.name] = t.expression(node).exact
        elif isinstance(node, Symbol) and len(t.attached) == 1 and not t.scope.masks_above(None):
            # None where it is no column of the attached table; the formula's own data then have it.
            attached = python_call("rt.item", t.attached[0][1], quoted(node.name))
            terms[node.name] = (
                t.expression(node).exact if variables.is_variable(t, node) else attached
            )
        else:
            computed = Function(
                (Argument(data.name, None),), call("with", data, node, span=span), span
            )
            terms[deparse(node)] = t.expression(computed)
    code = python_call(
        "rt.formula", quoted(deparse(site.node)), *[python_dict(terms)] * bool(terms)
    )
    return replace(code, kind=replace(UNKNOWN, r_class="formula"))
