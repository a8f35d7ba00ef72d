"""Translate a whole script."""

import ast
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from pyside.port.analysis import bindings
from pyside.port.analysis.kinds import Kind
from pyside.port.analysis.laziness import late_parameters
from pyside.port.analysis.parameters import argument_kinds
from pyside.port.analysis.session import INSTALLING, NEVER_RUN
from pyside.port.engine.destinations import DISCARD, SHOW, Sink
from pyside.port.engine.keep_r import Keeper
from pyside.port.engine.rulebook import Rule
from pyside.port.engine.scope import Scope
from pyside.port.engine.translator import Translator
from pyside.port.reading.finder import Locator
from pyside.port.reading.inputs import with_inputs
from pyside.port.reading.parser import MAX_DEPTH
from pyside.port.reading.statements import Unit, units_of
from pyside.port.reading.syntax import Call, Node, Span, Symbol, is_call, name_of, text_of, walk
from pyside.port.results import Place, Statement, Translation
from pyside.port.rules.session import translate_setup
from pyside.port.writing import layout
from pyside.port.writing.comments import CommentQueue, as_comment
from pyside.port.writing.names import Names

_FRAMES_PER_LEVEL = 40
_SPECIAL = re.compile(
    r"tidy\w+|dplyr|tibble|readr|readxl|readRDS|load|as\.Date|Sys\.Date|Date|read\.xlsx"
)
# Lines of Python, and the statement that they stand for, unless they are a file's last comments.
Part = tuple[list[str], Statement | None]


@dataclass(frozen=True)
class Options:
    """How to translate."""

    inputs: Mapping[str, Path] = field(default_factory=dict)
    """The file for each variable that the script does not define."""
    data: Sequence[Path] = ()
    """Folders that hold the files which the script names."""
    keep_r: bool = False
    rules: Mapping[str, Rule] = field(default_factory=dict)
    """The user's own rules, by R function."""
    kept: frozenset[Place] = frozenset()
    """Statements to keep in R even though they can be translated."""


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + MAX_DEPTH * _FRAMES_PER_LEVEL)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def translate(script: Path, options: Options | None = None) -> Translation:
    """Translate an R script, R Markdown or Quarto document. None of its code is run."""
    options = options or Options()
    with _room_to_recurse():
        units = with_inputs(script, units_of(script, Locator(script, options.data)), options.inputs)
        t, parts = _translate_units(script, units, options, {}, {})
        nodes = [unit.node for unit in units if unit.node]
        kinds = argument_kinds(nodes, t)
        late = late_parameters(nodes, (found[:2] for found in t.own_calls.values()))
        if kinds or late:
            t, parts = _translate_units(script, units, options, kinds, late)
    python, statements = _assemble(parts, t.imports)
    variables = [name for s in statements for name in s.assigns] + [d.name for d in t.data_sets]
    names = {name: t.names.python(name) for name in variables}
    return Translation(
        script, python, statements, names, tuple(t.data_sets), t.locator.read, tuple(t.notes)
    )


def _translate_units(
    script: Path,
    units: list[Unit],
    options: Options,
    kinds: Mapping[int, Mapping[str, Kind]],
    late: Mapping[int, set[str]],
) -> tuple[Translator, list[Part]]:
    nodes = [unit.node for unit in units if unit.node]
    names = Names(bindings.bound_anywhere(*nodes))
    t = Translator(names, Scope.of(nodes), Locator(script, options.data))
    t.own_rules, t.argument_kinds, t.late_parameters = options.rules, kinds, late
    t.classes = {text_of(inner) or "" for node in nodes for inner in walk(node)}
    t.has_ordinary_values = not _may_meet_special_values(nodes)
    keeper = Keeper(t, options.kept, nodes) if options.keep_r else None
    queues = {id(unit.script): CommentQueue(unit.script) for unit in units}
    parts = []
    for unit in units:
        t.unit, t.comments = unit, queues[id(unit.script)]
        parts.append(_translate_unit(t, unit, keeper))
    return t, parts


def _may_meet_special_values(nodes: list[Node]) -> bool:
    inside = [inner for node in nodes for inner in walk(node)]
    words = {name_of(inner) for inner in inside} | {
        getattr(inner, "package", None) for inner in inside
    }
    return any(_SPECIAL.fullmatch(word) for word in words if word)


def _translate_unit(t: Translator, unit: Unit, keeper: Keeper | None) -> Part:
    node = unit.node
    if node is None:
        return t.comments.before(len(unit.script.lines) + 1), None
    above = t.comments.before(node.span.line)
    t.lines, t.preamble, t.implicit, t.edits = [], [], {}, {}
    t.gaps, t.current, learnt, known = {}, node, len(t.top.history), set(t.top.kinds)
    if not translate_setup(t, node):
        t.block([node], SHOW if unit.prints else DISCARD)
    _refuse_if_inexpressible(t, node)
    for name, kind in t.implicit.items():
        t.top.kinds.setdefault(name, kind)
    statement = Statement(
        file=unit.file,
        line=node.span.line,
        column=node.span.column,
        last_line=node.span.last_line,
        r_source=unit.script.source(node.span),
        r_code=_r_code(t, unit, node),
        python_line=0,
        python_last_line=0,
        assigns=_assigns(t, node, learnt),
        calls=tuple(dict.fromkeys(n.name for n in walk(node) if isinstance(n, Call) and n.name)),
        gaps=tuple(t.gaps),
    )
    if keeper:
        statement = keeper.consider(node, statement, known)
    return [*above, *t.preamble, *t.lines], statement


def _refuse_if_inexpressible(t: Translator, node: Node) -> None:
    """Make a gap of a statement that Python's compiler turns down, as for 21 nested loops."""
    try:
        compile("\n".join(t.lines), t.unit.file.name, "exec")
    except (SyntaxError, RecursionError, MemoryError) as error:
        reason = getattr(error, "msg", "it is nested too deep")
        t.lines = as_comment(f"Not translated: {t.unit.script.source(node.span)}")
        code = t.gap(node, f"Python cannot express this statement: {reason}")
        for sink in [*map(Sink.into, bindings.assigned(node))] or [DISCARD]:
            t.deliver(code, sink)


def _assigns(t: Translator, node: Node, learnt: int) -> tuple[str, ...]:
    names = [name for name, _ in t.top.history[learnt:] if name not in t.implicit]
    names += bindings.assigned(node)
    if not (is_call(node, "<-") and bindings.defined_functions(node)):
        calls_own = any(
            isinstance(inner, Symbol) and inner.name in t.top.functions for inner in walk(node)
        )
        names += sorted(t.top.volatile if calls_own else bindings.superassigned(node))
    kept = (name for name in names if name in t.top.kinds or name in t.top.volatile)
    variables = (name for name in kept if t.top.kind(name).shape != "function")
    return tuple(dict.fromkeys(name for name in variables if not name.startswith("\0")))


def _r_code(t: Translator, unit: Unit, node: Node) -> str:
    """Return the statement as R is to run it, with nothing left that installs or browses."""
    edits: dict[Span, str] = {}
    for inner in walk(node):
        if is_call(inner, *NEVER_RUN) and not t.defines(inner):
            edits[inner.span] = "invisible(NULL)"
        elif isinstance(inner, Symbol) and inner.name in INSTALLING:
            edits[inner.span] = "(function(...) invisible(NULL))"
    code = unit.script.source(node.span, edits | t.edits)
    if code == "invisible(NULL)":
        return ""
    return code if unit.prints else f"invisible({{\n{code}\n}})"


def _assemble(parts: list[Part], imports: Mapping[str, str]) -> tuple[str, tuple[Statement, ...]]:
    """Format the whole, and find each statement in it by counting Python's statements."""
    texts = ["".join(f"{line}\n" for line in lines) for lines, _ in parts]
    counts = [len(ast.parse(text).body) for text in texts]
    source, position = layout.with_imports("".join(texts), imports)
    python = layout.marked(layout.format_python(source))
    body, statements = ast.parse(python).body, []
    for count, (_, statement) in zip(counts, parts, strict=True):
        own, position = body[position : position + count], position + count
        if statement and own:
            first, last = own[0].lineno, own[-1].end_lineno or 0
            statement = replace(statement, python_line=first, python_last_line=last)
        statements += [statement] if statement else []
    return python, tuple(statements)
