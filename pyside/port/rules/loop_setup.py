"""What is done once, ahead of a loop, so that each round of it can be quick."""

from collections import Counter
from collections.abc import Container, Iterator

from pyside.port.analysis import bindings
from pyside.port.analysis.families import CELL_BY_CELL, SUMMARIES
from pyside.port.analysis.kinds import UNKNOWN, Kind
from pyside.port.analysis.subscripts import whole
from pyside.port.engine.scope import Loops
from pyside.port.engine.translator import Translator
from pyside.port.reading.syntax import Call, Node, Symbol, is_call, name_of, walk
from pyside.port.rules import cells
from pyside.port.writing.code import python_call, quoted

# These never hand on their first argument's memory.
_READERS = ("[", "[[", "length", "nrow", "ncol", "dim", "sum", "mean", "max", "min", "is.na")
_BLIND_TO_LABELS = (*CELL_BY_CELL, "%*%", "&&", "||")


def set_up(t: Translator, loop: Call) -> Loops:
    """Emit the lines that go before `loop`, and return what holds inside it."""
    outer, steps = t.scope.loops, list(walk(loop, into_functions=False))
    calls = [node for node in steps if isinstance(node, Call)]
    changed = bindings.assigned(loop)
    in_place, arrays = _set_by_cell(t, loop, changed), _short_vectors(t, calls)
    for name in dict.fromkeys([*in_place, *arrays]):
        variable = t.scope.python(name)
        if name not in arrays:
            t.emit(f"{variable} = rt.own({variable})")
        elif name in in_place:
            t.emit(f"{variable} = np.array({variable}, ndmin=1)")
        else:
            t.emit(f"{variable} = np.atleast_1d({variable})")
    counters = outer.counters.union(bindings.targets(calls, "for"))
    by_value = list(_read_for_value(t, calls, counters))
    stand_ins = _bare_copies(t, by_value, changed) | _columns_taken_out(t, calls, changed)
    return Loops(
        depth=outer.depth + 1,
        counters=counters,
        in_place=outer.in_place.union(in_place),
        arrays=outer.arrays.union(arrays),
        stand_ins={**outer.stand_ins, **stand_ins},
        by_value=frozenset(by_value),
    )


def _set_by_cell(t: Translator, loop: Call, changed: Counter[str]) -> list[str]:
    """List the variables whose cells the loop sets, and that nothing else can come to share."""
    scope, inside = t.scope, list(walk(loop))
    targets = (node.first for node in inside if is_call(node, "<-"))
    settings = Counter(name_of(target.first) for target in targets if is_call(target, "[", "[["))
    readers = (node for node in inside if t.is_r_call(node, *_READERS))
    # x[] is x itself.
    only_read = {node.first for node in readers if node.name != "[" or len(node.arguments) > 1}
    shared = {node.name for node in inside if isinstance(node, Symbol) and node not in only_read}
    unfit = (shared, scope.captured, scope.lazy, scope.loops.in_place)
    return [
        name
        for name, count in settings.items()
        if name and name in scope.kinds and scope.kinds[name].shape != "frame"
        if count == changed[name] and not any(name in names for names in unfit)
    ]


def _short_vectors(t: Translator, calls: list[Call]) -> list[str]:
    """List the vectors that the loop subscripts, and that are a bare number if of length 1."""
    subscripted = filter(None, (name_of(node.first) for node in calls if node.name == "["))
    rebound = {name_of(node.first) for node in calls if node.name in ("<-", "for")}
    kinds = {name: t.scope.kinds.get(name, UNKNOWN) for name in subscripted}
    return [
        name
        for name, kind in kinds.items()
        if (kind.shape, kind.mode, kind.bare) == ("vector", "double", True)
        if (kind.length or 0) < 2 and name not in rebound and name not in t.scope.loops.arrays
    ]


def _read_for_value(
    t: Translator, calls: list[Call], counters: Container[str | None]
) -> Iterator[Call]:
    """Yield the cells and rows whose labels go nowhere: into a cell, a condition or a summary."""
    pending: list[Node] = []
    for user in calls:
        if user.name == "<-" and is_call(user.first, "["):
            pending.append(user.values[1])
        elif user.name in ("if", "while"):
            pending.append(user.values[0])
        elif t.is_r_call(user, *SUMMARIES):
            pending += user.values
    while pending:
        if t.is_r_call(node := pending.pop(), *_BLIND_TO_LABELS):
            pending += node.values
        elif is_call(node, "[") and _is_cell_or_row(node, counters):
            yield node


def _is_cell_or_row(node: Call, counters: Container[str | None]) -> bool:
    match [argument.value for argument in node.arguments[1:]]:
        case [row, None] if row:
            return name_of(row) in counters or bool(whole(row))
        case subscripts:
            return bool(subscripts) and all(subscripts)


def _bare_copies(t: Translator, reads: list[Call], changed: Container[str]) -> dict[str, Symbol]:
    """Strip the labels from the matrices whose cells the loop reads for their values."""
    scope, copies = t.scope, {}
    for name, read in {name_of(read.first) or "": read for read in reads}.items():
        kind = scope.kinds.get(name, UNKNOWN)
        is_fixed = kind.shape == "matrix" and name not in changed
        if is_fixed and not (kind.bare or scope.masks or name in scope.loops.stand_ins):
            copies[name] = t.temporary(f"{name}_cells", read.span)
            bare = Kind("matrix", kind.mode, bare=True, extents=kind.extents)
            t.assign(copies[name].name, python_call("rt.cells", scope.python(name), kind=bare))
    return copies


def _columns_taken_out(
    t: Translator, calls: list[Call], changed: Container[str]
) -> dict[str, Symbol]:
    """Take out the columns that the loop subscripts in data frames that it leaves alone."""
    scope, columns = t.scope, {}
    for table, name in dict.fromkeys(filter(None, map(cells.subscripted_column, calls))):
        is_fixed = scope.kinds.get(table, UNKNOWN).shape == "frame" and table not in changed
        key = f"{table}${name}"
        if is_fixed and not (
            table in scope.volatile or scope.masks or key in scope.loops.stand_ins
        ):
            columns[key] = t.temporary(f"{table}_{name}", calls[0].span)
            t.assign(columns[key].name, python_call("rt.field", scope.python(table), quoted(name)))
    return columns
