"""Compare the labels along one side of two values."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.parity.findings import Report
from pyside.rtypes import Labels, objects

_NUMBERED = re.compile(r"(\D*)(\d{1,9})", re.ASCII)
_LABELS_SHOWN = 3


def compare_labels(report: Report, path: str, ours: Labels, theirs: Labels, strict: bool) -> None:
    """Report the first label that differs. Unless `strict`, either side may lack labels."""
    if ours is None or theirs is None:
        given = theirs if ours is None else ours
        if strict and given is not None and not _count_from_one(given):
            a, e = (None if x is None else x[:_LABELS_SHOWN].tolist() for x in (ours, theirs))
            report.differ(path, "label", a, e, detail="only one side has labels")
    elif not ours.equals(theirs) and (strict or not _same_row_numbers(ours, theirs)):
        texts = label_texts(ours), label_texts(theirs)
        wrong = np.flatnonzero(texts[0] != texts[1])
        if wrong.size:
            at, detail = wrong[0], f"{len(wrong):,} of {len(ours):,} labels differ"
            report.differ(f"{path}[{at}]", "label", texts[0][at], texts[1][at], detail=detail)


def label_text(label: object) -> str:
    """Spell a label as R would hold it: as text, with 1.0 as "1" and True as "TRUE"."""
    if isinstance(label, bool | np.bool_):
        return str(label).upper()
    return str(int(label)) if isinstance(label, float) and label.is_integer() else str(label)


def label_texts(labels: "pd.Index[Any]") -> NDArray[np.object_]:
    """Spell all the labels of a side."""
    spell = str if labels.inferred_type in ("string", "integer") else label_text
    return objects(map(spell, labels.tolist()))


def number_the_axes(labels: Labels) -> bool:
    """Whether labels are one word and a count from 0 or 1, as in PC1, PC2 or pca0, pca1."""
    if labels is None or labels.empty:
        return False
    found = [match for text in label_texts(labels) if (match := _NUMBERED.fullmatch(text))]
    counts = [int(match[2]) for match in found]
    in_turn = any(counts == list(range(start, start + len(labels))) for start in (0, 1))
    return in_turn and len({match[1] for match in found}) == 1


def _same_row_numbers(ours: "pd.Index[Any]", theirs: "pd.Index[Any]") -> bool:
    """After a filter, pandas keeps row numbers that count from 0, and R from 1."""
    # An index with a name holds a column's values, such as years, and not row numbers.
    are_row_numbers = ours.dtype.kind == "i" and ours.name is None
    return are_row_numbers and np.array_equal(label_texts(ours + 1), label_texts(theirs))


def _count_from_one(labels: "pd.Index[Any]") -> bool:
    return np.array_equal(label_texts(labels), label_texts(pd.RangeIndex(1, len(labels) + 1)))
