"""The summaries of `ca` and `mjca`: a scree table, and each point's figures in thousandths."""

import re
from typing import Any

import numpy as np
import pandas as pd

from pyside.linalg.arrays import Matrix, Vector
from pyside.rtypes import RList, Value, objects, pack_frame
from pyside.runtime.base.building import fields_of, matrix, record, text_labels
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.ca.printing import axes_shown, point_names
from pyside.runtime.dispatch import method
from pyside.runtime.printing.layout import Column, matrix_lines
from pyside.runtime.printing.values import emit
from pyside.runtime.text.abbreviating import abbreviate
from pyside.runtime.text.cells import rounded_cells

_BAR_LENGTH = 25


@method("summary", "ca")
def _summarise_ca(fit: RList, scree: bool = True, rows: bool = True, columns: bool = True) -> RList:
    sv, count = doubles(fit.sv), axes_shown(fit)

    def points(prefix: str) -> pd.DataFrame:
        mass, standard = doubles(fit[f"{prefix}mass"]), np.asarray(fit[f"{prefix}coord"])[:, :count]
        principal = standard * sv[:count]
        labels = fit[f"{prefix}names"]
        short = np.arange(len(mass)) + 1 if labels is None else _shortened(labels)
        return _point_table(
            point_names(short, fit[f"{prefix}sup"], "(*){}"),
            mass,
            doubles(fit[f"{prefix}inertia"]) / np.sum(sv**2),
            principal,
            (principal / doubles(fit[f"{prefix}dist"])[:, None]) ** 2,
            mass[:, None] * standard**2,
        )

    percentages = 100 * sv**2 / np.sum(sv**2)
    fields = {
        "scree": _scree("values", "values3", sv**2, percentages, percentages.cumsum())
        if scree
        else None,
        "rows": points("row") if rows else None,
        "columns": points("col") if columns else None,
    }
    return record(fields, "summary.ca")


@method("summary", "mjca")
def _summarise_mjca(fit: RList, scree: bool = True, columns: bool = True) -> RList:
    count, inertia = axes_shown(fit), doubles(fit.colinertia)
    table = _point_table(
        point_names(fit.levelnames, fit.colsup, "(*){}"),
        doubles(fit.colmass),
        inertia / np.nansum(inertia),
        *(fit[name][:, :count] for name in ("colpcoord", "colcor", "colctr")),
    )
    inertias, percentages = doubles(fit.sv) ** 2, 100 * doubles(fit.inertia_e)
    figures = round_(inertias, 6), round_(percentages, 1), round_(percentages.cumsum(), 1)
    rounded = _scree("", "values3" if fit["lambda"] == "adjusted" else "", *figures)
    fields = {
        "scree": rounded if scree else None,
        "rows": None,
        "columns": table if columns else None,
        "sev": 100 * fit.inertia_et,
        "tin": fit.inertia_t,
    }
    omitted = ("JCA", "JCA.nd", "JCA.ind", "JCA.nit", "JCA.eps")
    return record(fields, "summary.mjca", omitted=omitted)


def _shortened(labels: Any) -> Any:
    return abbreviate(objects(re.sub(r"\W", "", label or "NA") for label in strings(labels)), 4)


def _scree(second: str, last: str, *figures: Any) -> Any:
    """Number the axes' figures. The two names are the headings that vary in the ca package."""
    numbers = np.arange(np.size(figures[0])) + 1
    return matrix(np.column_stack([numbers, *figures]), None, ("", second, "values2", last))


def _point_table(
    names: list[str] | None, mass: Vector, inertia: Vector, coord: Matrix, cor: Matrix, ctr: Matrix
) -> pd.DataFrame:
    columns = [("mass", mass), (" qlt", cor.sum(axis=1)), (" inr", inertia)]
    for axis in range(coord.shape[1]):
        columns += [
            (f" k={axis + 1}", coord[:, axis]),
            ("cor", cor[:, axis]),
            ("ctr", ctr[:, axis]),
        ]
    return pack_frame(
        [
            Value(objects(names or ()), "character"),
            *(Value(np.rint(1000 * values), "double") for _, values in columns),
        ],
        ["name", *(heading for heading, _ in columns)],
        text_labels(range(1, len(mass) + 1)),
    )


@method("print", "summary.ca", "summary.mjca")
def _print_summary(x: RList) -> RList:
    multiple = "tin" in fields_of(x)
    if x.scree is not None:
        scree = x.scree.to_numpy()
        complete = not multiple or not pd.isna(x.sev)
        _print_scree(scree, x.tin if multiple else scree[:, 1].sum(), complete)
    for title, table in (("Rows", x.rows), ("Columns", x.columns)):
        if table is not None:
            print(f"\n{title}:")
            _print_points(table)
    if multiple:
        print()
    return x


def _print_scree(scree: Matrix, total: float, complete: bool) -> None:
    """Print the inertias with a bar for each; their percentages reach 100 if `complete`."""
    # The ca package pads the text with zeros, even that of 7e-06, and a port prints what R prints.
    inertias = [text.ljust(8, "0") for text in strings(round_(scree[:, 1], 6))]
    percentages, cumulative = rounded_cells(scree[:, 2:].T, 1, nsmall=1)
    bars = np.rint(_BAR_LENGTH * scree[:, 2] / scree[:, 2].sum()).astype(int)
    lines = [
        ("dim", "value", "  %", "cum%", " scree plot"),
        *zip(
            strings(scree[:, 0]),
            inertias,
            (text.rjust(5) for text in percentages),
            (text.rjust(5) for text in cumulative),
            (" " + "*" * length for length in bars),
            strict=False,
        ),
        ("", "-" * 8, "-" * 5, "", ""),
        ("Total:", f"{total:.6f}", "100.0" if complete else "", "", ""),
    ]
    print("\nPrincipal inertias (eigenvalues):\n")
    for dim, value, share, running, bar in lines:
        print(f" {dim:6} {value:8} {share:5} {running:5} {bar:{_BAR_LENGTH + 1}}")
    print()


def _print_points(table: pd.DataFrame) -> None:
    bar = Column(" ", ["|"] * len(table))
    columns = [bar]
    for position, (heading, values) in enumerate(table.items()):
        cells = ["<NA>" if text is None else text for text in strings(values)]
        columns.append(Column(str(heading), cells))
        if position % 3 == 0:
            columns.append(bar)
    emit(matrix_lines(list(table.index), columns))
