"""``for``, ``while`` and ``repeat``."""

from collections.abc import Callable
from dataclasses import replace

from pyside.port.analysis import bindings
from pyside.port.analysis.kinds import UNKNOWN, Kind, join, scalar
from pyside.port.engine.destinations import DISCARD, NOTHING, Sink
from pyside.port.engine.rulebook import statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.syntax import Call, Node, Symbol, call, is_call, name_of, unbracketed, walk
from pyside.port.rules import cells
from pyside.port.rules.conditions import condition, negation
from pyside.port.writing.code import Code, Precedence, binary, number, python_call, quoted

COUNTER = replace(scalar("integer", complete=True), builtin=True)

# Each pass over a loop repeats the passes over those inside it, so deep ones are not refined.
_MAX_REFINED_DEPTH = 4
# These never hand on their first argument's memory.
_READERS = ("[", "[[", "length", "nrow", "ncol", "dim", "sum", "mean", "max", "min", "is.na")


def _settle(t: Translator, node: Call, write: Callable[[], None]) -> None:
    """Write a loop under kinds that hold on every round, found by going round until they do."""
    scope = t.scope
    owned = _changed_in_place(t, node)
    arrays = _taken_by_cell(t, node)
    for name in dict.fromkeys([*owned, *arrays]):
        variable = scope.python(name, t.names)
        if name in arrays:
            copy = (
                f"np.array({variable}, ndmin=1)" if name in owned else f"np.atleast_1d({variable})"
            )
        else:
            copy = f"rt.own({variable})"
        t.emit(f"{variable} = {copy}")
    scope.arrays |= set(arrays)
    outer_copies = scope.bare_copies
    scope.bare_copies = outer_copies | _bare_copies(t, node) | _held_columns(t, node)
    scope.owned |= set(owned)
    scope.loop_depth += 1
    if scope.loop_depth > _MAX_REFINED_DEPTH:
        scope.merge((name, UNKNOWN) for name in bindings.assigned(node))
    # A variable that the loop introduces matters only if a later round reads it.
    carried = bindings.carried_round(node)
    while True:
        assumed, learnt = dict(scope.kinds), len(scope.history)
        with t.draft() as draft:
            write()
        scope.kinds = dict(assumed)
        scope.merge(scope.history[learnt:])
        found = {name: scope.kinds[name] for name, _ in scope.history[learnt:]}
        if all(kind == assumed.get(n) for n, kind in found.items() if n in assumed or n in carried):
            break
        draft.undo()
        scope.kinds |= {name: _unsized(kind, assumed.get(name)) for name, kind in found.items()}
    t.lines += draft.lines
    scope.loop_depth -= 1
    scope.owned -= set(owned)
    scope.arrays -= set(arrays)
    scope.bare_copies = outer_copies


def _unsized(kind: Kind, before: Kind | None) -> Kind:
    """Drop what is new on each pass, so that the passes come to an end."""
    extents = before.extents if before else ()
    return kind if kind == before else join(kind, replace(kind, layout=object(), extents=extents))


def _changed_in_place(t: Translator, loop: Call) -> list[str]:
    """List the variables whose cells the loop sets, and that nothing else can come to share."""
    inside = list(walk(loop))
    targets = [node.values[0] for node in inside if is_call(node, "<-") and node.values]
    cells = [target for target in targets if is_call(target, "[", "[[") and target.values]
    direct = [name_of(target.values[0]) for target in cells]
    readers = (node for node in inside if is_call(node, *_READERS) and not t.defines(node))
    # x[] is x itself.
    parts = (node for node in readers if node.name != "[" or len(node.arguments) > 1)
    safe = {id(node.values[0]) for node in parts if node.values}
    shared = {node.name for node in inside if isinstance(node, Symbol) and id(node) not in safe}
    counts, scope = bindings.assigned(loop), t.scope
    return [
        name
        for name in dict.fromkeys(filter(None, direct))
        if name in scope.kinds
        and scope.kinds[name].shape != "frame"
        and direct.count(name) == counts[name]
        and name not in shared | scope.captured | scope.owned | scope.late
    ]


def _taken_by_cell(t: Translator, loop: Call) -> list[str]:
    """List the vectors that the loop subscripts, and that are a bare number if of length 1."""
    inside = list(walk(loop, into_functions=False))
    parts = (name_of(node.values[0]) for node in inside if is_call(node, "[") and node.values)
    rebound = {name_of(node.values[0]) for node in inside if is_call(node, "<-", "for")}
    kinds = {name: t.scope.kinds.get(name, UNKNOWN) for name in filter(None, parts)}
    return [
        name
        for name, kind in kinds.items()
        if (kind.shape, kind.mode, kind.bare) == ("vector", "double", True)
        and (kind.length or 0) < 2
        and name not in rebound | t.scope.arrays
    ]


def _bare_copies(t: Translator, loop: Call) -> dict[str, Node]:
    """Strip the labels, once, from the matrices whose cells the loop reads for their values."""
    reads, changed = list(cells.read_for_value(t, loop)), bindings.assigned(loop)
    t.scope.by_value |= set(map(id, reads))
    copies: dict[str, Node] = {}
    for name in dict.fromkeys(filter(None, (name_of(read.values[0]) for read in reads))):
        kind = t.scope.kinds.get(name, UNKNOWN)
        if kind.shape == "matrix" and not (
            kind.bare or name in changed or name in t.scope.bare_copies
        ):
            copies[name] = copy = t.temporary(f"{name}_cells", loop.span)
            bare = Kind("matrix", kind.mode, bare=True, extents=kind.extents)
            code = python_call("rt.cells", t.scope.python(name, t.names), kind=bare)
            t.deliver(code, Sink.into(copy.name))
    return copies


def _held_columns(t: Translator, loop: Call) -> dict[str, Node]:
    """Take out, once, the columns that the loop subscripts in data frames that it leaves alone."""
    scope, inside = t.scope, list(walk(loop, into_functions=False))
    changed = {*bindings.assigned(loop), *scope.volatile}
    held: dict[str, Node] = {}
    for table, name in dict.fromkeys(filter(None, map(cells.subscripted_column, inside))):
        is_fixed = scope.kinds.get(table, UNKNOWN).shape == "frame" and table not in changed
        if is_fixed and not scope.masks and (key := f"{table}${name}") not in scope.bare_copies:
            held[key] = column = t.temporary(f"{table}_{name}", loop.span)
            code = python_call("rt.field", scope.python(table, t.names), quoted(name))
            t.deliver(code, Sink.into(column.name))
    return held


def _body(t: Translator, node: Node) -> None:
    t.block(node.values if is_call(node, "{") else [node], DISCARD)
    t.lines += t.comments.before(node.span.last_line)


def _up_to(start: Code, end: Code) -> Code:
    if end.text.isdigit():
        return python_call("range", start, number(int(end.text) + 1))
    return python_call("range", start, binary(end, "+", number(1), Precedence.SUM, UNKNOWN))


def _values(t: Translator, node: Node) -> tuple[Code, Kind]:
    """Return what Python is to run through, and the kind of each value."""
    node = unbracketed(node)
    if is_call(node, "seq_along", "seq_len") and len(node.values) == 1 and not t.defines(node):
        length = call("length", *node.values, span=node.span)
        end = t.expression(length if node.name == "seq_along" else node.values[0])
        kind = replace(COUNTER, at_least=1, at_most=end.kind.at_most)
        return _up_to(number(1), end if end.kind.is_count else python_call("int", end)), kind
    if is_call(node, ":") and len(node.values) == 2:
        start, end = map(t.expression, node.values)
        first, last = start.kind.whole, end.kind.whole
        # Should it count down, a position past the end raises an error; one below 1 would not.
        lowest = [side.kind.at_least for side in (start, end) if side.kind.at_least is not None]
        if end.kind.size and end.kind.size.token and end.kind.size.offset >= 0 and len(lowest) == 1:
            lowest.append(1)
        kind = replace(COUNTER, at_least=min(lowest) if len(lowest) == 2 else None)
        if first is None or last is None or first <= last:
            kind = replace(kind, at_most=end.kind.at_most)
        if first is not None and last is not None and first <= last:
            return _up_to(start, end), kind
        return python_call("rt.span", start, end), kind if start.kind.is_count else UNKNOWN
    code = t.expression(node).exact
    each = scalar(code.kind.mode) if code.kind.is_atomic else UNKNOWN
    return python_call("rt.each", code), replace(each, builtin=True)


@statement_rule("for")
def for_(t: Translator, node: Call, sink: Sink) -> None:
    variable, values, body = node.values
    name = name_of(variable) or ""
    code, kind = _values(t, values)

    def write() -> None:
        t.scope.bind(name, kind)
        with t.draft() as draft:
            _body(t, body)
        t.emit_suite(f"for {t.scope.python(name, t.names)} in {code}:", draft.lines)

    _settle(t, node, write)
    t.deliver(NOTHING, sink)


@statement_rule("while", "repeat")
def while_(t: Translator, node: Call, sink: Sink) -> None:
    *test, body = node.values

    def write() -> None:
        with t.draft() as draft:
            code = condition(t, test[0]) if test else Code("True")
            if t.lines:
                t.emit_suite(f"if {negation(code)}:", ["break"])
                code = Code("True")
            _body(t, body)
        t.emit_suite(f"while {code}:", draft.lines)

    _settle(t, node, write)
    t.deliver(NOTHING, sink)


@statement_rule("break", "next")
def jump(t: Translator, node: Call, sink: Sink) -> None:
    if t.scope.loop_depth:
        t.emit("break" if node.name == "break" else "continue")
    else:
        t.deliver(t.gap(node, f"`{node.name}` stands outside any loop"), DISCARD)
