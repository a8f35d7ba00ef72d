"""Brackets, ``if``, ``switch``, ``return`` and the handling of errors."""

from dataclasses import replace

from pyside.port.analysis.kinds import join
from pyside.port.analysis.session import QUIETENERS
from pyside.port.engine import functions
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.destinations import DISCARD, NOTHING, RETURN, Sink
from pyside.port.engine.rulebook import rule, statement_rule
from pyside.port.engine.translator import INDENT, Translator
from pyside.port.reading.syntax import Call, Constant, Node, Symbol, is_call, walk
from pyside.port.rules.conditions import condition
from pyside.port.writing.code import Code, Precedence, python_call, quoted

_EFFECTS = ("<-", "<<-", "print", "cat", "message", "warning", "stop", "sample", "rnorm", "runif")


@rule("(")
def brackets(site: CallSite) -> Code | None:
    operands = site.operands(1)
    return replace(operands[0], visible=True) if operands else None


@rule("{", *QUIETENERS)
def braces_as_value(site: CallSite) -> Code | None:
    t, values = site.translator, site.node.values
    if site.name == "{" and len(values) > 1:
        t.block(values[:-1], DISCARD)
        return t.expression(values[-1])
    return t.expression(values[0]) if values else NOTHING


@statement_rule("{")
def braces(t: Translator, node: Call, sink: Sink) -> None:
    t.block(node.values, sink)
    t.lines += t.comments.before(node.span.last_line)


@statement_rule(*QUIETENERS)
def quietly(t: Translator, node: Call, sink: Sink) -> None:
    t.statement(node.values[0] if node.values else Constant(None, "null", node.span), sink)


@rule("invisible")
def invisible(site: CallSite) -> Code | None:
    values = site.node.values
    return replace(site.translate(values[0]), visible=False) if values else NOTHING


@statement_rule("return")
def return_(t: Translator, node: Call, sink: Sink) -> None:
    value = node.values[0] if node.values else Constant(None, "null", node.span)
    if t.scope.function is None and not t.scope.returns.hide:
        t.deliver(t.gap(node, "return() stands outside any function"), DISCARD)
    elif is_call(value, "if"):
        t.deliver(t.expression(value), RETURN)
    else:
        t.statement(value, RETURN)


def _branch(t: Translator, node: Node | None, sink: Sink) -> list[str]:
    with t.draft() as draft:
        if node is None:
            t.deliver(NOTHING, sink)
        else:
            t.block(node.values if is_call(node, "{") else [node], sink)
            t.lines += t.comments.before(node.span.last_line)
    return draft.lines


def _branches(t: Translator, nodes: list[Node | None], sink: Sink) -> list[list[str]]:
    """Translate alternatives, each from the kinds that hold now."""
    scope, ends, suites = t.scope, [], []
    before, learnt = scope.kinds, len(scope.history)
    for node in nodes:
        scope.kinds = dict(before)
        suites.append(_branch(t, node, sink))
        ends.append(scope.kinds)
    changed = dict(scope.history[learnt:])
    scope.merge((name, end[name]) for end in ends for name in changed if name in end)
    return suites


@statement_rule("if")
def if_(t: Translator, node: Call, sink: Sink) -> None:
    test, then, *rest = node.values
    otherwise = rest[0] if rest else None
    code = condition(t, test)
    if code.text in ("True", "False") and is_call(test, "!", "require", "requireNamespace"):
        t.lines += _branch(t, then if code.text == "True" else otherwise, sink)
        return
    first, second = _branches(t, [then, otherwise], sink)
    t.emit_suite(f"if {code}:", first)
    headers = [line for line in second if line and not line.startswith((INDENT, "elif ", "else:"))]
    if is_call(otherwise, "if") and len(headers) == 1 and second[0].startswith("if "):
        t.emit(f"el{second[0]}", *second[1:])
    elif second:
        t.emit_suite("else:", second)


@rule("if")
def if_as_value(site: CallSite) -> Code | None:
    t, (test, *branches) = site.translator, site.node.values
    with t.draft() as draft:
        code = condition(t, test)
        with t.draft() as inner:
            then, otherwise = [*(t.expression(node).exact for node in branches), NOTHING][:2]
    if inner.lines or ":=" in then.text + otherwise.text:
        draft.undo()
        return None
    t.lines += draft.lines
    tight = Precedence.OR
    text = f"{then.within(tight)} if {code.within(tight)} else {otherwise.within(tight - 1)}"
    kind = join(then.kind, otherwise.kind)
    return Code(text, kind, Precedence.CONDITIONAL, then.visible or otherwise.visible)


@statement_rule("switch")
def switch(t: Translator, node: Call, sink: Sink) -> None:
    subject, *alternatives = node.arguments
    if subject.value is None:
        t.deliver(t.gap(node, "switch() has nothing to choose by"), sink)
        return
    labels = [quoted(a.name) if a.name else str(i) for i, a in enumerate(alternatives, 1)]
    has_names = any(alternative.name for alternative in alternatives)
    cases: dict[str, Node | None] = {}
    waiting: list[str] = []
    default = None
    for label, alternative in zip(labels, alternatives, strict=True):
        waiting.append(label)
        if has_names and not alternative.name:
            default, waiting = alternative.value, []
        elif alternative.value is not None:
            cases[" | ".join(waiting)], waiting = alternative.value, []
    cases["_"] = default
    code = t.expression(subject.value)
    if code.kind.shape != "scalar" or code.kind.mode != "character":
        code = python_call("rt.case", code, *labels)
    with t.draft() as draft:
        for pattern, lines in zip(cases, _branches(t, list(cases.values()), sink), strict=True):
            if lines or pattern != "_" or len(cases) == 1:
                t.emit_suite(f"case {pattern}:", lines)
    t.emit_suite(f"match {code}:", draft.lines)


@statement_rule("tryCatch")
def try_catch(t: Translator, node: Call, sink: Sink) -> None:
    site = CallSite(t, node, Symbol("tryCatch", node.function.span))
    for parameter in ("expr", "finally"):
        if late := site.argument(parameter):
            may_return = parameter == "expr" and sink.action in ("return", "fall")
            site.supply(late, functions.deferred(t, late, may_return=may_return))
    t.deliver(site.runtime(), sink)


@rule("ifelse")
def ifelse(site: CallSite) -> Code | None:
    t, test = site.translator, site.code("test")
    branches = list(filter(None, map(site.argument, ("yes", "no"))))
    calls = (node for branch in branches for node in walk(branch) if isinstance(node, Call))
    has_effects = any(node.name in _EFFECTS or t.defines(node) for node in calls)
    if test is None or len(branches) != 2:
        return None
    if not has_effects:
        yes, no = (site.translate(node).kind for node in branches)
        is_double = yes.mode == no.mode == "double" and yes.is_atomic and no.is_atomic
        return site.runtime(test.kind.like("double") if is_double and test.kind.complete else None)
    return python_call("rt.ifelse_late", test, *(functions.deferred(t, node) for node in branches))
