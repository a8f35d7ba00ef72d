"""The author's comments and blank lines, handed out in order as statements are translated."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from pyside.port.reading.parser import Script
from pyside.port.reading.syntax import Call, Comment, Node, Span, walk
from pyside.port.writing.layout import STRING, WIDTH

# Python's tools would obey these.
_DIRECTIVE = re.compile(r"#(?=\s*(fmt|yapf|ruff|flake8|isort|type)\s*:|\s*noqa)", re.IGNORECASE)
_COMMENTED_LINE = re.compile(rf"""( *+)((?:[^"'#]|{STRING})++)(#.*)""")
_LONGEST_LABEL = 24


def _harmless(text: str) -> str:
    printable = "".join(c if c.isprintable() or c in "\t　" else " " for c in text)
    return _DIRECTIVE.sub("# -", printable).rstrip()


def as_comment(text: str) -> list[str]:
    return [_harmless(f"# {line}") for line in text.split("\n")]


def is_code(line: str) -> bool:
    return bool(line) and not line.startswith("#")


def with_comments_fitted(lines: Iterable[str]) -> Iterator[str]:
    """Move above its line a comment that would make the formatter break the code up."""
    for line in lines:
        # The formatter may add a space after the #.
        if cell_len(line) >= WIDTH and (found := _COMMENTED_LINE.fullmatch(line)):
            indent, code, comment = found.groups()
            yield from (indent + comment, indent + code.rstrip())
        else:
            yield line


class CommentQueue:
    """The comments of one script. Each is handed out once."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self.position = (0, 0)
        """The next comment, and the last line dealt with."""

    def _take(self, last_line: int) -> Sequence[Comment]:
        start = end = self.position[0]
        comments = self._script.comments
        while end < len(comments) and comments[end].span.line <= last_line:
            end += 1
        self.position = (end, max(last_line, self.position[1]))
        return comments[start:end]

    def before(self, line: int, *, spaced: bool = True) -> list[str]:
        """Return the comments above `line`, with a blank line wherever the author left some.

        Unless `spaced`, they do not start with a blank line.
        """
        done = self.position[1]
        texts = {comment.span.line: _harmless(comment.text) for comment in self._take(line - 1)}
        lines: list[str] = []
        for number in [*texts, line]:
            follows_blank = number - 1 > done and not self._script.lines[number - 2].strip()
            if follows_blank and (spaced or lines):
                lines.append("")
            if number in texts:
                lines.append(texts[number])
        return lines

    def after(self, span: Span) -> list[str]:
        """Return the comment that follows a statement on its last line, if there is one."""
        rest = self._script.lines[span.last_line - 1][span.last_column :].lstrip(" \t\u3000;")
        return [_harmless(rest)] if rest.startswith("#") else []

    def around(self, statement: Node, lines: list[str]) -> list[str]:
        """Add the comments inside a statement, and the one after it, to its Python `lines`."""
        span = statement.span
        taken = self._take(span.last_line if self.after(span) else span.last_line - 1)
        is_inside = any(comment.span.line < span.last_line for comment in taken)
        labels = self._labels(statement) if is_inside else {}
        if not lines:
            # The comment on ``library(MASS)`` would otherwise seem to be about the next line.
            labels.setdefault(span.last_line, self._script.source(span).partition("\n")[0])
        texts = [_harmless(_labelled(c.text, labels.get(c.span.line))) for c in taken]
        if len(lines) == len(texts) == 1 and is_code(lines[0]):
            return [f"{lines[0]}  {texts[0]}"]
        return texts + lines

    def _labels(self, statement: Node) -> dict[int, str]:
        """Name the argument that ends each line, since a comment on it has to leave its side."""
        arguments = [
            (argument.value.span, label)
            for node in walk(statement)
            if isinstance(node, Call) and node.name not in ("<-", "{")
            for argument in node.arguments
            if argument.value and argument.value.span.line == argument.value.span.last_line
            if (label := argument.name or self._short_text(argument.value, node))
        ]
        arguments.sort(key=lambda pair: (pair[0].last_column, -pair[0].column))
        return {span.line: label for span, label in arguments}

    def _short_text(self, value: Node, parent: Call) -> str | None:
        if parent.name == "c":
            return None
        if value.span.last_column - value.span.column < _LONGEST_LABEL:
            return self._script.source(value.span)
        function = value.name if isinstance(value, Call) else None
        return f"{function}()" if function and function[0].isalpha() else None


def _labelled(comment: str, label: str | None) -> str:
    return f"# {label}: {comment.lstrip('# ')}" if label else comment
