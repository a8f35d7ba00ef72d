import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyside import runtime as rt
from pyside.errors import PysideError
from pyside.rtypes import Matrix
from tests.runtime.against_r import assert_same

TARGETS = [
    None,
    1.5,
    np.arange(3.0),
    np.arange(3),
    np.array([True, False, True]),
    rt.c("a", "b", "c"),
    rt.c(a=1.0, b=2.0),
    rt.c(1, rt.NA),
    rt.factor(rt.c("a", "b")),
    rt.as_date(rt.c("2020-01-01", "2020-01-02")),
    np.arange(6.0).reshape(3, 2),
    np.arange(6).reshape(2, 3).T,
    Matrix(np.arange(6.0).reshape(3, 2), columns=["a", "b"]),
    rt.table(rt.c("a", "b", "b")),
    pd.DataFrame({"a": [1.0, 2.0], "b": ["x", "y"]}),
    [1.0, "a"],
    {"a": 1.0},
]
SUBSCRIPTS = st.sampled_from([1, 2, 3, 4, 5, 2.0, 0, -1, "a", "z", rt.ALL, True, np.array([1, 3])])
VALUES = st.sampled_from([0.5, 7, True, "a", rt.NA, np.nan, np.array([8.0, 9.0]), rt.c(1, rt.NA)])
STEPS = st.lists(st.tuples(st.lists(SUBSCRIPTS, min_size=1, max_size=2), VALUES), max_size=6)


@pytest.mark.filterwarnings("ignore::pyside.errors.PysideWarning")
@pytest.mark.parametrize(
    ("copying", "in_place"), [(rt.put, rt.put_in_place), (rt.put_item, rt.put_item_in_place)]
)
@settings(derandomize=True, max_examples=300, deadline=None)
@given(target=st.sampled_from(TARGETS), steps=STEPS)
def test_in_place_gives_what_copying_gives(copying, in_place, target, steps):
    before, expected, actual = repr(target), target, rt.own(target)
    for subscripts, value in steps:
        try:
            expected = copying(expected, *subscripts, value=value)
        except PysideError:
            continue
        actual = in_place(actual, *subscripts, value=value)
        assert_same(actual, expected)
    assert repr(target) == before


@pytest.mark.parametrize("target", [np.zeros((3, 2)), Matrix(np.zeros((3, 2)), columns=["a", "b"])])
def test_a_matrix_is_filled_without_copies_and_rows_taken_earlier_stay(target):
    x = rt.own(target)
    row = rt.take(x, 1, rt.ALL)
    assert rt.put_in_place(x, 1, 2, value=5.0) is x
    assert rt.put_in_place(x, rt.ALL, 1, value=np.arange(3)) is x
    assert np.asarray(x).tolist() == [[0, 5], [1, 0], [2, 0]]
    assert list(row) == [0, 0]


def test_a_growing_vector_moves_only_a_logarithmic_number_of_times():
    x, moves = rt.own(np.zeros(2)), 0
    for i in range(3, 2000):
        longer = rt.put_in_place(x, i, value=float(i))
        moves += not np.shares_memory(longer, x)
        x = longer
    assert x.tolist() == [0, 0, *range(3, 2000)]
    assert moves < 12


def test_vectors_with_the_same_names_do_not_share_their_index():
    rt.c(a=1.0, b=2.0).index.name = "mine"
    assert rt.c(a=3.0, b=4.0).index.name is None
