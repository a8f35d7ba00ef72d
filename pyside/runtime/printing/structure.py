"""``str``: the structure of a value, one line for each part."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

import numpy as np

from pyside.rtypes import Array, Formula, Value, pack_dimnames, unpack
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.factor_codes import is_ordered
from pyside.runtime.printing.values import emit
from pyside.runtime.registry import implements
from pyside.runtime.text.cells import atomic_cells
from pyside.runtime.text.deparsing import function_header
from pyside.runtime.text.formatting import prettified
from pyside.runtime.text.settings import OPTIONS
from pyside.runtime.text.visibility import invisible
from pyside.runtime.text.widths import aligned, cut_to_width, escaped, text_width

_ABBREVIATIONS = {
    "logical": "logi",
    "integer": "int",
    "double": "num",
    "complex": "cplx",
    "character": "chr",
}
# How many elements are shown, as multiples of `vec_len`.
_SHOWN = {"logical": 1.5, "integer": 2.5, "double": 1.25, "complex": 0.75}
_USUAL_VEC_LEN = 4
_LEVELS_WIDTH = 13
_LONGEST_TEXT = 128
_CUT_MARK = "| __truncated__"


@implements("str", kind="null", visible=False)
def str_(
    object: Any,
    *,
    max_level: float | None = None,
    vec_len: float | None = None,
    digits_d: float = 3,
    give_attr: bool = True,
    list_len: float = 99,
) -> None:
    """Print the structure of `object` compactly."""
    depth = np.inf if max_level is None or unpack(max_level).missing.any() else max_level
    emit(_Outline(depth, vec_len, int(digits_d), give_attr, int(list_len)).lines(unpack(object)))
    return invisible(None)


@dataclass(frozen=True)
class _Outline:
    """The settings of ``str`` at one depth."""

    levels_left: float
    vec_len: float | None
    digits: int
    give_attributes: bool
    list_len: int
    indent: str = " "
    give_length: bool = True

    def lines(self, value: Value) -> Iterator[str]:
        if value.type == "list":
            yield from self._list(value)
        else:
            yield self._line(value)
        if self.give_attributes:
            for name, attribute in _shown_attributes(value).items():
                yield from self._part(f'- attr(*, "{name}")=', attribute, self.give_length)

    def _part(self, label: str, part: Any, give_length: bool) -> Iterator[str]:
        deeper = replace(
            self,
            levels_left=self.levels_left - 1,
            vec_len=self.vec_len or _USUAL_VEC_LEN,
            indent=f"{self.indent} ..",
            give_length=give_length,
        )
        first, *rest = deeper.lines(unpack(part))
        yield from (self.indent + label + first, *rest)

    def _list(self, value: Value) -> Iterator[str]:
        count, is_frame = len(value), "data.frame" in value.classes
        is_tibble = value.classes[:1] == ("tbl_df",)
        if is_tibble:
            rows = len(value.attributes["row.names"])
            yield f"tibble [{rows:,} × {count:,}] (S3: {'/'.join(value.classes)})"
        elif is_frame:
            rows = len(value.attributes["row.names"])
            others = [f"‘{name}’" for name in value.classes if name != "data.frame"]
            classes = f"Classes {', '.join(others)} and " if others else ""
            variables = f"{count} variable{'s' * (count != 1)}{':' * (count > 0)}"
            yield f"{classes}'data.frame':\t{rows} obs. of  {variables}"
        else:
            yield f"List of {count}" if count else f" {'Named ' * value.has_labels}list()"
        if self.levels_left <= 0:
            return
        names = aligned([""] * count if value.names is None else map(str, value.names), "left")
        is_nested = bool(self.indent.strip())
        give_length = self.give_length and (is_tibble or is_nested or not is_frame)
        for name, part in zip(names[: self.list_len], value.flat, strict=False):
            yield from self._part(f"$ {name}:", part, give_length)
        if count > self.list_len:
            yield f"{self.indent} [list output truncated]"

    def _line(self, value: Value) -> str:
        if value.type == "NULL":
            return " NULL"
        if value.type in ("closure", "language"):
            code = value.data[0]
            if isinstance(code, Formula):
                return f"Class 'formula'  language {code.text}"
            return f"{function_header(code)} " if callable(code) else f" language {code}"
        if "Date" in value.classes:
            return self._dates(value)
        head = self._head(value)
        count = self._count(value, head)
        cells = self._cells(Value(value.flat[:count], value.type))
        return f" {head} {' '.join(cells)}{' ...' * (count < len(value))}"

    def _head(self, value: Value) -> str:
        if value.is_factor:
            return _factor_head(value)
        kind = _ABBREVIATIONS[value.type]
        if value.dim is not None:
            extents = ", ".join({0: "0 ", 1: "1"}.get(n, f"1:{n}") for n in value.dim)
            size = f" [{extents}{'(1d)' * value.one_dimensional}]"
        elif len(value) < 2:
            size = "" if len(value) else "(0)"
        else:
            size = f" [1:{len(value)}]" if self.give_length else " "
        if "ts" in value.classes:
            start, end = self._cells(Value(doubles(value.attributes["tsp"])[:2], "double"))
            return f"Time-Series{size} from {start} to {end}:"
        named = "Named " * (value.names is not None and value.dim is None)
        return "".join(f"'{name}' " for name in value.classes[:1]) + named + kind + size

    def _count(self, value: Value, head: str) -> int:
        """Decide how many elements to show."""
        length = self.vec_len or _USUAL_VEC_LEN
        if value.type == "character":
            if self.vec_len is None:
                room = OPTIONS["width"] - 5 - len(head)
                ends = accumulate(3 + text_width(text or "NA") for text in value.flat[:room])
                length = max(1, sum(end < room for end in ends))
            return int(length)
        as_many_as_integers = round(_SHOWN["integer"] * length)
        if value.type == "double" and self._are_short(value.flat[:as_many_as_integers]):
            return as_many_as_integers
        return round(_SHOWN[value.type] * length)

    def _are_short(self, numbers: Array) -> bool:
        """Tell whether doubles lose nothing at the digits shown."""
        sizes = (abs(number) for number in numbers.tolist() if number == number and number)
        return all(
            1e-10 < size < 1e10 and abs(size - float(f"{size:.{self.digits}g}")) <= 9e-16 * size
            for size in sizes
        )

    def _cells(self, value: Value) -> list[str]:
        if value.type == "character":
            return ["NA" if text is None else _shortened(escaped(text, '"')) for text in value.flat]
        return prettified(atomic_cells(value, self.digits), drop0trailing=True)

    def _dates(self, value: Value) -> str:
        count = 5 if self.vec_len is None else 2
        cells = self._cells(Value(strings(value)[:count], "character"))
        size = f"[1:{len(value)}]" * self.give_length
        return f" Date{size}, format: {' '.join(cells)}{' ...' * (count < len(value))}"


def _shortened(text: str) -> str:
    if text_width(text) <= _LONGEST_TEXT:
        return text
    return f'{cut_to_width(text, _LONGEST_TEXT - len(_CUT_MARK) - 1)}"{_CUT_MARK}'


def _factor_head(value: Value) -> str:
    levels, ordered = value.levels, is_ordered(value)
    ends = accumulate(3 + text_width(level or "NA") for level in levels)
    count = next((n for n, end in enumerate(ends, 1) if end > _LEVELS_WIDTH), len(levels))
    shown = ["NA" if level is None else escaped(level, '"') for level in levels[:count]]
    listing = ("<" if ordered else ",").join(shown + [".."] * (count < len(levels)))
    noun = "level" if len(levels) == 1 else "levels"
    return (
        f"{'Ord.factor' if ordered else 'Factor'} w/ {len(levels)} {noun} {listing}".rstrip() + ":"
    )


def _shown_attributes(value: Value) -> dict[str, Any]:
    shown: dict[str, Any] = {}
    if value.dim is not None and value.type == "list":
        shown["dim"] = np.array(value.dim)
    if value.has_labels and value.dim is not None:
        shown["dimnames"] = pack_dimnames(value.labels)
    elif value.names is not None and value.type != "list":
        shown["names"] = value.names.to_numpy(dtype=object)
    implied = {"levels", "row.names", "tsp"}
    if value.type != "list" or "data.frame" in value.classes:
        implied.add("class")
    return shown | {name: each for name, each in value.attributes.items() if name not in implied}
