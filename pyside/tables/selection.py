"""A table that is ready to analyse, and the account of how it was taken from its file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from pyside.batches import Batches
from pyside.tables.messages import listed
from pyside.tables.sheet import ROW_NAMES
from pyside.wording import Note, Words


@dataclass(frozen=True)
class Account:
    """Which rows and columns of a file were used, and why the others were not."""

    source: str
    rows: int
    columns: tuple[str, ...]
    index: str | None
    groups: tuple[str, ...]
    left_out: Mapping[str, Note]
    form: str
    notes: tuple[Note, ...]

    def lines(self, lang: str = "en") -> list[str]:
        """Tell it in a few lines of English (``"en"``) or Japanese (``"ja"``)."""
        words = Words(lang)
        left_out = [f"{name} ({reason.said(words)})" for name, reason in self.left_out.items()]
        facts = {
            words("used", rows=self.rows, columns=len(self.columns)): listed(self.columns),
            words("read_as"): "" if self.form == "numbers" else words(f"{self.form}_form"),
            words("row_labels"): words("row_names") if self.index == ROW_NAMES else self.index,
            words("groups"): listed(self.groups),
            words("left_out"): listed(left_out),
        }
        lines = [f"{heading}: {fact}" for heading, fact in facts.items() if fact]
        return [*lines, *(note.said(words) for note in self.notes)]

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {
            "columns": list(self.columns),
            "groups": list(self.groups),
            "left_out": {name: str(reason) for name, reason in self.left_out.items()},
            "notes": list(map(str, self.notes)),
        }

    def __str__(self) -> str:
        return "\n".join(self.lines())


@dataclass(frozen=True)
class Selection:
    """What `read_numbers` and `read_marks` return.

    Attributes
    ----------
    table : DataFrame or Batches
        Doubles with no missing value, labelled by row and column.
    groups : DataFrame
        A categorical column for each group column, and a row for each row of `table`.
    account : Account
    """

    table: pd.DataFrame | Batches
    groups: pd.DataFrame
    account: Account
