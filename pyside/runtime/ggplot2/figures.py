"""Start a plot, show it and save it."""

from functools import partial
from pathlib import Path
from typing import Any

from pyside.errors import PysideError
from pyside.rtypes import LARGEST_INTEGER
from pyside.runtime.dispatch import generic, method
from pyside.runtime.ggplot2.arrangements import figure, is_plot, unseeded_jitters
from pyside.runtime.ggplot2.declaring import extensions
from pyside.runtime.ggplot2.marks import record
from pyside.runtime.graphics import devices, output
from pyside.runtime.graphics.scene import Page
from pyside.runtime.registry import implements
from pyside.runtime.stats.random.sampling import sample_int
from pyside.runtime.text.visibility import invisible

autoplot = generic("autoplot", __name__, package="ggplot2")


@implements("ggplot", package="ggplot2")
def ggplot(data: Any = None, mapping: Any = None) -> Any:
    """Start a plot, to which ``+`` adds layers."""
    plot = extensions().Plot(mapping=mapping)
    plot.data = data
    return plot + None


def _lay_out(x: Any) -> Any:
    """Draw a seed for each jittered layer, as R does each time, and return `x` as it is now."""
    for position in unseeded_jitters(x):
        position.params["seed"] = sample_int(LARGEST_INTEGER, 1)
    record(x)
    return x.settled()


@method("plot", "ggplot")
@method("print", "ggplot")
def show(x: Any) -> Any:
    """Draw a plot on a page of the current device."""
    extensions().Plot.latest = x
    devices.add_figure(partial(figure, _lay_out(x), devices.current().size))
    return invisible(x)


@implements("last_plot", package="ggplot2")
def last_plot() -> Any:
    """Return the last plot that was made, added to or shown."""
    return extensions().Plot.latest


@implements("ggsave", package="ggplot2", visible=False)
def ggsave(
    filename: str,
    plot: Any = None,
    device: str | None = None,
    *,
    scale: float = 1,
    width: float | None = None,
    height: float | None = None,
    units: str = "in",
    dpi: float | str = 300,
) -> str:
    """Write a plot to a file, in the format of its suffix."""
    plot = last_plot() if plot is None else plot
    if not is_plot(plot):
        raise PysideError(f"There is no ggplot to save as {filename}.", "Pass one as `plot`.")
    dots = {"retina": 320, "screen": 72}.get(dpi, 300) if isinstance(dpi, str) else dpi
    across, down = (
        scale * (output.inches(side, units, dots) if side else 7) for side in (width, height)
    )
    output.check_size((across, down))
    plot = _lay_out(plot)
    page = Page((across, down), "#FFFFFF", figure=partial(figure, plot, (across, down)))
    file_format = device if isinstance(device, str) else Path(filename).suffix[1:].lower()
    output.write([page], output.Target(filename, file_format, dots))
    return filename
