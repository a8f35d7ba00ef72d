"""The tables that `summary` prints for FactoMineR's results."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import RList
from pyside.runtime.base.building import fields_of
from pyside.runtime.dispatch import method
from pyside.runtime.factominer.contents import print_independence_test
from pyside.runtime.printing.layout import Column, matrix_lines
from pyside.runtime.printing.values import emit
from pyside.runtime.text.cells import rounded_cells
from pyside.runtime.text.visibility import invisible
from pyside.runtime.text.widths import aligned, widest


@dataclass(frozen=True)
class _Section:
    """One table: the `block` of the result that it shows, and its columns for each axis."""

    title: str
    block: str
    parts: tuple[str, ...]
    lead: str | None = None


_ACTIVE, _PLACED = ("coord", "contrib", "cos2"), ("coord", "cos2")
_TESTED = (*_PLACED, "v.test")
_CONTINUOUS = "Supplementary continuous variables"
_SECTIONS = {
    "PCA": (
        _Section("Individuals", "ind", _ACTIVE, "dist"),
        _Section("Supplementary individuals", "ind.sup", _PLACED, "dist"),
        _Section("Variables", "var", _ACTIVE),
        _Section(_CONTINUOUS, "quanti.sup", _PLACED),
        _Section("Supplementary categories", "quali.sup", _TESTED, "dist"),
    ),
    "CA": (
        _Section("Rows", "row", _ACTIVE, "inertia"),
        _Section("Columns", "col", _ACTIVE, "inertia"),
        _Section("Supplementary rows", "row.sup", _PLACED),
        _Section("Supplementary columns", "col.sup", _PLACED),
        _Section(_CONTINUOUS, "quanti.sup", _PLACED),
        _Section("Supplementary categorical variables", "quali.sup", _TESTED),
    ),
    "MCA": (
        _Section("Individuals", "ind", _ACTIVE),
        _Section("Supplementary individuals", "ind.sup", _PLACED),
        _Section("Categories", "var", (*_ACTIVE, "v.test")),
        _Section("Categorical variables (eta2)", "var", ("eta2",)),
        _Section("Supplementary categories", "quali.sup", _TESTED),
        _Section("Supplementary categorical variables (eta2)", "quali.sup", ("eta2",)),
        _Section(_CONTINUOUS, "quanti.sup", ("coord",)),
    ),
}
_SINGULAR = {
    "Supplementary individuals": "Supplementary individual",
    "Supplementary rows": "Supplementary row",
    "Supplementary columns": "Supplementary column",
    _CONTINUOUS: "Supplementary continuous variable",
}
_LEADS = {"dist": ("Dist", 1), "inertia": ("Iner*1000", 1000)}


@method("summary", "PCA", "MCA")
def _summarise(
    fit: RList,
    nb_dec: int = 3,
    nbelements: float = 10,
    nbind: float | None = None,
    ncp: int = 3,
    align_names: bool = True,
) -> None:
    kind, blocks = fit.r_class[0], fields_of(fit)
    sections = [section for section in _SECTIONS[kind] if section.block in blocks]
    print("\n")
    if kind == "CA":
        print_independence_test(fit)
    print("\nEigenvalues")
    _print_eigenvalues(fit.eig.iloc[:, :3], int(nb_dec))
    width = _label_width(kind, blocks, sections, nbelements) if align_names else 0
    for section in sections:
        limit = nbind if nbind is not None and section.block.startswith("ind") else nbelements
        if limit > 0:
            _print_section(section, blocks[section.block], limit, int(ncp), int(nb_dec), width)
    return invisible(None)


@method("summary", "CA")
def _summarise_ca(
    fit: RList, nb_dec: int = 3, nbelements: float = 10, ncp: int = 3, align_names: bool = True
) -> None:
    return _summarise(fit, nb_dec, nbelements, None, ncp, align_names)


def _print_eigenvalues(eig: pd.DataFrame, decimals: int) -> None:
    cells = rounded_cells(eig.to_numpy(), decimals, nsmall=decimals)
    columns = [Column(f"Dim.{axis}", list(row)) for axis, row in enumerate(cells, 1)]
    emit(matrix_lines(("Variance", "% of var.", "Cumulative % of var."), columns))


def _label_width(kind: str, blocks: dict[str, Any], sections: list[_Section], limit: float) -> int:
    """Return the width that R gives the labels, which counts some that it does not show."""
    counted_in_full = ("ind", "row", "var") if kind == "PCA" else ("ind", "row")
    width = 0
    for section in sections:
        labels = blocks[section.block]["coord"].index
        shown = len(labels) if section.block in counted_in_full else int(min(limit, len(labels)))
        width = max(width, widest(labels[:shown]))
    return width


def _print_section(
    section: _Section, block: dict[str, Any], limit: float, ncp: int, decimals: int, width: int
) -> None:
    tables = [pd.DataFrame(block[part]) for part in section.parts]
    labels = tables[0].index
    shown = int(min(limit, len(labels)))
    is_eta2 = section.parts == ("eta2",)
    title = _SINGULAR.get(section.title, section.title) if len(labels) == 1 else section.title
    print(f"\n{title}" + (f" (the {shown} first)" if shown < len(labels) and not is_eta2 else ""))

    headings = [part.replace("contrib", "ctr") for part in section.parts[1:]]
    groups = [
        list(zip((f"Dim.{axis + 1}", *headings), (t.iloc[:, axis] for t in tables), strict=True))
        for axis in range(min(ncp, tables[0].shape[1]))
    ]
    if is_eta2:
        groups = [[column for group in groups for column in group]]
    if section.lead:
        heading, factor = _LEADS[section.lead]
        groups.insert(0, [(heading, factor * block[section.lead])])

    values = np.array([np.asarray(column)[:shown] for group in groups for _, column in group])
    cells, bar = iter(rounded_cells(values, decimals, nsmall=decimals)), Column("", ["|"] * shown)
    columns = [bar]
    for group in groups:
        columns += [*(Column(heading, list(next(cells))) for heading, _ in group), bar]
    emit(matrix_lines(aligned(labels[:shown], "left", width), columns))
