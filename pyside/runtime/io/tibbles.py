"""What the readers of readr and readxl share: repaired names and the tibble class."""

import re
from collections import Counter
from collections.abc import Sequence

import pandas as pd

from pyside.rtypes import Value, objects, pack_frame
from pyside.runtime.base.arguments import choice
from pyside.runtime.dispatch import method


def repaired(names: Sequence[str], repair: str) -> list[str]:
    """Give an empty or repeated name its column's number, as in ``x...2``."""
    if choice(repair, ("unique", "unique_quiet", "minimal")) == "minimal":
        return list(names)
    names = [re.sub(r"(\.\.\.\d+)+$", "", name) for name in names]
    counts = Counter(names)
    return [
        name if name and counts[name] == 1 else f"{name}...{position}"
        for position, name in enumerate(names, 1)
    ]


def tibble(columns: Sequence[Value], names: Sequence[str]) -> pd.DataFrame:
    """Build a data frame of the tibble class."""
    frame = pack_frame(columns, names)
    frame.attrs["class"] = objects(["tbl_df", "tbl", "data.frame"])
    return frame


@method("as.data.frame", "tbl_df")
def plain_frame(x: pd.DataFrame) -> pd.DataFrame:
    """Return a tibble as an ordinary data frame."""
    frame = x.copy(deep=False)
    frame.attrs = {}
    return frame
