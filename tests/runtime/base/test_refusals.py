"""Where R's result is not reproduced, the runtime raises an error."""

import numpy as np
import pytest

from pyside import runtime as rt
from pyside.errors import PysideError

NUMBERS = np.array([1.0, 5, 2])
FRAME = {"names": "a", "row.names": np.array([1, 2]), "class": "data.frame"}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rt.add(rt.ts(NUMBERS), rt.ts(NUMBERS, start=2)), "different times"),
        (lambda: rt.cbind(rt.ts(NUMBERS), rt.ts(NUMBERS, start=2)), "time series"),
        (lambda: rt.pmax(rt.data_frame(a=NUMBERS, b=NUMBERS), 4), "as.matrix"),
        (lambda: rt.add(rt.data_frame(a=NUMBERS), NUMBERS[:0]), "empty value"),
        (lambda: rt.add(rt.data_frame(a=NUMBERS), [None]), "empty value"),
        (lambda: rt.kappa(np.eye(2)), "exact"),
        (lambda: rt.as_date("1/5/20", "%m/%d/%Y"), "two digits"),
        (lambda: rt.as_date("2020", "%Y"), "no day"),
        (lambda: rt.cut(rt.as_date(NUMBERS), 2), "dates"),
        (lambda: rt.structure([np.eye(2)], **FRAME), "whole matrix"),
    ],
)
def test_is_refused(call, message):
    with pytest.raises(PysideError, match=message):
        call()


def test_a_warning_points_at_the_scripts_line():
    with pytest.warns(match="not a multiple") as given:
        rt.add(NUMBERS, NUMBERS[:2])
    assert given[0].filename == __file__
