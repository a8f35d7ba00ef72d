"""Delimited text to fields, by the rules of R's ``scan``."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pyside.errors import PysideError

_BLANKS = " \t"


class Record(NamedTuple):
    """The fields of one row, the line on which it starts, and the offset at which it ends."""

    fields: list[str]
    line: int
    end: int


@dataclass(frozen=True)
class Dialect:
    """How a file marks its fields. An empty `sep` stands for any run of spaces and tabs."""

    sep: str = ""
    quote: str = "\"'"
    comment: str = ""
    strip_white: bool = False
    skip_blank_lines: bool = True

    def records(self, text: str, start: int = 0) -> Iterator[Record]:
        """Yield the rows of `text`, which ends in a newline, from offset `start`."""
        line = text.count("\n", 0, start) + 1
        while start < len(text):
            end = text.index("\n", start)
            if self._special.search(text, start, end):
                fields, end = self._split_marked(text, start, line)
            else:
                fields = self._split_plain(text[start:end])
            if fields not in ([], [""]) or not self.skip_blank_lines:
                yield Record(fields or [""], line, end + 1)
            line += text.count("\n", start, end + 1)
            start = end + 1

    @cached_property
    def _special(self) -> re.Pattern[str]:
        return re.compile(f"[{re.escape(self.quote + self.comment)}\n]")

    @cached_property
    def _quoted(self) -> str:
        # Between white space a backslash protects a quote; between separators doubling does.
        inside = "[^{0}]++|{0}{0}" if self.sep else r"[^{0}\\]++|\\."
        marks = map(re.escape, self.quote)
        return "|".join(f"{mark}(?:{inside.format(mark)})*+{mark}" for mark in marks) or "(?!)"

    @cached_property
    def _field(self) -> re.Pattern[str]:
        quotes, comment = re.escape(self.quote), re.escape(self.comment)
        if self.sep:
            plain = f"[^{re.escape(self.sep)}{quotes}{comment}\n]++"
            return re.compile(f"((?:{plain}|{self._quoted})*+)")
        bare = f"[^{_BLANKS}{quotes}{comment}\n][^{_BLANKS}{comment}\n]*+"
        return re.compile(f"[{_BLANKS}]*+({self._quoted}|{bare})?", re.DOTALL)

    def _split_plain(self, line: str) -> list[str]:
        if not self.sep:
            # str.split would also split at a full-width space, which R does not.
            return line.split() if line.isascii() else re.findall(f"[^{_BLANKS}]+", line)
        fields = line.split(self.sep)
        return [field.strip(_BLANKS) for field in fields] if self.strip_white else fields

    def _split_marked(self, text: str, position: int, line: int) -> tuple[list[str], int]:
        fields = []
        while match := self._field.match(text, position):
            position = match.end()
            if match[1] is None:
                break
            fields.append(self._unquoted(match[1]))
            if self.sep:
                if text[position] != self.sep:
                    break
                position += 1
        if text[position] in self.quote:
            raise PysideError(
                f"line {line} opens a quotation with {text[position]} that is never closed.",
                'Close it, or pass quote="" if the mark belongs to the text.',
            )
        return fields, text.index("\n", position)

    def _unquoted(self, field: str) -> str:
        if not self.sep:
            mark = field[0]
            if mark not in self.quote:
                return field
            return re.sub(r"\\(.)", lambda m: m[1] if m[1] == mark else m[0], field[1:-1])
        if self.strip_white:
            field = field.strip(_BLANKS)
        return re.sub(self._quoted, lambda m: m[0][1:-1].replace(m[0][0] * 2, m[0][0]), field)

    def regular_columns(self, text: str, count: int) -> list[Any] | None:
        """Split `text` into `count` Arrow columns at Arrow's speed, if Arrow reads it as R does."""
        import pyarrow as pa
        from pyarrow import compute, csv

        marks = [mark for mark in self.quote + self.comment if mark in text]
        if marks not in ([], ['"']) or self.strip_white or not self.skip_blank_lines or count < 2:
            return None
        sep = self.sep or ("\t" if "\t" in text else " ")
        if not sep.isascii() or (not self.sep and ("\\" in text or (sep == "\t" and " " in text))):
            return None
        content = text.encode()
        if marks or not self.sep:
            code = f"\\x{ord(sep):02x}"
            quoted = '"(?:[^"]|"")*"' if self.sep else '"[^"]*"'
            field = f'(?:{quoted}|[^"{code}\n]{"*" if self.sep else "+"})'
            regular = f"^(?:(?:{field}(?:{code}{field})*)?\n)*$"
            whole = pa.scalar(content, pa.large_binary())
            if not compute.match_substring_regex(whole, regular).as_py():
                return None
        names = [str(position) for position in range(count)]
        try:
            table = csv.read_csv(
                pa.BufferReader(content),
                csv.ReadOptions(column_names=names, block_size=1 << 23),
                csv.ParseOptions(
                    delimiter=sep,
                    quote_char='"' if marks else False,
                    newlines_in_values=bool(marks),
                ),
                csv.ConvertOptions(
                    check_utf8=False, column_types=dict.fromkeys(names, pa.string())
                ),
            )
        except pa.ArrowInvalid:  # rows of unequal length
            return None
        return list(table.columns)
