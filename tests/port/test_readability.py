"""Each script in pairs/ has its port beside it, which is what a reader will get."""

import subprocess
from pathlib import Path

import pytest
from ruff.__main__ import find_ruff_bin

from pyside.port.translate import translate
from tests.port.running import assert_prints_as_r

HERE = Path(__file__).parent
PAIRS = sorted((HERE / "pairs").glob("*.R"))


@pytest.mark.parametrize("script", PAIRS, ids=lambda script: script.stem)
def test_the_port_is_the_one_on_file_and_prints_what_r_prints(script, tmp_path):
    translation = translate(script)
    expected = script.with_suffix(".py.txt").read_text(encoding="utf-8")
    assert translation.python.partition("\n")[2] == expected
    assert_prints_as_r(translation, tmp_path)


def test_ports_are_formatted_and_clean_under_ruff(tmp_path):
    for script in HERE.glob("*/*.R"):
        port = tmp_path / f"{script.parent.name}_{script.stem}.py"
        port.write_text(translate(script).python, encoding="utf-8")
    for command in (["check", "--select", "E4,E7,E9,F"], ["format", "--diff"]):
        arguments = [find_ruff_bin(), *command, "--isolated", "--no-cache", tmp_path]
        done = subprocess.run(arguments, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout


def test_each_statement_is_mapped_to_its_python_lines():
    translation = translate(HERE / "pairs" / "pca.R")
    lines = translation.python.split("\n")
    for statement in translation.statements:
        own = "\n".join(lines[statement.python_line - 1 : statement.python_last_line])
        assert all(f"{translation.names[name]} = " in own for name in statement.assigns)
    assert ("lambda",) in [statement.assigns for statement in translation.statements]
