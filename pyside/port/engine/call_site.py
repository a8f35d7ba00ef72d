"""One call in a script, as a rule sees it."""

from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from pyside.port.analysis import bindings
from pyside.port.analysis.arguments import Matched, match
from pyside.port.analysis.kinds import UNKNOWN, Kind
from pyside.port.engine import runtime_functions, variables
from pyside.port.engine.runtime_calls import RuntimeCall
from pyside.port.engine.signatures import signature_of
from pyside.port.reading import packages
from pyside.port.reading.packages import RFunction
from pyside.port.reading.syntax import Argument, Call, Node, Symbol, is_call, is_dots, mentioned
from pyside.port.writing.code import Code
from pyside.runtime.registry import Implementation

if TYPE_CHECKING:
    from pyside.port.engine.translator import Translator


class CallSite:
    """A call to a function of R's or of a package's. Arguments go by R's parameter names.

    Each argument is translated once, on first request, however many rules look at it. A rule
    may set `parameters`, or `node`, before anything has asked for an argument by name.
    """

    def __init__(self, translator: "Translator", node: Call, function: Symbol) -> None:
        self.translator = translator
        self.node = node
        self.function = function
        self.name = function.name
        self.packages = variables.packages_for(translator, function)
        self._codes: dict[Node, Code] = {}

    @cached_property
    def r_function(self) -> RFunction | None:
        return packages.r_function(self.name, self.packages)

    @cached_property
    def implementation(self) -> Implementation | None:
        """The runtime's version of the function."""
        return runtime_functions.implementation(self.name, self.packages)

    @cached_property
    def dispatches(self) -> bool:
        """The runtime's version is a generic, whose methods have the parameters."""
        return self.implementation is not None and runtime_functions.is_generic(self.implementation)

    @cached_property
    def parameters(self) -> list[str]:
        """R's parameters. For a generic, those of the method that is likeliest to be called."""
        in_r, ours = self.r_function, self.implementation
        if in_r is None or not in_r.parameters:
            # R cannot say, as for a package that is not installed.
            return [*(signature_of(ours.function).positional if ours else ()), "..."]
        method = in_r.methods.get("formula") if self.is_formula_call else None
        method = method or in_r.methods.get("default")
        if not method or "..." not in in_r.parameters or self.dispatches:
            return in_r.parameters
        return method if "..." in method else [*method, "..."]

    @property
    def is_formula_call(self) -> bool:
        if isinstance(first := self.node.first, Symbol):
            return self.translator.scope.kind(first.name).r_class == "formula"
        return is_call(first, "~")

    @cached_property
    def matched(self) -> Matched:
        return match(self.node.arguments, self.parameters)

    @property
    def dots(self) -> list[Argument]:
        return self.matched.dots

    @property
    def named_dots(self) -> dict[str, Node]:
        return {a.name: a.value for a in self.dots if a.name and a.value}

    def argument(self, parameter: str) -> Node | None:
        return self.matched.named.get(parameter)

    def has_only(self, *parameters: str) -> bool:
        """Tell whether just these arguments were given."""
        return not self.dots and set(self.matched.named) == set(parameters)

    def translate(self, node: Node) -> Code:
        """Translate one of the arguments."""
        if node not in self._codes:
            self._codes[node] = self.translator.expression(node)
        return self._codes[node]

    def supply(self, node: Node, code: Code) -> None:
        """Settle the translation of an argument that R does not evaluate in the usual way."""
        self._codes[node] = code

    def is_supplied(self, node: Node) -> bool:
        return node in self._codes

    def code(self, parameter: str) -> Code | None:
        node = self.argument(parameter)
        return None if node is None else self.translate(node)

    def kind(self, parameter: str) -> Kind:
        code = self.code(parameter)
        return code.kind if code else UNKNOWN

    def first(self) -> Code | None:
        """Translate the first argument, if it is unnamed or is `x`."""
        for argument in self.node.arguments[:1]:
            if argument.value and argument.name in (None, "x") and not is_dots(argument.value):
                return self.translate(argument.value)
        return None

    def operands(self, count: int | None = None) -> list[Code] | None:
        """Translate all arguments, if none is named, empty or ``...`` and there are `count`."""
        if not self.node.is_positional or count not in (None, len(self.node.arguments)):
            return None
        return [self.translate(value) for value in self.node.values]

    def runtime(
        self,
        kind: Kind | None = None,
        *,
        extra: Mapping[str, Code] | None = None,
        ignore: Container[str | None] = (),
        function: str | None = None,
        piped: bool = False,
    ) -> Code:
        """Call the runtime's version of the function, or report the call as a gap.

        Parameters
        ----------
        kind
            The result's, where the rule knows more than the runtime declares.
        extra
            More keyword arguments.
        ignore
            R's names of the arguments to leave out.
        function
            What to call instead, with the same arguments.
        piped
            Write ``first.pipe(function, ...)``.
        """
        if self.implementation is None:
            return self.gap()
        # Every function that takes a model's `data` looks there for the names in `subset`.
        given = self.matched.named | self.named_dots
        if rows := given.get("subset"):
            self.translate_in_data(given.get("data"), [rows])
        call = RuntimeCall(self, self.implementation, ignore)
        gaps = [self.gap(problem, node) for problem, node in call.unsupported]
        return gaps[0] if gaps else call.written(kind, extra or {}, function, piped=piped)

    def translate_in_data(self, table: Node | None, nodes: list[Node]) -> None:
        """Translate arguments whose names R looks up in `table`, if the call has one."""
        nodes = [node for node in nodes if mentioned(node) and not self.is_supplied(node)]
        if table is not None and nodes:
            with self.columns_of(self.held(table)):
                for node in nodes:
                    self.translate(node)

    def held(self, node: Node) -> Code:
        """Translate a table that is an argument as a variable, so that its columns can name it."""
        self.supply(node, self.translator.expression(self.translator.hold(node, "table")))
        return self._codes[node]

    @contextmanager
    def columns_of(self, table: Code) -> Iterator[None]:
        """Inside, a name means the column of `table` if it has one. Pass a variable."""
        masks = self.translator.scope.masks
        masks.append(table)
        try:
            yield
        finally:
            masks.pop()

    def note_ignored(self, name: str, node: Node) -> None:
        """Report an argument that R takes into the dots and never uses."""
        note = f"{self.name}() has no argument `{name}`; R ignores it, and so does the port"
        self.translator.note(node, note)

    def gap(self, problem: str | None = None, node: Node | None = None) -> Code:
        """Report the call, and with it whatever else is missing in its arguments."""
        t = self.translator
        message = f"{self.name}(): {problem}" if problem else f"{self.name}() has no translation"
        code = t.gap(node or self.node.function, message, self.name, self.node)
        was_inside, t.is_inside_gap = t.is_inside_gap, True
        with t.draft():
            for value in self.node.values:
                if not is_dots(value):
                    self.translate(value)
        t.is_inside_gap = was_inside
        for name in bindings.assigned(*self.node.values):
            t.assign(name, code)
        return code
