"""The user's own rules: a TOML file that maps R functions to Python ones."""

import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pyside.errors import PysideError
from pyside.files import read_text
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import Rule
from pyside.port.reading.syntax import is_dots
from pyside.port.writing.code import Code, python_call
from pyside.port.writing.names import is_identifier, snake_case

_EXAMPLE = 'Write, for example: skewness = "scipy.stats.skew"'


@dataclass(frozen=True)
class _UserRule:
    python: str
    arguments: dict[str, str] = field(default_factory=dict)
    visible: bool = True

    def __call__(self, site: CallSite) -> Code:
        module, _, name = self.python.rpartition(".")
        parameters = {node: parameter for parameter, node in site.matched.named.items()}
        positional: list[Code] = []
        keywords: dict[str, Code] = {}
        for argument in site.node.arguments:
            if argument.value is None or is_dots(argument.value):
                return site.gap("a rule of your own cannot take `...` or an empty argument")
            r_name = parameters.get(argument.value, argument.name)
            code = site.translate(argument.value)
            if r_name and (argument.name or keywords or r_name in self.arguments):
                keywords[self.arguments.get(r_name) or snake_case(r_name)] = code
            else:
                positional.append(code)
        function = site.translator.imports.use(name, home=module)
        return replace(python_call(function, *positional, keywords=keywords), visible=self.visible)


def read_rules(path: Path) -> dict[str, Rule]:
    """Read a file of rules. Nothing that it names is imported until the port runs."""
    try:
        entries = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise PysideError(f"{path} is not valid TOML: {error}.", _EXAMPLE) from None
    return {
        name: _user_rule(f"{path}: the rule for {name}", entry) for name, entry in entries.items()
    }


def _user_rule(place: str, entry: Any) -> _UserRule:
    entry = entry if isinstance(entry, dict) else {"python": entry}
    if unknown := set(entry) - {"python", "arguments", "visible"}:
        raise PysideError(
            f"{place} has the unknown key {min(unknown)}.",
            'The keys are python, arguments and visible. Put a name with a dot in quotes: "a.b".',
        )
    parts, arguments = str(entry.get("python", "")).split("."), entry.get("arguments", {})
    if len(parts) < 2 or not all(map(is_identifier, parts)):
        raise PysideError(f"{place} does not name a module and a function in it.", _EXAMPLE)
    if not isinstance(arguments, dict) or not all(isinstance(v, str) for v in arguments.values()):
        raise PysideError(
            f"{place} has arguments that are not pairs of names.",
            'Write, for example: arguments = { "iter.max" = "max_iter" }',
        )
    if not isinstance(entry.get("visible", True), bool):
        raise PysideError(
            f"{place} has a `visible` that is neither true nor false.", "Write it without quotes."
        )
    return _UserRule(**entry)
