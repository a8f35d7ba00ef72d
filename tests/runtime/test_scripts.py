"""Functions that need a folder, a session or the porter's help, run beside R in ported scripts."""

# ruff: noqa: F811
import shutil
from pathlib import Path

import pytest

from pyside.port.translate import translate
from tests.port.running import assert_prints_as_r
from tests.port.stepping import differences, r  # noqa: F401

SCRIPTS = Path(__file__).with_name("scripts")


def ported(name, folder):
    return translate(Path(shutil.copy(SCRIPTS / name, folder)))


@pytest.mark.parametrize("name", ["session.R", "packages.R"])
def test_the_port_prints_what_r_prints(name, tmp_path, tmp_path_factory):
    assert_prints_as_r(ported(name, tmp_path_factory.mktemp("r")), tmp_path)


def test_the_port_draws_what_r_draws(differences, tmp_path):
    assert differences(ported("plots.R", tmp_path)) == []
