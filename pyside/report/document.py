"""What a report says, apart from the form that it is written in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from pyside.batches import Batches
from pyside.wording import Words

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The size from which a correlation is called strong.
STRONG = 0.5
TERMINAL_ROWS = 12


class Reach(Enum):
    """Where a table is shown. The workbook and the CSV files hold every table."""

    TERMINAL = auto()
    PAGE = auto()
    FOLDED = auto()


class Style(Enum):
    """How the numbers of a table are shown."""

    PLAIN = auto()
    CORRELATIONS = auto()
    MARKS = auto()


@dataclass(frozen=True)
class Table:
    """A table that is computed only when it is read.

    Attributes
    ----------
    name
        Its name in files and in JSON, the same in every language.
    shape
        The numbers of rows and columns, the labels of the rows aside.
    shown_columns
        How many of the leading columns a reader needs, if not all.
    prominence
        Ranks the rows, where the first ones would say little about a table that has to be cut.
    shares
        The columns of fractions that are shown as percentages.
    """

    name: str
    title: str
    note: str
    rows: Batches
    shape: tuple[int, int]
    reach: Reach = Reach.PAGE
    style: Style = Style.PLAIN
    shown_columns: int | None = None
    prominence: NDArray[np.float64] | None = None
    shares: tuple[str, ...] = ()


@dataclass(frozen=True)
class Figure:
    """A figure that is drawn only when it is written. `size` is in inches."""

    name: str
    title: str
    note: str
    draw: Callable[["Axes"], object]
    size: tuple[float, float]


@dataclass(frozen=True)
class Section:
    """A heading with its tables and figures, in reading order."""

    title: str
    parts: Sequence[Table | Figure]


@dataclass(frozen=True)
class Verdict:
    """What R made of the same table."""

    ok: bool
    reference: str
    details: str = ""


@dataclass(frozen=True)
class Document:
    """A whole report. `name` starts the name of each of its files."""

    name: str
    words: Words
    source: str
    account: Sequence[str]
    findings: Sequence[str]
    method: str
    sections: Sequence[Section]
    verdict: Verdict | None = None

    @property
    def title(self) -> str:
        return f"{self.words(self.name)}: {self.source}"

    @property
    def verdict_line(self) -> str:
        if self.verdict is None:
            return ""
        key = "agrees" if self.verdict.ok else "differs"
        return self.words(key, reference=self.verdict.reference)

    def file_name(self, part: str, suffix: str) -> str:
        return f"{self.name}-{part.replace('_', '-')}.{suffix}"

    def tables(self) -> Iterator[Table]:
        return (p for section in self.sections for p in section.parts if isinstance(p, Table))

    def figures(self) -> Iterator[Figure]:
        return (p for section in self.sections for p in section.parts if isinstance(p, Figure))
