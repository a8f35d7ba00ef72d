"""The cluster package's silhouettes: how well each row fits its cluster."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, RList, Value, labels_from, pack, unpack
from pyside.runtime.base.building import matrix, record
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.groups.tables import table
from pyside.runtime.dispatch import dispatch, method, r_class
from pyside.runtime.graphics import barplot, mtext, text
from pyside.runtime.printing.values import print_, print_default
from pyside.runtime.registry import implements
from pyside.runtime.stats.clustering.distances import as_dist, square_of
from pyside.runtime.text.numbers import format_numbers

COLUMNS = ["cluster", "neighbor", "sil_width"]
_MOST_NAMED = 39


def widths_from(totals: Array, members: Array) -> tuple[Array, Array]:
    """Return each row's nearest other cluster and its width, from its total distance to each."""
    sizes, is_own = np.bincount(members), np.eye(totals.shape[1], dtype=bool)[members]
    fellows = sizes[members] - 1
    own, others = totals[is_own] / np.maximum(fellows, 1), np.where(is_own, np.inf, totals / sizes)
    nearest = others.min(axis=1)
    # A row that is alone in its cluster counts as 0.
    counts = (fellows > 0) & (own != nearest)
    widths = np.divide(nearest - own, np.maximum(own, nearest), 0 * own, where=counts)
    return others.argmin(axis=1), widths


@implements("silhouette", package="cluster")
def silhouette(x: Any, dist: Any, *, arg_names: Sequence[str] = ("x", "dist")) -> Any:
    """Return each row's cluster, the nearest other one, and the width of its silhouette."""
    distances = square_of(unpack(dist if "dist" in r_class(dist) else as_dist(dist)))
    given = unpack(x)
    if given.type not in ("integer", "double") or len(given) != len(distances):
        raise PysideError(f"silhouette() needs a cluster's number for all {len(distances)} rows.")
    if np.any(doubles(x) % 1 != 0) or not np.isfinite(distances).all():
        raise PysideError("silhouette() needs whole numbers for clusters, and no NA.")
    codes, members = np.unique(doubles(x), return_inverse=True)
    if not 1 < len(codes) < len(members):
        return pd.NA
    neighbours, widths = widths_from(distances @ np.eye(len(codes))[members], members)
    is_numbered = codes[0] == 1 and codes[-1] == len(codes)
    about = {} if is_numbered else {"codes": pack(Value(codes, given.type))}
    call = "silhouette.default(x = {}, dist = {})".format(*arg_names)
    about |= {"Ordered": False, "call": call, "class": "silhouette"}
    return matrix(
        np.column_stack([codes[members], codes[neighbours], widths]), None, COLUMNS, about
    )


def sorted_widths(x: Any) -> pd.DataFrame:
    """Return the rows by cluster, the widest first, under their numbers from 1."""
    cells = unpack(x).data
    rows = pd.DataFrame(cells, np.arange(1, len(cells) + 1), COLUMNS)
    return rows.sort_values(["cluster", "sil_width"], ascending=[True, False], kind="stable")


@method("print", "silhouette")
def _print(x: Any) -> None:
    value = unpack(x)
    print_default(value.with_attributes({}))
    for name, attribute in value.attributes.items():
        print(f'attr(,"{name}")')
        (print if name == "call" else print_)(attribute)


@method("summary", "silhouette")
def _summarise(object: Any) -> RList:
    value = unpack(object)
    clusters, _, widths = value.data.T
    means = pd.Series(widths).groupby(clusters).mean()
    names = labels_from(strings(means.index.to_numpy()))
    fields = {
        "si.summary": dispatch("summary", widths),
        "clus.avg.widths": pack(Value(means.to_numpy(), "double", (names,), {}, True)),
        "clus.sizes": table(cl=clusters),
        "avg.width": widths.mean(),
        **{name: value.attributes.get(name) for name in ("call", "codes", "Ordered")},
    }
    return record(fields, "summary.silhouette")


@method("print", "summary.silhouette")
def _print_summary(x: RList) -> None:
    sizes = doubles(x["clus.sizes"]).astype(int)
    ids = "" if x["codes"] is None else f", ids = ({', '.join(strings(x['codes']))}),"
    print(f"Silhouette of {sizes.sum()} units in {len(sizes)} clusters from {x['call']} :")
    print(f" Cluster sizes{ids} and average silhouette widths:")
    print_(pd.Series(doubles(x["clus.avg.widths"]), labels_from(strings(sizes))))
    print("Individual silhouette widths:")
    print_(x["si.summary"])


@method("plot", "silhouette")
def _plot(x: Any, *, col: Any = "gray", border: Any = 0, **par: Any) -> None:
    rows = sorted_widths(x)[::-1]
    clusters, widths, colours = rows["cluster"], rows["sil_width"], unpack(col).flat
    if len(colours) == clusters.nunique():
        colours = colours[np.unique(clusters, return_inverse=True)[1]]
    else:
        colours = np.resize(colours, len(rows))[rows.index - 1]
    defaults = {
        "main": unpack(x).attributes["call"].replace("silhouette.default", "Silhouette plot of "),
        "sub": f"Average silhouette width :  {strings(widths.mean().round(2))[0]}",
        "xlab": "Silhouette width",
        "xlim": (min(0, widths.min()), 1),
        "names_arg": strings(rows.index.to_numpy()) if len(rows) <= _MOST_NAMED else None,
        "las": 1,
    }
    gaps = np.where(np.diff(clusters, prepend=clusters.iloc[0]), 0.5, 0)
    look = defaults | par | {"col": colours, "border": border}
    middles = barplot(widths.to_numpy(), space=gaps, horiz=True, **look)
    mtext(f"n = {len(rows)}", adj=0)
    for number, (_, part) in enumerate(rows.assign(at=middles).groupby("cluster"), 1):
        (mean,) = format_numbers([part["sil_width"].mean()], digits=1, nsmall=2)
        label = f"{number} :   {len(part)}  |  {mean}"
        text(1, part["at"].mean(), label, adj=0.8, xpd=True)
