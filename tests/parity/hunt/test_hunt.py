from itertools import islice

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

import pyside as ps
from pyside.parity.hunt import hunt
from pyside.parity.hunt.shrinking import shrink
from pyside.parity.hunt.variations import variations

TABLE = np.random.default_rng(2).normal(size=(40, 3)) * [5, 2, 1]


def test_finds_scikit_learns_default_going_wrong_on_offset_data():
    found = hunt(lambda x: PCA().fit(x).explained_variance_, "prcomp(x)$sdev^2", TABLE)
    assert not found
    assert found.find.variation == "offset"
    # It takes the covariance route only with ten rows to a column.
    rows, columns = found.find.table.shape
    assert columns == 1
    assert 10 <= rows <= 12


def test_right_scores_pass_every_variation():
    found = hunt(lambda x: ps.prcomp(x).x, "prcomp(x)$x", pd.DataFrame(TABLE), tries=7)
    assert found, found
    assert (found.agreed.total(), dict(found.refused)) == (6, {"with gaps": 1})


def test_null_axis_is_not_held_against_python():
    def axes(x):
        return np.linalg.svd((x - x.mean(axis=0))[::-1], full_matrices=False).Vh.T

    assert hunt(axes, "prcomp(x)$rotation", TABLE[:3], tries=1)


def test_failure_in_python_alone_is_a_find():
    found = hunt(lambda x: 1 // int(len(x) > 40), "1", TABLE, tries=1)
    assert "R finishes, but Python fails: ZeroDivisionError" in str(found)


def test_nothing_compared_is_no_pass():
    assert not hunt(len, "stopifnot(!is.unsorted(x[, 1])); nrow(x)", np.sort(TABLE, 0), tries=1)


def test_mistake_in_the_r_code_is_an_error():
    with pytest.raises(ps.PysideError, match="could not find function"):
        hunt(len, "nrwo(x)", TABLE)


def test_a_wide_table_shrinks_to_the_column_at_fault():
    table = pd.DataFrame(np.ones((4, 300))).add_prefix("x")
    assert list(shrink(table, lambda part: "x211" in part)) == ["x211"]


def test_variations_keep_columns_and_text():
    table = pd.DataFrame({"n": range(12), "x": TABLE[:12, 0], "g": list("abc") * 4})
    table.index = list("pq") * 6
    for _, varied in islice(variations(table), 14):
        assert list(varied) == list(table)
        assert set(varied["g"]) <= set("abc")
        assert not varied.equals(table)
