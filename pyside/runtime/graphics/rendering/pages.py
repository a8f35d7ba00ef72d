"""Whole pages as figures, files and windows."""

import io
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.backends.registry import BackendFilter, backend_registry
from matplotlib.figure import Figure
from PIL import Image

from pyside.runtime.graphics.colours import TRANSPARENT
from pyside.runtime.graphics.rendering import areas, cells, legends, lines, margins, points, texts
from pyside.runtime.graphics.rendering.runs import joined
from pyside.runtime.graphics.scene import Mark, Page

# The bundled Japanese font has one weight, which matplotlib would report for every bold title.
logging.getLogger("matplotlib.font_manager").addFilter(lambda r: "font weight" not in str(r.msg))

_PAINTERS: dict[str, Callable[[Axes, Mark], None]] = {
    painter.__name__: painter
    for painter in (
        *(points.points, points.circles, texts.text, texts.labels, cells.cells, legends.legend),
        *(lines.path, lines.segments, lines.arrows, lines.ablines, lines.contours),
        *(areas.bars, areas.polygon, areas.boxes, areas.raster),
        *(margins.ticks, margins.frame, margins.margin),
    )
}
# Agg slows down and then fails on a very long line, unless it takes it in pieces.
_SETTINGS: Any = {"agg.path.chunksize": 1000, "pdf.fonttype": 42, "figure.max_open_warning": 0}


def figure_of(page: Page, new_figure: Callable[..., Figure] = Figure) -> Figure:
    """Draw a page on a matplotlib figure."""
    if page.figure is not None:
        return page.figure()
    paper = "white" if page.background == TRANSPARENT else page.background
    figure, (width, height) = new_figure(figsize=page.size, facecolor=paper), page.size
    for panel in page.panels:
        left, _, bottom, _ = panel.region
        ax = figure.add_axes(
            (left / width, bottom / height, panel.size[0] / width, panel.size[1] / height)
        )
        ax.set_axis_off()
        ax.set(**{f"{axis}scale": "log" for axis in panel.log})
        ax.set(xlim=panel.xlim, ylim=panel.ylim)
        for mark in joined(panel.marks):
            if len(mark) or not mark.data:
                _PAINTERS[mark.kind](ax, mark)
        # In R, what comes later lies on top.
        for artist in (*ax.lines, *ax.collections, *ax.patches):
            artist.set_zorder(1)
    return figure


@mpl.rc_context(_SETTINGS)
def save(pages: list[Page], path: Path, file_format: str, dpi: float) -> None:
    """Write all pages to a PDF file, or the last to a file of any other format."""
    if file_format == "pdf":
        from matplotlib.backends.backend_pdf import PdfPages

        with PdfPages(path) as document:
            for page in pages:
                document.savefig(figure_of(page))
    elif file_format == "bmp":
        figure_of(pages[-1]).savefig(buffer := io.BytesIO(), format="png", dpi=dpi)
        Image.open(buffer).convert("RGB").save(path, "bmp")
    else:
        figure_of(pages[-1]).savefig(path, format=file_format, dpi=dpi)


def has_screen() -> bool:
    """Tell whether matplotlib can show a figure, in a window or in a notebook."""
    headless = backend_registry.list_builtin(BackendFilter.NON_INTERACTIVE)  # type: ignore[no-untyped-call]
    return mpl.get_backend().lower() not in headless


@mpl.rc_context(_SETTINGS)
def display(pages: list[Page]) -> None:
    """Show pages, and wait until their windows are closed."""
    from matplotlib import pyplot

    for page in pages:
        if (figure := figure_of(page, pyplot.figure)).canvas.manager is None:
            pyplot.figure(figure)
    pyplot.show()
