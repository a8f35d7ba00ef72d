"""Lay a script out: ruff sorts its imports and formats it, and typed-in data goes back in rows."""

import ast
import json
import re
import subprocess
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby

from ruff.__main__ import find_ruff_bin  # type: ignore[import-untyped]

from pyside.errors import PysideError

WIDTH = 88
# A pattern for a Python string on one line.
STRING = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""

_TIDY_IMPORTS = (
    *("--select", "I,F401", "--fix-only"),
    *("--config", "src=[]", "--config", "lint.isort.known-first-party=['pyside']"),
)
# The author's own choices: a name such as l or I, a variable never used, a function redefined.
_AUTHORS_CHOICES = ("--select", "E741,F811,F841", "--exit-zero", "--output-format=json")

_LITERAL_LINE = re.compile(rf" +(-?\d[\w.+-]*|{STRING}|True|False|rt\.NA\w*|-?np\.(nan|inf)),")
_SHORTEST_RUN = 5


def _ruff(source: str, *arguments: str) -> str:
    command = [find_ruff_bin(), *arguments, "--isolated", "--no-cache", "-"]
    done = subprocess.run(command, input=source, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise PysideError(f"ruff could not read the port: {done.stderr.strip()}")
    return done.stdout


def with_imports(body: str, imports: Iterable[str]) -> str:
    """Return `body` under those of `imports` that it uses."""
    source = _ruff("\n".join([*imports, "", body]), "check", *_TIDY_IMPORTS)
    findings = json.loads(_ruff(source, "check", *_AUTHORS_CHOICES))
    codes = ", ".join(sorted({finding["code"] for finding in findings}))
    return f"# ruff: noqa: {codes}\n{source}" if codes else source


def format_python(source: str) -> str:
    """Format as ruff does, but for a long list of literals, where it gives each one a line."""
    source = _ruff(source, "format")
    lines = source.split("\n")
    for statement in reversed(list(_simple_statements(ast.parse(source)))):
        own = slice(statement.lineno - 1, statement.end_lineno)
        if len(lines[own]) > _SHORTEST_RUN and _can_refill(statement, lines[own]):
            lines[own] = _refilled(statement, lines[own])
    return "\n".join(lines)


def _simple_statements(node: ast.AST) -> Iterator[ast.stmt]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Assign | ast.Expr | ast.Return):
            yield child
        elif isinstance(child, ast.stmt | ast.match_case):
            yield from _simple_statements(child)


def _can_refill(statement: ast.stmt, lines: list[str]) -> bool:
    """The last line must be free for a comment, and no line may be part of a long string."""
    constants = (node for node in ast.walk(statement) if isinstance(node, ast.Constant))
    return "#" not in lines[-1] and all(node.lineno == node.end_lineno for node in constants)


def _refilled(statement: ast.stmt, lines: list[str]) -> list[str]:
    row_lengths, filled, number = dict(_matrix_rows(statement)), [], statement.lineno
    for are_literals, group in groupby(lines, lambda line: bool(_LITERAL_LINE.fullmatch(line))):
        run = list(group)
        is_data = are_literals and len(run) >= _SHORTEST_RUN
        filled += _rows(run, row_lengths.get(number, len(run))) if is_data else run
        number += len(run)
    return [*filled[:-1], f"{filled[-1]}  # fmt: skip"] if len(filled) < len(lines) else lines


def _matrix_rows(statement: ast.stmt) -> Iterator[tuple[int, int]]:
    """Yield the line where a typed-in matrix starts, and the length of the rows it is typed in."""
    for node in ast.walk(statement):
        match node:
            case ast.Call(ast.Attribute(attr="matrix"), [ast.Call(args=[ast.List(cells)]), *rest]):
                given = dict(zip(("nrow", "ncol", "byrow"), rest, strict=False))
                given |= {keyword.arg or "": keyword.value for keyword in node.keywords}
                known = {key: n.value for key, n in given.items() if isinstance(n, ast.Constant)}
                along, across = ("ncol", "nrow") if known.get("byrow") else ("nrow", "ncol")
                length, count = known.get(along), known.get(across)
                if isinstance(count, int) and count > 0:
                    length = len(cells) // count
                if isinstance(length, int) and length > 1:
                    yield cells[0].lineno, length


def _rows(run: list[str], length: int) -> list[str]:
    """Fill lines with the items of `run`, starting a new one after every `length`."""
    indent = run[0].removesuffix(run[0].lstrip(" "))
    # A NUL keeps the spaces inside a string from being taken for places to break.
    items = [line.lstrip(" ").replace(" ", "\0") for line in run]
    wrapper = textwrap.TextWrapper(
        WIDTH, indent, indent, break_long_words=False, break_on_hyphens=False
    )
    groups = (" ".join(items[start : start + length]) for start in range(0, len(items), length))
    return [row.replace("\0", " ") for group in groups for row in wrapper.wrap(group)]
