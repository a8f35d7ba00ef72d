"""Print a tibble, and ``glimpse`` at any data frame."""

from typing import Any

import pandas as pd

from pyside.rtypes import Value, columns_of, is_frame
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.name_rules import backticked
from pyside.runtime.base.vectors.sets import row_codes
from pyside.runtime.dispatch import method
from pyside.runtime.printing.structure import str_
from pyside.runtime.printing.values import emit
from pyside.runtime.registry import implements
from pyside.runtime.text.cells import atomic_cells, duration_cells
from pyside.runtime.text.settings import OPTIONS
from pyside.runtime.text.visibility import invisible
from pyside.runtime.text.widths import aligned, escaped, pad, text_width, widest
from pyside.runtime.tibble.grouping import column, group_names
from pyside.runtime.tibble.pillars import Pillar, list_cells, truncated, type_label

_MOST_ROWS, _FIRST_ROWS, _FOOTER_LINES = 20, 10, 7
_SUPERSCRIPTS = "¹²³⁴⁵⁶⁷⁸⁹"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _groups(frame: pd.DataFrame) -> str:
    names = group_names(frame)
    count = row_codes([column(frame, name) for name in names]).max(initial=-1) + 1
    return f"{', '.join(names)} [{count:,}]" if names else ""


@method("print", "tbl_df")
def print_tibble(x: pd.DataFrame, *, n: float | None = None, width: float | None = None) -> Any:
    """Print the first rows, and the columns that fit."""
    default = len(x) if len(x) <= _MOST_ROWS else _FIRST_ROWS
    shown = default if n is None else int(min(n, len(x)))
    room = OPTIONS["width"] if width is None else width
    pillars = list(map(Pillar.of, map(str, x.columns), columns_of(x.iloc[:shown])))
    lines = [f"# A tibble: {len(x):,} × {x.shape[1]:,}"]
    lines += [f"# Groups:   {groups}"] if (groups := _groups(x)) else []
    shortened: list[str] = []
    while shown and pillars:
        tier, pillars = _tier(pillars, shown, room, shortened)
        lines += tier
        if (room := room - OPTIONS["width"]) <= 0:
            break
    footer = [[_count(len(x) - shown, "more row")]] * (len(x) > shown)
    if shortened:
        names = [
            f"{mark}\u200b{name}" for mark, name in zip(_SUPERSCRIPTS, shortened, strict=False)
        ]
        footer.append([f"abbreviated name{'s' * (len(names) > 1)}:", *_listed(names)])
    if pillars:
        names = [f"{pillar.title.strip('`')} {pillar.type}" for pillar in pillars]
        footer.append(
            [_count(len(names), "more " * bool(shown) + "variable") + ":", *_listed(names)]
        )
    emit([*lines, *(line for words in footer for line in _wrapped(words))])
    return invisible(x)


def _tier(
    pillars: list[Pillar], rows: int, room: float, shortened: list[str]
) -> tuple[list[str], list[Pillar]]:
    """Lay out as many columns as fit at their narrowest; the first ones get what is left over."""
    blocks = [aligned(["", "", *map(str, range(1, rows + 1))])]
    # With room for another tier, no column is squeezed.
    claims = [p.width if room > OPTIONS["width"] else p.least_width for p in pillars]
    spare, count = int(min(room, OPTIONS["width"])) - len(str(rows)), 0
    while count < len(pillars) and (not count or claims[count] < spare):
        spare -= claims[count] + 1
        count += 1
    for pillar, claim in zip(pillars[:count], claims, strict=False):
        width, title = min(pillar.width, claim + max(spare, 0)), pillar.title
        if text_width(title) > width:
            shortened.append(title)
            title = truncated(title, width - 1) + _SUPERSCRIPTS[(len(shortened) - 1) % 9]
        blocks.append(aligned([title, *pillar.body(width)], pillar.justify))
        spare -= widest(blocks[-1]) - claim
    return [" ".join(cells) for cells in zip(*blocks, strict=True)], pillars[count:]


def _listed(items: list[str]) -> list[str]:
    return [*(f"{item}," for item in items[:-1]), items[-1]]


def _wrapped(words: list[str]) -> list[str]:
    lines = ["# ℹ"]
    for word in words:
        is_last = len(lines) == _FOOTER_LINES
        reserve = 2 * (is_last and word is not words[-1])
        if text_width(f"{lines[-1]} {word}") + reserve < OPTIONS["width"]:
            lines[-1] += f" {word}"
        elif is_last:
            return [*lines[:-1], f"{lines[-1]} …"]
        else:
            lines.append(f"#   {word}")
    return lines


@implements("glimpse", kind="same", package="tibble", visible=False)
def glimpse(x: Any, width: int | None = None) -> Any:
    """Print each column on a line, with as many of its values as fit."""
    if not is_frame(x):
        str_(x)
        return invisible(x)
    room = int(width or OPTIONS["width"])
    lines = [f"Rows: {len(x):,}", f"Columns: {x.shape[1]:,}"]
    lines += [f"Groups: {groups}"] if (groups := _groups(x)) else []
    names = [backticked(str(name)) for name in x.columns]
    for name, value in zip(names, columns_of(x.iloc[: room // 3]), strict=True):
        start = f"$ {pad(name, widest(names), 'left')} {type_label(value)} "
        lines.append(truncated(start + ", ".join(_glimpsed(value)), room - 1))
    emit(lines)
    return invisible(x)


def _glimpsed(value: Value) -> list[str]:
    if value.type == "list":
        return list_cells(value)
    if value.type == "double" and not value.classes:
        return [cell.strip() for cell in atomic_cells(value)]
    if "difftime" in value.classes:
        return [cell.strip() for cell in duration_cells(value)]
    texts = list(strings(value))
    has_commas = value.is_factor and any("," in level for level in value.levels)
    quote = '"' * (value.type == "character" or has_commas)
    return ["NA" if text is None else escaped(text, quote) for text in texts]
