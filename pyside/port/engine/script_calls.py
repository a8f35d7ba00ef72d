"""Calls to the script's own functions, and to any function held in a variable."""

from dataclasses import replace
from typing import TYPE_CHECKING

from pyside.port.analysis.arguments import before_dots, match
from pyside.port.analysis.dots import receiver
from pyside.port.analysis.kinds import UNKNOWN
from pyside.port.analysis.parameters import ScriptCall
from pyside.port.engine import functions
from pyside.port.reading.syntax import Argument, Call, Function, Node, is_dots
from pyside.port.writing.code import Code, python_call, quoted
from pyside.port.writing.names import snake_case

if TYPE_CHECKING:
    from pyside.port.engine.translator import Translator

_MISSING = Code("rt.MISSING")


def script_call(t: "Translator", node: Call, callee: Code) -> Code:
    """Call `callee`, matching the arguments now if we know which function it is."""
    function = callee.kind.definition
    arguments = node.arguments if function is None else _in_pythons_order(node, function)
    codes = _translate_arguments(t, node, function)
    positional: list[Code | str] = []
    keywords: dict[str, Code] = {}
    unpacked = None
    for position, argument in enumerate(arguments):
        name, code = argument.name, codes.get(argument.value, _MISSING)
        if is_dots(argument.value):
            args, unpacked = t.names.dots
            positional.append(f"*{args}")
        elif name is None:
            positional.append(code)
        elif function is None or name in function.parameter_names:
            keywords[t.names.python(name)] = code
        elif (found := receiver(name, function, t.facts)).parameter:
            keywords[t.names.python(found.parameter)] = code
        elif not found.is_label:
            keywords[snake_case(name)] = code
        elif any(later.name is None for later in arguments[position:]):
            positional.append(python_call("rt.named", quoted(name), code))
        else:
            keywords[name] = code
    code = python_call(callee.atom, *positional, keywords=keywords, unpacked=unpacked)
    return replace(code, kind=callee.kind.result or UNKNOWN, visible=not callee.kind.silent)


def _translate_arguments(
    t: "Translator", node: Call, function: Function | None
) -> dict[Node | None, Code]:
    waiting = set()
    if function and function in t.facts.lazy_parameters:
        given = match(node.arguments, function.parameter_names).named
        waiting = {given.get(name) for name in t.facts.lazy_parameters[function]}
    codes: dict[Node | None, Code] = {}
    for value in node.values:
        if value in waiting and isinstance(value, Call):
            codes[value] = python_call("rt.Promise", functions.thunk(t, value))
        elif not is_dots(value):
            codes[value] = t.expression(value).exact
    if function:
        kinds = {value: code.kind for value, code in codes.items() if value}
        t.script_calls[node] = ScriptCall(node, function, kinds)
    return codes


def _in_pythons_order(node: Call, function: Function) -> tuple[Argument, ...]:
    """Spell out partial names, and put the arguments in an order that Python accepts."""
    matched = match(node.arguments, function.parameter_names)
    given, arranged = dict(matched.named), []
    # What goes to *args has to follow a positional argument for each parameter before it.
    fills_args = any(argument.name is None for argument in matched.dots)
    for name in before_dots(function.parameter_names):
        if name in given and (name in matched.by_position or fills_args):
            arranged.append(Argument(None, given.pop(name)))
        else:
            break
    arranged += [*matched.dots, *(Argument(name, value) for name, value in given.items())]
    if not any(is_dots(argument.value) for argument in matched.dots):
        omitted = (name for name in functions.required(function) if name not in matched.named)
        arranged += [Argument(name, None) for name in omitted]
    return tuple(arranged)
