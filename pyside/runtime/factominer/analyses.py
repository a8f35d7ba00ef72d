"""FactoMineR's three analyses, as the nested lists that R returns."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pyside.methods.conventions.clouds import Cloud, FactoResult
from pyside.methods.conventions.factominer_ca import factominer_ca
from pyside.methods.conventions.factominer_mca import factominer_mca
from pyside.methods.conventions.factominer_pca import factominer_pca
from pyside.methods.conventions.selection import weights_for
from pyside.rtypes import unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import NO_CALL, matrix, record, vector
from pyside.runtime.base.coercion import doubles, integers, strings
from pyside.runtime.base.collation import collation_key
from pyside.runtime.base.vectors.factors import droplevels
from pyside.runtime.factominer.plots import default_graphs
from pyside.runtime.factominer.ventilation import ventilated
from pyside.runtime.multivariate.orientation import Orient, oriented
from pyside.runtime.multivariate.values import as_r, frame_of, positions, with_factors
from pyside.runtime.registry import implements

_PACKAGE = "FactoMineR"


@implements("PCA", kind="list", package=_PACKAGE)
def pca(
    x: Any,
    scale_unit: bool = True,
    ncp: int = 5,
    ind_sup: Any = None,
    quanti_sup: Any = None,
    quali_sup: Any = None,
    row_w: Any = None,
    col_w: Any = None,
    graph: bool = True,
    axes: Any = None,
    *,
    orient: Orient = None,
) -> Any:
    """Run a PCA with divisor n, optional weights, and supplementary rows and variables."""
    table = _table(x)
    rows = positions(ind_sup, table.index, "ind.sup")
    numeric = positions(quanti_sup, table.columns, "quanti.sup")
    categorical = positions(quali_sup, table.columns, "quali.sup")
    sizes = _weights(row_w, len(table) - len(rows))
    column_weights = _weights(col_w, table.shape[1] - len(numeric) - len(categorical))
    fit = factominer_pca(table, scale_unit, ncp, rows, numeric, categorical, sizes, column_weights)
    active = table.iloc[np.delete(np.arange(len(table)), rows)]
    call = {
        "row.w": sizes / sizes.sum(),
        "col.w": vector(column_weights),
        "scale.unit": scale_unit,
        "ncp": float(fit.svd.V.shape[1]),
        "centre": vector(fit.centre),
        "ecart.type": vector(fit.ecart_type),
        "X": _mean_filled(table),
        "row.w.init": sizes,
        **NO_CALL,
    } | _numbered(ind_sup=rows)
    if numeric:
        call["quanti.sup"] = active.iloc[:, numeric]
    if categorical:
        groups = {"quali.sup": active.iloc[:, categorical]} | _numbered(numero=categorical)
        call["quali.sup"] = record(groups, omitted=("modalite", "nombre", "barycentre"))
    fields = {
        "eig": as_r(fit.eig),
        "var": _block(fit.var, "coord cor cos2 contrib"),
        "ind": _block(fit.ind, "coord cos2 contrib dist"),
        "svd": _svd(fit),
        "ind.sup": _block(fit.ind_sup, "coord cos2 dist"),
        "quanti.sup": _block(fit.quanti_sup, "coord cor cos2"),
        "quali.sup": _block(fit.quali_sup, "coord cos2 v.test dist eta2"),
        "call": call,
    }
    return _finished(fields, "PCA", orient, graph, axes)


@implements("CA", kind="list", package=_PACKAGE)
def ca(
    x: Any,
    ncp: int = 5,
    row_sup: Any = None,
    col_sup: Any = None,
    quanti_sup: Any = None,
    quali_sup: Any = None,
    graph: bool = True,
    axes: Any = None,
    row_w: Any = None,
    *,
    orient: Orient = None,
) -> Any:
    """Run a correspondence analysis, with rows and columns both in principal coordinates."""
    table = _table(x)
    rows = positions(row_sup, table.index, "row.sup")
    columns = positions(col_sup, table.columns, "col.sup")
    numeric = positions(quanti_sup, table.columns, "quanti.sup")
    categorical = positions(quali_sup, table.columns, "quali.sup")
    weights = None if row_w is None else doubles(row_w)
    fit = factominer_ca(table, ncp, rows, columns, numeric, categorical, weights)
    call = {
        "X": fit.counts,
        "marge.col": as_r(fit.marge_col),
        "marge.row": as_r(fit.marge_row),
        "ncp": float(fit.svd.V.shape[1]),
        "row.w": _weights(row_w, len(fit.marge_row)),
        "excl": None,
        **NO_CALL,
        "Xtot": table,
        "N": fit.total,
    } | _numbered(row_sup=rows, col_sup=columns, quanti_sup=numeric, quali_sup=categorical)
    # On a single axis, R's rows come out as vectors and its columns as matrices.
    fields = {
        "eig": as_r(fit.eig),
        "call": call,
        "row": _margin(fit.row, as_r),
        "col": _margin(fit.col, lambda column: matrix(column.to_frame(), column.index)),
        "svd": _svd(fit),
        "row.sup": _block(fit.row_sup, "coord cos2"),
        "col.sup": _block(fit.col_sup, "coord cos2"),
        "quanti.sup": _block(fit.quanti_sup, "coord cos2"),
        "quali.sup": _block(fit.quali_sup, "coord cos2 v.test eta2"),
    }
    return _finished(fields, "CA", orient, graph, axes)


@implements("MCA", kind="list", package=_PACKAGE)
def mca(
    x: Any,
    ncp: int = 5,
    ind_sup: Any = None,
    quanti_sup: Any = None,
    quali_sup: Any = None,
    excl: Any = None,
    *,
    graph: bool = True,
    level_ventil: float = 0,
    axes: Any = None,
    row_w: Any = None,
    method: str = "Indicator",
    orient: Orient = None,
) -> Any:
    """Run a multiple correspondence analysis, in which a missing answer is a category."""
    table = _table(x)
    rows = positions(ind_sup, table.index, "ind.sup")
    numeric = positions(quanti_sup, table.columns, "quanti.sup")
    categorical = positions(quali_sup, table.columns, "quali.sup")
    sizes = _weights(row_w, len(table) - len(rows))
    burt = choice(method.lower(), ("indicator", "burt")) == "burt"
    questions = np.delete(np.arange(table.shape[1]), numeric + categorical).tolist()
    if level_ventil > 0:
        weights, active = np.zeros(len(table)), np.delete(np.arange(len(table)), rows)
        weights[active] = weights_for(table.index[active], sizes, "row.w")
        table = ventilated(table, questions + categorical, weights, level_ventil)
    is_named = unpack(excl).type == "character"
    junk = strings(excl).tolist() if is_named else (integers(excl) - 1).tolist()
    fit = factominer_mca(
        table,
        ncp,
        rows,
        numeric,
        categorical,
        sizes,
        "Burt" if burt else "Indicator",
        excl=junk,
        collate=partial(sorted, key=collation_key),
    )
    call = {
        "X": fit.answers,
        "marge.col": as_r(fit.marge_col),
        "marge.row": as_r(fit.marge_row),
        "ncp": float(fit.svd.V.shape[1]),
        "row.w": sizes,
        "excl": vector(np.flatnonzero(fit.marge_col == 0) + 1) if is_named else excl,
        **NO_CALL,
        "N": sizes.sum() * len(questions),
    } | _numbered(
        row_sup=rows, ind_sup=rows, quali=questions, quali_sup=categorical, quanti_sup=numeric
    )
    fields = {
        "eig": fit.eig if junk else as_r(fit.eig),
        "call": record(call, omitted=("Xtot", "col.sup")),
        "ind": _block(fit.ind, "coord contrib cos2"),
        "var": _block(fit.var, "coord contrib cos2 v.test eta2"),
        "svd": _svd(fit),
        "ind.sup": _block(fit.ind_sup, "coord cos2"),
        "quali.sup": _block(fit.quali_sup, "coord cos2 v.test eta2"),
        "quanti.sup": _block(fit.quanti_sup, "coord"),
        "excl": _excluded(fit.excl),
    }
    return _finished(fields, "MCA", orient, graph, axes)


def _table(x: Any) -> pd.DataFrame:
    """Return the data with factors for text, and only the levels that occur."""
    table = with_factors(frame_of(x))
    for position, dtype in enumerate(table.dtypes):
        if isinstance(dtype, pd.CategoricalDtype):
            table.isetitem(position, droplevels(table.iloc[:, position].array))
    return table


def _weights(given: Any, count: int) -> Any:
    return np.ones(count) if given is None else doubles(given)


def _mean_filled(table: pd.DataFrame) -> pd.DataFrame:
    filled = table.copy(deep=False)
    for position, (_, column) in enumerate(table.items()):
        if column.dtype.kind in "iuf" and column.hasnans:
            filled.isetitem(position, column.astype(float).fillna(column.mean()).to_numpy())
    return filled


def _numbered(**selections: list[int]) -> dict[str, Any]:
    return {
        name.replace("_", "."): vector(np.add(chosen, 1))
        for name, chosen in selections.items()
        if chosen
    }


def _block(points: Cloud | None, names: str) -> dict[str, Any] | None:
    """Return the named parts of a cloud, in R's order."""
    if points is None:
        return None
    return {name: as_r(getattr(points, name.replace(".", "_"))) for name in names.split()}


def _excluded(points: Cloud | None) -> dict[str, Any] | None:
    """Return the categories that were left out, of which R makes vectors if there is just one."""
    block = _block(points, "coord cos2 v.test")
    if block and len(block["coord"]) == 1:
        return {name: as_r(table.iloc[0]) for name, table in block.items()}
    return block


def _margin(points: Cloud, single_axis: Callable[["pd.Series[float]"], Any]) -> dict[str, Any]:
    """Return the active rows or columns of a correspondence analysis."""
    tables = {name: getattr(points, name) for name in ("coord", "contrib", "cos2")}
    block = {
        name: as_r(table) if table.shape[1] > 1 else single_axis(table.iloc[:, 0])
        for name, table in tables.items()
    }
    return block | {"inertia": vector(np.asarray(points.inertia))}


def _svd(fit: FactoResult) -> dict[str, Any]:
    return {"vs": vector(fit.svd.vs), "U": fit.svd.U, "V": fit.svd.V}


def _finished(fields: dict[str, Any], r_class: str, orient: Orient, graph: bool, axes: Any) -> Any:
    present = {name: field for name, field in fields.items() if field is not None}
    result = oriented(record(present, r_class, "list"), orient)
    if graph:
        default_graphs(result, axes)
    return result
