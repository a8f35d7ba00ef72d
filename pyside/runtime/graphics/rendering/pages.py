"""Whole pages as figures, files and windows."""

import io
import logging
from collections.abc import Callable
from pathlib import Path

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.backends.registry import BackendFilter, backend_registry
from matplotlib.figure import Figure
from PIL import Image

from pyside.runtime.graphics.colours import TRANSPARENT
from pyside.runtime.graphics.rendering import cells, margins, shapes
from pyside.runtime.graphics.scene import Mark, Page

# The bundled Japanese font has one weight, which matplotlib would report for every bold title.
logging.getLogger("matplotlib.font_manager").addFilter(lambda r: "font weight" not in str(r.msg))

_PAINTERS: dict[str, Callable[[Axes, Mark], None]] = {
    painter.__name__: painter
    for painter in (
        *(shapes.points, shapes.path, shapes.segments, shapes.arrows, shapes.bars, shapes.polygon),
        *(shapes.ablines, shapes.text, shapes.labels, shapes.leaves, shapes.boxes, shapes.clusters),
        *(
            margins.ticks,
            margins.frame,
            margins.margin,
            margins.legend,
            cells.cells,
            cells.raster,
            shapes.circles,
            shapes.contours,
        ),
    )
}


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
        for mark in panel.marks:
            if all(map(len, mark.data.values())):
                _PAINTERS[mark.kind](ax, mark)
        # In R, what comes later lies on top.
        for artist in (*ax.lines, *ax.collections, *ax.patches):
            artist.set_zorder(1)
    return figure


def save(pages: list[Page], path: Path, file_format: str, dpi: float) -> None:
    """Write all pages to a PDF file, or the last to a file of any other format."""
    if file_format == "pdf":
        from matplotlib.backends.backend_pdf import PdfPages

        with mpl.rc_context({"pdf.fonttype": 42}), PdfPages(path) as document:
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


def display(pages: list[Page]) -> None:
    """Show pages, and wait until their windows are closed."""
    from matplotlib import pyplot

    with mpl.rc_context({"figure.max_open_warning": 0}):
        for page in pages:
            if (figure := figure_of(page, pyplot.figure)).canvas.manager is None:
                pyplot.figure(figure)
    pyplot.show()
