"""Nodes as the text that R's ``deparse`` gives, from which R makes labels and column names."""

import json

from pyside.port.reading.syntax import Argument, Call, Constant, Function, Node, Symbol, name_of
from pyside.runtime.base.name_rules import backticked
from pyside.runtime.text.numbers import number_text

_TIGHT = ("^", ":", "/", "$", "@")
_SPACED = ("+", "-", "*", "==", "!=", "<", ">", "<=", ">=", "&", "&&", "|", "||", "~", "<-", "<<-")
_NA = {"integer": "NA_integer_", "double": "NA_real_", "character": "NA_character_", "null": "NULL"}


def deparse(node: Node) -> str:
    """Write `node` on one line, spaced as R would."""
    if isinstance(node, Symbol):
        return f"{node.package}::{node.name}" if node.package else node.name
    return _inner(node)


def r_string(text: str) -> str:
    """Write `text` as an R string, whose escapes include all of JSON's."""
    return json.dumps(text, ensure_ascii=False)


def _inner(node: Node) -> str:
    if isinstance(node, Symbol):
        return f"{node.package}::{node.name}" if node.package else backticked(node.name)
    if isinstance(node, Constant):
        return _constant(node)
    if isinstance(node, Function):
        return f"function({_arguments(node.parameters, bare=True)}) {_inner(node.body)}"
    return _call(node)


def _constant(node: Constant) -> str:
    value = node.value
    if value is None:
        return _NA.get(node.mode, "NA")
    if isinstance(value, str):
        return r_string(value)
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value}L" if isinstance(value, int) else str(number_text(value))


def _arguments(arguments: tuple[Argument, ...], *, bare: bool = False) -> str:
    def one(argument: Argument) -> str:
        value = "" if argument.value is None else _inner(argument.value)
        if argument.name is None:
            return value
        return backticked(argument.name) + ("" if bare and not value else f" = {value}")

    return ", ".join(map(one, arguments))


def _call(node: Call) -> str:
    name, values = node.name or "", node.values
    if name in ("[", "[["):
        return f"{_inner(values[0])}{name}{_arguments(node.arguments[1:])}{']' * len(name)}"
    if name in ("$", "@") and len(values) == 2:
        return f"{_inner(values[0])}{name}{backticked(name_of(values[1]) or '')}"
    parts = [_inner(value) for value in values]
    if name == "(" and len(parts) == 1:
        return f"({parts[0]})"
    if name == "{":
        return f"{{ {'; '.join(parts)} }}"
    if name == "if" and len(parts) > 1:
        return f"if ({parts[0]}) {' else '.join(parts[1:])}"
    if len(parts) == 1 and name in ("-", "+", "!", "~"):
        return name + parts[0]
    if len(parts) == 2 and (name in _TIGHT or name in ("%%", "%/%")):
        return name.join(parts)
    if len(parts) == 2 and (name in _SPACED or name.startswith("%")):
        return f" {name} ".join(parts)
    return f"{_inner(node.function)}({_arguments(node.arguments)})"
