import numpy as np
import pandas as pd
import pytest

from pyside import bridge
from pyside.port.proof.perturbing import perturbed

CHANGED_IN_VALUE = """
identical(dimnames(old), dimnames(new)) && identical(class(old), class(new)) &&
  identical(lapply(old, class), lapply(new, class)) && identical(is.na(old), is.na(new)) &&
  !identical(old, new)
"""


@pytest.mark.parametrize(
    "code", ["iris", "airquality", "MASS::farms", "MASS::caith", "state.x77", "HairEyeColor"]
)
def test_values_change_and_nothing_else(code):
    old = bridge.evaluate(code)
    both = {"old": old, "new": perturbed(old)}
    assert bridge.evaluate(CHANGED_IN_VALUE, both)


def test_marks_stay_marks_and_none_is_lost():
    marks = np.random.default_rng(0).integers(2, size=(20, 6))
    changed = perturbed(marks)
    assert set(changed.flat) == {0, 1}
    assert (changed >= marks).all()


def test_correlations_stay_correlations():
    changed = perturbed(bridge.evaluate("unname(cor(mtcars))"))
    assert (changed == changed.T).all()
    assert (np.diag(changed) == 1).all()
    assert np.linalg.eigvalsh(changed).min() > 0


@pytest.mark.parametrize(
    "value", [3.5, np.array([-2.5, 2.5]), np.array([1, 3, 4, 7, 9]), "a", None]
)
def test_settings_are_left_alone(value):
    assert perturbed(value) is None


@pytest.mark.parametrize("blank", ["", "×", None])
def test_no_row_of_marks_is_emptied(blank):
    rows = np.arange(40)[:, None]
    marked = (rows % 6 == np.arange(6)) | ((rows > 14) & ((rows + np.arange(6)) % 3 == 0))
    table = pd.DataFrame(np.where(marked, "○", blank), columns=list("abcdef"))
    other = perturbed(table) == "○"
    assert other.any(axis=1).all()
    assert list(other.sum()) == list(marked.sum(axis=0))
    assert (other != marked).any(axis=None)
