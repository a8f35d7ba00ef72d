"""Each script is ported, and what the port draws, returns and writes is compared with live R."""

# ruff: noqa: F811
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from pyside.errors import PysideError
from pyside.port.proof import prove
from pyside.port.translate import Options, translate
from pyside.port.writing import files
from tests.port.running import translated
from tests.port.stepping import differences, r  # noqa: F401

DEVICES = Path(__file__).with_name("scripts") / "devices.R"
SCRIPTS = sorted({*DEVICES.parent.glob("*.R")} - {DEVICES})


def proved(translation):
    files.export_data_sets(translation, translation.script.parent, force=True)
    return prove(translation, translation.script.with_suffix(".py"), timeout=120)


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_draws_what_r_draws(script, differences, tmp_path):
    translation = translate(Path(shutil.copy(script, tmp_path)), Options())
    assert "\n".join(differences(translation)) == ""


def test_devices_write_the_files_that_r_does(tmp_path):
    proof = proved(translate(Path(shutil.copy(DEVICES, tmp_path)), Options()))
    assert proof.ok, str(proof)
    assert {each.verdict for each in proof.statements} == {"agrees"}, str(proof)


# A line of R, and a mistake in its port.
MISTAKES = [
    ("plot(c(1, 2), c(5, 7.25))", "7.25", "7.2501"),
    ("plot(c(1e6, 2e6), c(0.001, 0.00225))", "0.00225", "0.002251"),
    ("plot(c(-1.5, 1.5), c(3, 4))", "-1.5, 1.5", "1.5, -1.5"),
    ('plot(1:2, type = "l")', '"l"', '"p"'),
    ('text(1:2, 1:2, c("east", "west"))', '"east", "west"', '"west", "east"'),
    ("abline(h = 1.125)", "h=1.125", "v=1.125"),
    ('legend("top", c("one", "two"))', '"two"', '"too"'),
    ("barplot(c(3, 8.5))", "8.5", "8.6"),
    ('barplot(1:2, names.arg = c("p", "q"))', '"q"', '"Q"'),
    ("hist(c(1, 2, 2, 5), right = FALSE)", "right=False", "right=True"),
    ("boxplot(c(1, 2.75, 4))", "2.75", "2.8"),
    ("pie(c(1, 3.5))", "3.5", "3.6"),
    ("biplot(prcomp(cars), scale = 0.75)", "0.75", "1"),
    ('plot(hclust(dist(c(1, 2, 6)), "single"))', '"single"', '"average"'),
    ("plot(1:4, col = c(3, 3, 4, 4))", "3, 3, 4, 4", "3, 4, 3, 4"),
    ("plot(1:3, pch = c(15, 15, 17))", "15, 15, 17", "15, 15, 15"),
    ("image(diag(2) * 0.375)", "0.375", "0.37"),
    ("contour(diag(2), levels = 0.4375)", "0.4375", "0.44"),
    ("plot(lm(dist ~ speed, cars), 1, id.n = 4)", "id_n=4", "id_n=2"),
    ("corrplot::corrplot(diag(2) * 0.625)", "0.625", "0.62"),
]


def test_each_wrong_point_bar_and_label_is_caught(tmp_path):
    translation = translated(tmp_path, "\n".join(line for line, _, _ in MISTAKES))
    assert proved(translation).ok
    python = translation.python
    for _, right, wrong in MISTAKES:
        assert python.count(right) >= 1, python
        python = python.replace(right, wrong)
    proof = proved(replace(translation, python=python))
    assert [each.verdict for each in proof.statements] == ["differs"] * len(MISTAKES)
    assert "port  x = 2, y = 7.2501\n    R     x = 2, y = 7.25" in str(proof)


@pytest.mark.parametrize(
    ("fit", "problem"),
    [("factanal(attitude, 2)", '"factanal" cannot be drawn'), ("psych::pca(attitude, 3)", "two")],
)
def test_a_biplot_that_cannot_be_drawn_says_so(fit, problem, tmp_path):
    translation = translated(tmp_path, f"biplot({fit})")
    files.export_data_sets(translation, tmp_path, force=True)
    with pytest.raises(PysideError, match=problem):
        exec(translation.python, {"__file__": str(tmp_path / "port.py")})


def test_formula_in_a_title_becomes_text(tmp_path):
    source = 'k <- 2\ntitle(expression(italic(chi)^2 ~ "test"), xlab = bquote(lambda[.(k)]))'
    assert (
        'gr.title("χ^2 test", xlab=rt.paste0("λ", "_", k))' in translated(tmp_path, source).python
    )


def test_cosmetic_argument_is_noted_and_one_that_changes_the_data_is_a_gap(tmp_path):
    source = "plot(1:3, tck = 0.02, colr = 2)\nabline(1, 2, untf = TRUE)\nboxplot(1:3, width = 2)"
    translation = translated(tmp_path, source)
    assert [(note.line, note.message.split("`")[1]) for note in translation.notes] == [
        (1, "tck"),
        (1, "colr"),
    ]
    assert [(gap.line, gap.message.split("`")[1]) for gap in translation.gaps] == [
        (2, "untf"),
        (3, "width"),
    ]
