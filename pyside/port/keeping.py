"""``--keep-r``: leave in R the statements that cannot be translated, and pass variables across."""

from dataclasses import replace

from pyside.port import bindings
from pyside.port.code import python_call, python_dict, python_list, quoted
from pyside.port.kinds import UNKNOWN, Kind
from pyside.port.syntax import Call, Function, Node, Symbol, is_call, unbracketed, walk
from pyside.port.translation import Place, Statement
from pyside.port.translator import Translator

_FROM_R = Kind(r_class="from R")
# What these do depends on the class, and only R has the methods for the classes that it made.
_BY_CLASS = ("print", "summary", "plot", "biplot", "screeplot", "predict", "str", "autoplot")
_RANDOM = ("set.seed", "sample", "rnorm", "runif", "sample.int", "rbinom", "mvrnorm")


def _python_text(code: str) -> str:
    is_plain = all(line.expandtabs().isprintable() for line in code.split("\n"))
    return f'r"""\n{code}\n"""' if "\n" in code and '"""' not in code and is_plain else quoted(code)


class Keeper:
    """Follows a translation, and knows what the port's own R has been told so far."""

    def __init__(self, t: Translator, wanted: frozenset[Place]) -> None:
        self.t, self.wanted = t, wanted
        self.definitions: dict[str, tuple[Node, str]] = {}
        """The script's functions, with the R that defines each."""
        self.only_in_r: set[str] = set()
        self.untold: list[str] = []
        """Calls that set up R, to be made before the next statement that is kept."""
        self.told: set[str] = set()
        self.attached: list[str] = []
        self.draws_randomly = False

    def consider(self, node: Node, statement: Statement, known: set[str]) -> Statement:
        """Replace the statement just translated with a call into R, if it needs to be."""
        defined = bindings.defined_functions(node) if is_call(node, "<-") else set()
        self.definitions |= dict.fromkeys(defined, (node, statement.r_code))
        self.told -= defined
        self.only_in_r -= defined
        self.draws_randomly |= any(name in _RANDOM for name in statement.calls)
        is_wanted = statement.place in self.wanted or self._needs_r(node)
        if not statement.r_code or not (statement.gaps or is_wanted):
            self._remember_setup(node, statement.r_code)
            return statement
        self.only_in_r |= defined
        self._write(node, statement, known)
        return replace(statement, kept_in_r=True)

    def _remember_setup(self, node: Node, r_code: str) -> None:
        if is_call(node, "options"):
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

    def _write(self, node: Node, statement: Statement, known: set[str]) -> None:
        t = self.t
        run = f"{t.module('kept', home='pyside.bridge')}.run"
        comments = [comment.text for comment in t.unit.script.comments]
        t.lines = [line for line in t.lines[:1] if line in comments]
        # R has its own data sets.
        t.preamble = []
        for name in t.implicit:
            t.top.kinds.pop(name, None)
        reached = self._reached(node)
        is_definition = (
            isinstance(node, Call) and node.name == "<-" and isinstance(node.values[-1], Function)
        )
        own = sorted(reached & set(self.definitions) - self.told - self.only_in_r)
        for code in [*self.untold, *(self.definitions[name][1] for name in own)]:
            t.emit(f"{run}({_python_text(code)})")
        self.untold, self.told = [], self.told | set(own)
        self._attach(run)
        reads = sorted(reached & known - set(self.definitions)) if not is_definition else []
        writes = [name for name in statement.assigns if name not in self.only_in_r]
        keywords = {}
        if reads:
            keywords["reads"] = python_dict({name: self._value(name) for name in reads})
        if writes:
            keywords["writes"] = python_list(map(quoted, writes))
        if self.draws_randomly:
            keywords["stream"] = "rt.random_state"
        code = python_call(run, _python_text(statement.r_code), keywords=keywords).text
        targets = ", ".join(t.names.python(name) for name in writes)
        missing = dict.fromkeys(f"{gap.function}()" for gap in statement.gaps if gap.function)
        t.emit(f"# Still in R{': ' * bool(missing)}{', '.join(filter(str.isprintable, missing))}")
        t.emit(f"{targets} = {code}" if writes else code)
        for name in statement.assigns:
            t.top.kinds[name] = UNKNOWN if name in t.top.volatile else _FROM_R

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
