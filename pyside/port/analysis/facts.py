"""Facts about a whole script, which hold wherever in it the translator stands."""

import re
from collections import defaultdict
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pyside.port.analysis.decisions import feeding_decisions
from pyside.port.analysis.kinds import Kind
from pyside.port.reading.syntax import (
    Function,
    Node,
    Symbol,
    is_call,
    mentioned,
    name_of,
    text_of,
    walk,
)

# With none of these words a script cannot meet a date, a time or a tibble.
_SPECIAL_VALUES = re.compile(
    r"tidy\w+|dplyr|tibble|readr|readxl|readRDS|load|as\.Date|Sys\.Date|Date|read\.xlsx|"
    r"broom|purrr|(Sys|proc|system)\.time"
)


@dataclass
class Facts:
    """`parameter_kinds` and `lazy_parameters` are learnt from a first translation."""

    texts: frozenset[str]
    """Every string in the script, and so every class that it can give to an object."""
    has_ordinary_values: bool
    """It has no dates or tibbles, whose arithmetic is not NumPy's."""
    catches_warnings: bool
    inputs: Collection[str]
    """The variables that the user supplies."""
    functions: Mapping[str, list[Function]]
    """The definitions that the script gives each name, in any scope."""
    methods: Mapping[str, list[Function]]
    """For a name, the definitions that may be its S3 methods."""
    decisive: Container[Node]
    """The nodes whose last bit can change a decision."""
    parameter_kinds: dict[Function, dict[str, Kind]] = field(default_factory=dict)
    """For a function of the script's: what holds for the arguments of every call to it."""
    lazy_parameters: dict[Function, set[str]] = field(default_factory=dict)
    """For such a function: the parameters that may hold an ``rt.Promise``."""

    @classmethod
    def of(cls, statements: Sequence[Node], inputs: Collection[str]) -> "Facts":
        inside = list(walk(*statements))
        texts = frozenset(filter(None, map(text_of, inside)))
        symbols = (node for node in inside if isinstance(node, Symbol))
        words = texts | {word for symbol in symbols for word in (symbol.name, symbol.package or "")}
        handlers = {a.name for node in inside if is_call(node, "tryCatch") for a in node.arguments}
        functions, methods = defaultdict(list), defaultdict(list)
        for target, value in (node.values for node in inside if is_call(node, "<-")):
            if isinstance(value, Function) and (name := name_of(target)):
                functions[name].append(value)
                for generic, _ in as_method(name):
                    methods[generic].append(value)
        return cls(
            texts=texts,
            has_ordinary_values=not any(map(_SPECIAL_VALUES.fullmatch, words)),
            catches_warnings="warning" in handlers,
            inputs=inputs,
            functions=dict(functions),
            methods=dict(methods),
            decisive=feeding_decisions(statements, functions),
        )

    def names_reached(self, node: Node) -> frozenset[str]:
        """Return the names that running a statement may use, in the script's functions too."""
        defines = is_call(node, "<-") and isinstance(node.values[-1], Function)
        names, new = set[str](), set() if defines else mentioned(node)
        while new:
            names |= new
            new = {inner for name in new for inner in self._mentions.get(name, ())} - names
        return frozenset(names)

    @cached_property
    def _mentions(self) -> dict[str, set[str]]:
        return {name: mentioned(*definitions) for name, definitions in self.functions.items()}


def as_method(name: str) -> list[tuple[str, str]]:
    """List the ways to read a function's name as a generic and a class, as in ``print.survey``."""
    dots = (position for position, character in enumerate(name[:-1]) if character == ".")
    return [(name[:position], name[position + 1 :]) for position in dots]
