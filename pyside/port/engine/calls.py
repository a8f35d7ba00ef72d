"""Find who translates a call: the script's own function, a rule, or the runtime."""

from dataclasses import replace
from typing import TYPE_CHECKING

from pyside.port.analysis import bindings
from pyside.port.analysis.arguments import MatchError, is_dots, match
from pyside.port.analysis.kinds import UNKNOWN
from pyside.port.engine import functions, variables
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.destinations import Sink
from pyside.port.engine.paths import redirect
from pyside.port.engine.rulebook import RULES, STATEMENT_RULES
from pyside.port.engine.signatures import snake_case
from pyside.port.reading import packages as library
from pyside.port.reading.syntax import (
    Argument,
    Call,
    Function,
    Node,
    Symbol,
    is_call,
    name_of,
    walk,
)
from pyside.port.writing.code import Code, python_call, quoted
from pyside.port.writing.names import ARGS, KWARGS

if TYPE_CHECKING:
    from pyside.port.engine.translator import Translator


def translate(t: "Translator", node: Call) -> Code:
    function = node.function
    try:
        if not isinstance(function, Symbol) or t.defines(node):
            return call_value(t, node, t.expression(function))
        return _call_library(CallSite(t, redirect(t, node), function))
    except MatchError as error:
        return t.gap(function, f"{node.name or 'function'}(): {error}", node.name)


def _call_library(site: CallSite) -> Code:
    t = site.translator
    is_block = site.name in STATEMENT_RULES and not (
        site.name == "<-" and name_of(site.node.values[0])
    )
    if is_block and t.must_stay_in_place(site.node):
        return python_call(functions.deferred(t, site.node).atom)
    rules = [t.own_rules[site.name]] if site.name in t.own_rules else []
    candidates = RULES.get(site.name, [])
    if any(package != "base" for package, _ in candidates):
        homes = [site.r_function.package] if site.r_function else site.packages
        # A package that the script attaches may offer again what another defines, as with %>%.
        reachable = (*homes, *site.packages)
        rules += [r for p, r in candidates if p != "base" and p in reachable]
    rules += [found for package, found in candidates if package == "base"]
    for found in rules:
        if code := found(site):
            return code
    if site.name in STATEMENT_RULES:
        result = t.temporary("value", site.node.span)
        t.statement(site.node, Sink.into(result.name))
        return t.expression(result) if variables.is_variable(t, result) else Code("None")
    if site.entry is None and site.r_function and site.r_function.package not in library.STANDARD:
        return site.gap(f"this function of {site.r_function.package} has no translation")
    return site.runtime()


def call_value(t: "Translator", node: Call, callee: Code) -> Code:
    """Call a function of the script's own, matching the arguments now if we know which it is."""
    definition = callee.kind.definition
    arguments = list(node.arguments) if definition is None else _arrange(node, definition)
    positional: list[Code | str] = []
    keywords: dict[str, Code] = {}
    keeps_names = definition is not None and _collects_dots(definition)
    parameters = [p.name for p in definition.parameters] if definition else []
    values = [a.value for a in node.arguments if a.value and not is_dots(a.value)]
    codes = {id(value): _argument(t, node, value, definition) for value in values}
    if definition:
        t.own_calls[id(node)] = node, definition, {key: code.kind for key, code in codes.items()}
    for argument in arguments:
        if argument.value is None:
            if argument.name:
                keywords[t.names.python(argument.name)] = Code("rt.MISSING")
            else:
                positional.append("rt.MISSING")
        elif is_dots(argument.value):
            positional.append(f"*{t.names.python(ARGS)}")
        elif argument.name is None:
            positional.append(codes[id(argument.value)])
        elif definition is None or argument.name in parameters:
            keywords[t.names.python(argument.name)] = codes[id(argument.value)]
        elif keeps_names and any(a.name is None for a in arguments[arguments.index(argument) :]):
            value = codes[id(argument.value)]
            positional.append(python_call("rt.named", quoted(argument.name), value))
        else:
            name = argument.name if keeps_names else snake_case(argument.name)
            keywords[name] = codes[id(argument.value)]
    code = python_call(callee.atom, *positional, keywords=keywords)
    if any(is_dots(value) for value in node.values):
        code = replace(code, text=f"{code.text[:-1]}, **{t.names.python(KWARGS)})")
    return replace(code, kind=callee.kind.fields.get("()", UNKNOWN), visible=not callee.kind.silent)


def _argument(t: "Translator", node: Call, value: Node, definition: Function | None) -> Code:
    if definition and isinstance(value, Call) and (late := t.late_parameters.get(id(definition))):
        given = match(node.arguments, bindings.parameter_names(definition)).named
        if any(given.get(name) is value for name in late):
            return python_call("rt.Promise", functions.deferred(t, value))
    return t.expression(value).exact


def _collects_dots(definition: Function) -> bool:
    """Tell whether the names in the dots become labels, as opposed to a function's options."""
    collectors = ("list", "c", "data.frame", "cbind", "rbind")
    inside = (node for node in walk(definition.body) if is_call(node, *collectors))
    return any(is_dots(value) for node in inside for value in node.values)


def _arrange(node: Call, definition: Function) -> list[Argument]:
    """Spell out partial names, and put the arguments in an order that Python accepts."""
    names = [parameter.name or "" for parameter in definition.parameters]
    matched = match(node.arguments, names)
    given, arranged = dict(matched.named), []
    has_more = any(argument.name is None for argument in matched.dots)
    forwards = any(is_dots(argument.value) for argument in matched.dots)
    leading = names[: names.index("...")] if "..." in names else names
    for name in leading:
        if name in given and (name in matched.by_position or has_more):
            arranged.append(Argument(None, given.pop(name)))
        else:
            break
    omitted = [name for name in functions.required(definition) if name not in matched.named]
    arranged += [*matched.dots, *(Argument(name, value) for name, value in given.items())]
    return arranged + [Argument(name, None) for name in omitted if not forwards]
