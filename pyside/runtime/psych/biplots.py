"""The psych package's biplot of two components."""

from typing import Any

from pyside.errors import PysideError
from pyside.rtypes import RList
from pyside.runtime.base.building import fields_of
from pyside.runtime.base.coercion import doubles
from pyside.runtime.dispatch import method
from pyside.runtime.graphics import devices
from pyside.runtime.graphics.arguments import only
from pyside.runtime.graphics.canvas import start_plot
from pyside.runtime.graphics.grids import grid_of
from pyside.runtime.graphics.marks import draw
from pyside.runtime.graphics.ordination import plane
from pyside.runtime.graphics.parts.axes import axis
from pyside.runtime.graphics.parts.frames import furnish
from pyside.runtime.graphics.parts.shapes import arrows


@method("biplot", "principal")
def _biplot(
    x: RList,
    labels: Any = None,
    *,
    main: Any = "Biplot from fa",
    xlim_s: Any = (-3, 3),
    ylim_s: Any = (-3, 3),
    xlim_f: Any = (-1, 1),
    ylim_f: Any = (-1, 1),
    arrow_len: float = 0.1,
    choose: Any = None,
    group: Any = None,
    cuts: Any = None,
    cutl: Any = None,
    vars: bool = True,
    smoother: bool = False,
    **par: Any,
) -> None:
    """Draw the scores on the lower and left scales, and the loadings on the other two."""
    if "scores" not in fields_of(x):
        raise PysideError("biplot() needs scores.", "Give principal() the data themselves.")
    scores, loadings = grid_of(x.scores), grid_of(x.loadings)
    count = loadings.values.shape[1]
    is_plain = vars and not smoother and all(o is None for o in (labels, group, cuts, cutl))
    if not is_plain or (count if choose is None else len(doubles(choose))) != 2:
        raise PysideError(
            "biplot() of principal() is supported for two components, without labels, group, "
            "cuts, cutl, vars or smoother.",
            "Pick two with `choose`, or port with --keep-r.",
        )
    axes = plane(choose, count)
    (across, up), (right, high) = scores.values[:, axes].T, loadings.values[:, axes].T
    xlab, ylab = loadings.column_names()[axes]

    start_plot(doubles(xlim_s), doubles(ylim_s), par, square=True)
    furnish(par | {"main": main}, xlab=xlab, ylab=ylab)
    draw("points", {"pch": 16, "cex": 0.75} | only(par, "pch"), x=across, y=up)

    devices.current().par["new"] = True
    start_plot(doubles(xlim_f), doubles(ylim_f), par, square=True)
    draw("text", {"col": "red"}, x=right, y=high, label=loadings.row_names())
    arrows(0, 0, 0.8 * right, 0.8 * high, arrow_len, col="red")
    for side in (3, 4):
        axis(side, col="red")
