"""What is left out of a comparison, because it is R's bookkeeping and no result."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.bridge import Opaque
from pyside.rtypes import RList, unpack

_UNCOMPARED_ATTRIBUTES = {
    "call",
    "groups",  # dplyr's index of each group's rows
    "levels",  # compared with the cells
    "na.action",
    "omitted",
    "out.attrs",
    "scores",
    "terms",
}
_TIMINGS = (["user.self", "sys.self", "elapsed"], ["elapsed"])


def attributes_of(value: Any) -> dict[str, Any]:
    """Return those of a value's R attributes that are compared."""
    if value is pd.NaT or isinstance(value, int):
        return {}
    attributes = value.attrs if isinstance(value, pd.DataFrame) else unpack(value).attributes
    compared = {str(k): v for k, v in attributes.items() if k not in _UNCOMPARED_ATTRIBUTES}
    if "spec" in compared and "spec_tbl_df" in (classes := unpack(value).classes):
        # readr's record of how it parsed a file, which R drops at the first subscript.
        compared = {k: v for k, v in compared.items() if k not in ("spec", "problems")}
        compared["class"] = np.array([c for c in classes if c != "spec_tbl_df"], dtype=object)
    return compared


def omitted_from(value: object) -> list[str]:
    """Name the elements of R's result that the runtime's says it does not compute."""
    omitted = value.attributes.get("omitted", ()) if isinstance(value, RList) else ()
    return [omitted] if isinstance(omitted, str) else list(omitted)


def is_timing(path: str, value: object) -> bool:
    """Whether a value is what ``proc.time()`` gives, or its elapsed part, as some fits record."""
    return "time" in path and isinstance(value, pd.Series) and list(value.index[:3]) in _TIMINGS


def is_code(value: object) -> bool:
    """Whether a value is a function, a call or an environment."""
    return callable(value) or isinstance(value, Opaque)
