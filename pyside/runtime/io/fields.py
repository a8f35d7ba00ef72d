"""Delimited text to fields, by the rules of R's ``scan``."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pyside.errors import PysideError

BLANKS = " \t"
_WORDS = re.compile(f"[^{BLANKS}]+")


class Record(NamedTuple):
    """The fields of one row, and the offsets at which it starts and ends."""

    fields: list[str]
    start: int
    end: int


def line_at(text: str, offset: int) -> int:
    """Return the number of the line that `offset` is on."""
    return text.count("\n", 0, offset) + 1


@dataclass(frozen=True)
class Dialect:
    """How a file marks its fields.

    An empty `sep` stands for any run of spaces and tabs. By `readr`'s rules a quotation opens only
    at the start of a field, and a line of blanks is empty, while a line of ``""`` is not.
    By base R's, a line of blanks between separated rows is a field, unless `blanks_are_empty`.
    """

    sep: str = ""
    quote: str = "\"'"
    comment: str = ""
    strip_white: bool = False
    skip_blank_lines: bool = True
    readr: bool = False
    blanks_are_empty: bool = False

    def records(self, text: str, start: int = 0, stop: int | None = None) -> Iterator[Record]:
        """Yield the rows of `text`, which ends in a newline, that start between two offsets."""
        stop = len(text) if stop is None else stop
        while start < stop:
            end = text.index("\n", start)
            if self._marks.search(text, start, end):
                fields, end = self._split_marked(text, start)
            else:
                fields = self._split_plain(text[start:end])
            if not self._is_blank(fields, text[start:end]):
                yield Record(fields or [""], start, end + 1)
            start = end + 1

    def _is_blank(self, fields: list[str], line: str) -> bool:
        if not self.readr:
            only = fields[0].strip(BLANKS * self.blanks_are_empty) if len(fields) == 1 else fields
            return self.skip_blank_lines and not only
        return not (line.partition(self.comment)[0] if self.comment else line).strip(BLANKS)

    def after_fields(self, text: str, position: int, count: int) -> int:
        """Return the offset at which a row goes on after its first `count` fields."""
        for _ in range(count):
            match = self._field.match(text, position)
            assert match, "the pattern also matches nothing at all"
            position = match.end() + len(self.sep)
        return position

    @cached_property
    def _marks(self) -> re.Pattern[str]:
        return re.compile(f"[{re.escape(self.quote + self.comment[:1])}\n]")

    @cached_property
    def _quotation(self) -> re.Pattern[str]:
        # Between white space a backslash protects a quote; between separators doubling does.
        inside = "[^{0}]++|{0}{0}" if self.sep else r"[^{0}\\]++|\\."
        marks = map(re.escape, self.quote)
        choices = "|".join(f"{mark}(?:{inside.format(mark)})*+{mark}" for mark in marks)
        return re.compile(choices or "(?!)")

    @cached_property
    def _field(self) -> re.Pattern[str]:
        quoted = self._quotation.pattern
        sep, quotes, comment = map(re.escape, (self.sep, self.quote, self.comment))
        if not self.sep:
            bare = f"[^{BLANKS}{quotes}{comment}\n][^{BLANKS}{comment}\n]*+"
            return re.compile(f"[{BLANKS}]*+({quoted}|{bare})?", re.DOTALL)
        if not self.readr:
            return re.compile(f"((?:[^{sep}{quotes}{comment}\n]++|{quoted})*+)")
        ends = "|".join(filter(None, (sep, comment)))
        opening = f"(?:(?!{sep})[{BLANKS}])*+(?:{quoted})|(?![{quotes}\0])"
        return re.compile(f"((?:(?:{opening})(?:(?!{ends}).)*+)?)")

    def _split_plain(self, line: str) -> list[str]:
        if not self.sep:
            # str.split would also split at a full-width space, which R does not.
            return _WORDS.findall(line)
        fields = line.split(self.sep)
        return [field.strip(BLANKS) for field in fields] if self.strip_white else fields

    def _split_marked(self, text: str, start: int) -> tuple[list[str], int]:
        fields, position, next_field = [], start, self._field.match
        while match := next_field(text, position):
            field, position = match[1], match.end()
            if field is None:
                break
            if self.strip_white:
                field = field.strip(BLANKS)
            fields.append(self._unquoted(field) if self._marks.search(field) else field)
            if not text.startswith(self.sep, position):
                break
            position += len(self.sep)
        if text[position] in self.quote:
            raise PysideError(
                f"line {line_at(text, position)} opens a quotation with {text[position]} "
                "that is never closed.",
                'Close it, or pass quote="" if the mark belongs to the text.',
            )
        return fields, text.index("\n", position)

    def _unquoted(self, field: str) -> str:
        mark, inside = field.lstrip(BLANKS)[0], field[1:-1]
        is_enclosed = mark in self.quote and field[0] == field[-1] == mark
        if not self.sep:
            return inside.replace("\\" + mark, mark) if is_enclosed else field
        if is_enclosed and mark not in inside:
            return inside
        if not self.readr:
            return self._quotation.sub(_inside_quotes, field)
        return self._quotation.sub(_inside_quotes, field, count=1) if mark in self.quote else field


def _inside_quotes(quotation: re.Match[str]) -> str:
    mark = quotation[0][0]
    return quotation[0][1:-1].replace(mark * 2, mark)
