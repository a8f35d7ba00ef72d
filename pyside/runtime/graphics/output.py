"""Finished pages go to files or to the screen, and to a folder if there is no screen."""

import atexit
import re
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from pyside.errors import PysideError, warn
from pyside.files import atomic_path
from pyside.runtime.graphics import drawn
from pyside.runtime.graphics.scene import Page, Pair

LARGEST_SIDE = 200
"""In inches."""

_PER_INCH = {"in": 1.0, "cm": 2.54, "mm": 25.4}
_FORMATS = ("png", "jpeg", "jpg", "tiff", "tif", "bmp", "pdf", "svg", "eps", "ps")
_PAGE_NUMBER = re.compile(r"%\d*d")
_waiting: list[Page] = []
_saved: list[Path] = []


class Target(NamedTuple):
    """A file, or one for each page if its name has a ``%d``. `None` discards the pages."""

    name: str | None
    file_format: str
    dpi: float = 100

    def file_for(self, page: int) -> str:
        """Name the file that a page, counted from 1, goes to."""
        number = 1 if self.file_format == "pdf" else page
        return _PAGE_NUMBER.sub(lambda found: found[0] % number, self.name or "")


def inches(length: float, units: str, dpi: float) -> float:
    """Convert the side of a figure, which is in pixels unless `units` says otherwise."""
    return length / _PER_INCH.get(units, dpi)


def check_size(size: Pair) -> None:
    """Refuse a page that is empty, or so large that its units must be a mistake."""
    if not all(0 < side <= LARGEST_SIDE for side in size):
        raise PysideError(
            f"A figure cannot be {size[0]:g} by {size[1]:g} inches.",
            f"Each side must be above 0 and at most {LARGEST_SIDE}; check the units.",
        )


def write(pages: list[Page], target: Target) -> None:
    """Write pages. As in R, a format that holds one page is left with the last."""
    if target.name is None or not pages:
        return
    if target.file_format in ("emf", "wmf"):
        warn(f"{target.name} is written as SVG: only Windows' own R writes metafiles.")
        write(pages, Target(str(Path(target.name).with_suffix(".svg")), "svg"))
        return
    if target.file_format not in _FORMATS:
        raise PysideError(
            f'Figures cannot be written as "{target.file_format}".',
            f"Use one of {', '.join(_FORMATS)}.",
        )
    files: dict[str, list[Page]] = {}
    for number, page in enumerate(pages, 1):
        files.setdefault(target.file_for(number), []).append(page)
    for name, its_pages in files.items():
        with atomic_path(Path(name).expanduser()) as scratch:
            if drawn.is_recording():
                scratch.touch()
            else:
                from pyside.runtime.graphics.rendering.pages import save

                save(its_pages, scratch, target.file_format, target.dpi)


def queue(page: Page) -> None:
    """Keep a page of the screen until it is shown."""
    if not drawn.is_recording():
        _waiting.append(page)


def show() -> None:
    """Show the figures drawn so far, which otherwise happens when the script or the cell ends.

    With no screen they are saved in a folder named after the script.
    """
    pages = _waiting.copy()
    _waiting.clear()
    if not pages:
        return
    from pyside.runtime.graphics.rendering.pages import display, has_screen

    if has_screen():
        display(pages)
        return
    folder = Path(f"{Path(sys.argv[0]).stem.strip('-') or 'python'}-figures")
    for page in pages:
        _saved.append(folder / f"{len(_saved) + 1:02}.png")
        write([page], Target(str(_saved[-1]), "png"))
    count = "1 figure" if len(pages) == 1 else f"{len(pages)} figures"
    print(f"There is no screen: saved {count} in {folder}.", file=sys.stderr)


def at_exit(close_devices: Callable[[], None]) -> None:
    """See to it that devices left open are closed, and the screen's pages shown."""
    if not drawn.is_recording():
        _register(close_devices)


@cache
def _register(close_devices: Callable[[], None]) -> None:
    # Now, because matplotlib's import starts a thread, which Python forbids while it exits.
    import_module("pyside.runtime.graphics.rendering.pages")
    atexit.register(show)
    atexit.register(close_devices)
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        shell.events.register("post_execute", show)
