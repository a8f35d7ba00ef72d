"""The ca package's two analyses, as the lists that R returns."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.methods.conventions import ca as simple
from pyside.methods.conventions import mjca as multiple
from pyside.methods.conventions.factors import Factors
from pyside.methods.options import one_of
from pyside.rtypes import Formula, is_frame, labels_from, unpack
from pyside.runtime.base.building import NO_CALL, axis_names, characters, matrix, record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.groups.tables import xtabs
from pyside.runtime.multivariate.orientation import Orient, oriented
from pyside.runtime.multivariate.values import as_r, frame_of, positions, table_of, with_factors
from pyside.runtime.registry import implements


@implements("ca", kind="list", package="ca")
def ca(
    obj: Any,
    nd: Any = pd.NA,
    suprow: Any = None,
    supcol: Any = None,
    *,
    data: Any = None,
    orient: Orient = None,
) -> Any:
    """Run a correspondence analysis of a table of counts, or of a formula of two factors."""
    if isinstance(obj, Formula):
        obj = xtabs(obj, data)
    table = table_of(obj, "ca")
    rows, columns = (
        positions(suprow, table.index, "suprow"),
        positions(supcol, table.columns, "supcol"),
    )
    fit = simple.ca(table, None if pd.isna(nd) else nd, rows, columns)
    fields = {"sv": vector(fit.sv), "nd": _as_given(nd)}
    for prefix, labels, extra in (("row", table.index, rows), ("col", table.columns, columns)):
        fields[f"{prefix}names"] = None if axis_names(labels) is None else characters(labels)
        for name in ("mass", "dist", "inertia"):
            fields[prefix + name] = vector(getattr(fit, prefix + name))
        fields[f"{prefix}coord"] = as_r(getattr(fit, f"{prefix}coord"))
        fields[f"{prefix}sup"] = vector(np.add(extra, 1.0)) if extra else np.empty(0, dtype=bool)
    fields["N"] = np.delete(np.delete(table.to_numpy(), rows, axis=0), columns, axis=1)
    return oriented(record({**fields, **NO_CALL}, "ca"), orient)


@implements("mjca", kind="list", package="ca")
def mjca(
    obj: Any,
    nd: Any = 2,
    lambda_: str = "adjusted",
    supcol: Any = None,
    *,
    ps: str = ":",
    reti: bool = False,
    orient: Orient = None,
) -> Any:
    """Run a multiple correspondence analysis of a frame of factors or a table of counts."""
    scaling = one_of("lambda", lambda_, multiple.SCALINGS)
    answers = with_factors(_answers(obj))
    extra = positions(supcol, answers.columns, "supcol")
    fit = multiple.mjca(answers, scaling, extra, ps)
    factors = Factors.of(answers)
    active = ~np.isin(factors.owners, extra)
    fields = {
        "sv": vector(fit.sv),
        "lambda": scaling,
        "inertia.e": vector(fit.proportion),
        "inertia.t": fit.inertia_t,
        "inertia.et": pd.NA if scaling == "adjusted" else 1.0,
        "levelnames": characters(fit.colcoord.index),
        "factors": _factor_table(factors),
        "levels.n": vector(np.array(factors.sizes), factors.names),
        "nd": _as_given(nd),
        "nd.max": len(fit.sv),
        **_row_fields(fit, factors.indicator[:, active], scaling),
        "colnames": characters(factors.names),
        **{name: vector(getattr(fit, name)) for name in ("colmass", "coldist", "colinertia")},
        **{n: getattr(fit, n).to_numpy() for n in ("colcoord", "colpcoord", "colctr", "colcor")},
        "colsup": vector(np.flatnonzero(~active) + 1) if extra else pd.NA,
        "subsetcol": pd.NA,
        "Burt": as_r(fit.burt),
        "Burt.upd": pd.NA,
        "subinertia": as_r(fit.subinertia),
        "JCA.iter": [pd.NA, pd.array([pd.NA, pd.NA], dtype="boolean")],
        "indmat": matrix(factors.indicator, answers.index, fit.burt.columns) if reti else pd.NA,
    }
    return oriented(record({**fields, **NO_CALL}, "mjca"), orient)


def _as_given(nd: Any) -> Any:
    return nd if pd.isna(nd) else float(nd)


def _answers(obj: Any) -> pd.DataFrame:
    """Return one row for each case, whether `obj` lists the cases or counts them."""
    if is_frame(obj) or "table" not in unpack(obj).classes:
        return frame_of(obj)
    cells = as_data_frame(obj)
    counts = doubles(cells.iloc[:, -1])
    if (counts % 1).any() or (counts < 0).any():
        raise PysideError("mjca() needs whole counts in a table.")
    cases = cells.iloc[np.repeat(np.arange(len(cells)), counts.astype(int)), :-1]
    # The ca package reads the labels afresh, which sorts each variable's levels.
    return frame_of(cases.astype(object).reset_index(drop=True))


def _factor_table(factors: Factors) -> Any:
    cells = [(v.name, level) for v in factors.variables for level in v.levels]
    numbered = [f"{v.name}{n + 1}" for v in factors.variables for n in range(len(v.levels))]
    return matrix(np.array(cells, dtype=object), labels_from(numbered), ("factor", "level"))


def _row_fields(fit: multiple.MJCAResult, indicator: Any, scaling: str) -> dict[str, Any]:
    mass = np.full(len(indicator), 1 / len(indicator))
    proportions = indicator / indicator.sum()
    # The ca package does not divide these by the expected values, so they are no chi-squares.
    inertia = ((proportions - np.outer(mass, proportions.sum(axis=0))) ** 2).sum(axis=1)
    standard, squares = fit.rowcoord.to_numpy(), fit.rowpcoord.to_numpy() ** 2
    described = scaling == "indicator"
    return {
        "rownames": characters(fit.rowcoord.index),
        "rowmass": mass,
        "rowdist": np.sqrt(inertia / mass),
        "rowinertia": inertia,
        "rowcoord": standard,
        "rowpcoord": fit.rowpcoord.to_numpy(),
        "rowctr": mass[:, None] * standard**2 if described else pd.NA,
        "rowcor": squares / squares.sum(axis=1, keepdims=True) if described else pd.NA,
    }
