"""The generic `predict`, and the scoring of new rows that the PCAs share."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.methods.inputs import numeric_table
from pyside.methods.scaling import standardise
from pyside.rtypes import is_frame, unpack
from pyside.runtime.base.building import axis_names, matrix
from pyside.runtime.dispatch import generic
from pyside.runtime.multivariate.values import setting, table_of

predict = generic("predict", __name__)


def projected(newdata: Any, axes: Any, center: Any, scale: Any) -> Any:
    """Score rows on the columns of `axes`."""
    vectors = table_of(axes, "predict")
    z = standardised(newdata, vectors.index, center, scale)
    with np.errstate(all="ignore"):
        return matrix(z.to_numpy() @ vectors.to_numpy(), z.index, vectors.columns)


def standardised(newdata: Any, variables: "pd.Index[Any]", center: Any, scale: Any) -> pd.DataFrame:
    """Centre and scale rows as a fit did, matching columns by name if its variables have any."""
    if not is_frame(newdata) and unpack(newdata).data.ndim != 2:
        raise PysideError("predict() needs a matrix or a data frame as newdata.")
    table = newdata if is_frame(newdata) else table_of(newdata, "predict")
    table = table_of(
        table if axis_names(variables) is None else _by_name(table, variables), "predict"
    )
    if table.shape[1] != len(variables):
        raise PysideError(
            f"newdata has {table.shape[1]} columns, and the fit has {len(variables)}.",
            "Give the same columns in the same order.",
        )
    with np.errstate(all="ignore"):
        z = standardise(numeric_table(table), setting(center), setting(scale)).values
    return pd.DataFrame(z, table.index, variables, copy=False)


def _by_name(table: pd.DataFrame, variables: "pd.Index[Any]") -> pd.DataFrame:
    absent = variables.difference(table.columns, sort=False)
    if len(absent):
        raise PysideError(f'newdata has no column "{absent[0]}".', "Give every column of the fit.")
    return table.loc[:, ~table.columns.duplicated()][variables]
