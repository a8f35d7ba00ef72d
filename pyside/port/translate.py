"""Translate a whole script, one top-level statement after another."""

import ast
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from pyside.port.analysis import bindings
from pyside.port.analysis.facts import Facts
from pyside.port.analysis.laziness import lazy_parameters
from pyside.port.analysis.parameters import parameter_kinds
from pyside.port.analysis.session import INSTALLING, NEVER_RUN, NOTHING_IN_R, is_setup
from pyside.port.engine import variables
from pyside.port.engine.destinations import DISCARD, SHOW, into
from pyside.port.engine.keep_r import Keeper
from pyside.port.engine.rulebook import Rule
from pyside.port.engine.translator import Extras, Translator
from pyside.port.reading.finder import FileFinder
from pyside.port.reading.inputs import with_inputs
from pyside.port.reading.parser import MAX_DEPTH
from pyside.port.reading.statements import SourceStatement, read_statements
from pyside.port.reading.syntax import Call, Node, Span, Symbol, is_call, is_hidden, mentioned, walk
from pyside.port.results import Place, Statement, Translation
from pyside.port.rules.attaching import attach_packages
from pyside.port.writing import layout
from pyside.port.writing.checksum import marked
from pyside.port.writing.comments import CommentQueue, as_comment, with_comments_fitted

_FRAMES_PER_LEVEL = 40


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


class _Part(NamedTuple):
    lines: list[str]
    statement: Statement | None
    """What the lines stand for, unless they are a file's last comments."""


def translate(script: Path, options: Options | None = None) -> Translation:
    """Translate an R script, R Markdown or Quarto document. None of its code is run."""
    options = options or Options()
    with _room_to_recurse():
        sources = read_statements(script, FileFinder(script, options.data))
        sources = with_inputs(script, sources, options.inputs)
        nodes = [source.node for source in sources if source.node]
        facts = Facts.of(nodes, options.inputs)
        t, parts = _one_pass(script, sources, facts, options)
        # Only now is it known what the script's functions are called with.
        calls = t.script_calls.values()
        kinds = parameter_kinds(nodes, calls, facts.texts)
        lazy = lazy_parameters(nodes, calls, facts)
        if kinds or lazy:
            facts = replace(facts, parameter_kinds=kinds, lazy_parameters=lazy)
            t, parts = _one_pass(script, sources, facts, options)
    python, statements = _assemble(parts, t.imports.lines())
    variables = [name for s in statements for name in s.assigns] + [d.name for d in t.data_sets]
    names = {name: t.names.python(name) for name in variables}
    notes = tuple(dict.fromkeys(t.notes))
    return Translation(script, python, statements, names, tuple(t.data_sets), t.finder.read, notes)


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + MAX_DEPTH * _FRAMES_PER_LEVEL)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def _one_pass(
    script: Path, sources: list[SourceStatement], facts: Facts, options: Options
) -> tuple[Translator, list[_Part]]:
    nodes = [source.node for source in sources if source.node]
    t = Translator(nodes, facts, FileFinder(script, options.data), options.rules)
    keeper = Keeper(t, options.kept, nodes) if options.keep_r else None
    queues = {source.script: CommentQueue(source.script) for source in sources}
    parts = []
    for source in sources:
        t.source, t.comments = source, queues[source.script]
        if source.node:
            parts.append(_translate_statement(t, source.node, keeper))
        else:
            parts.append(_Part(t.comments.before(len(source.script.lines) + 1), None))
    return t, parts


def _translate_statement(t: Translator, node: Node, keeper: Keeper | None) -> _Part:
    above, start = t.comments.before(node.span.line), t.top.mark()
    t.current, t.lines, t.extras = node, [], Extras()
    if is_setup(node):
        t.leave_out(node, attach_packages(t, node))
    else:
        t.block([node], SHOW if t.source.prints else DISCARD)
    _refuse_if_inexpressible(t, node)
    t.lines = [*_implicit_data(t), *with_comments_fitted(t.lines)]
    statement = Statement(
        file=t.source.file,
        line=node.span.line,
        column=node.span.column,
        last_line=node.span.last_line,
        r_source=t.text(node),
        r_code=_r_code(t, node),
        python_line=0,
        python_last_line=0,
        assigns=_assigns(t, node, start),
        calls=tuple(dict.fromkeys(n.name for n in walk(node) if isinstance(n, Call) and n.name)),
        reads=t.facts.names_reached(node),
        gaps=tuple(dict.fromkeys(gap.remark for gap in t.extras.gaps)),
    )
    if keeper:
        statement = keeper.consider(node, statement, start)
    return _Part(above + t.lines, statement)


def _refuse_if_inexpressible(t: Translator, node: Node) -> None:
    """Make a gap of a statement that Python's compiler turns down, as for 21 nested loops."""
    try:
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            compile("\n".join(t.lines), t.source.file.name, "exec")
    except (SyntaxError, RecursionError, MemoryError) as error:
        reason = getattr(error, "msg", "it is nested too deep")
        t.lines = as_comment(f"Not translated: {t.text(node)}")
        code = t.gap(node, f"Python cannot express this statement: {reason}")
        for destination in [*map(into, bindings.assigned(node))] or [DISCARD]:
            t.deliver(code, destination)


def _implicit_data(t: Translator) -> Iterator[str]:
    for data_set in t.extras.implicit_data:
        code = variables.read_data_set(t, data_set)
        # A draft that is undone forgets the variable, but its line is still written.
        if data_set.name not in t.top.kinds:
            t.top.bind(data_set.name, code.kind)
        yield f"{t.names.python(data_set.name)} = {code}"


def _assigns(t: Translator, node: Node, start: int) -> tuple[str, ...]:
    """List the top-level variables, other than functions, that the statement may set."""
    top, implicit = t.top, {data_set.name for data_set in t.extras.implicit_data}
    names = [name for name in top.kinds_at(start) if name not in implicit]
    names += bindings.assigned(node)
    if not (is_call(node, "<-") and bindings.defined_functions(node)):
        calls_own = not mentioned(node).isdisjoint(top.functions)
        names += sorted(top.volatile if calls_own else bindings.superassigned(node))
    known = (name for name in names if top.owner(name) and not is_hidden(name))
    return tuple(dict.fromkeys(name for name in known if top.kind(name).shape != "function"))


def _r_code(t: Translator, node: Node) -> str:
    """Return the statement as R is to run it, with nothing left that installs or browses."""
    edits: dict[Span, str] = {}
    for inner in walk(node):
        if t.is_r_call(inner, *NEVER_RUN):
            edits[inner.span] = NOTHING_IN_R
        elif isinstance(inner, Symbol) and inner.name in INSTALLING:
            edits[inner.span] = f"(function(...) {NOTHING_IN_R})"
    code = t.source.script.source(node.span, edits | t.extras.edits)
    if code == NOTHING_IN_R:
        return ""
    return code if t.source.prints else f"invisible({{\n{code}\n}})"


def _assemble(parts: list[_Part], imports: Iterable[str]) -> tuple[str, tuple[Statement, ...]]:
    """Format the whole, and find each statement in it by counting Python's statements."""
    texts = ["".join(f"{line}\n" for line in part.lines) for part in parts]
    counts = [len(ast.parse(text).body) for text in texts]
    python = marked(layout.format_python(layout.with_imports("".join(texts), imports)))
    body, statements = ast.parse(python).body, []
    position = len(body) - sum(counts)
    for count, (_, statement) in zip(counts, parts, strict=True):
        own, position = body[position : position + count], position + count
        if statement and own:
            first, last = own[0].lineno, own[-1].end_lineno or 0
            statement = replace(statement, python_line=first, python_last_line=last)
        statements += [statement] if statement else []
    return python, tuple(statements)
