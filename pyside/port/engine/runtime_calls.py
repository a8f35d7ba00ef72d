"""The rule that every function of the runtime gets for nothing: call it with R's arguments."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from pyside.port.analysis.arguments import MatchError, is_dots
from pyside.port.analysis.kinds import UNKNOWN, Kind
from pyside.port.engine import functions, variables
from pyside.port.engine.signatures import Signature, folded, signature_of, snake_case
from pyside.port.reading import packages as library
from pyside.port.reading.syntax import Argument, Constant, Node, Symbol, name_of, text_of
from pyside.port.writing.code import Code, python_call, quoted
from pyside.port.writing.names import ARGS, KWARGS
from pyside.runtime.dispatch import METHODS
from pyside.runtime.registry import Implementation

if TYPE_CHECKING:
    from pyside.port.engine.call_site import CallSite

# Parameters whose value ends up in the result, so that 1 and 1L differ.
_DATA = {"x", "y", "data", "value", "values", "yes", "no", "object", "stats", "target", "current"}
_DATA |= {"e1", "e2", "init", "list", "funvalue", "by"}
_FUNCTIONS = {"fun", "f", "what", "func"}
# These write a small double just as they write an integer.
_WRITERS = {"cat", "paste", "paste0", "sprintf", "message", "stop", "warning", "print"}
# R drops the named arguments that these do not know, so they cannot change a result.
_DROP_UNKNOWN = {"as.matrix", "prcomp", "princomp", "mean", "as.numeric", "na.omit", "median"}
_USUAL_METHODS = ("default", "data.frame", "matrix", "formula")
_HIDDEN_OPTIONS = {"c": ("use.names", "recursive")}
# R reads these as truth values where it needs one. To Python, any text is true.
_QUOTED_TRUTH = {
    **dict.fromkeys(("TRUE", "True", "true", "T"), True),
    **dict.fromkeys(("FALSE", "False", "false", "F"), False),
}


class UnsupportedError(MatchError):
    """An argument that R takes and the runtime does not."""

    def __init__(self, name: str | None, node: Node) -> None:
        described = f"the argument `{name}`" if name else "an argument in this position"
        super().__init__(f"{described} is not supported")
        self.node = node


def runtime_call(
    site: "CallSite",
    kind: Kind | None,
    extra: Mapping[str, Code | str],
    ignore: Callable[[str], bool],
) -> Code:
    entry = site.entry
    if entry is None:
        return site.gap()
    call = _Call(site, entry)
    for parameter, node in site.matched.named.items():
        if not ignore(parameter):
            call.add_matched(parameter, node)
    call.add_dots([a for a in site.dots if not (a.name and ignore(a.name))])
    gaps = [site.gap(str(error), error.node) for error in call.unsupported]
    if gaps:
        return gaps[0]
    function = variables.function_value(site.translator, site.function)
    arguments, keywords = call.arranged()
    code = python_call(function.text, *arguments, keywords={**keywords, **extra})
    if call.forwards:
        code = replace(code, text=f"{code.text[:-1]}, **{site.translator.names.python(KWARGS)})")
    return replace(
        code, kind=kind or _declared_kind(site, entry), visible=library.is_visible(entry)
    )


def _declared_kind(site: "CallSite", entry: Implementation) -> Kind:
    if entry.kind == "same":
        first = site.kind(site.parameters[0])
        return Kind(first.shape) if first.shape in ("frame", "matrix") else UNKNOWN
    return Kind(entry.kind, bare=entry.kind == "scalar")


class _Call:
    """R's arguments on their way to a Python function's parameters."""

    def __init__(self, site: "CallSite", entry: Implementation) -> None:
        self.site = site
        self.signature = signature_of(entry.function)
        self.bound: dict[str, Code] = {}
        self.by_position: set[str] = set()
        self.more: list[Code | str] = []
        self.rest: dict[str, Code] = {}
        self.forwards = False
        self.unsupported: list[UnsupportedError] = []

    def value(self, node: Node, parameter: str | None) -> Code:
        site, role = self.site, folded(parameter or "")
        if role in _FUNCTIONS and not site.is_supplied(node) and (name := name_of(node)):
            symbol = node if isinstance(node, Symbol) else Symbol(name, node.span)
            t = site.translator
            if variables.is_own_function(t, symbol):
                site.supply(node, t.expression(symbol))
            elif variables.is_library_function(t, symbol) and (
                role == "fun" or site.name[0].isupper() or site.name == "do.call"
            ):
                site.supply(node, variables.function_value(t, symbol))
        if parameter and self.signature.find(parameter) in self.signature.switches:
            truth = _QUOTED_TRUTH.get(text_of(node) or "")
            if truth is not None and not site.is_supplied(node):
                site.supply(node, site.translator.expression(Constant(truth, "logical", node.span)))
        if role == "expr" and not site.is_supplied(node):
            site.supply(node, functions.deferred(site.translator, node))
        code = site.translate(node)
        is_data = parameter is None or role in _DATA
        return (
            code.exact
            if is_data and not (code.kind.prints_as_int and site.name in _WRITERS)
            else code
        )

    def add_matched(self, r_name: str, node: Node) -> None:
        signature, parameters = self.signature, self.site.parameters
        parameter = signature.find(r_name)
        position = parameters.index(r_name)
        if parameter is None and position < len(signature.positional):
            # The same parameter under another name, as `x` is for `object` or `formula`.
            candidate = signature.positional[position]
            is_claimed = any(signature.find(other) == candidate for other in parameters)
            if position == 0 or (candidate in signature.required and not is_claimed):
                parameter = candidate
        if parameter and parameter not in self.bound:
            self.bound[parameter] = self.value(node, r_name)
            is_replacement = r_name == "value" and self.site.name.endswith("<-")
            if r_name in self.site.matched.by_position or position == 0 or is_replacement:
                self.by_position.add(parameter)
        elif self.site.entry_dispatches and r_name in self.site.matched.by_position:
            self.more.append(self.value(node, r_name))
        elif self.site.entry_dispatches:
            self.add_for_method(r_name, node)
        elif signature.rest not in (None, "named"):
            self.rest[snake_case(r_name)] = self.value(node, r_name)
        else:
            self.unsupported.append(UnsupportedError(r_name, node))

    def add_dots(self, dots: list[Argument]) -> None:
        data: list[tuple[str | None, Code | str]] = []
        for argument in dots:
            name, node = argument.name, argument.value
            assert node is not None
            if is_dots(node):
                self.forwards = True
                data.append((None, f"*{self.site.translator.names.python(ARGS)}"))
            elif name and self.site.entry_dispatches:
                self.add_for_method(name, node)
            elif name and self.signature.rest == "named" and not self.is_method_option(name):
                data.append((name, self.value(node, None)))
            elif name:
                self.add_option(name, node)
            elif self.signature.takes_more:
                data.append((None, self.value(node, "" if self.site.entry_dispatches else None)))
            elif free := [p for p in self.signature.positional if p not in self.bound]:
                self.bound[free[0]] = self.value(node, free[0])
                self.by_position.add(free[0])
            else:
                self.unsupported.append(UnsupportedError(None, node))
        # Python's keywords come last, are distinct, and cannot repeat a parameter's name.
        names = [name for name, _ in data]
        split = len(data)
        while split and (name := names[split - 1]) and names.count(name) == 1:
            if name in self.signature.keywords:
                break
            split -= 1
        for name, code in data[:split]:
            self.more.append(python_call("rt.named", quoted(name), code) if name else code)
        self.rest |= {n: code for n, code in data[split:] if n and isinstance(code, Code)}

    def method_parameters(self) -> set[str]:
        found = self.site.r_function
        usual = (found.methods.get(name, []) for name in _USUAL_METHODS) if found else ()
        return {name for method in usual for name in method}

    def is_method_option(self, name: str) -> bool:
        """Tell an option that R's formals do not show, as in ``c(use.names=)``, from data."""
        is_hidden = name in _HIDDEN_OPTIONS.get(self.site.name, ())
        return is_hidden or (
            len(name) > 5 and name in self.method_parameters() and bool(self.signature.find(name))
        )

    def add_option(self, name: str, node: Node) -> None:
        """Place an argument that R hands on through the dots, to a method or another function."""
        known = self.method_parameters()
        parameter = _complete(name, [self.signature], partly=self.signature.rest is None)
        if parameter and parameter not in self.bound:
            self.bound[parameter] = self.value(node, parameter)
        elif self.signature.rest not in (None, "named") and not parameter:
            self.rest[snake_case(name)] = self.value(node, name)
        elif self.site.name in _DROP_UNKNOWN and not any(p.startswith(name) for p in known):
            note = (
                f"{self.site.name}() has no argument `{name}`; R ignores it, and so does the port"
            )
            self.site.translator.note(node, note)
        else:
            self.unsupported.append(UnsupportedError(name, node))

    def add_for_method(self, name: str, node: Node) -> None:
        """Check an argument of a generic against the methods that the runtime has."""
        methods = METHODS[self.site.name]
        r_class = self.site.kind(self.site.parameters[0]).r_class
        chosen = [methods[r_class]] if r_class in methods else methods.values()
        signatures = [signature_of(method) for method in chosen]
        parameter = _complete(name, signatures, partly=True)
        if parameter or any(s.rest for s in signatures) or _candidates(name, signatures):
            self.rest[parameter or snake_case(name)] = self.value(node, name)
        else:
            self.unsupported.append(UnsupportedError(name, node))

    def arranged(self) -> tuple[list[Code | str], dict[str, Code]]:
        """Pass by position what the author did, and whatever Python needs so."""
        keywords, arguments = dict(self.bound), list[Code | str]()
        for parameter in self.signature.positional:
            is_forced = self.more or parameter not in self.signature.keywords
            if parameter in keywords and (is_forced or parameter in self.by_position):
                arguments.append(keywords.pop(parameter))
            else:
                break
        return [*arguments, *self.more], self.rest | keywords


def _candidates(name: str, signatures: list[Signature]) -> set[str]:
    return {p for s in signatures for p in s.keywords if folded(p).startswith(folded(name))}


def _complete(name: str, signatures: list[Signature], *, partly: bool) -> str | None:
    """Return the one parameter that `name` is, or is the start of."""
    if exact := next(filter(None, (signature.find(name) for signature in signatures)), None):
        return exact
    candidates = _candidates(name, signatures) if partly else set()
    return candidates.pop() if len(candidates) == 1 else None
