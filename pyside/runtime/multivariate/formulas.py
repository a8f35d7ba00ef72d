"""The formula form of an analysis, ``~ a + b``, with R's treatment of incomplete rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import Formula, Value, pack, unpack
from pyside.runtime.base.arguments import ALL, choice
from pyside.runtime.base.building import matrix
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.models.formulas import terms
from pyside.runtime.base.models.model_frames import model_frame
from pyside.runtime.multivariate.values import frame_of, table_of

_ACTIONS = ("na.omit", "na.exclude", "na.fail", "na.pass")


@dataclass(frozen=True)
class Rows:
    """The `table` to analyse, and R's ``na.action`` record of the rows that were left out."""

    table: pd.DataFrame
    left_out: Value | None = None

    def padded(self, scores: Any) -> Any:
        """Put rows of NA into the scores where ``na.exclude`` left rows out."""
        if scores is None or self.left_out is None or self.left_out.classes != ("exclude",):
            return scores
        value = unpack(scores)
        # Each gap's place among the rows that remain.
        places = self.left_out.data - np.arange(1, len(self.left_out) + 1)
        rows = np.insert(self.table.index.to_numpy(), places, np.asarray(self.left_out.names))
        return matrix(np.insert(value.data, places, np.nan, axis=0), rows, value.dimnames[1])

    def fields(self) -> dict[str, Any]:
        """Return what R adds to a fit to say which rows it left out."""
        return {} if self.left_out is None else {"na.action": pack(self.left_out)}


def rows_to_analyse(x: Any, data: Any, subset: Any, na_action: Any, caller: str) -> Rows:
    """Return `x` itself, or the complete rows of the variables that it names as a formula."""
    if not isinstance(x, Formula):
        disregard(caller, data=data, na_action=na_action)
        return Rows(table_of(x if subset is None else take(x, subset, ALL, drop=False), caller))
    parts = terms(x, data)
    if parts.response is not None or any(len(term) > 1 for term in parts.terms):
        raise PysideError(f"{caller}() needs a formula like ~ a + b, not {x.text}.")
    action = na_action_named(na_action)
    frame = model_frame(x, data, subset, action if action in ("na.omit", "na.exclude") else None)
    if not set(parts.variables) <= set(frame.columns):
        raise PysideError(
            f"{caller}(): a variable of {x.text} is a matrix.", "Pass the matrix itself."
        )
    table, left_out = frame_of(frame[parts.variables]), frame.attrs.get("na.action")
    return Rows(table_of(table, caller), None if left_out is None else unpack(left_out))


def na_action_named(na_action: Any) -> str:
    """Return the R name of an ``na.action``, which is a function or its name."""
    name = getattr(na_action, "__name__", na_action or "na.omit")
    return choice(name.replace("_", "."), _ACTIONS)


def disregard(caller: str, **arguments: Any) -> None:
    """Warn, as R does, of arguments that have no effect in R either."""
    for name, argument in arguments.items():
        if argument is not None:
            warn(f"{caller}(): the argument {name} has no effect here, and R disregards it too.")
