"""Columns of text to truth values, numbers or text, by the rules of ``type.convert``."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value, is_frame, pack, pack_frame, unpack, unpack_column
from pyside.runtime.base.coercion import LARGEST_INTEGER, NAN, convert, plain, strings
from pyside.runtime.base.vectors import factors
from pyside.runtime.base.vectors.dates import as_date
from pyside.runtime.registry import implements

_LOGICAL = "T|TRUE|F|FALSE"
_INTEGER = r"[-+]?\d+"
_DECIMAL = r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"
_DOUBLE = rf"{_DECIMAL}|NA|[-+]?(NaN|(?i:inf|infinity|0x[\da-f]+\.?[\da-f]*(p[-+]?\d+)?))"
_SAMPLE = 32
_CLASSES = {"numeric": "double", "double": "double", "integer": "integer", "logical": "logical"}


class TextColumn:
    """Text in an Arrow array, where whole columns are tested and converted at C speed."""

    def __init__(
        self, texts: Any, na_strings: Sequence[str], dec: str = ".", trim: bool = False
    ) -> None:
        import pyarrow as pa
        from pyarrow import compute

        self._compute = compute
        if not isinstance(texts, pa.Array | pa.ChunkedArray):
            texts = pa.array(texts, pa.string())
        if trim:
            texts = compute.ascii_trim_whitespace(texts)
        self._texts = self._without(texts, pa.array(na_strings, pa.string()))
        self._tokens = self._without(compute.ascii_trim_whitespace(self._texts), pa.array([""]))
        self._dec = dec

    def __len__(self) -> int:
        return len(self._texts)

    def _without(self, texts: Any, missing: Any) -> Any:
        found = self._compute.is_in(texts, missing)
        return (
            self._compute.if_else(found, None, texts) if self._compute.any(found).as_py() else texts
        )

    def all_match(self, pattern: str) -> bool:
        """Tell whether every cell that is neither blank nor NA matches `pattern`."""
        pattern = f"^(?:{pattern})$"
        return all(
            self._compute.all(
                self._compute.match_substring_regex(part, pattern), min_count=0
            ).as_py()
            for part in (self._tokens[:_SAMPLE], self._tokens)
        )

    def any_match(self, pattern: str) -> bool:
        """Tell whether any cell matches `pattern`."""
        return self._found(self._tokens, f"^(?:{pattern})$")

    def _found(self, texts: Any, pattern: str) -> bool:
        return bool(self._compute.any(self._compute.match_substring_regex(texts, pattern)).as_py())

    def text(self) -> Value:
        """Return the cells as they are."""
        return Value(self._texts.to_numpy(zero_copy_only=False), "character")

    def truths(self, spellings: str = _LOGICAL) -> Value | None:
        """Return the cells as truth values, if they all are."""
        if not self.all_match(spellings):
            return None
        truths = self._compute.match_substring_regex(self._tokens, "^[Tt]")
        return Value(truths.cast("float64").to_numpy(zero_copy_only=False), "logical")

    def numbers(self, integers: bool = True) -> Value | None:
        """Return the cells as numbers, if they all are."""
        whole = self.all_match(_INTEGER)
        tokens, point = self._tokens, f"\\x{{{ord(self._dec):x}}}"
        if self._dec != ".":
            tokens = self._compute.replace_substring(tokens, self._dec, ".")
        if whole or self.all_match(_DECIMAL.replace(r"\.", point)):
            data = tokens.cast("float64").to_numpy(zero_copy_only=False)
        elif self.all_match(_DOUBLE.replace(r"\.", point)):
            data = np.array([_rare_double(token) for token in tokens.to_pylist()])
        else:
            return None
        if integers and whole and not (np.abs(data) > LARGEST_INTEGER).any():
            return Value(data, "integer")
        return Value(data, "double")

    def guessed(self, as_factor: bool = False) -> Value:
        """Return the cells in the narrowest type that holds them all."""
        for reading in (self.truths, self.numbers):
            if (value := reading()) is not None:
                # R reads "5 " as a double, though " 5" is an integer.
                spaced = value.type == "integer" and self._found(self._texts, r"\d\s")
                return Value(value.data, "double") if spaced else value
        return self.as_class("factor" if as_factor else "character")

    def as_class(self, name: str) -> Value:
        """Return the cells as the R class `name`."""
        if name == "character":
            return self.text()
        if name in ("factor", "Date"):
            return unpack((as_date if name == "Date" else factors.as_factor)(self.text().data))
        if name not in _CLASSES:
            raise PysideError(f'columns of class "{name}" cannot be read.', 'Use "character".')
        value = self.truths() if name == "logical" else self.numbers(name == "integer")
        if value is None or value.type != _CLASSES[name]:
            pattern = {"logical": _LOGICAL, "integer": _INTEGER}.get(name, _DOUBLE)
            fits = self._compute.match_substring_regex(self._tokens, f"^(?:{pattern})$")
            row = max(self._compute.index(fits, False).as_py(), 0)
            raise PysideError(
                f'row {row + 1} holds "{self._tokens[row]}", which is not {name}.',
                "Mend the cell, name it in na_strings, or read the column as another class.",
            )
        return value


def _rare_double(token: str | None) -> float:
    if token is None or token == "NA":
        return np.nan
    token = token.lower()
    if "x" in token:
        return float.fromhex(token)
    return NAN if "nan" in token else float(token)


@implements("type.convert")
def type_convert(x: Any, na_strings: Any = "NA", as_is: bool = True, dec: str = ".") -> Any:
    """Convert text, or each column of a data frame, to the narrowest type that holds it."""

    def converted(value: Value) -> Value:
        texts = convert(plain(value), "character").ravel(order="F")
        return TextColumn(texts, list(strings(na_strings)), dec).guessed(not as_is)

    if is_frame(x):
        return pack_frame([converted(unpack_column(c)) for _, c in x.items()], x.columns, x.index)
    value = unpack(x)
    result = converted(value)
    data = result.data.reshape(value.data.shape, order="F")
    return pack(Value(data, result.type, value.labels, result.attributes))
