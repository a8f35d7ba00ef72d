"""ggcorrplot and ggpairs, whose R packages the tests do not have, against the mathematics."""

import numpy as np
import pandas as pd
import pytest

from pyside import runtime as rt
from pyside.errors import PysideError
from pyside.runtime import ggplot2 as gg
from pyside.runtime.ggally import ggpairs
from pyside.runtime.ggcorrplot import ggcorrplot
from pyside.runtime.graphics import devices, drawn

# Made-up data.
NUMBERS = pd.DataFrame(np.random.default_rng(3).normal(size=(8, 3)), columns=["a", "b", "c"])
R = np.corrcoef(NUMBERS.T)


@pytest.fixture(autouse=True)
def recording():
    drawn.start()
    yield
    devices.graphics_off()
    drawn.stop()


def test_ggcorrplot_shows_the_rounded_correlations_of_one_triangle():
    rt.show(ggcorrplot(rt.cor(NUMBERS), type="lower", lab=True))
    marks = drawn.report()
    expected = R[np.tril_indices(3, -1)].round(2)
    assert marks["cells"].to_numpy().tolist() == np.c_[[1, 2, 2], [1, 1, 2], expected].tolist()
    assert marks["text"]["label"].astype(float).tolist() == expected.tolist()


def test_ggpairs_writes_the_correlation_of_each_group():
    table = NUMBERS.assign(kind=list("ppppqqqq"))
    rt.show(ggpairs(table, gg.aes(color="kind"), rt.c("a", "c")) + gg.ggtitle("Made up"))
    marks = [mark for panel in devices.current().pages[-1].panels for mark in panel.marks]
    labels = {label for mark in marks for label in mark.data.get("label", ())}
    within = np.corrcoef(NUMBERS[4:].T)[0, 2]
    assert {f"Corr: {R[0, 2]:.3f}", f"q: {within:.3f}", "Made up"} <= labels
    recorded = drawn.report()
    assert recorded["variables"]["value"].tolist() == NUMBERS[["a", "c"]].stack().tolist()
    assert recorded["groups"]["group_x"].tolist() == [2.5] * 4 + [6.5] * 4


def test_a_layer_cannot_be_added_to_ggpairs():
    with pytest.raises(PysideError, match="Only titles"):
        ggpairs(NUMBERS) + gg.geom_point()
