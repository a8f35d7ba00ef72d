"""Aesthetic mappings, and the tables that they are evaluated in."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import pandas as pd

from pyside.rtypes import Value, columns_of, is_frame, pack_frame
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.factor_codes import factor_value
from pyside.runtime.dispatch import find_method
from pyside.runtime.ggplot2.declaring import declare, plotnine
from pyside.runtime.tibble.masks import Columns, as_column, recycled

AESTHETICS = (
    "x y color fill shape size alpha linetype linewidth label group xend yend xmin xmax ymin ymax "
    "xintercept yintercept slope intercept weight angle"
)


class Term(str):
    """An expression's text, which titles its axis, and the function that computes it."""

    expression: Any


def term(text: str, expression: Callable[[Columns], Any] | Any) -> Term:
    """Map an aesthetic to a value, or to a function of the columns, under the title `text`."""
    made = Term(text)
    made.expression = expression
    return made


def after_stat(name: str) -> Any:
    """Map an aesthetic to a column that the layer's statistic computes."""
    return plotnine().after_stat(name)


def _aes(**mapping: Any) -> Any:
    # plotnine's lines take their width from `size`.
    mapping = {"size" if name == "linewidth" else name: to for name, to in mapping.items()}
    return plotnine().aes(**{name: to for name, to in mapping.items() if to is not None})


aes = declare("aes", AESTHETICS, _aes)
aes_string = declare("aes_string", AESTHETICS, _aes)


def table_columns(data: Any) -> dict[str, Value]:
    """Take a plot's or a layer's data apart. Of columns with one name, the first counts."""
    if data is None:
        return {}
    frame = data if is_frame(data) else (find_method("fortify", data) or as_data_frame)(data)
    return dict(list(zip(map(str, frame.columns), columns_of(frame), strict=True))[::-1])


def for_plotnine(columns: Mapping[str, Value], used: Collection[Any]) -> pd.DataFrame:
    """Build a table whose `used` columns are numbers, dates, or categories in R's order."""

    def convert(name: str, value: Value) -> Value:
        if name in used and value.type in ("character", "logical"):
            return factor_value(value)
        is_count = value.type == "integer" and not value.classes
        return Value(doubles(value), "double") if is_count or "difftime" in value.classes else value

    return pack_frame(list(map(convert, columns, columns.values())), columns).reset_index(drop=True)


def evaluated(
    data: Any, mapping: Mapping[str, Any], facets: Collection[str] = ()
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Return a layer's table with a column for each term, and the mapping to those columns."""
    table = table_columns(data)
    size = len(next(iter(table.values()))) if table else 0
    columns, values, names = Columns(table, size), {}, dict(mapping)
    for aesthetic, source in mapping.items():
        if isinstance(source, Term):
            # A column of the data keeps its name, for the facets.
            name = names[aesthetic] = f"{source} " if source in table else str(source)
            values[name] = as_column(columns.evaluate(source.expression), name)
        elif isinstance(source, str):
            name = names[aesthetic] = f"{source} " if source in facets else source
            values[name] = as_column(columns[source], source)
    size = size if table else max(map(len, values.values()), default=0)
    # Labels need no order, which is slow to find for very many.
    used = [*facets, *(to for name, to in names.items() if name != "label" and isinstance(to, str))]
    frame = for_plotnine(
        table | {name: recycled(v, size, name) for name, v in values.items()}, used
    )
    if isinstance(label := names.get("label"), str):
        frame[".label"], names["label"] = strings(recycled(values[label], size, label)), ".label"
    return frame, names


def is_sideways(frame: pd.DataFrame, mapping: Mapping[str, Any]) -> bool:
    """Tell whether ggplot2 would lay bars or boxes on their side."""

    def is_discrete(aesthetic: str) -> bool:
        name = mapping.get(aesthetic)
        return isinstance(name, str) and isinstance(frame[name].dtype, pd.CategoricalDtype)

    return "y" in mapping and ("x" not in mapping or (is_discrete("y") and not is_discrete("x")))
