"""The pytest plugin: the fixture `r`, the marker `r`, and the option ``--r-mode``.

pytest imports this module in every project that has the package installed, so it loads nothing
until a test asks for the fixture.
"""

# That pytest may be older than some of the types named here.
from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from pyside.parity.plugin.fixture import R

MODES = ("auto", "live", "record", "replay")
_REPLAYED = ("r_answers", "replayed")


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add ``--r-mode``."""
    parser.getgroup("pyside", "parity with R").addoption(
        "--r-mode",
        choices=MODES,
        default="auto",
        help="where the fixture r gets R's answers (auto: live, or replay without rpy2)",
    )


def pytest_configure(config: pytest.Config) -> None:
    """Declare the marker."""
    config.addinivalue_line(
        "markers", "r(timeout=None): the test compares with R; timeout is in seconds for each call"
    )


def pytest_itemcollected(item: pytest.Item) -> None:
    """Mark each test that uses the fixture, so that ``-m "not r"`` leaves them all out."""
    if "pyside_r" in getattr(item, "fixturenames", ()):
        item.add_marker("r")


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    """Say when R did not run, so that nobody takes a replay for a live check."""
    reports = [*terminalreporter.getreports("passed"), *terminalreporter.getreports("failed")]
    count = sum(_REPLAYED in map(tuple, getattr(x, "user_properties", ())) for x in reports)
    if count:
        terminalreporter.line(f"R did not run: its answers were replayed in {count} of the tests.")


@pytest.fixture
def pyside_r(request: pytest.FixtureRequest) -> Iterator[R]:
    """The fixture `r`, under a name that a project's own fixtures are unlikely to hide."""
    from contextlib import closing

    from pyside.parity.plugin.fixture import RECORD_AGAIN, R, recordings_of
    from pyside.parity.recording.oracle import Mode, Oracle

    asked = request.config.getoption("r_mode")
    mode = Mode.automatic() if asked == "auto" else Mode(asked)
    if mode is Mode.REPLAY:
        request.node.user_properties.append(_REPLAYED)
    limits = (mark.kwargs.get("timeout") for mark in request.node.iter_markers("r"))
    stem = recordings_of(request.path, request.node.nodeid.partition("::")[2])
    with closing(Oracle(mode, RECORD_AGAIN, request.config.rootpath)) as oracle:
        yield R(oracle, request.path.parent, stem, next(filter(None, limits), None))


@pytest.fixture
def r(pyside_r: R) -> R:
    """R, in a session of this test's own: ``r("prcomp(x)", x=table)``, ``r.script("a.R")``."""
    return pyside_r
