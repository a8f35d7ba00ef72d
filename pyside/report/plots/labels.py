"""Labels that keep clear of one another, of the points and of the edges of the axes."""

from collections.abc import Iterable

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection
from matplotlib.patheffects import withStroke
from matplotlib.text import Annotation, Text
from matplotlib.transforms import IdentityTransform
from matplotlib.typing import ColorType
from numpy.typing import ArrayLike, NDArray

from pyside.report.plots.text import literal, shortened

Coordinates = NDArray[np.float64]

# In points. A label beyond the second ring is joined to its place by a line.
_RINGS = np.array([4.0, 7, 13, 20, 29, 40, 54, 70])
_PADDING = 1.0
_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def _overlaps(centres: Coordinates, half: Coordinates, boxes: Coordinates) -> NDArray[np.intp]:
    """Count the `boxes` (x, y, half width, half height) that a box at each centre would touch."""
    touching = np.abs(centres[:, None] - boxes[:, :2]) < half + boxes[:, 2:]
    return np.asarray((touching[..., 0] & touching[..., 1]).sum(axis=1))


def place(
    anchors: Coordinates,
    sizes: Coordinates,
    frame: Coordinates,
    origin: Coordinates,
    marks: Coordinates,
) -> Coordinates:
    """Choose a centre for each label, earlier ones first; NaN where there is no room.

    Parameters
    ----------
    anchors, sizes : (labels, 2)
        What each label names, and its width and height. Every length is in points.
    frame : (2, 2)
        The lower left and upper right corners that labels stay within.
    origin : (2,)
        Labels lean away from here, which keeps them off arrows and crowds.
    marks : (any, 4)
        Places with a half width and height, which a label covers only if it must.
    """
    taken = np.empty((0, 4))
    centres = np.full_like(anchors, np.nan)
    for label, (anchor, half) in enumerate(zip(anchors, sizes / 2 + _PADDING, strict=True)):
        to_edge = half * np.clip(2 * _DIRECTIONS, -1, 1)
        candidates = (anchor + _RINGS[:, None, None] * _DIRECTIONS + to_edge).reshape(-1, 2)
        inside = ((candidates - half >= frame[0]) & (candidates + half <= frame[1])).all(axis=1)
        free = inside & (_overlaps(candidates, half, taken) == 0)
        if not free.any():
            continue
        outward = np.arctan2(*(anchor - origin)[::-1])
        cost = (_RINGS[:, None] - 4 * np.cos(_ANGLES - outward)).ravel()
        cost += 25 * np.minimum(_overlaps(candidates, half, marks), 3)
        # A label right beside another point would seem to be that point's.
        others = marks[(np.abs(marks[:, :2] - anchor) > _PADDING).any(axis=1)]
        cost += 6 * np.minimum(_overlaps(candidates, half + _RINGS[0], others), 2)
        centres[label] = candidates[np.where(free, cost, np.inf).argmin()]
        taken = np.vstack([taken, [*centres[label], *half]])
    return centres


class _Arranger(Artist):
    """Places the labels of one axes as it is drawn, since only then are all sizes known."""

    zorder = 0.5

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self.set_in_layout(False)
        self.ax = ax
        self.labels: list[Annotation] = []
        self.obstacles = np.empty((0, 4))

    def draw(self, renderer: RendererBase) -> None:
        labels = sorted(self.labels, key=lambda label: -label.get_zorder())
        if not labels:
            return
        pixels = float(np.asarray(renderer.points_to_pixels(1.0)))
        for label in labels:
            label.set_visible(True)
        sizes = np.array([Text.get_window_extent(x, renderer).size for x in labels]) / pixels

        def in_points(coordinates: ArrayLike) -> Coordinates:
            return np.asarray(self.ax.transData.transform(coordinates) / pixels)

        anchors = in_points([label.xy for label in labels])
        frame = self.ax.bbox.get_points() / pixels
        marks = np.column_stack([in_points(self.obstacles[:, :2]), self.obstacles[:, 2:]])
        centres = place(anchors, sizes, frame, in_points((0, 0)), marks)
        leaders = []
        for label, anchor, centre, size in zip(labels, anchors, centres, sizes, strict=True):
            label.set_visible(not np.isnan(centre[0]))
            if label.get_visible():
                label.xyann = tuple(centre - anchor)
                nearest = np.clip(anchor, centre - size / 2, centre + size / 2)
                if np.hypot(*(nearest - anchor)) > _RINGS[1] + 2 * _PADDING:
                    leaders.append(np.array([anchor, nearest]) * pixels)
        lines = LineCollection(leaders, colors="0.55", linewidths=0.5)
        lines.set_transform(IdentityTransform())
        lines.set_figure(self.ax.figure)
        lines.draw(renderer)


def _arranger(ax: Axes) -> _Arranger:
    for artist in ax.artists:
        if isinstance(artist, _Arranger):
            return artist
    arranger = _Arranger(ax)
    ax.add_artist(arranger)
    return arranger


def keep_clear(ax: Axes, xy: ArrayLike, radius: float = 2.5) -> None:
    """Ask the labels of `ax` to stay `radius` points from the places `xy`, of shape (n, 2)."""
    arranger, places = _arranger(ax), np.asarray(xy, dtype=float)
    added = np.column_stack([places, np.full_like(places, radius)])
    arranger.obstacles = np.vstack([arranger.obstacles, added])


def add_labels(
    ax: Axes,
    xy: ArrayLike,
    labels: Iterable[object],
    *,
    color: ColorType = "0.2",
    size: float = 8,
    priority: int = 0,
) -> list[Annotation]:
    """Label the places `xy`, of shape (n, 2), so that no two labels of `ax` overlap.

    They are arranged whenever the figure is drawn, so resizing and zooming keep them apart. Higher
    priorities and then earlier labels choose first, and one that finds no room is hidden.
    """
    added = [
        ax.annotate(
            shortened(label),
            (x, y),
            xytext=(0, 0),
            textcoords="offset points",
            ha="center",
            va="center",
            color=color,
            fontsize=size,
            zorder=5 + priority,
            in_layout=False,
            path_effects=[withStroke(linewidth=2, foreground="white", alpha=0.8)],
            **literal(),
        )
        for (x, y), label in zip(np.asarray(xy, dtype=float), labels, strict=True)
    ]
    _arranger(ax).labels += added
    return added
