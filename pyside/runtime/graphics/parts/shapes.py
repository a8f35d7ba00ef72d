"""What is added to a plot in its own coordinates: points, lines, text and filled shapes."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, RList, unpack
from pyside.runtime.base.arguments import MISSING
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.dispatch import method
from pyside.runtime.graphics import canvas
from pyside.runtime.graphics.arguments import Par, number
from pyside.runtime.graphics.coordinates import coordinates, formula_frame, table_positions
from pyside.runtime.graphics.grids import columns_in
from pyside.runtime.graphics.marks import draw, filled
from pyside.runtime.registry import implements

SERIES_LOOKS = ("col", "bg", "pch", "cex", "lty", "lwd")
_STEPS = {"s": "steps-post", "S": "steps-pre"}


def draw_series(x: Array, y: Array, type: Any, par: Par) -> None:
    """Draw places as R's `type` says: points, lines, both, steps, spikes or nothing."""
    letter = str(strings("p" if type is None else type)[0])[:1]
    if not letter or letter not in "pbolcsShn":
        raise PysideError(f"invalid plot type '{letter}'.", "Use p, l, b, o, c, s, S, h or n.")
    if letter in "lbocsS":
        draw("path", {**par, "steps": _STEPS.get(letter)}, x=x, y=y)
    if letter in "pbo":
        draw("points", {**par, "gaps": letter == "b"}, x=x, y=y)
    if letter == "h":
        draw("segments", par, x0=x, y0=0.0, x1=x, y1=y)


def _series(x: Any, y: Any, type: Any, par: Par) -> None:
    if y is None and unpack(x).one_dimensional and "table" in unpack(x).classes:
        x, y = table_positions(x)[0], doubles(x)
    draw_series(*coordinates(x, y)[:2], type, par)


@method("points", "default")
def add_points(x: Any, y: Any = None, type: Any = "p", **par: Any) -> None:
    _series(x, y, type, par)


@method("lines", "default")
def add_lines(x: Any, y: Any = None, type: Any = "l", **par: Any) -> None:
    _series(x, y, type, par)


@method("points", "formula")
def _formula_points(
    x: Any, data: Any = None, *, subset: Any = None, type: Any = "p", **par: Any
) -> None:
    frame, par = formula_frame(x, data, subset, par)
    up, across = columns_in(frame)[:2]
    _series(across, up, type, par)


@method("lines", "formula")
def _formula_lines(
    x: Any, data: Any = None, *, subset: Any = None, type: Any = "l", **par: Any
) -> None:
    _formula_points(x, data, subset=subset, type=type, **par)


@method("text", "default")
def add_text(
    x: Any,
    y: Any = None,
    labels: Any = MISSING,
    adj: Any = None,
    pos: Any = None,
    offset: Any = 0.5,
    **par: Any,
) -> None:
    if labels is MISSING and y is not None and unpack(y).type == "character":
        y, labels = None, y
    across, up, *_ = coordinates(x, y, recycle=True)
    texts = strings(np.arange(1, len(across) + 1) if labels is MISSING else labels)
    draw("text", {**par, "adj": adj, "pos": pos, "offset": offset}, x=across, y=up, label=texts)


@method("text", "formula")
def _formula_text(
    x: Any,
    data: Any = None,
    *,
    subset: Any = None,
    labels: Any = MISSING,
    pos: Any = None,
    offset: Any = 0.5,
    **par: Any,
) -> None:
    par |= {} if labels is MISSING else {"labels": labels}
    frame, par = formula_frame(x, data, subset, par)
    up, across = columns_in(frame)[:2]
    add_text(across, up, pos=pos, offset=offset, **par)


@implements("strwidth", kind="vector")
def strwidth(s: Any, *, cex: Any = 1) -> Any:
    """Estimate how wide texts are in the plot's units. R measures a font of its own."""
    here = canvas.panel()
    per_inch = np.ptp(here.xlim) / here.size[0]
    return vector([number(cex) * per_inch * canvas.room_for([text or ""]) for text in strings(s)])


@implements("abline", kind="null")
def abline(
    a: Any = None,
    b: Any = None,
    h: Any = None,
    v: Any = None,
    reg: Any = None,
    coef: Any = None,
    **par: Any,
) -> None:
    """Add straight lines: by intercept and slope, from a fit, or horizontal and vertical."""
    fit = next((each for each in (reg, a) if isinstance(each, RList | dict)), None)
    if fit is not None:
        coef = doubles(fit["coefficients"])
        coef = np.append(0.0, coef) if len(coef) == 1 else coef
    elif coef is None and a is not None:
        coef = doubles(a) if b is None else np.array([doubles(a)[0], doubles(b)[0]])
    if coef is not None:
        if len(line := doubles(coef)[:2]) < 2 or not np.isfinite(line).all():
            raise PysideError("abline() needs a finite intercept and slope.")
        draw("ablines", par, a=line[0], b=line[1], v=np.nan)
    if h is not None:
        draw("ablines", par, a=doubles(h), b=0.0, v=np.nan)
    if v is not None:
        draw("ablines", par, a=np.nan, b=np.nan, v=doubles(v))


def _between(kind: str, par: Par, x0: Any, y0: Any, x1: Any, y1: Any) -> None:
    x1, y1 = x0 if x1 is None else x1, y0 if y1 is None else y1
    draw(kind, par, x0=doubles(x0), y0=doubles(y0), x1=doubles(x1), y1=doubles(y1))


@implements("segments", kind="null")
def segments(x0: Any, y0: Any, x1: Any = None, y1: Any = None, **par: Any) -> None:
    """Add a line between each pair of places."""
    _between("segments", par, x0, y0, x1, y1)


@implements("arrows", kind="null")
def arrows(
    x0: Any,
    y0: Any,
    x1: Any = None,
    y1: Any = None,
    length: Any = 0.25,
    angle: Any = 30,
    code: Any = 2,
    **par: Any,
) -> None:
    """Add arrows, whose heads are `length` inches long."""
    _between("arrows", {**par, "length": length, "angle": angle, "code": code}, x0, y0, x1, y1)


@implements("rect", kind="null")
def rect(
    xleft: Any,
    ybottom: Any,
    xright: Any,
    ytop: Any,
    *,
    col: Any = None,
    border: Any = None,
    **par: Any,
) -> None:
    """Add rectangles."""
    _between("bars", filled(col, border, par), xleft, ybottom, xright, ytop)


@implements("polygon", kind="null")
def polygon(x: Any, y: Any = None, *, border: Any = None, col: Any = None, **par: Any) -> None:
    """Add a polygon, or several with NA between them."""
    across, up, *_ = coordinates(x, y)
    draw("polygon", filled(col, border, par), x=across, y=up)
