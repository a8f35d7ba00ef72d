"""One column of a tibble as text, at the width that it is given."""

import math
from dataclasses import dataclass
from typing import Any

from pyside.rtypes import Value, is_frame, unpack
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.name_rules import backticked
from pyside.runtime.text.cells import duration_cells
from pyside.runtime.text.digits import significant
from pyside.runtime.text.numbers import special_text
from pyside.runtime.text.widths import aligned, cut_to_width, escaped, pad, text_width, widest

_FIGURES = 3
_WIDEST_DECIMAL = 13
_NARROWEST_TITLE = 20
_NARROWEST_TEXT = 3
_TYPES = {"double": "dbl", "integer": "int", "logical": "lgl", "character": "chr", "Date": "date"}
_TYPES |= {"factor": "fct", "ordered": "ord", "difftime": "drtn"}


def type_label(value: Value) -> str:
    """Return a column's type as a tibble abbreviates it."""
    name = value.classes[0] if value.classes else value.type
    return f"<{_TYPES.get(name, name)}>"


def truncated(text: str, width: int) -> str:
    """Cut `text` to `width`, ending in an ellipsis if anything is lost."""
    if text_width(text) <= width:
        return text
    return f"{cut_to_width(text, width - 1)}…"


def list_cells(value: Value) -> list[str]:
    """Describe each element of a list by its type and size."""
    return ["<NULL>" if element is None else _list_cell(element) for element in value.flat]


def _list_cell(element: Any) -> str:
    value = unpack(element)
    if is_frame(element):
        name, size = "tibble" if "tbl_df" in value.classes else "df", element.shape
    else:
        name = value.classes[0] if value.classes else value.type
        name, size = "named list" if name == "list" and value.has_labels else name, value.data.shape
    return f"<{_TYPES.get(name, name)} [{' × '.join(f'{extent:,}' for extent in size)}]>"


@dataclass(frozen=True)
class Pillar:
    """A column's title, type and cells. `compact` is the form for when those do not fit."""

    title: str
    type: str
    cells: list[str]
    justify: str = "left"
    compact: list[str] | None = None

    @classmethod
    def of(cls, name: str, value: Value) -> "Pillar":
        """Write the cells of a column."""
        title, label = backticked(name), type_label(value)
        if value.type in ("double", "integer") and not value.classes:
            numbers = value.flat.astype(float).tolist()
            decimal, scientific = _decimal(numbers), _scientific(numbers)
            is_long = widest(decimal) > _WIDEST_DECIMAL
            return cls(title, label, scientific if is_long else decimal, "right", scientific)
        if value.type == "character" or value.is_factor:
            return cls(title, label, _texts(list(strings(value))))
        if "difftime" in value.classes:
            return cls(title, label, spans := duration_cells(value), compact=spans)
        cells = list_cells(value) if value.type == "list" else [t or "NA" for t in strings(value)]
        return cls(title, label, cells, compact=cells)

    @property
    def width(self) -> int:
        """The width that shows everything."""
        return widest([self.title, self.type, *self.cells])

    @property
    def least_width(self) -> int:
        """The width below which the column is left out."""
        least = _NARROWEST_TEXT if self.compact is None else widest(self.compact)
        title = min(text_width(self.title), _NARROWEST_TITLE + 2)
        return max(title, len(self.type), min(widest(self.cells), least))

    def body(self, width: int) -> list[str]:
        """Return the type and the cells, at most `width` wide."""
        if self.compact is None:
            return [self.type, *(truncated(cell, width) for cell in self.cells)]
        return [self.type, *(self.cells if widest(self.cells) <= width else self.compact)]


def _texts(texts: list[str | None]) -> list[str]:
    present = [text for text in texts if text is not None]
    quoted = any(not t or t != t.strip() or escaped(t, '"') != f'"{t}"' for t in present)
    missing = " " * quoted + "<NA>"
    return [missing if text is None else escaped(text, '"' * quoted) for text in texts]


def _parts(number: float) -> tuple[str, str]:
    """Split a number at its point. A point stays wherever a fraction is hidden."""
    if not math.isfinite(number):
        return special_text(number), ""
    size = abs(number)
    decimals = max(_FIGURES - 1 - math.floor(math.log10(size)), 0) if size else 0
    while decimals and _is_whole(size * 10.0 ** min(decimals - 1, 308)):
        decimals -= 1
    scale = 10.0 ** min(decimals, 308)
    whole, _, fraction = f"{round(size * scale) / scale:.{decimals}f}".partition(".")
    return "-" * (number < 0) + whole, f".{fraction}" * (decimals > 0 or not _is_whole(size))


def _is_whole(number: float) -> bool:
    return math.isclose(number, round(number), rel_tol=4e-16)


def _decimal(numbers: list[float]) -> list[str]:
    parts = [_parts(number) for number in numbers]
    wholes, fractions = aligned(p[0] for p in parts), aligned((p[1] for p in parts), "left")
    return [whole + fraction for whole, fraction in zip(wholes, fractions, strict=True)]


def _scientific(numbers: list[float]) -> list[str]:
    powers = [significant(x, _FIGURES)[0] if x and math.isfinite(x) else None for x in numbers]
    mantissas = _decimal([x / 10.0 ** (p or 0) for x, p in zip(numbers, powers, strict=True)])
    present = [power for power in powers if power is not None]
    signed, digits = any(p < 0 for p in present), widest(str(abs(p)) for p in present)
    suffixes = (
        "" if p is None else "e" + ("-" if p < 0 else "+") * signed + pad(str(abs(p)), digits)
        for p in powers
    )
    return [m + s for m, s in zip(mantissas, aligned(suffixes, "left"), strict=True)]
