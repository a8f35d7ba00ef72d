"""``--keep-r``: leave in R the statements that cannot be translated, and pass variables across."""

import re
from dataclasses import replace

from pyside.port.analysis import bindings
from pyside.port.analysis.kinds import UNKNOWN, Kind
from pyside.port.engine.translator import Translator
from pyside.port.reading.syntax import Call, Node, Symbol, is_call, unbracketed, walk
from pyside.port.results import Place, Statement
from pyside.port.writing.code import python_call, python_dict, python_list, quoted
from pyside.port.writing.comments import as_comment

_FROM_R = Kind(r_class="from R")
# What these do depends on the class, and only R has the methods for the classes that it made.
_BY_CLASS = ("print", "summary", "plot", "biplot", "screeplot", "predict", "str", "autoplot")
_RANDOM = re.compile(
    r"set\.seed|sample\w*|sample\.int|jitter|kmeans|r(norm|unif|binom|exp|pois)|mvrnorm|rmvnorm"
)
_SETTINGS = ("options", "par", "layout", "palette")


def _python_text(code: str) -> str:
    is_plain = all(line.expandtabs().isprintable() for line in code.split("\n"))
    return f'r"""\n{code}\n"""' if "\n" in code and '"""' not in code and is_plain else quoted(code)


class Keeper:
    """Follows a translation, and knows what the port's own R has been told so far."""

    def __init__(self, t: Translator, wanted: frozenset[Place], nodes: list[Node]) -> None:
        self.t, self.wanted = t, wanted
        self.definitions: dict[str, tuple[Node, str]] = {}
        """The script's functions, with the R that defines each."""
        self.only_in_r: set[str] = set()
        self.untold: list[str] = []
        """Calls that set up R, to be made before the next statement that is kept."""
        self.told: set[str] = set()
        self.attached: list[str] = []
        names = bindings.mentioned(*nodes)
        self.draws_randomly = any(_RANDOM.fullmatch(name) for name in names)
        """Whether both languages must take their random numbers from one stream."""

    def consider(self, node: Node, statement: Statement, known: set[str]) -> Statement:
        """Replace the statement just translated with a call into R, if it needs to be."""
        defined = bindings.defined_functions(node) if is_call(node, "<-") else set()
        self.definitions |= dict.fromkeys(defined, (node, statement.r_code))
        self.told -= defined
        self.only_in_r -= defined
        is_wanted = statement.place in self.wanted or self._needs_r(node)
        if not statement.r_code or not (statement.gaps or is_wanted):
            self._remember_setup(node, statement.r_code)
            return statement
        self.only_in_r |= defined
        self._write(node, statement, known, defined)
        return replace(statement, kept_in_r=True)

    def _remember_setup(self, node: Node, r_code: str) -> None:
        is_literal = bindings.mentioned(node) <= {
            *_SETTINGS,
            "c",
            "matrix",
            "T",
            "F",
            "-",
            "+",
            ":",
        }
        if is_call(node, *_SETTINGS) and is_literal:
            self.untold.append(r_code)
        else:
            packages = (
                name for name in reversed(self.t.packages) if f'library("{name}")' in r_code
            )
            self.untold += [f"library({quoted(name)})" for name in packages]

    def _reached(self, node: Node) -> set[str]:
        """Return the names in `node`, and in the script's functions that it may call."""
        names, pending = set[str](), [node]
        while pending:
            new = bindings.mentioned(pending.pop()) - names
            names |= new
            pending += [self.definitions[name][0] for name in new if name in self.definitions]
        return names

    def _needs_r(self, node: Node) -> bool:
        if self._reached(node) & self.only_in_r:
            return True
        calls = (inner for inner in walk(node) if is_call(inner, *_BY_CLASS) and inner.values)
        shown = [unbracketed(node), *(call.values[0] for call in calls)]
        kinds = (self.t.top.kind(inner.name) for inner in shown if isinstance(inner, Symbol))
        return any(kind == _FROM_R for kind in kinds)

    def _write(self, node: Node, statement: Statement, known: set[str], defined: set[str]) -> None:
        t = self.t
        run = f"{t.module('kept', home='pyside.bridge')}.run"
        # R has its own data sets.
        t.lines, t.preamble = [], []
        for name in t.implicit:
            t.top.kinds.pop(name, None)
        reached = self._reached(node)
        self._tell(run, reached)
        reads = [] if defined else sorted(reached & known - set(self.definitions))
        writes = [*dict.fromkeys([*statement.assigns, *defined])]
        keywords = {
            "reads": reads and python_dict({name: self._value(name) for name in reads}),
            "writes": writes and python_list(map(quoted, writes)),
            "stream": self.draws_randomly and "rt.random_state",
        }
        given = {name: text for name, text in keywords.items() if isinstance(text, str)}
        code = python_call(run, _python_text(statement.r_code), keywords=given).text
        missing = dict.fromkeys(f"{gap.function}()" for gap in statement.gaps if gap.function)
        t.emit(*t.comments.after(node.span))
        t.emit(*as_comment(f"Still in R{': ' * bool(missing)}{', '.join(missing)}"))
        t.emit(f"{', '.join(map(t.names.python, writes))} = {code}" if writes else code)
        value = node.values[-1] if is_call(node, "<-") else None
        may_have_class = isinstance(value, Call) and value.name not in ("[", "$", "-", "*", "/")
        for name in statement.assigns:
            t.top.bind(name, _FROM_R if may_have_class else UNKNOWN)

    def _tell(self, run: str, reached: set[str]) -> None:
        """Bring R up to date: packages, options, attached tables and the functions needed."""
        own = sorted(reached & set(self.definitions) - self.told - self.only_in_r)
        for code in [*self.untold, *(self.definitions[name][1] for name in own)]:
            self.t.emit(f"{run}({_python_text(code)})")
        self.untold, self.told = [], self.told | set(own)
        self._attach(run)

    def _value(self, name: str) -> str:
        python = self.t.names.python(name)
        return f"float({python})" if self.t.top.kind(name).as_int else python

    def _attach(self, run: str) -> None:
        tables = [table.text for _, table in self.t.attached]
        for table in self.attached:
            if table not in tables:
                self.t.emit(f'{run}("detach({table})")')
        for table in tables:
            if table not in self.attached:
                reads = python_dict({table: table})
                self.t.emit(f'{run}("attach({table}, warn.conflicts = FALSE)", reads={reads})')
        self.attached = tables
