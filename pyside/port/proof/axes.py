"""The decompositions that two runs recorded, and the probe that hands R the port's axes."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from operator import getitem
from typing import Any

import numpy as np

from pyside.parity.scripts.steps import Probe, Run
from pyside.port.proof.probes import decompositions
from pyside.port.proof.probes.decompositions import Decomposition
from pyside.rtypes import Array, unpack
from pyside.runtime.base.building import fields_of
from pyside.runtime.multivariate.orientation import Path, orientation_of, signed_fields

_IN_R = "port/decompositions.R"
_IN_PYTHON = decompositions.__name__
_UNSIGNED = ("contrib", "cos2", "eta2", "rowctr", "rowcor", "colctr", "colcor")
"""The matrices that have a column for each axis, and no sign."""
_SIZES = ("values", "d", "sdev", "cor", "sv")


def r_probe(following: Run | None = None) -> Probe:
    """Return the probe that records R's decompositions, or turns them to match `following`."""
    steps = []
    for result in following.results if following else ():
        ported = defaultdict(list)
        for made in result.reports.get(_IN_PYTHON, ()):
            ported[made.name].append(_for_r(made.fit))
        steps.append(dict(ported))
    return Probe(_IN_R, (steps,))


def functions_used(r: Run) -> set[str]:
    """Name the decompositions that the script made."""
    return {made["name"] for made in r.reports(_IN_R)}


def has_loose_axes(r: Run) -> bool:
    """Tell whether any decomposition had tied or null axes."""
    return any(made["loose"] for made in r.reports(_IN_R))


def has_flipped_axes(r: Run, python: Run) -> bool:
    """Tell whether any axis of the port's points against R's."""
    return any(orientation_of(fit, made.fit) for fit, made in pairs(r, python))


def axis_entries(python: Run) -> Array:
    """Return every number in the axes, their sizes and the scores of the port's decompositions."""
    fits = (made.fit for made in python.reports(_IN_PYTHON))
    arrays = (numbers_at(f, path) for f in fits for path in (*signed_fields(f), *_size_fields(f)))
    return np.concatenate([np.empty(0), *(array.ravel() for array in arrays)])


def pairs(r: Run, python: Run) -> Iterator[tuple[Any, Decomposition]]:
    """Pair R's fits with the port's decompositions: in each statement, by function and order."""
    for theirs, ours in zip(r.results, python.results, strict=False):
        waiting = defaultdict(list)
        for made in reversed(theirs.reports.get(_IN_R, ())):
            waiting[made["name"]].append(made["fit"])
        for ported in ours.reports.get(_IN_PYTHON, ()):
            if waiting[ported.name]:
                yield waiting[ported.name].pop(), ported


def numbers_at(fit: Any, path: Path) -> Array:
    """Return the bare numbers of a field of `fit`."""
    return unpack(reduce(getitem, path, fit)).data


def _for_r(fit: Any) -> dict[str, list[dict[str, Any]]]:
    groups = {
        "signed": signed_fields(fit),
        "unsigned": _unsigned_fields(fit),
        "sizes": _size_fields(fit),
    }
    return {
        group: [{"path": list(path), "values": numbers_at(fit, path)} for path in paths]
        for group, paths in groups.items()
    }


def _unsigned_fields(fit: Any) -> list[Path]:
    parts = sorted({path[:-1] for path in signed_fields(fit) if path})
    found = ((part, fields_of(reduce(getitem, part, fit))) for part in parts)
    return [(*part, name) for part, fields in found for name in _UNSIGNED if name in fields]


def _size_fields(fit: Any) -> list[Path]:
    return [(name,) for name in _SIZES if any(signed_fields(fit)) and name in fields_of(fit)]
