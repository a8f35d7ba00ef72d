"""``for``, ``while`` and ``repeat``."""

from collections.abc import Callable
from dataclasses import replace

from pyside.port.analysis import bindings
from pyside.port.analysis.kinds import COUNT, UNKNOWN, Kind, join, scalar
from pyside.port.engine.destinations import DISCARD, Destination
from pyside.port.engine.rulebook import statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.syntax import Call, Node, call, is_call, name_of, unbracketed
from pyside.port.rules import loop_setup
from pyside.port.rules.logic import condition
from pyside.port.writing.code import Code, Precedence, binary, negation, number, python_call
from pyside.port.writing.literals import NOTHING, TRUE

# Each pass over a loop repeats the passes over those inside it, so deep ones are not refined.
_MAX_REFINED_DEPTH = 4


@statement_rule("for")
def for_(t: Translator, node: Call, destination: Destination) -> None:
    variable, values, body = node.values
    name = name_of(variable) or ""
    code, kind = _values(t, values)

    def write() -> None:
        t.scope.bind(name, kind)
        with t.draft() as draft:
            t.body(body, DISCARD)
        t.emit_suite(f"for {t.scope.python(name)} in {code}:", draft.lines)

    _loop(t, node, write)
    t.deliver(NOTHING, destination)


@statement_rule("while", "repeat")
def while_(t: Translator, node: Call, destination: Destination) -> None:
    *test, body = node.values

    def write() -> None:
        with t.draft() as draft:
            code = condition(t, test[0]) if test else TRUE
            # A test that needs statements goes inside the loop.
            if t.lines:
                t.emit_suite(f"if {negation(code)}:", ["break"])
                code = TRUE
            t.body(body, DISCARD)
        t.emit_suite(f"while {code}:", draft.lines)

    _loop(t, node, write)
    t.deliver(NOTHING, destination)


@statement_rule("break", "next")
def jump(t: Translator, node: Call, destination: Destination) -> None:
    if t.scope.loops.depth:
        t.emit("break" if node.name == "break" else "continue")
    else:
        t.deliver(t.gap(node, f"`{node.name}` stands outside any loop"), DISCARD)


def _loop(t: Translator, node: Call, write: Callable[[], None]) -> None:
    """Write a loop under kinds that hold on every round, found by going round until they do."""
    scope, outer = t.scope, t.scope.loops
    scope.loops = loop_setup.set_up(t, node)
    if scope.loops.depth > _MAX_REFINED_DEPTH:
        for name in bindings.assigned(node):
            scope.assume(name, UNKNOWN)
    # A variable that the loop introduces matters only if a later round reads it.
    carried = bindings.read_before_set(node)
    while True:
        start = scope.mark()
        with t.draft() as draft:
            write()
        scope.widen(start)
        assumed = scope.kinds_at(start)
        found = {name: scope.kinds.get(name) for name in assumed}
        if all(found[name] == kind for name, kind in assumed.items() if kind or name in carried):
            break
        draft.undo()
        for name, kind in found.items():
            scope.assume(name, kind and _unsized(kind, assumed[name]))
    t.lines += draft.lines
    scope.loops = outer


def _unsized(kind: Kind, before: Kind | None) -> Kind:
    """Drop what is new on each pass, so that the passes come to an end."""
    extents = before.extents if before else ()
    return kind if kind == before else join(kind, replace(kind, layout=object(), extents=extents))


def _values(t: Translator, node: Node) -> tuple[Code, Kind]:
    """Return what Python is to run through, and the kind of each value."""
    node = unbracketed(node)
    if (
        is_call(node, "c")
        and is_call(node.first, ":")
        and len(node.arguments) == 1
        and node.is_positional
    ):
        return _values(t, node.first)
    if t.is_r_call(node, "seq_along", "seq_len") and len(node.values) == 1:
        length = call("length", *node.values, span=node.span)
        end = t.expression(length if node.name == "seq_along" else node.values[0])
        kind = replace(COUNT, at_least=1, at_most=end.kind.at_most)
        return _up_to(number(1), end if end.kind.is_count else python_call("int", end)), kind
    if is_call(node, ":") and len(node.values) == 2:
        return _span(*map(t.expression, node.values))
    code = t.expression(node).exact
    each = scalar(code.kind.mode) if code.kind.is_atomic else UNKNOWN
    return python_call("rt.each", code), replace(each, builtin=True)


def _span(start: Code, end: Code) -> tuple[Code, Kind]:
    """Translate ``start:end``, which counts down if `end` is the smaller."""
    first, last = start.kind.whole, end.kind.whole
    are_known = first is not None and last is not None
    rises = first is not None and last is not None and first <= last
    at_most = end.kind.at_most if rises or not are_known else None
    kind = replace(COUNT, at_least=_lowest(start.kind, end.kind), at_most=at_most)
    if rises:
        return _up_to(start, end), kind
    return python_call("rt.span", start, end), kind if start.kind.is_count else UNKNOWN


def _lowest(start: Kind, end: Kind) -> int | None:
    """Bound a counter from below: a position past the end raises an error, but not one below 1."""
    # Should an unknown size be 0, the first round is already past the end of what it measures.
    is_a_size = end.size and end.size.token and end.size.offset >= 0
    last = 1 if end.at_least is None and is_a_size else end.at_least
    return None if start.at_least is None or last is None else min(start.at_least, last)


def _up_to(start: Code, end: Code) -> Code:
    if end.text.isdigit():
        return python_call("range", start, number(int(end.text) + 1))
    return python_call("range", start, binary(end, "+", number(1), Precedence.SUM, UNKNOWN))
