"""The state of one translation, and the two entry points that every rule recurses through."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from pyside.port.analysis import bindings
from pyside.port.analysis.kinds import Kind
from pyside.port.engine import calls, functions, variables
from pyside.port.engine.destinations import DISCARD, NOTHING, Sink
from pyside.port.engine.rulebook import STATEMENT_RULES, Rule
from pyside.port.engine.scope import Scope
from pyside.port.reading.finder import Locator
from pyside.port.reading.statements import Unit
from pyside.port.reading.syntax import Call, Constant, Function, Node, Span, Symbol, is_call, walk
from pyside.port.results import DataSet, Remark
from pyside.port.writing.code import Code, python_call, quoted
from pyside.port.writing.comments import CommentQueue, as_comment
from pyside.port.writing.literals import literal
from pyside.port.writing.names import Names

INDENT = "    "


@dataclass
class Draft:
    """Lines written aside. `undo` forgets all that was learnt while writing them."""

    undo: Callable[[], None]
    lines: list[str] = field(default_factory=list)


class Translator:
    """Translates the statements of one script, in order."""

    unit: Unit
    comments: CommentQueue
    current: Node
    """The innermost statement."""

    def __init__(self, names: Names, scope: Scope, locator: Locator) -> None:
        self.names = names
        self.scope = self.top = scope
        self.locator = locator
        self.own_rules: Mapping[str, Rule] = {}
        self.argument_kinds: Mapping[int, Mapping[str, Kind]] = {}
        """For a function of the script's, by its node's id: what every call passes to it."""
        self.late_parameters: Mapping[int, set[str]] = {}
        """For such a function: the parameters that may hold an ``rt.Promise``."""
        self.own_calls: dict[int, tuple[Call, Function, dict[int, Kind]]] = {}
        """Each call to such a function, with the kind of each argument, by their nodes' ids."""
        self.has_ordinary_values = True
        """The script cannot meet a date or a tibble, whose arithmetic is not NumPy's."""
        self.classes: set[str] = set()
        """Every text in the script, and so every class that it can give to an object."""
        self.lines: list[str] = []
        self.preamble: list[str] = []
        """Lines that must come before the top-level statement."""
        self.implicit: dict[str, Kind] = {}
        """The variables that those lines set."""
        self.lenient = False
        """Inside a call that is a gap anyway, where an unknown name may well be a column."""
        self.gaps: dict[Remark, Span] = {}
        self.notes: dict[Remark, None] = {}
        self.edits: dict[Span, str] = {}
        """What R must run in place of parts of the top-level statement."""
        self.packages: tuple[str, ...] = ()
        self.attached: list[tuple[str, Code]] = []
        self.data_sets: dict[DataSet, None] = {}
        self.imports: dict[str, str] = {}
        """The import statement for each name that the script may use."""
        self.temporaries: set[str] = set()
        self._explained: set[Remark] = set()

    def expression(self, node: Node) -> Code:
        """Translate `node`. What Python can only say in statements is emitted first."""
        if isinstance(node, Constant):
            return literal(node) or self.gap(node, "complex numbers are not supported")
        if isinstance(node, Symbol):
            return variables.read(self, node)
        if isinstance(node, Call):
            return calls.translate(self, node)
        return functions.anonymous(self, node)

    def statement(self, node: Node, sink: Sink) -> None:
        """Translate `node` as a statement, whose value goes to `sink`."""
        if isinstance(node, Call) and node.name in STATEMENT_RULES and not self.defines(node):
            STATEMENT_RULES[node.name](self, node, sink)
        elif sink.action == "show" and variables.is_function(self, node):
            self.leave_out(node)
        else:
            self.deliver(self.expression(node), sink)

    def block(self, nodes: Sequence[Node], sink: Sink) -> None:
        """Translate statements with their comments. The last one's value goes to `sink`."""
        outer = self.current
        for node in nodes:
            self.current = node
            self.lines += self.comments.before(node.span.line, spaced=bool(self.lines))
            start = len(self.lines)
            self.statement(node, sink if node is nodes[-1] else DISCARD)
            self.lines[start:] = self.comments.around(node.span, self.lines[start:])
            self.lines[start:start] = self._explain_gaps(node)
        if not nodes:
            self.deliver(NOTHING, sink)
        self.current = outer

    def deliver(self, code: Code, sink: Sink) -> None:
        sink.receive(self, code)

    def emit(self, *lines: str) -> None:
        self.lines += lines

    def emit_suite(self, header: str, lines: list[str]) -> None:
        """Emit `header` and, indented under it, `lines`."""
        if not any(line and not line.startswith("#") for line in lines):
            lines = [*lines, "pass"]
        self.emit(header, *(INDENT + line if line else "" for line in lines))

    @contextmanager
    def draft(self) -> Iterator[Draft]:
        """Collect what is emitted inside, for the caller to place or to undo."""
        scope, comments, lines = self.scope, self.comments, self.lines
        kinds, learnt, cursor = dict(scope.kinds), len(scope.history), comments.position
        gaps, notes = dict(self.gaps), dict(self.notes)
        temporaries, explained = set(self.temporaries), set(self._explained)

        def undo() -> None:
            scope.kinds = kinds
            del scope.history[learnt:]
            comments.position = cursor
            self.gaps, self.notes = gaps, notes
            self.temporaries, self._explained = temporaries, explained

        draft = Draft(undo)
        self.lines = draft.lines
        try:
            yield draft
        finally:
            self.lines = lines

    def defines(self, node: Call) -> bool:
        """Tell whether `node` calls a function of the script's own."""
        return variables.is_own_function(self, node.function)

    def must_stay_in_place(self, node: Node) -> bool:
        """Tell whether emitting `node` ahead of its statement could change an earlier part."""
        names = bindings.assigned(node)
        has_steps = any(is_call(inner, "{") and len(inner.values) > 1 for inner in walk(node))
        if not (names or has_steps):
            return False
        whole = list(walk(self.current))
        targets = {id(n.values[0]) for n in whole if is_call(n, "<-", "for") and n.values}
        earlier = [n for n in whole if n.span.is_before(node.span) and id(n) not in targets]
        was_read = any(isinstance(n, Symbol) and n.name in names for n in earlier)
        return was_read or any(isinstance(n, Call) and self.defines(n) for n in earlier)

    def temporary(self, hint: str, span: Span) -> Symbol:
        """Make a variable that is not the author's."""
        name = self.names.fresh(hint, self.temporaries)
        # No R name starts with a NUL.
        self.scope.renamed[f"\0{name}"] = name
        return Symbol(f"\0{name}", span)

    def hold(self, node: Node, hint: str) -> Node:
        """Return a node for the value of `node` that can be used many times."""
        if isinstance(node, Symbol | Constant):
            return node
        held = self.temporary(hint, node.span)
        self.statement(node, Sink.into(held.name))
        return held

    def module(self, name: str, alias: str | None = None, home: str = "pyside.runtime") -> str:
        """Import `name` from `home` (by itself, if that is empty); return what to call it."""
        statement = f"from {home} import {name}" if home else f"import {name}"
        for known, written in self.imports.items():
            if written.partition(" as ")[0] == statement:
                return known
        alias = self.names.fresh(alias or name, self.temporaries)
        self.names.taken.add(alias)
        self.imports[alias] = statement if alias == name else f"{statement} as {alias}"
        return alias

    def leave_out(self, node: Node, in_r: str = "") -> None:
        """Turn `node` into a comment, and have R run `in_r` in its place."""
        self.emit(*as_comment(f"Not needed in Python: {self.unit.script.source(node.span)}"))
        self.edits[node.span] = in_r or "invisible(NULL)"

    def remark(self, node: Node, message: str, function: str | None = None) -> Remark:
        return Remark(self.unit.file, node.span.line, node.span.column, message, function)

    def note(self, node: Node, message: str) -> None:
        """Tell the user of something that does not fail the port."""
        self.notes[self.remark(node, message)] = None

    def gap(self, node: Node, message: str, function: str | None = None) -> Code:
        """Record what cannot be translated, and return code that raises an error in its place."""
        gap = self.remark(node, message, function)
        self.gaps[gap] = node.span
        text = quoted(str(replace(gap, file=Path(gap.file.name))))
        return python_call("rt.untranslated", text, kind=Kind(r_class="untranslated"))

    def _explain_gaps(self, node: Node) -> list[str]:
        new = [gap for gap in self.gaps if gap not in self._explained]
        if not new:
            return []
        self._explained.update(new)
        is_long = any(is_call(inner, "{") for inner in walk(node))
        spans = dict.fromkeys(self.gaps[gap] for gap in new) if is_long else [node.span]
        sources = "\n".join(self.unit.script.source(span) for span in spans)
        return as_comment(f"Not translated: {sources}")
