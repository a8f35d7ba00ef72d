"""Python expressions as text, with their precedence and kind."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum

from pyside.port.analysis.kinds import (
    BOOLEAN,
    COUNT,
    DOUBLE,
    FUNCTION,
    GAP,
    UNKNOWN,
    Kind,
    Size,
    scalar,
)
from pyside.port.writing.names import is_identifier


class Precedence(IntEnum):
    """How tightly Python binds an expression."""

    LAMBDA = 0
    CONDITIONAL = 1
    OR = 2
    AND = 3
    NOT = 4
    COMPARISON = 5
    SUM = 6
    PRODUCT = 7
    SIGN = 8
    POWER = 9
    ATOM = 10


@dataclass(frozen=True)
class Code:
    """A Python expression, and what is known about its value."""

    text: str
    kind: Kind = UNKNOWN
    precedence: Precedence = Precedence.ATOM
    visible: bool = True
    """Whether R prints the value when it stands alone at top level."""
    as_doubles: str | None = None
    """The text for `exact`, where that is more than a call to ``float``."""
    opposite: str | None = None
    """The text for its negation, where that reads better than ``not``."""

    def __str__(self) -> str:
        return self.text

    def within(self, precedence: int) -> str:
        """Return the text, in brackets if it binds less tightly than `precedence`."""
        return self.text if self.precedence >= precedence else f"({self.text})"

    @property
    def is_gap(self) -> bool:
        return self.kind.r_class == GAP.r_class

    @property
    def atom(self) -> str:
        """The text, fit to be followed by ``.name`` or ``[``."""
        return f"({self.text})" if self.text.isdigit() else self.within(Precedence.ATOM)

    @property
    def exact(self) -> "Code":
        """The expression with R's own type, for where the value is data and not a count."""
        if not self.kind.as_int:
            return self
        kind = replace(self.kind, as_int=False)
        if self.as_doubles:
            return Code(self.as_doubles, kind, visible=self.visible)
        if self.text.lstrip("-").isdigit():
            return replace(self, text=f"{self.text}.0", kind=kind)
        return Code(f"float({self.text})", kind, visible=self.visible)


def quoted(text: str) -> str:
    """Write `text` as a Python string, with escapes for all that cannot be seen."""
    body = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() or c == "　" else ascii(c)[1:-1] for c in body)


def string(text: str) -> Code:
    return Code(quoted(text), replace(scalar("character", complete=True), value=text))


def number(value: float) -> Code:
    """Write R's integer (an int) or double (a float)."""
    kind = replace(COUNT if isinstance(value, int) else DOUBLE, value=value)
    if float(value).is_integer():
        kind = kind.equal_to(Size(offset=int(value)))
    precedence = Precedence.SIGN if math.copysign(1, value) < 0 else Precedence.ATOM
    if math.isinf(value):
        return Code("np.inf" if value > 0 else "-np.inf", kind, precedence)
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return Code(str(int(value)), replace(kind, as_int=True), precedence)
    return Code(repr(value), kind, precedence)


def python_call(
    function: str,
    *arguments: Code | str,
    keywords: Mapping[str, Code | str] | None = None,
    unpacked: str | None = None,
    kind: Kind = UNKNOWN,
) -> Code:
    """Write a call. A keyword that is no Python name goes in as ``**{"a.b": value}``.

    `unpacked` names a dict of more keywords.
    """
    written = [str(argument) for argument in arguments]
    keywords = keywords or {}
    if all(map(is_identifier, keywords)):
        written += [f"{name}={value}" for name, value in keywords.items()]
    else:
        written.append(f"**{python_dict(keywords)}")
    if unpacked:
        written.append(f"**{unpacked}")
    return Code(f"{function}({', '.join(written)})", kind)


def python_list(items: Iterable[Code | str]) -> str:
    return f"[{', '.join(map(str, items))}]"


def python_strings(texts: Iterable[str]) -> Code:
    return Code(python_list(map(quoted, texts)))


def python_dict(items: Mapping[str, Code | str]) -> str:
    return f"{{{', '.join(f'{quoted(name)}: {value}' for name, value in items.items())}}}"


def python_lambda(parameters: Iterable[str], body: Code) -> Code:
    head = f"lambda {', '.join(parameters)}".rstrip()
    return Code(f"{head}: {body}", FUNCTION, Precedence.LAMBDA)


def python_test(subject: str, operator: str, other: str) -> Code:
    """Write a test with ``is`` or ``in``."""
    negated = {"is": "is not", "in": "not in"}[operator]
    text, opposite = (f"{subject} {word} {other}" for word in (operator, negated))
    return Code(text, BOOLEAN, Precedence.COMPARISON, opposite=opposite)


def negation(code: Code) -> Code:
    """Write ``not code``."""
    if code.opposite:
        return Code(code.opposite, BOOLEAN, code.precedence, opposite=code.text)
    return Code(f"not {code.within(Precedence.NOT)}", BOOLEAN, Precedence.NOT)


def binary(left: Code, operator: str, right: Code, precedence: Precedence, kind: Kind) -> Code:
    """Write an operation, keeping R's order of evaluation, on which rounding depends."""
    on_left = precedence + (precedence in (Precedence.POWER, Precedence.COMPARISON))
    on_right = Precedence.SIGN if precedence == Precedence.POWER else precedence + 1
    return Code(f"{left.within(on_left)} {operator} {right.within(on_right)}", kind, precedence)
