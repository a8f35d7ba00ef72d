"""Finish a script: its imports, ruff's layout, and the mark by which an edit shows."""

import ast
import hashlib
import json
import re
import subprocess
import textwrap
from collections.abc import Mapping

from ruff.__main__ import find_ruff_bin  # type: ignore[import-untyped]

from pyside.errors import PysideError

WIDTH = 88
_MARK = "# Written by pyside port. Checksum: "
_IMPORTS = {
    "Path": "from pathlib import Path",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "rt": "from pyside import runtime as rt",
}
# The author's own choices: a name such as l or I, a variable never used, a function redefined.
_AUTHORS_CHOICES = "E741,F811,F841"
_TEXT = re.compile(r"""(["'])(?:(?!\1)[^\\]|\\.)*\1""")
_SHORTEST_RUN = 5


def with_imports(body: str, imports: Mapping[str, str]) -> tuple[str, int]:
    """Return `body` under the imports that it uses, and how many those are."""
    used = {node.id for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Name)}
    lines = [line for name, line in {**_IMPORTS, **imports}.items() if name in used]
    groups: list[list[str]] = [[], [], []]
    for line in sorted(lines, key=lambda line: (line.startswith("from"), line)):
        groups[0 if "pathlib" in line else 2 if line.startswith("from pyside") else 1].append(line)
    head = "".join("\n".join(group) + "\n\n" for group in groups if group)
    found = _ruff(
        head + body, "check", "--select", _AUTHORS_CHOICES, "--exit-zero", "--output-format=json"
    )
    codes = ", ".join(sorted({finding["code"] for finding in json.loads(found)}))
    return f"# ruff: noqa: {codes}\n" * bool(codes) + head + body, len(lines)


def _ruff(source: str, *arguments: str) -> str:
    command = [find_ruff_bin(), *arguments, "--isolated", "--no-cache", "-"]
    done = subprocess.run(command, input=source, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise PysideError(f"ruff could not read the port: {done.stderr.strip()}")
    return done.stdout


def format_python(source: str) -> str:
    return _fill_rows(_ruff(source, "format"))


def _fill_rows(source: str) -> str:
    """Put typed-in data and long lists of options back in rows; ruff gives each item a line."""
    lines = source.split("\n")
    nodes = list(ast.walk(ast.parse(source)))
    simple = (node for node in nodes if isinstance(node, ast.Assign | ast.Expr | ast.Return))
    long_texts = {
        n.lineno for n in nodes if isinstance(n, ast.Constant) and n.end_lineno != n.lineno
    }
    for start, end in sorted(((n.lineno - 1, n.end_lineno or 0) for n in simple), reverse=True):
        filled: list[str] = []
        run: list[str] = []
        for line in [*lines[start:end], ""]:
            if _is_one_item(line):
                run.append(line)
            else:
                filled += [*(_rows(run) if len(run) >= _SHORTEST_RUN else run), line]
                run = []
        is_free = "#" not in lines[end - 1] and long_texts.isdisjoint(range(start + 1, end + 1))
        if is_free and len(filled) - 1 < end - start:
            lines[start:end] = [*filled[:-2], f"{filled[-2]}  # fmt: skip"]
    return "\n".join(lines)


def _is_one_item(line: str) -> bool:
    code = _TEXT.sub("", line)
    opened, closed = (sum(map(code.count, brackets)) for brackets in ("([{", ")]}"))
    return (
        code.endswith(",") and opened == closed and "#" not in code and code.strip()[0] not in ")]}"
    )


def _rows(run: list[str]) -> list[str]:
    indent = run[0][: -len(run[0].lstrip(" "))]
    # A NUL keeps the spaces inside a text from being taken for places to break.
    words = " ".join(line.lstrip(" ").replace(" ", "\0") for line in run)
    rows = textwrap.wrap(words, WIDTH - len(indent), break_long_words=False, break_on_hyphens=False)
    return [indent + row.replace("\0", " ") for row in rows]


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def marked(source: str) -> str:
    """Put the checksum on the first line, in place of any earlier one."""
    source = source.partition("\n")[2] if source.startswith(_MARK) else source
    return f"{_MARK}{checksum(source)}\n{source}"


def is_unedited(text: str) -> bool:
    """Tell whether `text` is a port just as it was written."""
    return text == marked(text)
