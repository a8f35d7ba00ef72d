"""The author's comments and blank lines, handed out in order as statements are translated."""

import re

from pyside.port.reading.parser import Script
from pyside.port.reading.syntax import Span

# Python's tools would obey these.
_DIRECTIVE = re.compile(r"#(?=\s*(fmt|yapf|ruff|flake8|isort|type)\s*:|\s*noqa)", re.IGNORECASE)


def _harmless(text: str) -> str:
    printable = "".join(c if c.isprintable() or c in "\t　" else " " for c in text)
    return _DIRECTIVE.sub("# -", printable).rstrip()


def as_comment(text: str) -> list[str]:
    return [_harmless(f"# {line}") for line in text.split("\n")]


class CommentQueue:
    """The comments of one script. Each is handed out once."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self.position = (0, 0)
        """The next comment, and the last line dealt with."""

    def _take(self, last_line: int) -> list[tuple[int, str]]:
        start = index = self.position[0]
        comments = self._script.comments
        while index < len(comments) and comments[index].span.line <= last_line:
            index += 1
        self.position = (index, max(last_line, self.position[1]))
        return [(comment.span.line, _harmless(comment.text)) for comment in comments[start:index]]

    def before(self, line: int, *, spaced: bool = True) -> list[str]:
        """Return the comments above `line`, with a blank line wherever the author left some."""
        done = self.position[1]
        lines: list[str] = []
        for number, text in [*self._take(line - 1), (line, "")]:
            follows_blank = number - 1 > done and not self._script.lines[number - 2].strip()
            lines += [""] * (follows_blank and (spaced or bool(lines))) + [text] * bool(text)
        return lines

    def after(self, span: Span) -> list[str]:
        """Return the comment that follows a statement on its last line, if there is one."""
        rest = self._script.lines[span.last_line - 1][span.last_column :].lstrip(" \t\u3000;")
        return [_harmless(rest)] if rest.startswith("#") else []

    def around(self, span: Span, lines: list[str]) -> list[str]:
        """Add the comments inside a statement, and the one after it, to its Python `lines`."""
        taken = self._take(span.last_line - (not self.after(span)))
        texts = [text for _, text in taken]
        is_one_line = len(lines) == 1 and not lines[0].startswith("#")
        if is_one_line and len(taken) == 1 and len(lines[0]) + len(texts[0]) < 86:
            return [f"{lines[0]}  {texts[0]}"]
        return texts + lines
