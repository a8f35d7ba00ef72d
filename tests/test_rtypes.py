import copy
import pickle

import numpy as np
import pandas as pd
import pytest

from pyside.errors import PysideError
from pyside.rtypes import (
    NA_CHARACTER,
    NA_INTEGER,
    DeferredSeries,
    Matrix,
    RArray,
    RList,
    Value,
    labels_from,
    pack,
    unpack,
)

TEXT = np.array(["a", None], dtype=object)


@pytest.mark.parametrize(
    ("x", "type", "dim", "classes"),
    [
        (None, "NULL", None, ()),
        (True, "logical", None, ()),
        (pd.NA, "logical", None, ()),
        (NA_INTEGER, "integer", None, ()),
        (NA_CHARACTER, "character", None, ()),
        (TEXT, "character", None, ()),
        (pd.array([1, None]), "integer", None, ()),
        (pd.Series([1.5], index=labels_from(["a"])), "double", None, ()),
        (pd.Categorical(["b", None], ordered=True), "integer", None, ("ordered", "factor")),
        (np.datetime64("2020-02-29"), "double", None, ("Date",)),
        (Matrix([[True, None], [False, True]], dtype="boolean"), "logical", (2, 2), ()),
        (RArray(np.arange(3.0), {"class": "dist", "Size": 3}), "double", None, ("dist",)),
        (pd.DataFrame({"a": [1, 2]}, index=pd.RangeIndex(1, 3)), "list", None, ("data.frame",)),
        ({"a": [1, "b"]}, "list", None, ()),
        (RList([1, 2], ["a", "a"]), "list", None, ()),
    ],
)
def test_values_come_apart_as_r_sees_them_and_go_back_together(x, type, dim, classes):
    value = unpack(x)
    assert (value.type, value.dim, value.classes) == (type, dim, classes)
    assert repr(pack(value)) == repr(x)


@pytest.mark.parametrize("missing", [NA_INTEGER, NA_CHARACTER])
def test_a_typed_na_is_missing_to_pandas_and_survives_pickling(missing):
    assert pd.isna(missing)
    assert pickle.loads(pickle.dumps(missing)) is missing


@pytest.mark.parametrize("dtype", [np.uint64, "UInt64", "uint64[pyarrow]", object])
def test_an_unsigned_integer_that_is_too_large_becomes_a_double(dtype):
    assert unpack(pd.Series([2**63 + 5], dtype=dtype)).data.tolist() == [2.0**63]


def test_numbers_are_not_copied_either_way():
    data = np.zeros((5, 2))
    matrix = pack(Value(data, "double", (None, labels_from(["a", "b"]))))
    assert np.shares_memory(unpack(matrix).data, data)


def test_a_matrix_keeps_its_attributes_in_copies_but_not_in_parts():
    matrix = pack(Value(np.eye(2), "double", (), {"class": "loadings"}))
    assert matrix.copy().attrs == pickle.loads(pickle.dumps(matrix)).attrs == {"class": "loadings"}
    assert matrix.iloc[:, :1].attrs == (matrix @ matrix).attrs == {}


def test_a_code_without_a_level_is_refused():
    with pytest.raises(PysideError, match="malformed factor"):
        pack(Value(np.array([3]), "integer", (), {"levels": "a", "class": "factor"}))


def test_arithmetic_keeps_a_matrix_s_attributes_and_comparison_does_not():
    z = pack(Value(np.eye(2), "double", (), {"scaled:center": np.zeros(2)}))
    for result in (z * 2, 1 - z, np.float64(2) * z, z**2, -z, z + z, np.sqrt(z), abs(z)):
        assert list(result.attrs) == ["scaled:center"]
    for result in (z > 0, np.isnan(z), np.matmul(z, z)):
        assert result.attrs == {}


@pytest.mark.parametrize(
    "use",
    [
        copy.deepcopy,
        lambda s: pickle.loads(pickle.dumps(s)),
        lambda s: 1 / (s - 2) ** 2,
        lambda s: np.float64(3) * s + s,
        lambda s: pd.Series({"b": 1.0}) - s,
        lambda s: pd.concat([s, s]),
        lambda s: pack(unpack(s)),
        np.sqrt,
    ],
)
def test_a_deferred_series_acts_as_a_plain_one(use):
    actual = use(DeferredSeries(np.float64(2), ("a",)))
    expected = use(pd.Series([2.0], pd.Index(["a"], dtype=object)))
    pd.testing.assert_series_equal(actual, expected, check_series_type=False)


def test_a_change_to_a_deferred_series_is_seen_by_the_runtime():
    series = DeferredSeries(np.float64(2), ("a",))
    series.index = ["b"]
    series.iloc[0] = 5.0
    assert (unpack(series).names.tolist(), unpack(series).data.tolist()) == (["b"], [5.0])
