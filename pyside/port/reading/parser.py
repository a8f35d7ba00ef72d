"""Turn R's own parse table into the nodes of `syntax`."""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from pyside import bridge
from pyside.errors import PysideError
from pyside.port.reading.pipes import PIPES, pipe
from pyside.port.reading.syntax import (
    Argument,
    Call,
    Comment,
    Constant,
    Function,
    LiteralMode,
    Node,
    Span,
    Symbol,
    call,
    name_of,
    text_of,
    walk,
)

MAX_CHARACTERS = 2_000_000
# Python's own parser stops at 200 nested brackets.
MAX_DEPTH = 150

_SPECIAL_CONSTANTS: dict[str, tuple[float | bool | None, LiteralMode]] = {
    "TRUE": (True, "logical"),
    "FALSE": (False, "logical"),
    "NA": (None, "logical"),
    "NA_integer_": (None, "integer"),
    "NA_real_": (None, "double"),
    "NA_character_": (None, "character"),
    "NA_complex_": (None, "complex"),
}
_SYNONYMS = {"->": "<-", "=": "<-", "->>": "<<-", "**": "^"}
_EXPRESSIONS = {"expr", "expr_or_assign_or_help", "expr_or_help", "equal_assign"}


@dataclass(frozen=True, eq=False)
class Script:
    """A parsed script."""

    lines: tuple[str, ...]
    statements: tuple[Node, ...]
    comments: tuple[Comment, ...]

    def source(self, span: Span, edits: dict[Span, str] | None = None) -> str:
        """Return the text in `span`, with the parts in `edits` replaced."""
        pieces, line, column = [], span.line, span.column
        for edited, text in sorted((edits or {}).items()):
            if (edited.line, edited.column) >= (line, column):
                pieces += [self.source(Span(line, column, edited.line, edited.column - 1)), text]
                line, column = edited.last_line, edited.last_column + 1
        rest = list(self.lines[line - 1 : span.last_line])
        rest[-1] = rest[-1][: span.last_column]
        rest[0] = rest[0][column - 1 :]
        return "".join(pieces) + "\n".join(rest)


class _Token(NamedTuple):
    id: int
    kind: str
    value: str
    span: Span


def parse(text: str) -> Script:
    """Parse R source with R's own parser."""
    if len(text) > MAX_CHARACTERS:
        raise PysideError(
            f"The script has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}.",
            "Move its data into a file of its own, or split it.",
        )
    if "\0" in text:
        raise PysideError("This is a binary file, not an R script.", "Check the path.")
    lines = tuple(text.split("\n"))
    table = bridge.call("port/parse.R", "parse_table", text)
    if "error" in table:
        problem = re.sub(r"<text>:(\d+):(\d+):", r"line \1, column \2:", table["error"])
        raise PysideError(f"R cannot parse it: {problem}", "Mend the script so that it runs in R.")
    tree = _Tree(table, lines)
    statements = tuple(tree.statements(0, 0))
    for node in walk(*statements):
        if isinstance(node, Call) and not node.is_well_formed:
            raise PysideError(
                f"line {node.span.line}: `{node.name}` has the wrong number of arguments.",
                "Mend the script so that it runs in R.",
            )
    return Script(lines, statements, tuple(tree.comments))


def _character_column(line: str, column: int) -> int:
    """R counts a tab as reaching the next multiple of 8."""
    if "\t" not in line:
        return column
    return bisect_left(_columns_reached(line), column) + 1


@lru_cache
def _columns_reached(line: str) -> list[int]:
    return list(accumulate(line, lambda n, c: n + (8 - n % 8 if c == "\t" else 1), initial=0))[1:]


def _number(text: str, span: Span) -> Constant:
    if text in _SPECIAL_CONSTANTS:
        return Constant(*_SPECIAL_CONSTANTS[text], span)
    if text.endswith("i"):
        return Constant(None, "complex", span)
    digits = text.removesuffix("L")
    value = float.fromhex(digits) if digits.lower().startswith("0x") else float(digits)
    if text.endswith("L") and value.is_integer() and value < 2**31:
        return Constant(int(value), "integer", span)
    return Constant(value, "double", span)


def _as_assignment(node: Call) -> Call:
    """Read ``assign("x", value)`` as ``x <- value``, so that x is known to be a variable."""
    is_plain = node.name == "assign" and not any(argument.name for argument in node.arguments)
    if is_plain and len(node.values) == 2 and text_of(node.values[0]):
        return replace(node, function=Symbol("<-", node.function.span))
    return node


class _Tree:
    """Builds nodes from the table's rows, each of which names the row that it is a part of."""

    def __init__(self, table: dict[str, Any], lines: tuple[str, ...]) -> None:
        self.parts: dict[int, list[_Token]] = defaultdict(list)
        self.comments: list[Comment] = []
        # A table of one row arrives as scalars.
        rows = zip(*(np.atleast_1d(column).tolist() for column in table.values()), strict=True)
        for id_, parent, kind, line, column, last_line, last_column, value in rows:
            first = _character_column(lines[line - 1], column)
            last = _character_column(lines[last_line - 1], last_column)
            span = Span(line, first, last_line, last)
            if kind in ("COMMENT", "LINE_DIRECTIVE"):
                self.comments.append(Comment(value, span))
            else:
                self.parts[parent].append(_Token(id_, kind, value, span))

    def statements(self, parent: int, depth: int) -> list[Node]:
        """Read the statements in braces. R wraps those that end in ``;`` in nested lists."""
        found: list[Node] = []
        pending = self.parts[parent][::-1]
        while pending:
            token = pending.pop()
            if token.kind == "exprlist":
                pending.extend(reversed(self.parts[token.id]))
            elif token.kind in _EXPRESSIONS:
                found.append(self.node(token, depth))
        return found

    def node(self, token: _Token, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise PysideError(
                f"line {token.span.line}: an expression is nested more than {MAX_DEPTH} deep.",
                "Split it, by giving its parts names.",
            )
        if token.kind not in _EXPRESSIONS:
            return self.leaf(token)
        parts, span = self.parts[token.id], token.span
        first = parts[0]
        if len(parts) == 1:
            return self.node(first, depth)
        if first.kind == "'{'":
            return call("{", *self.statements(token.id, depth + 1), span=span)
        if first.kind in ("FUNCTION", "'\\\\'"):
            body = self.node(parts[-1], depth + 1)
            return Function(self.arguments(parts[2:-2], depth), body, span)
        if first.kind == "FOR":
            _, variable, _, values, _ = self.parts[parts[1].id]
            loop = (self.node(part, depth + 1) for part in (variable, values, parts[2]))
            return call("for", *loop, span=span)
        if first.kind not in _EXPRESSIONS and parts[1].kind not in ("NS_GET", "NS_GET_INT"):
            operands = (self.node(p, depth + 1) for p in parts if p.kind in _EXPRESSIONS)
            return call(first.value, *operands, span=span)
        return self.infix(parts, span, depth)

    def infix(self, parts: list[_Token], span: Span, depth: int) -> Node:
        left, operator = self.node(parts[0], depth + 1), parts[1]
        if operator.kind == "'('":
            if isinstance(left, Constant) and isinstance(left.value, str):
                left = Symbol(left.value, left.span)
            return _as_assignment(Call(left, self.arguments(parts[2:-1], depth), span))
        if operator.value in ("[", "[["):
            subscripts = self.arguments(parts[2 : -len(operator.value)], depth)
            function = Symbol(operator.value, operator.span)
            return Call(function, (Argument(None, left), *subscripts), span)
        right = self.node(parts[2], depth + 1)
        if operator.value in ("::", ":::"):
            return Symbol(name_of(right) or "", span, name_of(left))
        if operator.value in PIPES:
            return replace(pipe(operator.value, left, right), span=span)
        if operator.value in ("$", "@") and isinstance(right, Symbol):
            right = Constant(right.name, "character", right.span)
        if operator.value in ("->", "->>"):
            left, right = right, left
        function = Symbol(_SYNONYMS.get(operator.value, operator.value), operator.span)
        return Call(function, (Argument(None, left), Argument(None, right)), span)

    def arguments(self, parts: list[_Token], depth: int) -> tuple[Argument, ...]:
        groups: list[list[_Token]] = [[]]
        for part in parts:
            if part.kind == "','":
                groups.append([])
            else:
                groups[-1].append(part)
        return tuple(self.argument(group, depth) for group in groups) if parts else ()

    def argument(self, parts: list[_Token], depth: int) -> Argument:
        name = parts[0].value if parts and parts[0].kind not in _EXPRESSIONS else None
        has_value = parts and parts[-1].kind in _EXPRESSIONS
        return Argument(name, self.node(parts[-1], depth + 1) if has_value else None)

    def leaf(self, token: _Token) -> Node:
        if token.kind == "NUM_CONST":
            return _number(token.value, token.span)
        if token.kind == "STR_CONST":
            return Constant(token.value, "character", token.span)
        if token.kind == "NULL_CONST":
            return Constant(None, "null", token.span)
        if token.kind in ("BREAK", "NEXT"):
            return call(token.value, span=token.span)
        return Symbol(token.value, token.span)
