"""The script's own S3 generics and methods."""

from dataclasses import replace

from pyside.port.analysis.arguments import before_dots
from pyside.port.analysis.facts import as_method
from pyside.port.engine.destinations import RETURN, Destination
from pyside.port.engine.rulebook import statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.deparse import deparse
from pyside.port.reading.syntax import (
    Argument,
    Call,
    Function,
    calls_to,
    is_call,
    text_of,
    unbracketed,
)
from pyside.port.writing.code import python_call, quoted
from pyside.runtime.dispatch import METHODS


def as_defined(t: Translator, function: Function) -> Function:
    """Return a generic as ``function(x, ...)``, if its methods' parameters are not its own.

    R gives a method the arguments as they were written, and none of the generic's defaults.
    """
    body = unbracketed(function.body)
    if not is_call(body, "UseMethod") or _methods_agree(t, function, text_of(body.first)):
        return function
    return replace(function, parameters=(*function.parameters[:1], Argument("...", None)))


def _methods_agree(t: Translator, function: Function, generic: str | None) -> bool:
    """Tell whether every method starts with the generic's parameters, and has their defaults."""

    def signature(definition: Function) -> list[tuple[str | None, str | None]]:
        named = (p for p in definition.parameters[1:] if p.name != "...")
        return [(p.name, deparse(p.value) if p.value else None) for p in named]

    own = signature(function)
    return all(signature(m)[: len(own)] == own for m in t.facts.methods.get(generic or "", []))


@statement_rule("UseMethod")
def use_method(t: Translator, node: Call, destination: Destination) -> None:
    function, generic = t.scope.function, text_of(node.first)
    if not (function and function.parameters and generic and len(node.values) == 1):
        t.deliver(t.gap(node, "UseMethod() is supported with just the generic's name"), destination)
        return
    if not _methods_agree(t, function, generic):
        problem = "UseMethod() must stand alone where a method's parameters are not the generic's"
        t.deliver(t.gap(node, problem), destination)
        return
    leading = before_dots(function.parameter_names)
    passed = [t.names.python(name) for name in leading]
    trailing = [t.names.python(name) for name in function.parameter_names[len(leading) + 1 :]]
    args, kwargs = t.names.dots if "..." in function.parameter_names else (None, None)
    code = python_call(
        "rt.use_method",
        quoted(generic),
        *passed,
        *([f"*{args}"] if args else []),
        keywords={name: name for name in trailing},
        unpacked=kwargs,
    )
    t.deliver(code, RETURN)


def register_method(t: Translator, name: str) -> None:
    """Make a function such as ``print.survey`` the method that its name says it is."""
    for generic, r_class in as_method(name):
        definition = t.scope.kind(generic).definition
        is_scripts_generic = definition and calls_to(definition, "UseMethod")
        if is_scripts_generic or (generic in METHODS and r_class in t.facts.texts):
            t.emit(f"rt.method({quoted(generic)}, {quoted(r_class)})({t.scope.python(name)})")
            return
