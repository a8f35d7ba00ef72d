"""What could not be translated, and the comment that quotes it in the port."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyside.port.reading.parser import Script
from pyside.port.reading.syntax import Node, Span, calls_to
from pyside.port.results import Remark
from pyside.port.writing.comments import as_comment


@dataclass
class Gap:
    """Something that could not be translated."""

    remark: Remark
    span: Span
    is_explained: bool = False
    """A comment in the port already quotes its R."""


def quoted_r(script: Script, statement: Node, gaps: Sequence[Gap]) -> list[str]:
    """Return a comment with the R of a statement's `gaps`, but for those of inner statements."""
    gaps = [gap for gap in gaps if not gap.is_explained]
    if not gaps:
        return []
    for gap in gaps:
        gap.is_explained = True
    is_long = bool(calls_to(statement, "{"))
    spans = dict.fromkeys(gap.span for gap in gaps) if is_long else [statement.span]
    return as_comment("Not translated: " + "\n".join(map(script.source, spans)))
