"""What printing a result of `ca` or `mjca` shows."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.linalg.arrays import Vector
from pyside.rtypes import RList
from pyside.runtime.base.building import matrix
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.dispatch import method
from pyside.runtime.printing.values import print_


@method("print", "ca")
def _print_ca(x: RList) -> RList:
    # The package takes its percentages from the inertias as it prints them.
    inertias = doubles(round_(doubles(x.sv) ** 2, 6))
    _print_inertias("Principal inertias (eigenvalues)", inertias, inertias / inertias.sum())
    for title, prefix in (("Rows", "row"), ("Columns", "col")):
        _print_points(
            title, x, prefix, point_names(x[f"{prefix}names"], x[f"{prefix}sup"], "{} (*)")
        )
    return x


@method("print", "mjca")
def _print_mjca(x: RList) -> RList:
    _print_inertias("Eigenvalues", doubles(x.sv) ** 2, doubles(x.inertia_e))
    _print_points("Columns", x, "col", point_names(x.levelnames, x.colsup, "{}(*)"))
    return x


def axes_shown(x: RList) -> int:
    """Return the number of axes that a result's tables show."""
    return min(2 if pd.isna(x.nd) else int(x.nd), np.size(x.sv))


def point_names(names: Any, supplementary: Any, marked: str) -> list[str] | None:
    """Return the points' names, writing those of supplementary points into the pattern `marked`."""
    if names is None:
        return None
    numbers = set(doubles(supplementary))
    return [
        marked.format(name) if n in numbers else name for n, name in enumerate(strings(names), 1)
    ]


def _print_inertias(title: str, inertias: Vector, shares: Vector) -> None:
    percentages = [f"{text}%" for text in strings(round_(100 * shares, 2))]
    cells = np.array([strings(round_(inertias, 6)), percentages], dtype=object)
    print(f"\n {title}:")
    print_(matrix(cells, ("Value", "Percentage"), strings(np.arange(len(shares)) + 1)), quote=False)


def _print_points(title: str, x: RList, prefix: str, names: list[str] | None) -> None:
    coord = np.asarray(x[f"{prefix}coord"])[:, : axes_shown(x)]
    values = np.vstack([x[f"{prefix}mass"], x[f"{prefix}dist"], x[f"{prefix}inertia"], coord.T])
    rows = ["Mass", "ChiDist", "Inertia", *(f"Dim. {axis + 1}" for axis in range(coord.shape[1]))]
    print(f"\n\n {title}:")
    print_(round_(matrix(values, rows, names), 6))
