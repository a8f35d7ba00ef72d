"""A model's variables, gathered from its formula and data, and the rows of them that are used."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Formula, Value, is_frame, labels_from, pack_frame, unpack
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.dataframes.parts import row_labels
from pyside.runtime.base.elements import gather
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.models.formulas import terms
from pyside.runtime.base.models.model_frames import variable
from pyside.runtime.base.name_rules import backticked, unique_names
from pyside.runtime.base.vectors.factors import factor

# A dot by itself, outside backticks and quotes, which are matched first to pass over them.
_DOT = re.compile(r"""(`[^`]*`|"[^"]*"|'[^']*')|(?<![\w.])\.(?![\w.])""")


def written_out(formula: Formula, data: Any) -> Formula:
    """Put the columns of `data` in the place of a dot, which would mean others in new data."""
    left, tilde, right = formula.text.partition("~")
    names = terms(Formula(f"{left}~ ."), data).variables
    columns = " + ".join(map(backticked, names)) or "1"
    if len(names) > 1 and re.search("[-*:^]", right):
        columns = f"({columns})"
    return replace(formula, text=left + tilde + _DOT.sub(lambda found: found[1] or columns, right))


def label_of(name: str, formula: Formula) -> str:
    """Return what R calls a variable among coefficients and terms."""
    # Without backticks in the formula, it may be an expression such as log(x).
    return backticked(name) if f"`{name}`" in formula.text else name


@dataclass(frozen=True)
class Variables:
    """R's model frame: vectors, factors or matrices by name, over the `rows` of an empty frame.

    It is no DataFrame, which cannot hold a matrix as one column.
    """

    values: Mapping[str, Value]
    rows: pd.DataFrame

    @classmethod
    def of(cls, formula: Formula, data: Any, *, predictors_only: bool = False) -> Self:
        """Gather the variables, incomplete rows included."""
        model = terms(formula)
        response = None if predictors_only else model.response
        # As in R, a variable that the formula takes away still costs its incomplete rows.
        names = filter(None, (response, *(model.variables if predictors_only else model.mentioned)))
        values = {name: unpack(variable(formula, name, data)) for name in names}
        for name, value in values.items():
            if value.type in ("list", "NULL"):
                raise PysideError(
                    f"the variable {name} is no vector or matrix.", "Use as.matrix()."
                )
        lengths = {len(value.data) for value in values.values()} or {len(as_data_frame(data))}
        if len(lengths) > 1:
            raise PysideError(f"the variables of {formula.text} differ in length.")
        (count,) = lengths
        if is_frame(data) and len(data) == count:
            return cls(values, pd.DataFrame(index=data.index))
        labels = values[response].dimnames[0] if response else None
        rows = pd.RangeIndex(1, count + 1) if labels is None else labels_from(unique_names(labels))
        return cls(values, pd.DataFrame(index=rows))

    @cached_property
    def labels(self) -> "pd.Index[Any]":
        """The names of the rows."""
        return row_labels(self.rows)

    @cached_property
    def complete(self) -> Array:
        """Which rows have no missing value."""
        complete = np.ones(len(self.rows), dtype=bool)
        for value in self.values.values():
            complete &= ~np.column_stack([value.missing]).any(axis=1)
        return complete

    def subset(self, chosen: Any) -> Self:
        """Return the rows that an R subscript picks."""
        numbered = self.rows.assign(place=np.arange(len(self.rows)))
        picked = take(numbered, chosen, ALL, drop=False)
        places = np.nan_to_num(doubles(item(picked, 1)), nan=-1).astype(int)
        values = {
            name: replace(value, data=gather(value, places), labels=(None, *value.dimnames[1:]))
            for name, value in self.values.items()
        }
        return replace(self, values=values, rows=picked[[]])

    def complete_rows(self) -> Self:
        """Return the rows that have no missing value."""
        return self if self.complete.all() else self.subset(self.complete)

    def levels(self, names: list[str]) -> dict[str, Any]:
        """Return the levels that occur in each of these variables that is a factor or text."""
        return {
            name: vector(unpack(factor(self.values[name])).levels)
            for name in names
            if self.values[name].is_factor or self.values[name].type == "character"
        }

    def with_levels(self, levels: Mapping[str, Any]) -> Self:
        """Return the variables with those named made factors of exactly these levels."""
        factors = {name: unpack(factor(self.values[name], each)) for name, each in levels.items()}
        for name, coded in factors.items():
            if coded.missing.any():
                level = strings(self.values[name])[coded.missing][0]
                raise PysideError(f'the factor {name} has a level, "{level}", that the fit lacks.')
        return replace(self, values={**self.values, **factors})

    def as_frame(self) -> pd.DataFrame | None:
        """Return the variables as a data frame, unless one is a matrix."""
        if any(value.data.ndim > 1 for value in self.values.values()):
            return None
        columns = [value.with_labels() for value in self.values.values()]
        return pack_frame(columns, self.values, self.rows.index)
