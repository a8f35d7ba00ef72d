"""psych's `describe`."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import (
    Value,
    columns_of,
    is_frame,
    labels_from,
    objects,
    pack_frame,
    unpack,
)
from pyside.runtime.base.coercion import NAN, doubles
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.factor_codes import factor_value
from pyside.runtime.base.maths.quantiles import mad, median
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.base.maths.summaries import mean, sd
from pyside.runtime.dispatch import method
from pyside.runtime.printing.classes import print_frame
from pyside.runtime.registry import implements

_STATISTICS = (
    *("n", "mean", "sd", "median", "trimmed", "mad"),
    *("min", "max", "range", "skew", "kurtosis", "se"),
)
_OF_NOTHING = [NAN, np.nan, np.nan, NAN, np.nan, np.inf, -np.inf, -np.inf, np.nan, np.nan, np.nan]


@implements("describe", kind="frame", package="psych")
def describe(x: Any) -> pd.DataFrame:
    """Summarise each column. A star marks those whose categories were taken as numbers."""
    if not len(value := unpack(x)):
        raise PysideError("describe() was given nothing to describe.")
    frame = as_data_frame(x)
    if not is_frame(x) and (frame.shape[1] == 1 or value.dimnames[-1] is None):
        frame = frame.set_axis([f"X{number + 1}" for number in range(frame.shape[1])], axis=1)
    columns = [factor_value(c) if c.type == "character" else c for c in columns_of(frame)]
    names = [f"{name}{'*' * c.is_factor}" for name, c in zip(frame.columns, columns, strict=True)]
    rows = np.array([_statistics(column, is_frame(x)) for column in columns])
    cells = [unpack(1.0 if len(rows) == 1 else range(1, len(rows) + 1)), *map(unpack, rows.T)]
    table = pack_frame(cells, ["vars", *_STATISTICS], labels_from(names))
    table.attrs["class"] = objects(["psych", "Pdescribe", "data.frame"])
    return table


def _statistics(column: Value, in_frame: bool) -> list[float]:
    data = doubles(column)[~column.missing]
    # In a data frame, psych only counts truth values and dates.
    if not len(data) or (in_frame and (column.type == "logical" or "Date" in column.classes)):
        return [len(data), *_OF_NOTHING]
    centre, spread = mean(data), sd(data)
    with np.errstate(invalid="ignore"):
        standard = (data - centre) / spread
    squares = standard * standard
    robust = [median(data), mean(data, 0.1), mad(data)]
    ends = [data.min(), data.max(), np.ptp(data)]
    shape = [mean(squares * standard), mean(squares * squares) - 3]
    return [len(data), centre, spread, *robust, *ends, *shape, spread / np.sqrt(len(data))]


@method("print", "Pdescribe")
def _print_descriptions(x: pd.DataFrame, digits: int = 2) -> None:
    print_frame(round_(x, digits))
