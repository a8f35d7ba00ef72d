"""Devices: where pages go. One is current, and the first plot opens the screen if none is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import integer
from pyside.runtime.graphics import drawn, output
from pyside.runtime.graphics.colours import hex_colours
from pyside.runtime.graphics.scene import Page, Pair
from pyside.runtime.graphics.settings import DEFAULTS, IDLE
from pyside.runtime.registry import described, implements

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NULL_DEVICE = 1


@dataclass
class Device:
    """An open device. `cells` numbers the figures of a page, and `figure` is the one in use."""

    name: str
    size: Pair
    target: output.Target | None
    par: dict[str, Any] = field(default_factory=lambda: DEFAULTS | IDLE)
    pages: list[Page] = field(default_factory=list)
    cells: Array = field(default_factory=lambda: np.ones((1, 1), dtype=int))
    widths: Array = field(default_factory=lambda: np.ones(1))
    heights: Array = field(default_factory=lambda: np.ones(1))
    figure: int = 1

    def turn_page(self, figure: "Callable[[], Figure] | None" = None) -> None:
        page = Page(self.size, hex_colours(self.par["bg"])[0], figure=figure)
        self.pages.append(page)
        if self.target is None:
            output.queue(page)
        elif drawn.is_recording() and self.target.name:
            # A proof looks for the files before Python's exit closes a forgotten device.
            output.write([page], self.target._replace(name=self.target.file_for(len(self.pages))))


# In the order in which they were last current.
_open: dict[int, Device] = {}


def current() -> Device:
    """Return the device that is drawn on."""
    if not _open:
        dev_new()
    return _open[_current_number()]


def add_figure(make: "Callable[[], Figure]") -> None:
    """Give a page of the current device to a matplotlib figure, which is made only if needed."""
    device = current()
    device.turn_page(make)
    device.figure = int(device.cells.max())


def _current_number() -> int:
    return next(reversed(_open), _NULL_DEVICE)


def _start(name: str, size: Pair, target: output.Target | None, bg: Any = "transparent") -> None:
    output.check_size(size)
    output.at_exit(graphics_off)
    number = min(set(range(2, len(_open) + 3)) - set(_open))
    _open[number] = Device(name, size, target)
    _open[number].par["bg"] = bg


@implements("dev.new", "windows", "win.graph", "x11", "X11", kind="null")
def dev_new(width: float = 7, height: float = 7) -> None:
    """Open a window of that many inches."""
    fits = max(width, height) <= output.LARGEST_SIDE
    # Scripts written for RStudio give pixels, which it ignores.
    _start("pdf", (width, height) if fits else (7, 7), None)


@implements("quartz", kind="null")
def quartz(
    title: Any = None,
    width: float = 7,
    height: float = 7,
    *,
    type: str = "native",
    file: Any = None,
) -> None:
    """Open a window, or a `file` of that `type`, as on a Mac."""
    _start("pdf", (width, height), None if file is None else output.Target(file, type))


def _bitmap(name: str) -> Callable[..., None]:
    def device(
        filename: str = f"Rplot%03d.{name}",
        width: float = 480,
        height: float = 480,
        units: str = "px",
        *,
        bg: Any = "white",
        res: Any = np.nan,
    ) -> None:
        dpi = float(res) if isinstance(res, int | float) and res > 0 else 72.0
        size = output.inches(width, units, dpi), output.inches(height, units, dpi)
        _start(name, size, output.Target(filename, name, dpi), bg)

    described(device, name, f"Draw into {name.upper()} files from now on.")
    return implements(name, kind="null")(device)


def _document(name: str, file_format: str, default: str) -> Callable[..., None]:
    def device(
        file: str | None = default, width: float = 7, height: float = 7, *, bg: Any = "transparent"
    ) -> None:
        _start(name, (width, height), output.Target(file, file_format), bg)

    described(device, name, f"Draw into a {file_format.upper()} file from now on.")
    return implements(name, kind="null")(device)


png = _bitmap("png")
jpeg = _bitmap("jpeg")
tiff = _bitmap("tiff")
bmp = _bitmap("bmp")
pdf = _document("pdf", "pdf", "Rplots.pdf")
cairo_pdf = _document("cairo_pdf", "pdf", "Rplot%03d.pdf")
svg = _document("svg", "svg", "Rplot%03d.svg")
postscript = _document("postscript", "eps", "Rplots.ps")


@implements("dev.cur", kind="vector")
def dev_cur() -> Any:
    """Return the number of the current device, under its name."""
    return vector(_current_number(), [current().name if _open else "null device"])


@implements("dev.list")
def dev_list() -> Any:
    """Return the numbers of the open devices."""
    numbers = sorted(_open)
    return vector(numbers, [_open[number].name for number in numbers]) if numbers else None


@implements("dev.set", kind="vector")
def dev_set(which: Any = None) -> Any:
    """Make a device current: by default, or if that is closed, the next that is open."""
    first = _current_number() + 1 if which is None else integer(which)
    if _open:
        number = min(_open, key=lambda number: (number < first, number))
        _open[number] = _open.pop(number)
    return dev_cur()


@implements("dev.off", kind="vector")
def dev_off(which: Any = None) -> Any:
    """Close a device, which writes its file."""
    was_current = _current_number()
    number = was_current if which is None else integer(which)
    if number == _NULL_DEVICE:
        raise PysideError("cannot shut down device 1 (the null device).", "Open a device first.")
    device = _open.pop(number, None)
    if device and device.target:
        output.write(device.pages, device.target)
    return dev_set(number) if number == was_current else dev_cur()


@implements("graphics.off", kind="null")
def graphics_off() -> None:
    """Close every device."""
    while _open:
        dev_off()


def _last_page() -> Page:
    """Return what the current device shows, which is a blank page until it is drawn on."""
    if not _open:
        raise PysideError("cannot copy from the null device.", "Draw a plot first.")
    return current().pages[-1] if current().pages else Page(current().size)


@implements("savePlot", kind="null")
def save_plot(filename: str = "Rplot", type: str = "png") -> None:
    """Write the current page to a file, whose name gets the type's suffix if it has none."""
    name = filename if Path(filename).suffix else f"{filename}.{type}"
    output.write([_last_page()], output.Target(name, type))


@implements("dev.copy", kind="vector")
def dev_copy(device: Callable[..., None], *args: Any, **options: Any) -> Any:
    """Open another device, with a copy of the current page on it."""
    page = _last_page()
    if "file" in options or "filename" in options:
        args = (options.pop("file", None) or options.pop("filename"), *args)
    device(*args, **options)
    # R writes a document that has no plot in it, but not an image.
    if page.panels or page.figure or current().name in ("pdf", "postscript"):
        current().pages.append(page.copy())
    return dev_cur()


@implements("dev.copy2pdf", kind="vector")
def dev_copy2pdf(*, file: str = "Rplot.pdf", width: Any = None, height: Any = None) -> Any:
    """Write the current page to a PDF file, at the size that it has."""
    output.write([_last_page()], output.Target(file, "pdf"))
    return dev_cur()
