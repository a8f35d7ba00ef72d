"""The runtime's read.csv, read.table and write.csv beside R's, on a large made-up table."""

import pytest

from benchmarks.timing import timed
from pyside import bridge
from pyside import runtime as rt

ROWS = 50_000
TABLE = f"""
set.seed(1)
d <- data.frame(id = paste0("s", 1:{ROWS}), k = sample(9, {ROWS}, TRUE),
                matrix(round(rnorm({ROWS} * 18), 6), {ROWS}))
"""


@pytest.mark.parametrize("side", ["ours", "peer"])
@pytest.mark.parametrize("form", ["csv", "table"])
def test_read(benchmark, tmp_path, form, side):
    given = {"path": str(tmp_path / "table.txt")}
    bridge.evaluate(f"{TABLE}write.{form}(d, path)", given)
    work = {
        "ours": lambda: len(getattr(rt, f"read_{form}")(given["path"])),
        "peer": lambda: bridge.evaluate(f"nrow(read.{form}(path))", given),
    }
    assert timed(benchmark, f"read.{form}", side, f"read.{form}", work[side]) == ROWS


@pytest.mark.parametrize("side", ["ours", "peer"])
def test_write(benchmark, tmp_path, side):
    path = tmp_path / "table.csv"
    with bridge.Session() as r:
        table = r.evaluate(f"{TABLE}kept <<- d")
        work = {
            "ours": lambda: rt.write_csv(table, path),
            "peer": lambda: r.evaluate("write.csv(kept, path)", {"path": str(path)}),
        }
        timed(benchmark, "write.csv", side, "write.csv", work[side])
    assert path.read_text().count("\n") == ROWS + 1
