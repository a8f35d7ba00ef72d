"""Prove a port into which faults have been planted."""

from dataclasses import replace

import pytest

from pyside.port.proof import prove
from pyside.port.translate import Options, translate
from pyside.port.writing import files


@pytest.fixture
def proof_of(tmp_path):
    """Port a script, make each change in the Python, and prove the result."""

    def run(source, *changes, keep_r=False):
        script = tmp_path / "a.R"
        script.write_text(source, encoding="utf-8")
        translation = translate(script, Options(keep_r=keep_r))
        files.export_data_sets(translation, tmp_path, force=True)
        python = translation.python
        for old, new in changes:
            assert old in python, python
            python = python.replace(old, new)
        return prove(replace(translation, python=python), tmp_path / "a.py", timeout=60)

    return run


def lines(proof, verdict):
    return [each.statement.line for each in proof.statements if each.verdict == verdict]
