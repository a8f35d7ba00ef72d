"""``--keep-r``: leave in R the statements that cannot be translated, and pass variables across."""

from collections.abc import Sequence
from dataclasses import replace

from pyside.port.analysis import bindings
from pyside.port.analysis.families import RANDOM
from pyside.port.analysis.kinds import UNKNOWN, Kind
from pyside.port.engine.translator import Translator
from pyside.port.reading.deparse import r_string
from pyside.port.reading.syntax import Call, Node, Symbol, calls_to, is_call, mentioned, unbracketed
from pyside.port.results import Place, Statement
from pyside.port.writing.code import Code, python_call, python_dict, python_strings, quoted
from pyside.port.writing.comments import as_comment

_FROM_R = Kind(r_class="from R")
# What these do depends on the class, and only R has the methods for the classes that it made.
_BY_CLASS = ("print", "summary", "plot", "biplot", "screeplot", "predict", "str", "autoplot")
_WITHOUT_CLASS = ("[", "$", "-", "*", "/")
_SETTINGS = ("options", "par", "layout", "palette")
_IN_LITERAL_SETTINGS = {*_SETTINGS, "c", "matrix", "T", "F", "-", "+", ":"}


def _python_text(code: str) -> str:
    is_plain = all(line.expandtabs().isprintable() for line in code.split("\n"))
    return f'r"""\n{code}\n"""' if "\n" in code and '"""' not in code and is_plain else quoted(code)


class Keeper:
    """Follows a translation, and knows what the port's own R has been told so far."""

    def __init__(self, t: Translator, wanted: frozenset[Place], nodes: Sequence[Node]) -> None:
        self._t, self._wanted = t, wanted
        self._definitions: dict[str, tuple[set[str], str]] = {}
        """The script's functions: the names in each, and the R that defines it."""
        self._only_in_r: set[str] = set()
        self._told: set[str] = set()
        """The functions that R has been given."""
        self._untold: list[str] = []
        """Calls that set up R, to be made before the next statement that is kept."""
        self._attached: list[str] = []
        self._draws_randomly = not mentioned(*nodes).isdisjoint(RANDOM)
        """Whether both languages must take their random numbers from one stream."""

    def consider(self, node: Node, statement: Statement, start: int) -> Statement:
        """Replace the statement translated since the mark `start` with R, if it needs to be."""
        defined = bindings.defined_functions(node) if is_call(node, "<-") else set()
        self._definitions |= dict.fromkeys(defined, (mentioned(node), statement.r_code))
        self._told -= defined
        self._only_in_r -= defined
        is_wanted = statement.gaps or statement.place in self._wanted or self._needs_r(node)
        if not (statement.r_code and is_wanted):
            self._remember_setup(node, statement.r_code)
            return statement
        self._only_in_r |= defined
        self._write(node, statement, start, defined)
        return replace(statement, kept_in_r=True)

    def _remember_setup(self, node: Node, r_code: str) -> None:
        if is_call(node, *_SETTINGS) and mentioned(node) <= _IN_LITERAL_SETTINGS:
            self._untold.append(r_code)
        else:
            calls = (f"library({r_string(name)})" for name in reversed(self._t.packages))
            self._untold += [call for call in calls if call in r_code]

    def _reached(self, node: Node) -> set[str]:
        """Return the names in `node`, and in the script's functions that it may call."""
        names, pending = set[str](), [mentioned(node)]
        while pending:
            new = pending.pop() - names
            names |= new
            pending += [self._definitions[name][0] for name in new if name in self._definitions]
        return names

    def _needs_r(self, node: Node) -> bool:
        if self._only_in_r and self._reached(node) & self._only_in_r:
            return True
        shown = [unbracketed(node), *(call.first for call in calls_to(node, *_BY_CLASS))]
        return any(self._t.top.kind(n.name) == _FROM_R for n in shown if isinstance(n, Symbol))

    def _write(self, node: Node, statement: Statement, start: int, defined: set[str]) -> None:
        t = self._t
        run = f"{t.imports.use('kept', home='pyside.bridge')}.run"
        t.lines = []
        # R has its own data sets.
        for data_set in t.extras.implicit_data:
            t.top.assume(data_set.name, None)
        reached = self._reached(node)
        self._tell(run, reached)
        writes = [*dict.fromkeys([*statement.assigns, *sorted(defined)])]
        keywords = {}
        if not defined and (reads := self._reads(reached, start)):
            keywords["reads"] = python_dict(reads)
        if writes:
            keywords["writes"] = python_strings(writes).text
        if self._draws_randomly:
            keywords["stream"] = "rt.random_state"
        code = python_call(run, _python_text(statement.r_code), keywords=keywords).text
        missing = ", ".join(dict.fromkeys(f"{g.function}()" for g in statement.gaps if g.function))
        t.emit(*t.comments.after(node.span))
        t.emit(*as_comment(f"Still in R: {missing}" if missing else "Still in R"))
        t.emit(f"{', '.join(map(t.names.python, writes))} = {code}" if writes else code)
        value = node.values[-1] if is_call(node, "<-") else None
        may_have_class = isinstance(value, Call) and value.name not in _WITHOUT_CLASS
        for name in statement.assigns:
            t.top.bind(name, _FROM_R if may_have_class else UNKNOWN)

    def _reads(self, names: set[str], start: int) -> dict[str, str]:
        """Return the Python value for each of `names` that was a variable at the mark `start`."""
        top, values = self._t.top, {}
        changed = top.kinds_at(start)
        for name in sorted(names - self._definitions.keys()):
            if kind := changed.get(name, top.kinds.get(name)):
                values[name] = Code(top.python(name), kind).exact.text
        return values

    def _tell(self, run: str, reached: set[str]) -> None:
        """Bring R up to date: packages, options, attached tables and the functions needed."""
        needed = sorted((reached & self._definitions.keys()) - self._told - self._only_in_r)
        for code in [*self._untold, *(self._definitions[name][1] for name in needed)]:
            self._t.emit(f"{run}({_python_text(code)})")
        self._untold = []
        self._told.update(needed)
        tables = [table.text for _, table in self._t.attached]
        for table in (table for table in self._attached if table not in tables):
            self._t.emit(f'{run}("detach({table})")')
        for table in (table for table in tables if table not in self._attached):
            reads = python_dict({table: table})
            self._t.emit(f'{run}("attach({table}, warn.conflicts = FALSE)", reads={reads})')
        self._attached = tables
