"""What the psych package offers for looking at data before a PCA."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import warn
from pyside.rtypes import (
    Array,
    RList,
    columns_of,
    is_frame,
    labels_from,
    objects,
    pack_frame,
    unpack,
)
from pyside.runtime.base.building import matrix, record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.maths.quantiles import mad, median
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.base.maths.summaries import mean, sd
from pyside.runtime.base.vectors.factors import factor_value
from pyside.runtime.dispatch import method
from pyside.runtime.multivariate.association import cor
from pyside.runtime.multivariate.linear_systems import solve
from pyside.runtime.multivariate.values import numbers
from pyside.runtime.printing.classes import print_frame
from pyside.runtime.printing.values import print_
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions.continuous import pchisq

_DESCRIPTIONS = ["n", "mean", "sd", "median", "trimmed", "mad", "min", "max", "range", "skew"]
_DESCRIPTIONS += ["kurtosis", "se"]
_ASSUMED_ROWS = 100


@implements("tr", kind="scalar", package="psych")
def tr(m: Any) -> Any:
    """Return the sum of the diagonal."""
    return np.nansum(numbers(m, "tr").data.diagonal())


@implements("KMO", kind="list", package="psych")
def kmo(r: Any) -> RList:
    """Return Kaiser's measure of sampling adequacy, for data or their correlations."""
    given = numbers(r, "KMO")
    cells = given.data
    is_square = cells.shape[0] == cells.shape[1]
    if not (is_square and np.allclose(cells, cells.T) and np.allclose(cells.diagonal(), 1)):
        given = unpack(cor(given, use="pairwise.complete.obs"))
    inverse, names = unpack(solve(given.data)).data, given.dimnames[1]
    spread, apart = np.sqrt(inverse.diagonal()), ~np.eye(len(inverse), dtype=bool)
    image = inverse / np.outer(spread, spread)
    plain, partial = (np.square(part * apart).sum(axis=0) for part in (given.data, image))
    fields = {
        "MSA": plain.sum() / (plain + partial).sum(),
        "MSAi": vector(plain / (plain + partial), names),
        "Image": matrix(image, names, names),
        "ImCov": image,
        "Call": None,
    }
    return record(fields, "psych", "KMO")


@method("print", "KMO")
def _print_adequacy(x: RList, digits: int = 2) -> None:
    print("Kaiser-Meyer-Olkin factor adequacy")
    print(f"Overall MSA =  {round_(x['MSA'], digits):.7g}\nMSA for each item = ")
    print_(round_(x["MSAi"], digits))


@implements("cortest.bartlett", kind="list", package="psych")
def cortest_bartlett(r: Any, n: Any = None) -> dict[str, Any]:
    """Test whether correlations, given or those of data, could be an identity matrix."""
    cells = numbers(r, "cortest.bartlett").data
    size = cells.shape[1]
    if len(cells) != size:
        n, cells = len(cells), unpack(cor(cells, use="pairwise.complete.obs")).data
    elif n is None:
        warn(f"n not specified, {_ASSUMED_ROWS} used")
        n = _ASSUMED_ROWS
    cells = np.where(np.eye(size), 1.0, cells)
    statistic = -np.log(np.linalg.det(cells)) * (n - 1 - (2 * size + 5) / 6)
    freedom = size * (size - 1) / 2
    return {
        "chisq": statistic,
        "p.value": pchisq(statistic, freedom, lower_tail=False),
        "df": np.float64(freedom),
    }


def _described(data: Array) -> list[float]:
    data = data[~np.isnan(data)]
    if not len(data):
        ends = [np.inf, -np.inf, -np.inf]
        return [0, -np.nan, np.nan, np.nan, -np.nan, np.nan, *ends, np.nan, np.nan, np.nan]
    centre, spread = mean(data), sd(data)
    with np.errstate(invalid="ignore"):
        standard = (data - centre) / spread
    robust = [median(data), mean(data, 0.1), mad(data)]
    shape = [mean(standard**3), mean(standard**4) - 3]
    ends = [data.min(), data.max(), np.ptp(data)]
    return [len(data), centre, spread, *robust, *ends, *shape, spread / np.sqrt(len(data))]


@implements("describe", kind="frame", package="psych")
def describe(x: Any) -> pd.DataFrame:
    """Summarise each column. A star marks those whose categories were taken as numbers."""
    frame = as_data_frame(x, arg_names=["X1"])
    columns = [factor_value(c) if c.type == "character" else c for c in columns_of(frame)]
    names = [f"{name}{'*' * c.is_factor}" for name, c in zip(frame.columns, columns, strict=True)]
    rows = np.array([_described(doubles(column)) for column in columns])
    is_vector = not is_frame(x) and unpack(x).dim is None
    cells = [unpack(1.0 if is_vector else range(1, len(rows) + 1)), *map(unpack, rows.T)]
    table = pack_frame(cells, ["vars", *_DESCRIPTIONS], labels_from(names))
    table.attrs["class"] = objects(["psych", "Pdescribe", "data.frame"])
    return table


@method("print", "Pdescribe")
def _print_descriptions(x: pd.DataFrame, digits: int = 2) -> None:
    print_frame(round_(x, digits))
