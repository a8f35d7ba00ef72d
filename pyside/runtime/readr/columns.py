"""readr's types of column. Each is a letter, as in the short form of ``col_types``."""

import re
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pyside.errors import PysideError
from pyside.rtypes import LARGEST_INTEGER, Value, unpack
from pyside.runtime.base.arguments import as_arguments, dots
from pyside.runtime.base.vectors.dates import as_date
from pyside.runtime.io.column_types import (
    all_match,
    as_numbers,
    as_text,
    as_truths,
    matching,
)
from pyside.runtime.registry import described, implements

GUESSED, SKIPPED = "?", "_"
_LETTERS = {
    "character": "c",
    "double": "d",
    "integer": "i",
    "number": "n",
    "logical": "l",
    "factor": "f",
    "date": "D",
    "guess": GUESSED,
    "skip": SKIPPED,
}
_TRUTH = "[TFtf]|TRUE|FALSE|true|false|True|False"
_DATE = r"\d{4}[-/]\d\d[-/]\d\d"


def _register(name: str, letter: str) -> None:
    def column_type() -> str:
        return letter

    described(column_type, f"col_{name}", f'Return "{letter}", for `cols`.')
    implements(column_type.__name__, kind="scalar", package="readr")(column_type)


for _name, _letter in _LETTERS.items():
    _register(_name, _letter)


@implements("cols", kind="list", package="readr")
def cols(*args: Any, default: str = GUESSED, **named: Any) -> Any:
    """Give the types of columns by name or in order, and a `default` for the others."""
    given = dots(args, named)
    if given and not all(name for name, _ in given):
        return "".join(letter for _, letter in given)
    return {**dict(given), ".default": default}


def letters_for(names: list[str], col_types: Any) -> list[str]:
    """Return the letter of each column."""
    given = as_arguments(col_types) if col_types is not None else []
    by_name = dict(given)
    if "" not in by_name:
        letters = [by_name.get(name, by_name.get(".default", GUESSED)) for name in names]
    elif unpack(col_types).type == "character":
        letters = list(given[0].value.ljust(len(names), GUESSED))
    else:
        letters = [letter for _, letter in given]
    letters = [SKIPPED if letter == "-" else _LETTERS.get(letter, letter) for letter in letters]
    if len(letters) != len(names) or not set(letters) <= set(_LETTERS.values()):
        raise PysideError(
            f"col_types needs one of the letters {''.join(_LETTERS.values())} for each of {names}."
        )
    return letters


def _double(point: str) -> str:
    mark = re.escape(point)
    return rf"[-+]?((\d+{mark}?\d*|{mark}\d+)([eE][-+]?\d+)?|(?i:nan|inf))"


def _grouping_mark(point: str) -> str:
    return "," if point == "." else "."


def guessed_letter(texts: pa.Array, point: str, guess_max: float) -> str:
    """Guess a column's type from at most `guess_max` cells, evenly spaced, and the last."""
    if not len(texts):
        return "c"
    if len(texts) > guess_max:
        count = max(int(guess_max), 1)
        texts = texts.take([*np.arange(count - 1) * (len(texts) // count), len(texts) - 1])
    if all_match(texts, _TRUTH):
        return "l"
    # A number with a leading zero, such as 007, is taken for a code.
    if not pc.any(matching(texts, f"0[^{point}].*")).as_py():
        if all_match(texts, _double(point)):
            return "d"
        if all_match(texts, rf"-?\d[\d{_grouping_mark(point)}]*([{point}]\d*)?"):
            return "n"
    return "D" if all_match(texts, _DATE) else "c"


def parsed(texts: pa.Array, letter: str, point: str) -> Value:
    """Read cells as the type `letter`. Those that do not fit it become NA."""

    def fitting(pattern: str) -> pa.Array:
        return pc.if_else(matching(texts, pattern), texts, None)

    match letter:
        case "c":
            return as_text(texts)
        case "f":
            levels = texts.drop_null().unique().to_pylist()
            return unpack(pd.Categorical(as_text(texts).data, levels))
        case "l":
            return as_truths(fitting(f"{_TRUTH}|0|1"))
        case "D":
            days = pc.replace_substring(fitting(_DATE), "/", "-")
            return unpack(as_date(as_text(days), "%Y-%m-%d"))
        case "n":
            bare = pc.replace_substring(texts, _grouping_mark(point), "")
            first = pc.extract_regex(bare, rf"(?P<number>-?(?:\d+[{point}]?\d*|[{point}]\d+))")
            numbers = as_numbers(pc.struct_field(first, "number"), point)
        case "d":
            numbers = as_numbers(fitting(_double(point)), point)
        case _:
            numbers = as_numbers(fitting(r"-?\d+"))
    assert numbers is not None, "only numbers were kept"
    if letter != "i":
        return Value(numbers, "double")
    return Value(np.where(np.abs(numbers) > LARGEST_INTEGER, np.nan, numbers), "integer")
