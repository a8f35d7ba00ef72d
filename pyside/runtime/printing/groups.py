"""``print`` methods for results by group: ``by``, ``ftable`` and ``rle``."""

from itertools import product
from math import prod
from typing import Any

import numpy as np

from pyside.rtypes import Value, unpack
from pyside.runtime.base.arguments import as_arguments
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.elements import element
from pyside.runtime.dispatch import method
from pyside.runtime.printing.structure import str_
from pyside.runtime.printing.values import emit, print_
from pyside.runtime.text.cells import atomic_cells
from pyside.runtime.text.settings import OPTIONS
from pyside.runtime.text.widths import aligned


@method("print", "by")
def print_by(x: Any, **named: Any) -> None:
    """Print each group's result under its levels."""
    value = unpack(x)
    sides = [side for side in value.dimnames if side is not None]
    for position, backwards in enumerate(product(*reversed(sides))):
        if position:
            emit(["-" * int(0.75 * OPTIONS["width"]) + " "])
        pairs = zip(sides, reversed(backwards), strict=True)
        emit(f"{side.name or ''}: {level}" for side, level in pairs)
        print_(element(value, position), **named)


def _nested_labels(variables: list[list[str]]) -> list[list[str]]:
    """Return each variable's levels along one side, blank where a level goes on."""
    sizes = [len(levels) for levels in variables]
    return [
        [text for level in levels for text in [level] + [""] * (prod(sizes[at + 1 :]) - 1)]
        * prod(sizes[:at])
        for at, levels in enumerate(variables)
    ]


@method("print", "ftable")
def print_flat_table(x: Any, digits: float | None = None) -> None:
    """Print a flat table: the titles of the columns above, those of the rows to the left."""
    value = unpack(x)
    rows, columns = (as_arguments(value.attributes[side]) for side in ("row.vars", "col.vars"))
    down, across = (_nested_labels([list(strings(v)) for _, v in side]) for side in (rows, columns))
    left = [
        [""] * len(columns) + [name, *texts] for (name, _), texts in zip(rows, down, strict=True)
    ]
    left.append([name for name, _ in columns] + [""] * (len(value.data) + 1))
    cells = np.reshape(
        atomic_cells(Value(value.flat, value.type), digits), value.data.shape, order="F"
    )
    body = [[*(texts[j] for texts in across), "", *column] for j, column in enumerate(cells.T)]
    blocks = [aligned(texts, "left") for texts in left] + [aligned(texts) for texts in body]
    emit(map(" ".join, zip(*blocks, strict=True)))


@method("print", "rle")
def print_runs(x: Any) -> None:
    """Print the lengths and the values of runs."""
    print("Run Length Encoding")
    for name in ("lengths", "values"):
        print(f"  {name:7}:", end="")
        str_(x[name])
