"""R's runs of colours."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.runtime.base.coercion import doubles, integer
from pyside.runtime.graphics import drawn
from pyside.runtime.graphics.colours import as_text, channels, rgb
from pyside.runtime.registry import implements

# Where a run starts and ends in hue, saturation and value, and how many colours it has.
_Run = tuple[tuple[float, float, float], tuple[float, float, float], int]


@implements("hsv", kind="vector")
def hsv(h: Any = 1, s: Any = 1, v: Any = 1, alpha: Any = None) -> Any:
    """Make colours from hue, saturation and value."""
    hue, saturation, value = drawn.at_one_length(
        {"h": doubles(h), "s": doubles(s), "v": doubles(v)}
    ).values()
    sector, within = np.divmod(hue * 6, 1)
    full, lowest = value, value * (1 - saturation)
    falling, rising = value * (1 - saturation * within), value * (1 - saturation * (1 - within))
    # Green and blue go through red's course round the hues, two and four sectors later.
    course = [full, falling, lowest, lowest, rising, full]
    red, green, blue = (np.choose((sector.astype(int) - lag) % 6, course) for lag in (0, 2, 4))
    return rgb(red, green, blue, alpha)


def _joined(runs: list[_Run], alpha: Any, rev: bool, without: int | None = None) -> Any:
    steps = np.vstack([np.linspace(*run) for run in runs])
    if without is not None:
        steps = np.delete(steps, without, axis=0)
    hue, saturation, value = steps[:: -1 if rev else 1].T
    return hsv(hue % 1, saturation, value, alpha)


@implements("rainbow", kind="vector")
def rainbow(
    n: Any,
    s: float = 1,
    v: float = 1,
    start: float = 0,
    end: float | None = None,
    alpha: Any = None,
    rev: bool = False,
) -> Any:
    """Return `n` hues at equal steps."""
    count = integer(n)
    end = max(1, count - 1) / max(1, count) if end is None else end
    return _joined([((start, s, v), (end + (start > end), s, v), count)], alpha, rev)


@implements("heat.colors", kind="vector")
def heat_colors(n: Any, alpha: Any = None, rev: bool = False) -> Any:
    """Return `n` colours from red through yellow towards white."""
    pale = integer(n) // 4
    edge = 1 / (2 * pale or 1)
    hot = ((0, 1, 1), (1 / 6, 1, 1), integer(n) - pale)
    return _joined([hot, ((1 / 6, 1 - edge, 1), (1 / 6, edge, 1), pale)], alpha, rev)


@implements("terrain.colors", kind="vector")
def terrain_colors(n: Any, alpha: Any = None, rev: bool = False) -> Any:
    """Return `n` colours from green through brown to white."""
    low, middle = integer(n) // 2, (2 / 12, 1, 0.9)
    runs = [((4 / 12, 1, 0.65), middle, low), (middle, (0, 0, 0.95), integer(n) - low + 1)]
    return _joined([*runs], alpha, rev, without=low)


@implements("topo.colors", kind="vector")
def topo_colors(n: Any, alpha: Any = None, rev: bool = False) -> Any:
    """Return `n` colours from blue through green to sand."""
    third = integer(n) // 3
    sea = ((43 / 60, 1, 1), (31 / 60, 1, 1), integer(n) - 2 * third)
    land = ((23 / 60, 1, 1), (11 / 60, 1, 1), third)
    return _joined([sea, land, ((10 / 60, 1, 1), (6 / 60, 0.3, 1), third)], alpha, rev)


@implements("cm.colors", kind="vector")
def cm_colors(n: Any, alpha: Any = None, rev: bool = False) -> Any:
    """Return `n` colours from cyan through white to magenta."""
    count = integer(n)
    steps = np.linspace(-0.5, 0.5, count)
    if count % 2 == 0:
        # The white in the middle is left out.
        steps = np.delete(np.arange(count + 1) - count // 2, count // 2) / max(count, 1)
    saturation = steps[:: -1 if rev else 1]
    return hsv(np.where(saturation < 0, 6 / 12, 10 / 12), abs(saturation), 1, alpha)


@implements("gray", "grey", kind="vector")
def gray(level: Any, alpha: Any = None) -> Any:
    """Return greys, from black at 0 to white at 1."""
    return rgb(level, level, level, alpha)


@implements("gray.colors", "grey.colors", kind="vector")
def gray_colors(
    n: Any,
    start: float = 0.3,
    end: float = 0.9,
    gamma: float = 2.2,
    alpha: Any = None,
    rev: bool = False,
) -> Any:
    """Return `n` greys that look equally far apart."""
    levels = np.linspace(start**gamma, end**gamma, integer(n)) ** (1 / gamma)
    return gray(levels[:: -1 if rev else 1], alpha)


@implements("colorRampPalette")
def color_ramp_palette(colors: Any) -> Callable[[Any], Any]:
    """Return a function that gives any number of colours along `colors`."""
    stops = channels(colors)[:, :3] / 255
    places = np.linspace(0, 1, len(stops))

    def ramp(n: Any) -> Any:
        wanted = np.linspace(0, 1, integer(n))
        mixed = np.column_stack([np.interp(wanted, places, channel) for channel in stops.T])
        return as_text((255 * mixed).astype(int))

    return ramp
