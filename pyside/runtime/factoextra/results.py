"""The ``get_*`` functions: the same tables from any of the analyses."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.methods.labels import axis_labels
from pyside.rtypes import Array, RList, labels_from, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import fields_of, matrix, record, vector
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.dispatch import method, r_class
from pyside.runtime.ggplot2.declaring import declare
from pyside.runtime.graphics.ordination import percentages, scores_of
from pyside.runtime.io.console import cat
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements

FAMILIES = {"prcomp": "pca", "princomp": "pca", "PCA": "pca", "CA": "ca", "ca": "ca", "MCA": "mca"}
SIDES = {"pca": ("var", "ind"), "ca": ("row", "col"), "mca": ("var", "ind")}
NOUNS = {"var": "variables", "ind": "individuals", "row": "rows", "col": "columns"}


def analysis_of(fit: Any, family: str | None = None) -> str:
    """Return the class of `fit`, which has to be an analysis of `family`."""
    known = [name for name, its in FAMILIES.items() if family in (None, its)]
    if (name := r_class(fit)[0]) not in known:
        raise PysideError(
            f'An object of class "{name}" is not supported here.',
            f"Pass one of: {', '.join(known)}.",
        )
    return name


def is_factominer(fit: Any) -> bool:
    """Tell whether `fit` comes with its tables of coordinates, qualities and contributions."""
    return analysis_of(fit) in ("PCA", "CA", "MCA")


def spectrum(fit: Any) -> Array:
    """Return each axis' eigenvalue, percentage and cumulative percentage."""
    analysis = analysis_of(fit)
    if is_factominer(fit):
        return np.asarray(fit["eig"], dtype=float)
    singular_values = doubles(fit["sv" if analysis == "ca" else "sdev"])
    shares = percentages(singular_values)
    return np.column_stack([singular_values**2, shares, np.cumsum(shares)])


@implements("get_eigenvalue", "get_eig", package="factoextra")
def get_eigenvalue(x: Any) -> Any:
    """Return the eigenvalues with their percentages of the variance."""
    table = spectrum(x)
    rows = labels_from(axis_labels("Dim.", len(table)))
    columns = labels_from(["eigenvalue", "variance.percent", "cumulative.variance.percent"])
    if table.shape[1] > len(columns):
        # factoextra has no names for the modified rates of a specific MCA.
        return pd.DataFrame(table, rows, labels_from([*columns, None, None]))
    return matrix(table, rows, columns) if is_factominer(x) else pd.DataFrame(table, rows, columns)


def _tables(names: Any, attributes: Any = None, **tables: Array) -> dict[str, Any]:
    return {
        k: matrix(t, names, axis_labels("Dim.", t.shape[1]), attributes) for k, t in tables.items()
    }


def _pca_variables(fit: Any) -> dict[str, Any]:
    axes = unpack(fit["rotation" if analysis_of(fit) == "prcomp" else "loadings"])
    coord = axes.data * doubles(fit["sdev"])[: axes.data.shape[1]]
    contrib = coord**2 * 100 / (coord**2).sum(axis=0)
    # Those of princomp keep the class of its loadings.
    return _tables(
        axes.dimnames[0], axes.attributes, coord=coord, cor=coord, cos2=coord**2, contrib=contrib
    )


def _pca_individuals(fit: Any) -> dict[str, Any]:
    scores = scores_of(fit)
    squares = scores.values**2
    return _tables(
        labels_from(scores.row_names()),
        coord=scores.values,
        cos2=squares / squares.sum(axis=1, keepdims=True),
        contrib=100 * squares / (len(squares) * spectrum(fit)[: squares.shape[1], 0]),
    )


def _ca_side(fit: Any, side: str, supplementary: bool = False) -> dict[str, Any]:
    standard = unpack(fit[f"{side}coord"]).data
    chosen = np.isin(np.arange(1, len(standard) + 1), doubles(fit[f"{side}sup"])) == supplementary
    mass, dist, inertia = (
        doubles(fit[side + name])[chosen] for name in ("mass", "dist", "inertia")
    )
    coord = standard[chosen] * doubles(fit["sv"])[: standard.shape[1]]
    contrib = 100 * mass[:, None] * standard[chosen] ** 2
    names = strings(fit[f"{side}names"])[chosen]
    tables = _tables(names, coord=coord, contrib=contrib, cos2=(coord / dist[:, None]) ** 2)
    return tables | {"inertia": vector(inertia)}


def side_of(fit: Any, side: str) -> dict[str, Any]:
    """Return the coordinates, contributions and qualities of one kind of point."""
    analysis = analysis_of(fit)
    side = choice(side, SIDES[FAMILIES[analysis]])
    if is_factominer(fit):
        return dict(fit[side])
    if analysis == "ca":
        return _ca_side(fit, side)
    return _pca_variables(fit) if side == "var" else _pca_individuals(fit)


def supplementary(fit: Any, name: str) -> Any:
    """Return the coordinates of the points `name`, such as ``row.sup``, if there are any."""
    if analysis_of(fit) != "ca":
        return fields_of(fit).get(name, {}).get("coord")
    side = name.removesuffix(".sup")
    has_any = len(unpack(fit[f"{side}sup"])) > 0
    return _ca_side(fit, side, supplementary=True)["coord"] if has_any else None


def _get(family: str, element: str, res: Any) -> RList:
    analysis_of(res, family)
    side = choice(element, SIDES[family])
    result = record(
        side_of(res, side), "factoextra", *["mca"] * (family == "mca"), f"{family}_{side}"
    )
    if family == "mca":
        result.attributes["element"] = NOUNS[side]
    return result


for _family, _sides in SIDES.items():
    declare(
        f"get_{_family}", "res element", partial(_get, _family, element=_sides[0]), "factoextra"
    )
    for _side in _sides:
        declare(f"get_{_family}_{_side}", "res", partial(_get, _family, _side), "factoextra")

_TITLES = {
    "pca": "Principal Component Analysis",
    "ca": "Correspondence Analysis -",
    "mca": "Multiple Correspondence Analysis",
}


@method("print", "factoextra")
def print_contents(x: RList) -> None:
    """List the tables in a result, in R's words."""
    family, side = x.r_class[-1].split("_")
    noun = "categories" if x.r_class[-1] == "mca_var" else f"the {NOUNS[side]}"
    parts = {
        "$coord": f"Coordinates for {noun}",
        "$cor": "Correlations between variables and dimensions",
        "$cos2": f"Cos2 for {noun}",
        "$contrib": f"contributions of {noun}",
        "$inertia": f"Inertia of {noun}",
    }
    shown = [(name, text) for name, text in parts.items() if name[1:] in fields_of(x)]
    cat(f"{_TITLES[family]} Results for {NOUNS[side]}\n {'=' * 51}\n")
    numbers = [str(number) for number in range(1, len(shown) + 1)]
    print_(matrix(np.array(shown, dtype=object), numbers, ["Name", "Description"]))
