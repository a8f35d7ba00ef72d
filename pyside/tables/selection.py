"""A table that is ready to analyse, and the account of how it was taken from its file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from pyside.batches import Batches
from pyside.tables.wording import Note, listed

_FORMS = {
    "marks": Note("marks", "該当・非該当"),
    "counts": Note("counts", "度数"),
    "answers": Note("answers, a column for each question", "アイテム・カテゴリー"),
    "mixed": Note("marks and answers", "該当・非該当とアイテム・カテゴリー"),
    "long": Note("long form, a row for each mark", "縦持ち（1行に1件）"),
}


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

        def say(note: Note) -> str:
            return note.japanese if lang == "ja" else str(note)

        rows, columns = f"{self.rows:,}", f"{len(self.columns):,}"
        used = Note(f"Used {rows} rows and {columns} columns", f"{rows}行、{columns}列を使用")
        left_out = [f"{name} ({say(reason)})" for name, reason in self.left_out.items()]
        facts = {
            used: listed(self.columns),
            Note("Read as", "形式"): say(_FORMS[self.form]) if self.form in _FORMS else "",
            Note("Row labels", "行ラベル"): self.index,
            Note("Groups", "グループ"): listed(self.groups),
            Note("Left out", "除外した列"): listed(left_out),
        }
        lines = [f"{say(heading)}: {fact}" for heading, fact in facts.items() if fact]
        return [*lines, *map(say, self.notes)]

    def as_json(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "rows": self.rows,
            "columns": list(self.columns),
            "index": self.index,
            "groups": list(self.groups),
            "left_out": dict(self.left_out),
            "form": self.form,
            "notes": list(self.notes),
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
