"""R's own examples, read from the installed R, and this project's two reference scripts."""

import shutil

import pytest

from pyside import bridge
from pyside.cli.main import main

TOPICS = {
    "prcomp": "stats",
    "summary.princomp": "stats",
    "svd": "base",
    "scale": "base",
    "sweep": "base",
    "cov.wt": "stats",
    "corresp": "MASS",
    "mca": "MASS",
}
_EXAMPLE = """
lines <- example(topic, package, character.only = TRUE, give.lines = TRUE)
paste(sub("^##D ", "", lines), collapse = "\\n")
"""


@pytest.mark.parametrize("topic", TOPICS)
def test_a_help_pages_example_ports_and_verifies(topic, tmp_path, capsys):
    example = bridge.evaluate(_EXAMPLE, {"topic": topic, "package": TOPICS[topic]})
    script = tmp_path / "example.R"
    script.write_text(f"library({TOPICS[topic]})\n{example}\n", encoding="utf-8")
    assert main(["port", str(script)]) == 0, capsys.readouterr()


@pytest.mark.parametrize("name", ["pca.R", "quant3.R"])
def test_a_reference_script_ports_and_verifies(name, tmp_path, capsys):
    shutil.copytree(bridge.reference_path("data"), tmp_path / "data")
    script = shutil.copy(bridge.reference_path(name), tmp_path)
    assert main(["port", str(script)]) == 0, capsys.readouterr()
