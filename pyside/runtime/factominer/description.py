"""FactoMineR's `dimdesc`: the variables and categories that go with each axis."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.linalg.arrays import Matrix, Vector
from pyside.methods.conventions.factors import Factors
from pyside.methods.conventions.geometry import ratio
from pyside.methods.conventions.tables import centred
from pyside.rtypes import RList, labels_from
from pyside.runtime.base.building import fields_of, record
from pyside.runtime.base.coercion import doubles, integers
from pyside.runtime.dispatch import method, r_class
from pyside.runtime.multivariate.values import as_r, positions
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements

_FEWEST_OBSERVATIONS = 3
_HEADINGS = {
    "quanti": ("Link between the variable and the continuous variables (R-square)", 81),
    "quali": ("Link between the variable and the categorical variable (1-way anova)", 45),
    "category": ("Link between variable and the categories of the categorical variables", 64),
}


@implements("dimdesc", kind="list", package="FactoMineR")
def dimdesc(res: Any, axes: Any = range(1, 4), proba: float = 0.05) -> RList:
    """Describe each axis by what is associated with it at the level `proba`."""
    kind = r_class(res)[0]
    if kind not in ("PCA", "CA", "MCA"):
        raise PysideError(f'dimdesc() needs the result of PCA, CA or MCA, not a "{kind}".')
    call = fields_of(res.call)
    wanted = [axis - 1 for axis in integers(axes) if 0 < axis <= call["ncp"]]
    if kind == "CA":
        return record(
            {f"Dim {axis + 1}": _ranked_points(res, axis) for axis in wanted}, "dimdesc", "list"
        )

    scores, data = pd.DataFrame(res.ind["coord"]), call["X"]
    left_out = positions(call.get("ind.sup"), data.index, "ind.sup")
    data = data.iloc[np.delete(np.arange(len(data)), left_out)]
    weights = doubles(call.get("row.w.init", call["row.w"]))
    # Weights count observations, unless they are so small that they must be shares.
    counts = weights if weights.sum() >= _FEWEST_OBSERVATIONS else weights * len(weights)
    described: dict[str, Any] = {
        str(scores.columns[axis]): _describe(scores.iloc[:, axis].to_numpy(), data, counts, proba)
        for axis in wanted
    }
    described["call"] = record({"num.var": 1.0, "proba": proba, "weights": weights}, omitted=("X",))
    return record(described, "dimdesc", "list")


def _ranked_points(res: RList, axis: int) -> dict[str, Any]:
    ranked, blocks = {}, fields_of(res)
    for side in ("row", "col"):
        coord = pd.concat(
            pd.DataFrame(blocks[name]["coord"]).iloc[:, axis]
            for name in (side, f"{side}.sup")
            if name in blocks
        )
        ranked[side] = as_r(coord.sort_values(kind="stable").to_frame("coord"))
    return ranked


def _describe(scores: Vector, data: pd.DataFrame, weights: Vector, proba: float) -> RList:
    numeric = np.array([dtype.kind in "iuf" for dtype in data.dtypes])
    tables = {}
    if numeric.any():
        variables = data.loc[:, numeric]
        r, p = _correlation_tests(scores, variables.to_numpy(float), weights)
        table = pd.DataFrame({"correlation": r, "p.value": p}, variables.columns)
        tables["quanti"] = table.iloc[np.argsort(r, kind="stable")[::-1]]
    if not numeric.all():
        tables |= _category_tests(scores, Factors.of(data.loc[:, ~numeric]), weights)
    significant = {name: _significant(table, proba) for name, table in tables.items()}
    found = {name: as_r(table) for name, table in significant.items() if len(table)}
    return record(found, "condes", "list")


def _significant(table: pd.DataFrame, proba: float) -> pd.DataFrame:
    """Keep the rows that pass. A constant has no p-value, and R leaves a row of NA for it."""
    kept = table[~(table["p.value"] > proba)]
    is_tested = kept["p.value"].notna().to_numpy()
    names = labels_from(
        name if ok else None for name, ok in zip(kept.index, is_tested, strict=True)
    )
    return pd.DataFrame(np.where(is_tested[:, None], kept, np.nan), names, kept.columns)


def _correlation_tests(scores: Vector, columns: Matrix, weights: Vector) -> tuple[Vector, Vector]:
    from scipy.special import stdtr

    shares = weights / weights.sum()
    deviations, _, spread = centred(np.column_stack([scores, columns]), shares)
    r = ratio((shares * deviations[:, 0]) @ deviations[:, 1:], spread[0] * spread[1:]).clip(-1, 1)
    freedom = weights.sum() - 2
    return r, 2 * stdtr(freedom, -ratio(np.abs(r) * np.sqrt(freedom), np.sqrt(1 - r**2)))


def _category_tests(scores: Vector, factors: Factors, weights: Vector) -> dict[str, pd.DataFrame]:
    """Test each variable by a one-way analysis of variance, and each category against the rest."""
    from scipy.special import fdtrc

    members, owners, sizes = factors.indicator, factors.owners, np.array(factors.sizes)
    mass = weights @ members
    means = (weights * scores) @ members / mass
    # The scores of active rows have a weighted mean of 0.
    r2 = (np.bincount(owners, mass * means**2) / (weights @ scores**2)).clip(max=1)
    between, within = sizes - 1, weights.sum() - sizes
    p = fdtrc(between, within, ratio(r2 * within, (1 - r2) * between))
    variables = pd.DataFrame({"R2": r2, "p.value": p}, factors.names)

    effects = means - (np.bincount(owners, means) / sizes)[owners]
    _, category_p = _correlation_tests(scores, members, weights)
    categories = pd.DataFrame({"Estimate": effects, "p.value": category_p}, factors.labels("="))
    strength = ratio(np.sign(effects), category_p)
    return {
        "quali": variables.iloc[np.argsort(p, kind="stable")],
        "category": categories.iloc[np.argsort(strength, kind="stable")[::-1]],
    }


@method("print", "dimdesc")
def _print_dimdesc(x: RList) -> RList:
    # R drops the last element, taking it for the call even where it is an axis.
    print_(dict(list(fields_of(x).items())[:-1]))
    return x


@method("print", "condes")
def _print_condes(x: RList) -> RList:
    for name, table in fields_of(x).items():
        heading, rule = _HEADINGS[name]
        print(f"\n{heading}\n{'=' * rule}")
        print_(table)
    return x
