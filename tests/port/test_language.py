"""Each script in language/ exercises one part of R; R's own output is the expected one."""

from pathlib import Path

import pytest

from pyside.errors import PysideError
from pyside.port.translate import translate
from tests.port.running import assert_prints_as_r, run_python, translated

SCRIPTS = sorted((Path(__file__).parent / "language").glob("*.R"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_the_port_prints_what_r_prints(script, tmp_path):
    assert_prints_as_r(translate(script), tmp_path)


@pytest.mark.parametrize("part", ["d[, 1:3]", "d[2:3]", "prcomp(d)$x[, 1:3]", "svd(d)$u[, 1:3]"])
def test_a_range_past_the_last_column_stops_the_port(part, tmp_path):
    port = translated(tmp_path, f"d <- data.frame(a = c(1, 2, 4), b = c(3, 1, 0))\n{part}\n")
    with pytest.raises((IndexError, PysideError), match=r"bounds|undefined columns"):
        run_python(port, tmp_path)
