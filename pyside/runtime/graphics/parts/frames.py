"""What a plot has around its data, unless it is told otherwise."""

from typing import Any

from pyside.runtime.base.arguments import choice
from pyside.runtime.graphics import canvas
from pyside.runtime.graphics.arguments import Par, only
from pyside.runtime.graphics.canvas import setting
from pyside.runtime.graphics.marks import decorate
from pyside.runtime.graphics.parts.axes import axis, for_axes
from pyside.runtime.graphics.parts.titles import title
from pyside.runtime.registry import implements

_TITLE_LOOKS = [
    f"{look}_{part}" for look in ("cex", "col", "font") for part in ("main", "sub", "lab")
]


def furnish(par: Par, sides: tuple[int, ...] = (1, 2), framed: bool = True, **titles: Any) -> None:
    """Add the axes on `sides`, the frame and the titles. The call's own titles come first."""
    has_axes = par.get("axes", True)
    for side in sides if has_axes else ():
        axis(side, **for_axes(par))
    if par.get("frame_plot", framed and has_axes):
        box(**only(par, "bty"))
    if setting(par, "ann"):
        title(**titles | only(par, "main", "sub", "xlab", "ylab", "mgp", *_TITLE_LOOKS))


@implements("box", kind="null")
def box(which: str = "plot", lty: Any = "solid", **par: Any) -> None:
    """Frame the plot, or the whole figure."""
    if choice(which, ("plot", "figure", "inner", "outer")) == "plot":
        decorate("frame", {**par, "lty": lty, "bty": setting(par, "bty")})
        return
    with canvas.aside(canvas.figure_region() if which[0] == "f" else canvas.inner_region()):
        decorate("frame", {**par, "lty": lty, "bty": "o"})
