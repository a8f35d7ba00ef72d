"""Columns of text to truth values, numbers or text, by the rules of ``type.convert``."""

import re
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pyside.errors import PysideError
from pyside.rtypes import (
    LARGEST_INTEGER,
    Array,
    Value,
    columns_of,
    is_frame,
    objects,
    pack,
    pack_frame,
    unpack,
)
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.vectors.dates import as_date
from pyside.runtime.base.vectors.factors import as_factor
from pyside.runtime.registry import implements

_INTEGER = r"[-+]?\d+"
_LOGICAL = "T|TRUE|F|FALSE"
_DECLARED_LOGICAL = f"{_LOGICAL}|true|True|false|False"
_DECIMAL = r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"
_DOUBLE = rf"{_DECIMAL}|[-+]?(?i:nan|inf|infinity|0x[\da-f]+\.?[\da-f]*(p[-+]?\d+)?)"
_PATTERNS = {"logical": _DECLARED_LOGICAL, "integer": _INTEGER, "double": _DOUBLE}
_SPACES = " \t\n\v\f\r"
_WIDE_SPACE = "\u3000"


def without(texts: pa.Array, missing: pa.Array) -> pa.Array:
    """Return `texts` with nulls in place of those among `missing`."""
    found = pc.is_in(texts, missing)
    return pc.if_else(found, None, texts) if pc.any(found).as_py() else texts


def matching(texts: pa.Array, pattern: str) -> pa.Array:
    """Tell which of `texts` match `pattern` as a whole."""
    return pc.match_substring_regex(texts, f"^(?:{pattern})$")


def all_match(texts: pa.Array, pattern: str) -> bool:
    """Tell whether all of `texts` but the nulls match `pattern`."""
    # Arrow compiles a pattern anew for each column, and the first cell usually settles it.
    if _starts_otherwise(texts, pattern):
        return False
    return bool(pc.all(matching(texts, pattern), min_count=0).as_py())


def _starts_otherwise(texts: pa.Array, pattern: str) -> bool:
    first = texts[0].as_py() if len(texts) else None
    return first is not None and not re.fullmatch(pattern, first, re.ASCII)


def as_text(texts: pa.Array) -> Value:
    """Return the cells as they are."""
    return Value(texts.to_numpy(zero_copy_only=False), "character")


def as_truths(tokens: pa.Array) -> Value:
    """Return cells that all spell truth values as such."""
    return Value(_doubles(pc.match_substring_regex(tokens, "^[Tt1]")), "logical")


def as_numbers(tokens: pa.Array, dec: str = ".") -> Array | None:
    """Return the cells as doubles, if all of them are numbers with the decimal mark `dec`."""
    if dec != ".":
        if pc.any(pc.match_substring(tokens, ".")).as_py():
            return None
        tokens = pc.replace_substring(tokens, dec, ".")
    # Arrow is slow to fail on a column of words.
    if _starts_otherwise(tokens, _DOUBLE):
        return None
    with suppress(pa.ArrowInvalid):
        numbers = _doubles(tokens)
        if np.isnan(numbers).sum() == tokens.null_count:
            return numbers
    if not all_match(tokens, _DOUBLE):
        return None
    return doubles(as_text(tokens))


def _doubles(cells: pa.Array) -> Array:
    return np.asarray(cells.cast(pa.float64()).to_numpy(zero_copy_only=False))


class ColumnReader:
    """Gives columns of text their types, given what stands for NA and for the decimal point."""

    def __init__(self, na_strings: Any = "NA", dec: str = ".") -> None:
        self._missing = pa.array(strings(na_strings), pa.string())
        self._blank = pa.array([""])
        self._dec = dec

    def _tokens(self, texts: pa.Array) -> pa.Array:
        """Return the cells without the space around them, and null where nothing is left."""
        trimmed = pc.utf8_rtrim(pc.ascii_ltrim_whitespace(texts), _SPACES + _WIDE_SPACE)
        return without(trimmed, self._blank)

    def guessed(self, cells: pa.Array, factor: bool = False) -> Value:
        """Return the cells in the narrowest type that holds them all."""
        texts = without(cells, self._missing)
        tokens = self._tokens(texts)
        # Space around a truth value makes it text, and space after an integer a double.
        if all_match(tokens, _LOGICAL) and all_match(texts, rf"{_LOGICAL}|[\s{_WIDE_SPACE}]*"):
            return as_truths(tokens)
        numbers = as_numbers(tokens, self._dec)
        if numbers is None:
            return unpack(as_factor(as_text(texts))) if factor else as_text(texts)
        is_whole = all_match(texts, rf"\s*{_INTEGER}|[\s{_WIDE_SPACE}]*")
        return Value(numbers, "integer" if is_whole and _fit_integers(numbers) else "double")

    def declared(self, cells: pa.Array, r_class: str) -> Value:
        """Return the cells as `r_class`, which they have to fit."""
        texts = without(cells, self._missing)
        if r_class == "character":
            return as_text(texts)
        if r_class in ("factor", "Date"):
            return unpack((as_date if r_class == "Date" else as_factor)(as_text(texts)))
        type = "double" if r_class == "numeric" else r_class
        if type not in _PATTERNS:
            raise PysideError(f'columns of class "{r_class}" cannot be read.', 'Use "character".')
        tokens = without(self._tokens(texts), self._missing)
        pattern = _PATTERNS[type].replace(r"\.", re.escape(self._dec))
        if type == "logical" and all_match(tokens, pattern):
            return as_truths(tokens)
        numbers = None if type == "logical" else as_numbers(tokens, self._dec)
        if numbers is not None and type == "double":
            return Value(numbers, "double")
        if numbers is not None and all_match(tokens, pattern) and _fit_integers(numbers):
            return Value(numbers, "integer")
        row = pc.index(matching(tokens, pattern), False).as_py()
        row = int(np.nanargmax(np.abs(_doubles(tokens)))) if row < 0 else row
        raise PysideError(
            f'row {row + 1} holds "{tokens[row]}", which is not {r_class}.',
            "Mend the cell, name it in na_strings, or read the column as another class.",
        )


def _fit_integers(numbers: Array) -> bool:
    return not (np.abs(numbers) > LARGEST_INTEGER).any()


@implements("type.convert")
def type_convert(x: Any, na_strings: Any = "NA", as_is: bool = True, dec: str = ".") -> Any:
    """Convert text, or each part of a data frame or list, to the narrowest type that holds it."""
    reader = ColumnReader(na_strings, dec)

    def converted(value: Value) -> Value:
        result = reader.guessed(pa.array(strings(value), pa.string()), not as_is)
        data = result.data.reshape(value.data.shape, order="F")
        return Value(data, result.type, value.labels, result.attributes)

    if is_frame(x):
        return pack_frame(list(map(converted, columns_of(x))), x.columns, x.index)
    value = unpack(x)
    if value.type == "list":
        return pack(value.with_data(objects(pack(converted(unpack(part))) for part in value.flat)))
    return pack(converted(value))
