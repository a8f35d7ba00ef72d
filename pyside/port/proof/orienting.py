"""Write R's signs into a port, as ``orient=`` in each call whose axes came out flipped."""

import ast
from collections import defaultdict
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from pyside.parity.scripts.steps import Run
from pyside.port.proof import axes
from pyside.port.results import Translation
from pyside.port.writing import checksum, layout
from pyside.runtime.multivariate.orientation import orientation_of, signed_fields

Orientation: TypeAlias = dict[int, int]

_CLEAR = 1e-3
"""How large an entry must be, beside the largest, for its sign to be relied on."""


def with_r_orientation(translation: Translation, r: Run, python: Run) -> Translation:
    """Return the port with R's orientation for the axes that differ in these two runs.

    One decomposition may feed another, so the caller runs the port again until nothing changes.
    """
    by_call = defaultdict(list)
    for fit, made in axes.pairs(r, python):
        by_call[made.end].append((fit, made.fit))
    edits = {}
    for end, fits in by_call.items():
        flipped = {axis for pair in fits for axis in orientation_of(*pair)}
        entries = {axis: _steady_entry([theirs for theirs, _ in fits], axis) for axis in flipped}
        if end and (orient := {axis: entry for axis, entry in entries.items() if entry}):
            edits[end] = orient
    if not edits:
        return translation
    # Python's own columns count bytes.
    lines = translation.python.encode().split(b"\n")
    calls = (node for node in ast.walk(ast.parse(translation.python)) if isinstance(node, ast.Call))
    # From the end, so that each edit leaves the places of the others as they are.
    for call in sorted(calls, key=_end, reverse=True):
        if _end(call) in edits:
            _write_orient(lines, call, edits[_end(call)])
    return _with_python(translation, b"\n".join(lines).decode())


def _steady_entry(fits: list[Any], axis: int) -> int:
    """Find the clearest entry of `axis` with one sign in all of R's fits, as ``orient`` writes it.

    A call in a loop has one argument for all its rounds. The result is 0 if there is no such entry.
    """
    sides = (axes.numbers_at(fit, path) for fit in fits for path in signed_fields(fit)[:1])
    tables = (np.column_stack([side.real]) for side in sides)
    vectors = [np.nan_to_num(table[:, axis - 1]) for table in tables if table.shape[1] >= axis]
    count = min(map(len, vectors))
    shares = np.array([vector[:count] / (np.abs(vector).max() or 1) for vector in vectors])
    clearness = np.maximum(shares.min(axis=0), -shares.max(axis=0))
    entry = int(clearness.argmax())
    return int(np.copysign(entry + 1, shares[0, entry])) if clearness[entry] > _CLEAR else 0


def _end(node: ast.expr) -> tuple[int, int]:
    return node.end_lineno or 0, node.end_col_offset or 0


def _write_orient(lines: list[bytes], call: ast.Call, orient: Orientation) -> None:
    """Add the argument to `call`, or extend the one that it has. No line changes its number."""
    if earlier := next((k.value for k in call.keywords if k.arg == "orient"), None):
        first, (last, end) = earlier.lineno, _end(earlier)
        text = _spelt(ast.literal_eval(earlier) | orient)
        merged = lines[first - 1][: earlier.col_offset] + text + lines[last - 1][end:]
        lines[first - 1 : last] = [merged, *[b""] * (last - first)]
        return
    last, end = _end(call)
    head, bracket = lines[last - 1][: end - 1], lines[last - 1][end - 1 :]
    before = b"\n".join([*lines[call.lineno - 1 : last - 1], head]).rstrip()
    comma = b"" if before.endswith((b",", b"(")) else b", "
    lines[last - 1] = head + comma + b"orient=" + _spelt(orient) + bracket


def _spelt(orient: Orientation) -> bytes:
    return repr(dict(sorted(orient.items()))).encode()


def _with_python(translation: Translation, edited: str) -> Translation:
    """Lay the edited port out again, and follow each statement to its new lines."""
    python = checksum.marked(layout.format_python(edited))
    nodes = list(zip(ast.parse(translation.python).body, ast.parse(python).body, strict=True))
    firsts = {old.lineno: new.lineno for old, new in nodes}
    lasts = {old.end_lineno: new.end_lineno or 0 for old, new in nodes}
    statements = tuple(
        replace(s, python_line=firsts[s.python_line], python_last_line=lasts[s.python_last_line])
        if s.python_line
        else s
        for s in translation.statements
    )
    return replace(translation, python=python, statements=statements)
