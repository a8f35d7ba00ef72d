"""The variables that a formula picks from data."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Formula, is_frame, unpack
from pyside.runtime.base.arguments import ALL, Named, match_fun
from pyside.runtime.base.arrays.binding import cbind
from pyside.runtime.base.dataframes.filtering import na_omit
from pyside.runtime.base.dataframes.filtering import subset as rows_where
from pyside.runtime.base.dataframes.making import as_data_frame, data_frame
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.models.formulas import Terms, response_parts, terms
from pyside.runtime.base.objects.shapes import shape_of
from pyside.runtime.registry import implements


def variable(formula: Formula, name: str, data: Any = None) -> Any:
    """Return a variable of the formula: a column of `data`, or else what the port supplied."""
    if data is not None and (column := item(data, name)) is not None:
        return column
    compact = {"".join(text.split()): value for text, value in formula.variables.items()}
    if (key := "".join(name.split())) in compact:
        return compact[key](data) if callable(compact[key]) else compact[key]
    if name.startswith("cbind("):
        return cbind(*(Named(p, variable(formula, p, data)) for p in response_parts(name)))
    raise PysideError(f"object '{name}' of the formula {formula.text} not found.")


def as_model_data(data: Any) -> Any:
    """Return a matrix or a table as a data frame; anything else as it is."""
    return data if shape_of(data) is None else as_data_frame(data)


def model_variables(formula: Formula, data: Any) -> tuple[Terms, dict[str, Any]]:
    """Read a formula, and return every variable that it names, the response first."""
    parsed = terms(formula, data)
    response = [] if parsed.response in (None, ".") else [parsed.response]
    names = dict.fromkeys([*response, *parsed.mentioned])
    return parsed, {name: variable(formula, name, data) for name in names}


def frame_of(variables: Mapping[str, Any], data: Any) -> pd.DataFrame:
    """Return variables side by side, under the row names of `data`. A matrix gives several."""
    columns = (Named("" if name.startswith("cbind(") else name, v) for name, v in variables.items())
    frame = data_frame(*columns, check_names=False)
    if is_frame(data) and (len(data) == len(frame) or not variables):
        return frame.set_axis(data.index) if variables else data.iloc[:, :0]
    return frame


def chosen_rows(frame: pd.DataFrame, subset: Any) -> pd.DataFrame:
    """Return the rows for which `subset` is true, or those that it numbers or names."""
    is_condition = subset is ALL or unpack(subset).type == "logical"
    rows: pd.DataFrame = (
        rows_where(frame, subset) if is_condition else take(frame, subset, ALL, drop=False)
    )
    return rows


@implements("model.frame", kind="frame")
def model_frame(
    formula: Formula, data: Any = None, subset: Any = None, na_action: Any = na_omit
) -> pd.DataFrame:
    """Return the formula's variables, the response first, by default without incomplete rows.

    A variable that the formula takes out gets no column, but its NA make rows incomplete.
    """
    data = as_model_data(data)
    parsed, variables = model_variables(formula, data)
    frame = chosen_rows(frame_of(variables, data), ALL if subset is None else subset)
    if na_action is not None:
        frame = match_fun(na_action)(frame)
    unused = variables.keys() - {parsed.response, *parsed.variables}
    return frame.loc[:, ~frame.columns.isin(unused)] if unused else frame
