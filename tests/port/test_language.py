"""Each script in language/ exercises one part of R; R's own output is the expected one."""

from pathlib import Path

import pytest

from pyside.port.scripts import translate
from tests.port.running import assert_prints_as_r

SCRIPTS = sorted((Path(__file__).parent / "language").glob("*.R"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_the_port_prints_what_r_prints(script, tmp_path):
    assert_prints_as_r(translate(script), tmp_path)
