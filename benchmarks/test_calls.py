"""Ported calls beside R's, at three sizes.

A file in calls/ makes its data from `n`, a number of rows. After the line `# Calls`, each line is
one call to time.
"""

import contextlib
import runpy
from pathlib import Path

import pytest

from benchmarks.growth import Growth, cost_in_python, cost_in_r
from pyside import bridge
from pyside.cli.main import main

SIZES = (100, 10_000, 100_000)


class Area:
    """The set-up and the calls of one file."""

    def __init__(self, file):
        self.name = file.stem
        self.set_up, calls = file.read_text(encoding="utf-8").split("# Calls\n")
        self.calls = [line for line in calls.splitlines() if line and not line.startswith("#")]

    @contextlib.contextmanager
    def loaded(self, n, folder):
        """Yield R with the data of size `n`, and the port of each call as a function."""
        set_up = f"n <- {n}\nset.seed(1)\n{self.set_up}"
        functions = (f"call_{i} <- function() {{ {call} }}\n" for i, call in enumerate(self.calls))
        script = folder / "calls.R"
        script.write_text(set_up + "".join(functions), encoding="utf-8")
        main(["port", str(script), "--no-verify"])
        with bridge.Session() as r:
            with contextlib.chdir(folder):
                ported = runpy.run_path("calls.py")
                r.evaluate("source(exprs = parse(text = code)); NULL", {"code": set_up})
            yield r, {call: ported[f"call_{i}"] for i, call in enumerate(self.calls)}


AREAS = [Area(file) for file in sorted(Path(__file__).with_name("calls").glob("*.R"))]


@pytest.fixture(scope="module")
def sizes(request, tmp_path_factory):
    area = request.param
    folders = [tmp_path_factory.mktemp(area.name) for _ in SIZES]
    with contextlib.ExitStack() as stack:
        yield [
            (folder, *stack.enter_context(area.loaded(n, folder)))
            for n, folder in zip(SIZES, folders, strict=True)
        ]


@pytest.mark.parametrize(
    ("sizes", "call"),
    [pytest.param(area, call, id=f"{area.name}: {call}") for area in AREAS for call in area.calls],
    indirect=["sizes"],
    scope="module",
)
def test_call(record_property, sizes, call):
    ours, peer = [], []
    for folder, r, ported in sizes:
        with contextlib.chdir(folder):
            ours.append(cost_in_python(ported[call]))
            peer.append(cost_in_r(r, call))
    record_property("growth", Growth(call, ours, peer))
