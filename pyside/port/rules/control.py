"""Brackets, branches and ``return``."""

from dataclasses import replace

from pyside.port.analysis.families import EFFECTS
from pyside.port.analysis.kinds import join
from pyside.port.engine import functions
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.destinations import DISCARD, RETURN, Destination
from pyside.port.engine.rulebook import rule, statement_rule
from pyside.port.engine.scope import join_known
from pyside.port.engine.translator import INDENT, Translator
from pyside.port.reading.syntax import Argument, Call, Constant, Node, calls_to, is_call
from pyside.port.rules.logic import condition
from pyside.port.writing.code import Code, Precedence, python_call, quoted
from pyside.port.writing.literals import NOTHING


@rule("(")
def brackets(site: CallSite) -> Code | None:
    operands = site.operands(1)
    return replace(operands[0], visible=True) if operands else None


@rule("{")
def braces_as_value(site: CallSite) -> Code:
    if not site.node.values:
        return NOTHING
    *steps, last = site.node.values
    if steps:
        site.translator.block(steps, DISCARD)
    return site.translator.expression(last)


@statement_rule("{")
def braces(t: Translator, node: Call, destination: Destination) -> None:
    t.body(node, destination)


@rule("invisible")
def invisible(site: CallSite) -> Code | None:
    values = site.node.values
    return replace(site.translate(values[0]), visible=False) if values else NOTHING


@statement_rule("return")
def return_(t: Translator, node: Call, destination: Destination) -> None:
    value = node.first or Constant(None, "null", node.span)
    if t.scope.function is None and not t.scope.returns.marks_invisible:
        t.deliver(t.gap(node, "return() stands outside any function"), DISCARD)
    elif is_call(value, "if"):
        t.deliver(t.expression(value), RETURN)
    else:
        t.statement(value, RETURN)


def _branch(t: Translator, node: Node | None, destination: Destination) -> list[str]:
    with t.draft() as draft:
        if node is None:
            t.deliver(NOTHING, destination)
        else:
            t.body(node, destination)
    return draft.lines


def _branches(t: Translator, nodes: list[Node | None], destination: Destination) -> list[list[str]]:
    """Translate alternatives, each from the kinds that hold now, and join what holds after them."""
    scope, ends, suites = t.scope, [], []
    for node in nodes:
        start = scope.mark()
        suites.append(_branch(t, node, destination))
        before = scope.kinds_at(start)
        ends.append({name: scope.kinds.get(name) for name in before})
        for name, kind in before.items():
            scope.assume(name, kind)
    for name in dict.fromkeys(name for end in ends for name in end):
        scope.assume(name, join_known(*(end.get(name, scope.kinds.get(name)) for end in ends)))
    return suites


@statement_rule("if")
def if_(t: Translator, node: Call, destination: Destination) -> None:
    test, then, *rest = node.values
    otherwise = rest[0] if rest else None
    code = condition(t, test)
    # The port has every package that it needs, so the test for one is settled.
    if code.text in ("True", "False") and is_call(test, "!", "require", "requireNamespace"):
        t.lines += _branch(t, then if code.text == "True" else otherwise, destination)
        return
    first, second = _branches(t, [then, otherwise], destination)
    t.emit_suite(f"if {code}:", first)
    if is_call(otherwise, "if") and _is_one_if(second):
        t.emit(f"el{second[0]}", *second[1:])
    elif second:
        t.emit_suite("else:", second)


def _is_one_if(lines: list[str]) -> bool:
    starts = [line for line in lines if line and not line.startswith((INDENT, "elif ", "else:"))]
    return len(starts) == 1 and lines[0].startswith("if ")


@rule("if")
def if_as_value(site: CallSite) -> Code | None:
    return site.translator.attempt(_conditional_expression, site.node)


def _conditional_expression(t: Translator, node: Call) -> Code | None:
    test, *branches = node.values
    code = condition(t, test)
    then = t.inline(branches[0])
    otherwise = t.inline(branches[1]) if then and len(branches) > 1 else NOTHING
    if then is None or otherwise is None:
        return None
    then, otherwise = then.exact, otherwise.exact
    first, second = (part.within(Precedence.OR) for part in (then, code))
    text = f"{first} if {second} else {otherwise.within(Precedence.CONDITIONAL)}"
    kind = join(then.kind, otherwise.kind)
    return Code(text, kind, Precedence.CONDITIONAL, then.visible or otherwise.visible)


@statement_rule("switch")
def switch(t: Translator, node: Call, destination: Destination) -> None:
    subject, *alternatives = node.arguments
    if subject.value is None:
        t.deliver(t.gap(node, "switch() has nothing to choose by"), destination)
        return
    labels = [quoted(a.name) if a.name else str(i) for i, a in enumerate(alternatives, 1)]
    cases = _cases(labels, alternatives)
    code = t.expression(subject.value)
    if code.kind.shape != "scalar" or code.kind.mode != "character":
        code = python_call("rt.case", code, *labels)
    suites = _branches(t, list(cases.values()), destination)
    with t.draft() as draft:
        for pattern, lines in zip(cases, suites, strict=True):
            if lines or pattern != "_" or len(cases) == 1:
                t.emit_suite(f"case {pattern}:", lines)
    t.emit_suite(f"match {code}:", draft.lines)


def _cases(labels: list[str], alternatives: list[Argument]) -> dict[str, Node | None]:
    """Return the code for each pattern. An empty alternative falls through to the next."""
    has_names = any(alternative.name for alternative in alternatives)
    cases: dict[str, Node | None] = {}
    waiting, default = list[str](), None
    for label, alternative in zip(labels, alternatives, strict=True):
        waiting.append(label)
        if has_names and not alternative.name:
            default, waiting = alternative.value, []
        elif alternative.value is not None:
            cases.setdefault(" | ".join(waiting), alternative.value)
            waiting = []
    return cases | {"_": default}


@rule("ifelse")
def ifelse(site: CallSite) -> Code | None:
    """R evaluates a branch only if some cell needs it, which shows if the branch has an effect."""
    t, test = site.translator, site.code("test")
    yes, no = site.argument("yes"), site.argument("no")
    if test is None or yes is None or no is None:
        return None
    if any(calls_to(node, "<-", *EFFECTS) or t.runs_script_code(node) for node in (yes, no)):
        return python_call("rt.ifelse_late", test, functions.thunk(t, yes), functions.thunk(t, no))
    are_doubles = all(k.is_atomic and k.mode == "double" for k in map(site.kind, ("yes", "no")))
    return site.runtime(test.kind.like("double") if are_doubles and test.kind.complete else None)
