"""``par`` and ``layout``: the settings of the current device."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import RList, unpack
from pyside.runtime.base.building import fields_of, record
from pyside.runtime.base.coercion import doubles, integers, strings
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.graphics import canvas, devices
from pyside.runtime.graphics.arguments import given
from pyside.runtime.graphics.settings import DEFAULTS, IDLE, words
from pyside.runtime.registry import implements

_IN_LINES = {"mai": "mar", "omi": "oma"}
_GRIDS = ("mfrow", "mfcol")
SETTABLE = frozenset({*DEFAULTS, *_IN_LINES, *_GRIDS, "usr"})
_MEASURED = ("din", "pin", "xlog", "ylog")
# R has these too. They describe its own fonts and regions.
_OMITTED = words("cin cra crt csi cxy err fig fin mfg mkh omd page plt smo xaxp yaxp ylbias")


def _get(name: str) -> Any:
    device = devices.current()
    panels = device.pages[-1].panels if device.pages else []
    if name in _GRIDS:
        return np.array(device.cells.shape)
    if name in _IN_LINES:
        return doubles(device.par[_IN_LINES[name]]) * canvas.line_height()
    if name in ("xlog", "ylog"):
        return bool(panels) and name[0] in panels[-1].log
    if name == "usr":
        if not panels:
            return np.array([0.0, 1, 0, 1])
        sides = zip("xy", (panels[-1].xlim, panels[-1].ylim), strict=True)
        return np.concatenate([np.log10(s) if axis in panels[-1].log else s for axis, s in sides])
    if name in ("din", "pin"):
        return np.array(device.size) if name == "din" else np.diff(canvas.plot_region())[::2]
    if name in _OMITTED:
        raise PysideError(f'par("{name}") is not supported: it describes R\'s own device.')
    value = device.par.get(name)
    return np.array(value) if isinstance(value, tuple) else value


def _set(name: str, value: Any) -> None:
    device = devices.current()
    if name in _GRIDS:
        rows, columns = _of_length(name, value, 2).astype(int)
        cells = np.arange(1, rows * columns + 1)
        layout(cells.reshape((rows, columns), order="C" if name == "mfrow" else "F"))
    elif name in _IN_LINES:
        device.par[_IN_LINES[name]] = _of_length(name, value, 4) / canvas.line_height()
    elif name == "usr":
        if device.pages and device.pages[-1].panels and not np.array_equal(value, _get(name)):
            left, right, bottom, top = _of_length(name, value, 4)
            canvas.add_panel(canvas.panel().region, (left, right), (bottom, top))
    elif name in device.par:
        usual = DEFAULTS.get(name)
        device.par[name] = _of_length(name, value, len(usual)) if type(usual) is tuple else value
    elif name not in (*_MEASURED, *_OMITTED):
        warn(f'"{name}" is not a graphical parameter')


def _of_length(name: str, value: Any, length: int) -> Any:
    if len(found := doubles(value)) != length:
        raise PysideError(f'graphical parameter "{name}" needs {length} numbers, not {len(found)}.')
    return found


@implements("par", visible=False)
def par(*args: Any, no_readonly: bool = False, **settings: Any) -> Any:
    """Look up the parameters named, or set some and return what they were."""
    asked = []
    for argument in args:
        if isinstance(argument, dict | RList):
            settings |= fields_of(argument)
        elif unpack(argument).type == "character":
            asked += strings(argument).tolist()
    if len(asked) == 1 and not settings:
        return _get(asked[0].replace(".", "_"))
    if not args and not settings:
        names = sorted({*SETTABLE, *IDLE, "pin", *(() if no_readonly else ("din",))})
        fields = {name.replace("_", "."): _get(name) for name in ("xlog", "ylog", *names)}
        return record(fields, omitted=tuple(_OMITTED))
    settings = {name.replace(".", "_"): value for name, value in settings.items()}
    before = {
        name.replace("_", "."): _get(name.replace(".", "_"))
        for name in (*asked, *settings)
        if name not in _OMITTED
    }
    for name, value in given(settings).items():
        _set(name, value)
    return before


@implements("layout", kind="scalar", visible=False)
def layout(mat: Any, widths: Any = 1, heights: Any = 1) -> int:
    """Divide the page: each cell of `mat` holds the number of the figure that covers it."""
    cells = integers(mat).reshape(np.shape(as_matrix(mat)), order="F")
    count = int(cells.max(initial=0))
    if not count or set(range(1, count + 1)) - set(cells.flat):
        raise PysideError("A layout must hold every figure's number, from 1 to the last.")
    device = devices.current()
    rows, columns = cells.shape
    device.cells, device.figure = cells, count
    device.widths = np.append(doubles(widths), np.ones(columns))[:columns]
    device.heights = np.append(doubles(heights), np.ones(rows))[:rows]
    device.par["cex"] = 0.66 if max(rows, columns) > 2 else 0.83 if rows * columns == 4 else 1.0
    return count
