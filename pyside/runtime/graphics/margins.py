"""What surrounds the data: axes, the frame, titles and the legend."""

from contextlib import nullcontext
from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, RList, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import fields_of
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.graphics import canvas, devices, drawn
from pyside.runtime.graphics.canvas import Par, decorate, draw, given, number, only, setting
from pyside.runtime.graphics.colours import hex_colours
from pyside.runtime.graphics.coordinates import coordinates, title_text
from pyside.runtime.registry import implements

CORNERS = (
    *("bottomright", "bottom", "bottomleft", "left", "topleft"),
    *("top", "topright", "right", "center"),
)


def start_plot(xlim: Any, ylim: Any, par: Par, square: bool = False) -> None:
    """Begin a plot with these limits, unless the call has its own."""
    canvas.new_panel(square)
    window = {"xlim": xlim, "ylim": ylim}
    canvas.plot_window(**window | only(par, "xlim", "ylim", "log", "asp", "xaxs", "yaxs"))


def furnish(par: Par, sides: tuple[int, ...] = (1, 2), framed: bool = True, **titles: Any) -> None:
    """Add the axes, the frame and the titles, as far as the call wants them."""
    for side in sides if par.get("axes", True) else ():
        axis(side, **for_axes(par))
    if par.get("frame_plot", framed and par.get("axes", True)):
        box(**only(par, "bty"))
    if setting(par, "ann"):
        looks = {
            name: value for name, value in par.items() if name[-4:] in ("main", "_lab", "_sub")
        }
        title(**titles | given(looks) | only(par, "sub", "xlab", "ylab", "mgp"))


def for_axes(par: Par) -> dict[str, Any]:
    return only(par, "xaxt", "yaxt", "las", "mgp", "cex_axis", "col_axis", "font_axis")


def _lettering(par: Par, part: str) -> dict[str, Any]:
    return {name: setting(par, f"{name}_{part}") for name in ("cex", "col", "font")}


def _ticks(side: int) -> Array:
    low, high = sorted(canvas.panel().xlim if side % 2 else canvas.panel().ylim)
    if "xy"[1 - side % 2] in canvas.panel().log:
        powers = 10.0 ** np.arange(np.floor(np.log10(low)), np.log10(high) + 1)
        ticks = np.outer(powers, [1] if high / low > 1000 else [1, 2, 5]).ravel()
        if len(ticks := ticks[(ticks >= low) & (ticks <= high)]) > 2:
            return ticks
    # A round step that gives about five intervals. R's axes lean less to large steps than pretty().
    cell = (high - low) / 5
    power = 10.0 ** np.floor(np.log10(cell))
    step = power * (1, 2, 5, 10)[int(np.searchsorted([14 / 9, 28 / 9, 70 / 9], cell / power))]
    return np.asarray(
        step * np.arange(np.ceil(low / step - 1e-10), np.floor(high / step + 1e-10) + 1)
    )


@implements("axis", kind="vector", visible=False)
def axis(
    side: Any,
    at: Any = None,
    labels: Any = True,
    tick: Any = True,
    line: Any = None,
    pos: Any = None,
    **par: Any,
) -> Any:
    """Add an axis below (1), left (2), above (3) or right (4), and return where its ticks are."""
    side = int(number(side))
    places = _ticks(side) if at is None else doubles(at)
    style = _lettering(par, "axis") | {"side": side, "tick": tick, "las": setting(par, "las")}
    style |= {"line": line, "pos": pos, "border": par.get("col")}
    if setting(par, "xaxt" if side % 2 else "yaxt") == "n":
        pass
    elif labels is None or unpack(labels).type == "logical":
        is_labelled = labels is not None and number(labels) == 1
        decorate("ticks", style | {"labelled": is_labelled}, at=places)
    elif len(texts := strings(labels)) == len(places):
        draw("ticks", style | {"labelled": True}, at=places, label=texts)
    else:
        raise PysideError(f"'at' and 'labels' lengths differ, {len(places)} != {len(texts)}.")
    return np.sort(places)


def date_axis(par: Par) -> None:
    """Add a lower axis on which days since 1970 read as dates."""
    if par.get("axes", True) and setting(par, "xaxt") != "n":
        days = np.unique(np.round(_ticks(1)))
        style = _lettering(par, "axis") | {"side": 1, "tick": True, "las": setting(par, "las")}
        names = days.astype("datetime64[D]").astype(str).astype(object)
        decorate("ticks", style | {"labelled": True}, at=days, label=names)


@implements("rug", kind="null")
def rug(x: Any, ticksize: float = 0.03, side: Any = 1, lwd: Any = 0.5, col: Any = None) -> None:
    """Mark each value on an edge of the plot."""
    is_across = number(side) % 2 == 1
    ends = (canvas.panel().ylim if is_across else canvas.panel().xlim)[
        :: -1 if number(side) > 2 else 1
    ]
    edge, tip, at = ends[0], ends[0] + ticksize * (ends[1] - ends[0]), doubles(x)
    (x0, y0), (x1, y1) = ([at, end][:: 1 if is_across else -1] for end in (edge, tip))
    decorate("segments", {"lwd": lwd, "col": col}, x0=x0, y0=y0, x1=x1, y1=y1)
    drawn.add("rug", at=at)


@implements("box", kind="null")
def box(which: str = "plot", lty: Any = "solid", **par: Any) -> None:
    """Frame the plot, or the whole figure."""
    if choice(which, ("plot", "figure", "inner", "outer")) == "plot":
        decorate("frame", {**par, "lty": lty, "bty": setting(par, "bty")})
        return
    with canvas.aside(canvas.figure_region() if which[0] == "f" else canvas.inner_region()):
        decorate("frame", {**par, "lty": lty, "bty": "o"})


@implements("grid", kind="null")
def grid(
    nx: Any = None, ny: Any = "nx", col: Any = "lightgray", lty: Any = "dotted", **par: Any
) -> None:
    """Add guides at the ticks, or between `nx` by `ny` equal cells."""
    style = {**par, "col": col, "lty": lty}
    for side, count in ((1, nx), (2, nx if isinstance(ny, str) else ny)):
        low, high = canvas.panel().xlim if side == 1 else canvas.panel().ylim
        cells = 0 if count is None else int(np.nan_to_num(number(count)))
        places = _ticks(side) if count is None else np.linspace(low, high, cells + 1)[1:-1]
        if side == 1:
            decorate("ablines", style, a=np.nan, b=np.nan, v=places)
        else:
            decorate("ablines", style, a=places, b=0.0, v=np.nan)


@implements("mtext", kind="null")
def mtext(
    text: Any,
    side: Any = 3,
    line: Any = 0,
    outer: Any = False,
    at: Any = None,
    adj: Any = None,
    **par: Any,
) -> None:
    """Write in a margin, `line` lines out from the plot or from all the page's figures."""
    scale = number(setting({}, "cex"))
    # Unlike any other function's, this one's `cex` is not relative to the device's.
    style = {**par, "cex": doubles(par.get("cex", 1.0)) / scale, "las": setting(par, "las")}
    places = {"side": side, "line": line, "at": at, "adj": adj}
    columns = {name: np.nan if value is None else doubles(value) for name, value in places.items()}
    style["line_height"] = canvas.line_height()
    with canvas.aside(canvas.inner_region()) if outer else nullcontext():
        decorate("margin", style, label=strings(text), **columns)


@implements("title", kind="null")
def title(
    main: Any = None,
    sub: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    line: Any = None,
    outer: Any = False,
    **par: Any,
) -> None:
    """Add a title, a subtitle and the titles of the axes."""
    if any(page.figure for page in devices.current().pages[-1:]):
        warn("title() cannot write on a ggplot, so it is left out. Use labs().")
        return
    below = number(setting(par, "mgp"))
    above = canvas.numbers(setting({}, "oma" if outer else "mar"))[2] / 2 - 0.4
    parts = [(main, "main", 3, above), (sub, "sub", 1, below + 1)]
    for text, part, side, usual in [*parts, (xlab, "lab", 1, below), (ylab, "lab", 2, below)]:
        style = _lettering(par, part)
        if isinstance(text, RList):  # list("A title", cex = 2)
            text, style = text[0], style | only(fields_of(text), *style)
        if words := title_text(text):
            style["cex"] = number(style["cex"]) * number(setting({}, "cex"))
            usual -= 0.5 * words.count("\n") * (part == "main")
            place = usual if line is None else line
            mtext(words, side, place, outer, adj=setting(par, "adj"), las=0, **style)


@implements("legend", kind="null")
def legend(
    x: Any,
    y: Any = None,
    legend: Any = None,
    fill: Any = None,
    col: Any = None,
    border: Any = "black",
    lty: Any = None,
    lwd: Any = None,
    pch: Any = None,
    *,
    bty: str = "o",
    bg: Any = None,
    pt_bg: Any = None,
    cex: Any = 1,
    pt_cex: Any = None,
    xjust: float = 0,
    yjust: float = 1,
    text_col: Any = "black",
    ncol: Any = 1,
    horiz: bool = False,
    title: Any = None,
    inset: Any = 0,
    xpd: Any = None,
) -> None:
    """Add a legend, in a corner given by name or with its top left corner at a place."""
    if legend is None:
        y, legend = None, y
    texts = strings(legend)
    if isinstance(x, str):
        place: dict[str, Any] = {
            "corner": choice(x, CORNERS),
            "inset": np.resize(doubles(inset), 2),
        }
    else:
        across, up, *_ = coordinates(x, y)
        place = {"place": (across.min(), up.max()), "just": (xjust, yjust)}
    style = {"fill": fill, "col": col, "border": border, "lty": lty, "lwd": lwd, "pch": pch}
    style |= {"bg": pt_bg, "cex": cex, "framed": bty != "n", "title": title_text(title)}
    style |= {
        "has_lines": lty is not None or lwd is not None,
        "has_points": pch is not None,
        "point_cex": doubles(cex if pt_cex is None else pt_cex) * number(setting({}, "cex")),
        "paper": hex_colours("white" if bg is None else bg)[0],
        "ink": hex_colours(text_col),
        "columns": len(texts) if horiz else int(number(ncol)),
    }
    draw("legend", style | place, entry=np.arange(1, len(texts) + 1), label=texts)
