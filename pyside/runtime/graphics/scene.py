"""What has been drawn, as plain data. Pixels are made from it only when a page is wanted."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeAlias

from pyside.rtypes import Array

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Pair: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]
"""Left, right, bottom and top."""

LINE = 0.2
"""The height of a line of text, in inches. R measures margins in these."""


@dataclass(frozen=True)
class Mark:
    """Shapes of one kind: `data` has a value for each, and `style` says how they look.

    Colours, symbols, sizes and line types in `style` are arrays, which are recycled.
    """

    kind: str
    data: dict[str, Array]
    style: dict[str, Any]

    def __len__(self) -> int:
        return min(map(len, self.data.values()), default=0)


@dataclass
class Panel:
    """One system of coordinates. `region` is in inches from the page's lower left corner."""

    region: Box
    xlim: Pair
    ylim: Pair
    log: str = ""
    marks: list[Mark] = field(default_factory=list)

    @property
    def size(self) -> Pair:
        """The width and height in inches."""
        left, right, bottom, top = self.region
        return right - left, top - bottom


@dataclass
class Page:
    """Panels on a sheet of `size` inches, or a `figure` that another library makes."""

    size: Pair
    background: str = "white"
    panels: list[Panel] = field(default_factory=list)
    figure: "Callable[[], Figure] | None" = None

    def copy(self) -> "Page":
        """Return a page that can be drawn on without changing this one."""
        return replace(self, panels=[replace(p, marks=[*p.marks]) for p in self.panels])
