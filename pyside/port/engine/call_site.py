"""One call in a script, as a rule sees it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from pyside.port.analysis import bindings
from pyside.port.analysis.arguments import Matched, is_dots, match
from pyside.port.analysis.kinds import UNKNOWN, Kind
from pyside.port.engine.destinations import Sink
from pyside.port.engine.runtime_calls import runtime_call
from pyside.port.engine.signatures import own_parameters
from pyside.port.engine.variables import packages_for
from pyside.port.reading import packages as library
from pyside.port.reading.syntax import Argument, Call, Node, Symbol, is_call
from pyside.port.writing.code import Code
from pyside.runtime.registry import Implementation

if TYPE_CHECKING:
    from pyside.port.engine.translator import Translator


class CallSite:
    """A call to a library function. Arguments go by R's parameter names.

    Each argument is translated once, on first request, however many rules look at it.
    """

    def __init__(self, translator: "Translator", node: Call, function: Symbol) -> None:
        self.translator = translator
        self.node = node
        self.function = function
        self.name = function.name
        self.packages = packages_for(translator, function)
        self._codes: dict[int, tuple[Node, Code]] = {}

    @cached_property
    def r_function(self) -> library.RFunction | None:
        return library.r_function(self.name, self.packages)

    @cached_property
    def entry(self) -> Implementation | None:
        """The runtime's version of the function."""
        return library.implementation(self.name, self.packages)

    @cached_property
    def parameters(self) -> list[str]:
        """R's parameters. For a generic, those of the method that is likeliest to be called."""
        found = self.r_function
        if found is None or not found.parameters:
            return own_parameters(self.entry.function) if self.entry else ["..."]
        method = found.methods.get("formula") if self.is_formula_call else None
        method = method or found.methods.get("default")
        if not method or "..." not in found.parameters or self.entry_dispatches:
            return found.parameters
        return method if "..." in method else [*method, "..."]

    @property
    def is_formula_call(self) -> bool:
        first = next(iter(self.node.values), None)
        if isinstance(first, Symbol):
            return self.translator.scope.kind(first.name).r_class == "formula"
        return is_call(first, "~")

    @property
    def entry_dispatches(self) -> bool:
        return self.entry is not None and library.is_generic(self.entry)

    @cached_property
    def matched(self) -> Matched:
        return match(self.node.arguments, self.parameters)

    @property
    def dots(self) -> list[Argument]:
        return self.matched.dots

    def argument(self, parameter: str) -> Node | None:
        return self.matched.named.get(parameter)

    def has_only(self, *parameters: str) -> bool:
        """Tell whether just these arguments were given."""
        return not self.dots and set(self.matched.named) == set(parameters)

    def translate(self, node: Node) -> Code:
        """Translate one of the arguments."""
        if id(node) not in self._codes:
            self.supply(node, self.translator.expression(node))
        return self._codes[id(node)][1]

    def supply(self, node: Node, code: Code) -> None:
        """Settle the translation of an argument that R does not evaluate in the usual way."""
        self._codes[id(node)] = (node, code)

    def is_supplied(self, node: Node) -> bool:
        return id(node) in self._codes

    def code(self, parameter: str) -> Code | None:
        node = self.argument(parameter)
        return None if node is None else self.translate(node)

    def kind(self, parameter: str) -> Kind:
        code = self.code(parameter)
        return code.kind if code else UNKNOWN

    def operands(self, count: int | None = None) -> list[Code] | None:
        """Translate all arguments, if none is named, empty or ``...`` and there are `count`."""
        arguments = self.node.arguments
        is_plain = all(a.value and not a.name and not is_dots(a.value) for a in arguments)
        if not is_plain or count not in (None, len(arguments)):
            return None
        return [self.translate(value) for value in self.node.values]

    def runtime(
        self,
        kind: Kind | None = None,
        *,
        extra: Mapping[str, Code | str] | None = None,
        ignore: Callable[[str], bool] = lambda _: False,
    ) -> Code:
        """Call the runtime's function, with `extra` keywords and without those to `ignore`."""
        return runtime_call(self, kind, extra or {}, ignore)

    @contextmanager
    def columns_of(self, table: Code) -> Iterator[None]:
        """Inside, a name means the column of `table` if it has one. Pass a variable."""
        masks = self.translator.scope.masks
        masks.append(table)
        try:
            yield
        finally:
            masks.pop()

    def gap(self, problem: str | None = None, node: Node | None = None) -> Code:
        """Report the call, and with it whatever else is missing in its arguments."""
        t = self.translator
        message = f"{self.name}(): {problem}" if problem else f"{self.name}() has no translation"
        code = t.gap(node or self.node.function, message, self.name)
        was_lenient, t.lenient = t.lenient, True
        with t.draft():
            for value in self.node.values:
                if not is_dots(value):
                    self.translate(value)
        t.lenient = was_lenient
        for name in bindings.assigned(*self.node.values):
            t.deliver(code, Sink.into(name))
        return code
