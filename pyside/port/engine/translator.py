"""The state of one translation, and the entry points that every rule recurses through."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeGuard, TypeVar

from pyside.port.analysis import bindings
from pyside.port.analysis.facts import Facts
from pyside.port.analysis.kinds import GAP
from pyside.port.analysis.parameters import ScriptCall
from pyside.port.analysis.session import NOTHING_IN_R
from pyside.port.engine import calls, destinations, functions, variables
from pyside.port.engine.destinations import DISCARD, SHOW, Destination, into
from pyside.port.engine.gaps import Gap, quoted_r
from pyside.port.engine.rulebook import STATEMENT_RULES, Rule
from pyside.port.engine.scope import Scope
from pyside.port.reading.finder import FileFinder
from pyside.port.reading.statements import SourceStatement
from pyside.port.reading.syntax import (
    Call,
    Constant,
    Node,
    Span,
    Symbol,
    hidden,
    is_call,
    statements_in,
    walk,
)
from pyside.port.results import DataSet, Remark
from pyside.port.writing.code import Code, python_call, quoted
from pyside.port.writing.comments import CommentQueue, as_comment, is_code
from pyside.port.writing.imports import Imports
from pyside.port.writing.literals import NOTHING, literal
from pyside.port.writing.names import Names

INDENT = "    "


_Node = TypeVar("_Node", bound=Node)
_T = TypeVar("_T")


@dataclass
class Extras:
    """What translating a top-level statement gives, besides its lines."""

    gaps: list[Gap] = field(default_factory=list)
    edits: dict[Span, str] = field(default_factory=dict)
    """What R must run in place of parts of the statement."""
    implicit_data: dict[DataSet, None] = field(default_factory=dict)
    """The data sets that R finds without being asked, which the port must read first."""


@dataclass
class Draft:
    """Lines written aside. `undo` forgets all that was learnt while writing them."""

    undo: Callable[[], None]
    lines: list[str] = field(default_factory=list)


class Translator:
    """Translates the statements of one script, in order. By custom it is called `t`."""

    source: SourceStatement
    """The top-level statement being translated."""
    current: Node
    """The innermost statement."""
    comments: CommentQueue

    def __init__(
        self,
        statements: Sequence[Node],
        facts: Facts,
        finder: FileFinder,
        user_rules: Mapping[str, Rule],
    ) -> None:
        self.facts, self.finder, self.user_rules = facts, finder, user_rules
        self.names = Names(bindings.bound_anywhere(*statements))
        self.imports = Imports(self.names)
        self.scope = self.top = Scope(self.names, statements)
        self.lines: list[str] = []
        self.extras = Extras()
        self.is_inside_gap = False
        """There an unknown name may well be a column, and is not worth reporting."""
        self.packages: tuple[str, ...] = ()
        """The packages that the script has attached, the latest first."""
        self.attached: list[tuple[str, Code]] = []
        """The tables that it has attached: R's name for each, and the port's copy."""
        self.notes: list[Remark] = []
        self.data_sets: dict[DataSet, None] = {}
        self.script_calls: dict[Call, ScriptCall] = {}
        self._failed: set[tuple[Node, Hashable]] = set()

    # Translating

    def expression(self, node: Node) -> Code:
        """Translate `node`. What Python can only say in statements is emitted first."""
        if isinstance(node, Constant):
            return literal(node) or self.gap(node, "complex numbers are not supported")
        if isinstance(node, Symbol):
            return variables.read(self, node)
        if isinstance(node, Call):
            return calls.translate(self, node)
        return functions.anonymous(self, node)

    def statement(self, node: Node, destination: Destination) -> None:
        """Translate `node` as a statement, whose value goes to `destination`."""
        if isinstance(node, Call) and node.name in STATEMENT_RULES and not self.defines(node):
            STATEMENT_RULES[node.name](self, node, destination)
        elif destination == SHOW and variables.is_function(self, node):
            self.leave_out(node)
        else:
            self.deliver(self.expression(node), destination)

    def block(self, nodes: Sequence[Node], destination: Destination) -> None:
        """Translate statements with their comments. The last one's value goes to `destination`."""
        outer = self.current
        for position, node in enumerate(nodes, 1):
            self.current = node
            self.lines += self.comments.before(node.span.line, spaced=bool(self.lines))
            start, first_gap = len(self.lines), len(self.extras.gaps)
            self.statement(node, destination if position == len(nodes) else DISCARD)
            commented = self.comments.around(node, self.lines[start:])
            missing = quoted_r(self.source.script, node, self.extras.gaps[first_gap:])
            self.lines[start:] = missing + commented
        if not nodes:
            self.deliver(NOTHING, destination)
        self.current = outer

    def body(self, node: Node, destination: Destination) -> None:
        """Translate what may be in braces, with the comments before the closing one."""
        self.block(statements_in(node), destination)
        self.lines += self.comments.before(node.span.last_line)

    # Asking

    def defines(self, node: Call) -> bool:
        """Tell whether `node` calls a function of the script's own."""
        return variables.is_script_function(self, node.function)

    def is_r_call(self, node: Node | None, *names: str) -> TypeGuard[Call]:
        """Tell whether `node` calls one of `names`, and the script has not redefined it."""
        return is_call(node, *names) and not self.defines(node)

    def runs_script_code(self, node: Node) -> bool:
        """Tell whether anything in `node` calls a function of the script's own."""
        return any(isinstance(inner, Call) and self.defines(inner) for inner in walk(node))

    def text(self, node: Node) -> str:
        """Return `node` as the author wrote it."""
        return self.source.script.source(node.span)

    # Emitting

    def emit(self, *lines: str) -> None:
        self.lines += lines

    def emit_suite(self, header: str, lines: list[str]) -> None:
        """Emit `header` and, indented under it, `lines`."""
        lines = lines if any(map(is_code, lines)) else [*lines, "pass"]
        self.emit(header, *(INDENT + line if line else "" for line in lines))

    def deliver(self, code: Code, destination: Destination) -> None:
        destinations.deliver(self, code, destination)

    def assign(self, variable: str, code: Code) -> None:
        self.deliver(code, into(variable))

    def temporary(self, hint: str, span: Span) -> Symbol:
        """Make a variable that is not the author's."""
        name = self.names.temporary(hint)
        self.scope.renamed[hidden(name)] = name
        return Symbol(hidden(name), span)

    def store(self, node: Node, hint: str) -> Symbol:
        """Put the value of `node` in a new variable."""
        variable = self.temporary(hint, node.span)
        self.statement(node, into(variable.name))
        return variable

    def hold(self, node: Node, hint: str) -> Node:
        """Return a node for the value of `node` that can be used many times."""
        return node if isinstance(node, Symbol | Constant) else self.store(node, hint)

    # Trying

    @contextmanager
    def draft(self) -> Iterator[Draft]:
        """Collect what is emitted inside, for the caller to place or to undo."""
        scope, lines, gaps = self.scope, self.lines, self.extras.gaps
        kinds, temporaries, comments = scope.mark(), self.names.mark(), self.comments.position
        gap_count, note_count = len(gaps), len(self.notes)

        def undo() -> None:
            scope.undo(kinds)
            self.names.undo(temporaries)
            self.comments.position = comments
            del gaps[gap_count:], self.notes[note_count:]

        draft = Draft(undo)
        self.lines = draft.lines
        try:
            yield draft
        finally:
            self.lines = lines

    def attempt(self, way: Callable[["Translator", _Node], _T | None], node: _Node) -> _T | None:
        """Try a `way` to translate `node`. If it gives None, nothing is left of the attempt.

        A failed attempt is never repeated: nested ones would take exponential time.
        """
        if (node, way) in self._failed:
            return None
        with self.draft() as draft:
            result = way(self, node)
        if result is None:
            draft.undo()
            self._failed.add((node, way))
        else:
            self.lines += draft.lines
        return result

    def inline(self, node: Node) -> Code | None:
        """Translate what R may skip. Give None if it takes more than one plain expression."""
        return self.attempt(_inline, node)

    # Reporting

    def replace_in_r(self, node: Node, r_code: str) -> None:
        """Have the R beside the port run `r_code` in place of `node`."""
        self.extras.edits[node.span] = r_code

    def leave_out(self, node: Node, in_r: str = "") -> None:
        """Turn `node` into a comment, and have R run `in_r`, or nothing, in its place."""
        self.emit(*as_comment(f"Not needed in Python: {self.text(node)}"))
        self.replace_in_r(node, in_r or NOTHING_IN_R)

    def note(self, node: Node, message: str) -> None:
        """Tell the user of something that does not fail the port."""
        self.notes.append(Remark(self.source.file, node.span.line, node.span.column, message))

    def gap(
        self, node: Node, message: str, function: str | None = None, whole: Node | None = None
    ) -> Code:
        """Record what cannot be translated, and return code that raises an error in its place.

        `whole` is what a comment should quote, if that is more than `node`.
        """
        remark = Remark(self.source.file, node.span.line, node.span.column, message, function)
        self.extras.gaps.append(Gap(remark, (whole or node).span))
        text = str(replace(remark, file=Path(remark.file.name)))
        return python_call("rt.untranslated", quoted(text), kind=GAP)


def _inline(t: Translator, node: Node) -> Code | None:
    code = t.expression(node)
    return None if t.lines or ":=" in code.text else code
