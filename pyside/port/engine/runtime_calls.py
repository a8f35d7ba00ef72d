"""Pass R's arguments to a function of the runtime, which is all that most functions need."""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from pyside.port.analysis.kinds import UNKNOWN, Kind
from pyside.port.engine import functions, variables
from pyside.port.engine.signatures import completed, folded, signature_of
from pyside.port.reading.syntax import Argument, Node, Symbol, is_dots, name_of, text_of
from pyside.port.writing.code import Code, python_call, quoted
from pyside.port.writing.literals import FALSE, TRUE
from pyside.port.writing.names import snake_case
from pyside.runtime.dispatch import METHODS
from pyside.runtime.registry import Implementation

if TYPE_CHECKING:
    from pyside.port.engine.call_site import CallSite

# Parameters whose value ends up in the result, so that 1 and 1L differ.
_DATA = {"x", "y", "data", "value", "values", "yes", "no", "object", "stats", "target", "current"}
_DATA |= {"e1", "e2", "init", "list", "funvalue", "by", "true", "false", "missing", "default"}
_DATA_OF = {"scan": "what", "dcast": "fill", "acast": "fill", "pivot_wider": "values_fill"}
_FUNCTIONS = {"fun", "f", "what", "func"}
# These write a small double just as they write an integer.
_WRITERS = {"cat", "paste", "paste0", "sprintf", "message", "stop", "warning", "print"}
# R drops the named arguments that these do not know, so they cannot change a result.
_DROP_UNKNOWN = {"as.matrix", "prcomp", "princomp", "mean", "as.numeric", "na.omit", "median"}
_DROP_UNKNOWN |= {"rep", "predict"}
_USUAL_METHODS = ("default", "data.frame", "matrix", "formula")
_HIDDEN_OPTIONS = {"c": ("use.names", "recursive"), "rep": ("x", "times", "length.out", "each")}
# A shorter name, such as x, in the dots of cbind() is a column's and not a method's option.
_SHORTEST_OPTION = 6
# R reads these as truth values where it needs one. To Python, any text is true.
_QUOTED_TRUTH = {
    **dict.fromkeys(("TRUE", "True", "true", "T"), TRUE),
    **dict.fromkeys(("FALSE", "False", "false", "F"), FALSE),
}


class RuntimeCall:
    """R's arguments, sorted into the parameters of the Python function that stands for R's."""

    def __init__(
        self, site: "CallSite", implementation: Implementation, ignore: Container[str | None]
    ) -> None:
        self.unsupported: list[tuple[str, Node]] = []
        """What R takes and the runtime does not, each with what to tell the user."""
        self._site, self._implementation = site, implementation
        self._signature = signature_of(implementation.function)
        self._bound: dict[str, tuple[Node, Code]] = {}
        """What goes to a parameter of the function's."""
        self._options: dict[str, tuple[Node, Code]] = {}
        """What goes to its ``**`` options."""
        self._by_position: set[str] = set()
        self._more: list[Code | str] = []
        """What goes to its ``*args``."""
        self._named_data: dict[str, Code] = {}
        """What goes to its ``**named``, under R's names."""
        self._unpacked: str | None = None
        for parameter, node in site.matched.named.items():
            if parameter not in ignore:
                self._add_matched(parameter, node)
        self._add_dots([argument for argument in site.dots if argument.name not in ignore])

    def written(
        self, kind: Kind | None, extra: Mapping[str, Code], function: str | None, *, piped: bool
    ) -> Code:
        """Write the call. `CallSite.runtime` describes the parameters."""
        site, implementation = self._site, self._implementation
        function = function or variables.function_value(site.translator, site.function).text
        arguments, keywords = self._arranged()
        if piped and arguments and isinstance(table := arguments[0], Code):
            function, arguments[0] = f"{table.atom}.pipe", function
        code = python_call(
            function, *arguments, keywords={**keywords, **extra}, unpacked=self._unpacked
        )
        visible = implementation.visible and implementation.kind != "null"
        return replace(code, kind=kind or self._declared_kind(), visible=visible)

    def _declared_kind(self) -> Kind:
        declared = self._implementation.kind
        if declared == "same":
            first = self._site.kind(self._site.parameters[0])
            return Kind(first.shape) if first.is_table else UNKNOWN
        return Kind(declared, bare=declared == "scalar")

    def _arranged(self) -> tuple[list[Code | str], dict[str, Code]]:
        """Pass by position what the author did, or Python needs so; keep the author's order."""
        bound, arguments = dict(self._bound), list[Code | str]()
        for parameter in self._signature.positional:
            is_forced = self._more or parameter not in self._signature.keywords
            if parameter not in bound or not (is_forced or parameter in self._by_position):
                break
            arguments.append(bound.pop(parameter)[1])
        places = {node: place for place, node in enumerate(self._site.node.values)}
        keywords = sorted((self._options | bound).items(), key=lambda item: places[item[1][0]])
        return arguments + self._more, self._named_data | {
            name: code for name, (_, code) in keywords
        }

    def _add_matched(self, r_name: str, node: Node) -> None:
        site = self._site
        parameter = self._signature.find(r_name) or self._renamed(r_name)
        is_positional = r_name in site.matched.by_position
        if parameter and parameter not in self._bound:
            self._pass(parameter, node, r_name)
            is_replacement = r_name == "value" and site.name.endswith("<-")
            if is_positional or r_name == site.parameters[0] or is_replacement:
                self._by_position.add(parameter)
        elif site.dispatches and is_positional:
            self._more.append(self._value(node, r_name))
        elif site.dispatches:
            self._add_for_method(r_name, node)
        elif self._signature.takes_options:
            self._pass_on(snake_case(r_name), node, r_name)
        else:
            self._refuse(r_name, node)

    def _renamed(self, r_name: str) -> str | None:
        """Find the same parameter under another name, as `x` is for `object` or `formula`."""
        signature, parameters = self._signature, self._site.parameters
        if (position := parameters.index(r_name)) >= len(signature.positional):
            return None
        candidate = signature.positional[position]
        is_free = all(signature.find(other) != candidate for other in parameters)
        return candidate if position == 0 or (candidate in signature.required and is_free) else None

    def _add_dots(self, dots: list[Argument]) -> None:
        site, signature = self._site, self._signature
        data: list[tuple[str | None, Code]] = []
        for name, node in ((argument.name, argument.value) for argument in dots if argument.value):
            if is_dots(node):
                args, self._unpacked = site.translator.names.dots
                data.append((None, Code(f"*{args}")))
            elif name and self._is_ignored(name):
                site.note_ignored(name, node)
            elif name and site.dispatches:
                self._add_for_method(name, node)
            elif name and signature.takes_named_data and not self._is_option(name):
                data.append((name, self._value(node, None)))
            elif name:
                self._add_option(name, node)
            elif signature.takes_more:
                data.append((None, self._value(node, "" if site.dispatches else None)))
            elif free := [p for p in signature.positional if p not in self._bound]:
                self._pass(free[0], node, free[0])
                self._by_position.add(free[0])
            else:
                self._refuse(None, node)
        self._add_data(data)

    def _add_data(self, data: list[tuple[str | None, Code]]) -> None:
        """Python's keywords come last, are distinct, and cannot repeat a parameter's name."""
        uses = Counter(name for name, _ in data)
        last: dict[str, Code] = {}
        while data and (name := data[-1][0]) and uses[name] == 1:
            if name in self._signature.keywords:
                break
            last[name] = data.pop()[1]
        self._named_data = dict(reversed(last.items()))
        for name, code in data:
            self._more.append(python_call("rt.named", quoted(name), code) if name else code)

    @cached_property
    def _method_parameters(self) -> set[str]:
        methods = self._site.r_function.methods if self._site.r_function else {}
        return {name for method in _USUAL_METHODS for name in methods.get(method, ())}

    def _is_ignored(self, name: str) -> bool:
        """Tell whether R drops `name`, which it does even if a parameter is spelt nearly alike."""
        site = self._site
        if site.name not in _DROP_UNKNOWN or site.translator.facts.methods.get(site.name):
            return False
        known = {*self._method_parameters, *_HIDDEN_OPTIONS.get(site.name, ())}
        for r_class, method in METHODS[site.name].items() if site.dispatches else ():
            # R describes no method of a package that it has not loaded.
            in_r = site.r_function.methods.get(r_class) if site.r_function else None
            known.update(in_r or (p.replace("_", ".") for p in signature_of(method).keywords))
        return not any(parameter.startswith(name) for parameter in known)

    def _is_option(self, name: str) -> bool:
        """Tell an option that R's formals do not show, as in ``c(use.names=)``, from data."""
        if name in _HIDDEN_OPTIONS.get(self._site.name, ()):
            return True
        is_known = name in self._method_parameters and self._signature.find(name) is not None
        return is_known and len(name) >= _SHORTEST_OPTION

    def _add_option(self, name: str, node: Node) -> None:
        """Place an argument that R hands on through the dots, to a method or another function."""
        signature = self._signature
        parameter = signature.find(name) if signature.rest else completed(name, [signature])
        if parameter and parameter not in self._bound:
            self._pass(parameter, node, parameter)
        elif signature.takes_options and not parameter:
            self._pass_on(snake_case(name), node, name)
        else:
            self._refuse(name, node)

    def _add_for_method(self, name: str, node: Node) -> None:
        """Check an argument of a generic against the methods that the runtime has."""
        methods = METHODS[self._site.name]
        r_class = self._site.kind(self._site.parameters[0]).r_class
        chosen = [methods[r_class]] if r_class in methods else methods.values()
        signatures = [signature_of(method) for method in chosen]
        parameter = completed(name, signatures)
        if parameter or any(s.rest or s.starting_with(name) for s in signatures):
            self._pass_on(parameter or snake_case(name), node, name)
        else:
            self._refuse(name, node)

    def _pass(self, keyword: str, node: Node, r_name: str) -> None:
        self._bound[keyword] = node, self._value(node, r_name)

    def _pass_on(self, keyword: str, node: Node, r_name: str) -> None:
        self._options[keyword] = node, self._value(node, r_name)

    def _refuse(self, name: str | None, node: Node) -> None:
        described = f"the argument `{name}`" if name else "an argument in this position"
        self.unsupported.append((f"{described} is not supported", node))

    def _value(self, node: Node, r_name: str | None) -> Code:
        """Translate the argument for R's parameter `r_name`, or for the dots if that is None."""
        site = self._site
        if r_name and not site.is_supplied(node) and (special := self._special(node, r_name)):
            site.supply(node, special)
        code = site.translate(node)
        is_data = r_name in (None, _DATA_OF.get(site.name)) or folded(r_name or "") in _DATA
        writes_alike = code.kind.prints_as_int and site.name in _WRITERS
        return code.exact if is_data and not writes_alike else code

    def _special(self, node: Node, r_name: str) -> Code | None:
        """Translate an argument that R reads as code, as a truth value or as a function's name."""
        site, t, role = self._site, self._site.translator, folded(r_name)
        if role == "expr":
            return functions.thunk(t, node)
        if self._signature.find(r_name) in self._signature.switches:
            return _QUOTED_TRUTH.get(text_of(node) or "")
        if role not in _FUNCTIONS or not (name := name_of(node)):
            return None
        symbol = node if isinstance(node, Symbol) else Symbol(name, node.span)
        if variables.is_script_function(t, symbol):
            return t.expression(symbol)
        # Elsewhere `f` is a factor, as in split(), and `what` a type, as in scan().
        wants_function = role == "fun" or site.name[0].isupper() or site.name == "do.call"
        is_function = wants_function and variables.is_library_function(t, symbol)
        return variables.function_value(t, symbol) if is_function else None
