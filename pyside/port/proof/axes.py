"""The decompositions of two runs: to write R's signs into the port, or hand R the port's axes."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from operator import getitem
from typing import Any

import numpy as np

from pyside.parity.scripts.steps import Probe, Run
from pyside.port.proof import watching
from pyside.port.proof.watching import Decomposition
from pyside.port.results import Translation
from pyside.port.writing import layout
from pyside.rtypes import Array, unpack
from pyside.runtime.base.building import fields_of
from pyside.runtime.multivariate.orientation import orientation_of, signed_fields

FUNCTIONS = (
    "eigen",
    "svd",
    "prcomp",
    "princomp",
    "cancor",
    "cmdscale",
    "corresp",
    "mca",
    "ca",
    "mjca",
    "PCA",
    "CA",
    "MCA",
)

_R_PROBE = "port/decompositions.R"
_CLEAR = 1e-3
"""How large an entry must be, beside the largest, for its sign to be relied on."""
_UNSIGNED = ("contrib", "cos2", "eta2", "rowctr", "rowcor", "colctr", "colcor")
"""The matrices that have a column for each axis, and no sign."""
_SIZES = ("values", "d", "sdev", "cor", "sv")


def python_probe(source: str) -> Probe:
    """Return the probe that records the decompositions of the port in `source`."""
    imports = (node for node in ast.parse(source).body if isinstance(node, ast.ImportFrom))
    modules = [f"{node.module}.{alias.name}" for node in imports for alias in node.names]
    return Probe(watching.__name__, (modules,))


def r_probe(following: Run | None = None) -> Probe:
    """Return the probe that records R's decompositions, and turns them to match `following`."""
    steps = []
    for result in following.results if following else ():
        ported = defaultdict(list)
        for made in result.reports.get(watching.__name__, ()):
            paths = {
                "signed": signed_fields(made.fit),
                "unsigned": _unsigned_fields(made.fit),
                "sizes": _size_fields(made.fit),
            }
            ported[made.name].append({kind: _fields(made.fit, p) for kind, p in paths.items()})
        steps.append(dict(ported))
    return Probe(_R_PROBE, (steps,))


def has_axes(r: Run) -> bool:
    """Tell whether the script made any decomposition."""
    return any(_in_r(r))


def has_loose_axes(r: Run) -> bool:
    """Tell whether any decomposition had tied or null axes."""
    return any(made["loose"] for made in _in_r(r))


def has_flipped_axes(r: Run, python: Run) -> bool:
    """Tell whether any axis of the port's points against R's."""
    return any(orientation_of(fit, made.fit) for fit, made in _pairs(r, python))


def axis_entries(python: Run) -> Array:
    """Return every number in the axes, their sizes and the scores of the port's decompositions."""
    fits = (made.fit for made in _in_python(python))
    fields = (f for fit in fits for f in _fields(fit, [*signed_fields(fit), *_size_fields(fit)]))
    return np.concatenate([np.empty(0), *(field["values"].ravel() for field in fields)])


def with_r_orientation(translation: Translation, r: Run, python: Run) -> Translation:
    """Write ``orient=`` into each call whose axes came out flipped.

    One decomposition may feed another, so the caller runs the port again until nothing changes.
    """
    by_call = defaultdict(list)
    for fit, made in _pairs(r, python):
        by_call[made.end].append((fit, made.fit))
    tree = ast.parse(translation.python)
    calls = {(n.end_lineno, n.end_col_offset): n for n in ast.walk(tree) if isinstance(n, ast.Call)}
    edits = {}
    for end, fits in by_call.items():
        flipped = {axis for pair in fits for axis in orientation_of(*pair)}
        entries = {axis: _steady_entry([theirs for theirs, _ in fits], axis) for axis in flipped}
        orient = {axis: entry for axis, entry in entries.items() if entry}
        if orient and end in calls:
            edits[calls[end]] = orient
    return _edited(translation, edits) if edits else translation


def _steady_entry(fits: list[Any], axis: int) -> int:
    """Find the clearest entry of `axis` with one sign in all of R's fits, as ``orient`` writes it.

    A call in a loop has one argument for all its rounds. The result is 0 if there is no such entry.
    """
    sides = (_fields(fit, signed_fields(fit)[:1]) for fit in fits)
    tables = (np.column_stack([field["values"].real]) for side in sides for field in side)
    vectors = [np.nan_to_num(table[:, axis - 1]) for table in tables if table.shape[1] >= axis]
    count = min(map(len, vectors))
    shares = np.array([vector[:count] / (np.abs(vector).max() or 1) for vector in vectors])
    clearness = np.maximum(shares.min(axis=0), -shares.max(axis=0))
    entry = int(clearness.argmax())
    return int(np.copysign(entry + 1, shares[0, entry])) if clearness[entry] > _CLEAR else 0


def _edited(translation: Translation, edits: dict[ast.Call, dict[int, int]]) -> Translation:
    # Python's own columns count bytes.
    lines = translation.python.encode().split(b"\n")
    for call in sorted(
        edits, key=lambda call: (call.end_lineno, call.end_col_offset), reverse=True
    ):
        orient, earlier = edits[call], [k for k in call.keywords if k.arg == "orient"]
        if earlier:
            value = earlier[0].value
            orient = ast.literal_eval(value) | orient
            first, last = value.lineno - 1, (value.end_lineno or 0) - 1
            text = repr(dict(sorted(orient.items()))).encode()
            merged = lines[first][: value.col_offset] + text + lines[last][value.end_col_offset :]
            lines[first : last + 1] = [merged, *[b""] * (last - first)]
            continue
        row, column = (call.end_lineno or 0) - 1, (call.end_col_offset or 0) - 1
        before = b"\n".join([*lines[:row], lines[row][:column]]).rstrip()
        comma = "" if before.endswith((b",", b"(")) else ", "
        text = f"{comma}orient={dict(sorted(orient.items()))}".encode()
        lines[row] = lines[row][:column] + text + lines[row][column:]
    python = layout.marked(layout.format_python(b"\n".join(lines).decode()))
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


def _fields(fit: Any, paths: Iterable[tuple[str, ...]]) -> list[dict[str, Any]]:
    return [
        {"path": list(path), "values": unpack(reduce(getitem, path, fit)).data} for path in paths
    ]


def _unsigned_fields(fit: Any) -> list[tuple[str, ...]]:
    parts = sorted({path[:-1] for path in signed_fields(fit) if path})
    found = ((part, fields_of(reduce(getitem, part, fit))) for part in parts)
    return [(*part, name) for part, fields in found for name in _UNSIGNED if name in fields]


def _size_fields(fit: Any) -> list[tuple[str, ...]]:
    return [(name,) for name in _SIZES if any(signed_fields(fit)) and name in fields_of(fit)]


def _in_python(run: Run) -> Iterator[Decomposition]:
    return (made for result in run.results for made in result.reports.get(watching.__name__, ()))


def _in_r(run: Run) -> Iterator[dict[str, Any]]:
    return (made for result in run.results for made in result.reports.get(_R_PROBE, ()))


def _pairs(r: Run, python: Run) -> Iterator[tuple[Any, Decomposition]]:
    """Pair the decompositions of each statement, by function and order."""
    for theirs, ours in zip(r.results, python.results, strict=False):
        waiting = defaultdict(list)
        for made in reversed(theirs.reports.get(_R_PROBE, ())):
            waiting[made["name"]].append(made["fit"])
        for ported in ours.reports.get(watching.__name__, ()):
            if waiting[ported.name]:
                yield waiting[ported.name].pop(), ported
