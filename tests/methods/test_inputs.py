"""Every kind of table gives the answer of the same numbers as doubles, or a clear refusal."""

import dask.array as da
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy import sparse

import pyside as ps
from pyside.bench.footprint import with_peak_bytes
from pyside.bench.workloads import marks, measurements
from pyside.methods import memory

COUNTS = np.random.default_rng(0).integers(1, 100, size=(30, 4))
FRAME = pd.DataFrame(COUNTS, columns=list("abcd"), index=[f"r{i}" for i in range(30)], dtype=float)


def apart(array):
    """A frame whose columns each have their own memory, as after read_csv."""
    return pd.concat([pd.Series(column.copy()) for column in array.T], axis=1)


@pytest.mark.parametrize(
    "x",
    [
        *(COUNTS.astype(kind) for kind in ("i1", "u1", "i8", "u8", "f2", "f4", ">f8", "g", "O")),
        *(FRAME.astype(kind) for kind in ("Int64", "Float32", "int64[pyarrow]", "Sparse[float]")),
        FRAME.astype({"a": "int8", "b": "float32", "c": object}),
        COUNTS.tolist(),
        np.asfortranarray(COUNTS),
        np.repeat(COUNTS, 2, axis=0)[::2],
        np.ma.masked_array(COUNTS),
        sparse.coo_matrix(COUNTS),
    ],
)
def test_any_numeric_type_is_worked_in_doubles(x):
    np.testing.assert_allclose(ps.prcomp(x).x, ps.prcomp(FRAME).x, atol=1e-11)
    np.testing.assert_allclose(ps.quant3(x).rscore, ps.quant3(FRAME).rscore, atol=1e-11)
    np.testing.assert_allclose(ps.cor(x), ps.cor(FRAME), atol=1e-14)


LAYOUTS = [np.ascontiguousarray, np.asfortranarray, pd.DataFrame, apart]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("shape", [(9001, 37), (2503, 131), (130, 2601)])
def test_blocks_tiles_and_stripes_cover_every_row(shape, layout):
    x = measurements(shape)
    z = (x - x.mean(axis=0)) / x.std(axis=0, ddof=1)
    fit = ps.prcomp(layout(x), scale=True)
    np.testing.assert_allclose(fit.x.to_numpy() @ fit.rotation.to_numpy().T, z, atol=1e-11)
    np.testing.assert_allclose(np.cov(fit.x.T), np.diag(fit.eigenvalues), atol=1e-10)


def test_thin_marks_give_the_same_answer_by_sparse_products():
    table = marks((24_001, 300))
    fit, by_svd = (ps.quant3(table, axes=3, solver=solver) for solver in ("auto", "svd"))
    ps.assert_parity(fit, by_svd, data=table)


def peak_of(work):
    return with_peak_bytes(work)[0]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_tall_fit_needs_under_a_tenth_of_the_input_beyond_its_results(layout):
    array = measurements((200_000, 30))
    x = layout(array)
    assert peak_of(lambda: ps.prcomp(x, scale=True)) < 1.1 * array.nbytes


@pytest.mark.parametrize("solver", ["auto", "truncated"])
@pytest.mark.parametrize("turn", [False, True])
def test_sparse_tables_are_never_made_dense(turn, solver):
    dense = marks((40_000, 200), 0.02)
    dense = dense.T if turn else dense
    table = sparse.csr_array(dense)
    allowed = dense.nbytes / 2
    assert peak_of(lambda: ps.quant3(table, axes=2, solver=solver)) < allowed
    assert peak_of(lambda: ps.prcomp(table, rank=2, solver=solver)) < allowed


def changed(row, column, value):
    frame = FRAME.astype(object if isinstance(value, str) else float)
    frame.loc[row, column] = value
    return frame


REFUSALS = [
    (lambda: ps.prcomp(changed("r3", "b", np.nan)), 'row "r3", column "b" is missing'),
    (lambda: ps.prcomp(changed("r3", "b", -np.inf)), r'row "r3", column "b" is infinite \(-inf'),
    (lambda: ps.prcomp(changed("r3", "b", np.nan).to_numpy()), r"row 3 \(counting from 0\)"),
    (lambda: ps.prcomp(changed("r3", "b", np.nan).convert_dtypes()), 'row "r3", column "b"'),
    (lambda: ps.prcomp(np.ma.masked_equal(COUNTS, COUNTS[0, 0])), "row 0 .* is missing"),
    (lambda: ps.prcomp(sparse.csr_array(changed("r3", "b", np.nan))), "row 3 .* column 1 "),
    (lambda: ps.prcomp(changed("r3", "b", "n/a")), r'column "b" holds text \("n/a" in row "r3"'),
    (lambda: ps.prcomp([[1, 2], [3, "x"]]), r'column 1 holds text \("x" in row 1'),
    (lambda: ps.prcomp(FRAME.astype({"c": "category"})), 'column "c" holds category'),
    (lambda: ps.prcomp(FRAME.assign(d=pd.Timestamp(0))), 'column "d" holds datetime'),
    (lambda: ps.prcomp(COUNTS * 1j), "holds complex"),
    (lambda: ps.prcomp(FRAME.assign(c=30), scale=True), r'"c" is constant \(every value is 30'),
    (lambda: ps.prcomp(FRAME.iloc[:1]), "has 1 row, and a PCA needs at least 2"),
    (lambda: ps.prcomp(FRAME.iloc[:, :0]), "has 0 columns"),
    (lambda: ps.prcomp([[1, 2], [3]]), "rows differ in length"),
    (lambda: ps.prcomp("marks.csv"), "read_table"),
    (lambda: ps.prcomp(iter([FRAME])), "Batches"),
    (lambda: ps.prcomp([[1e308], [-1e308], [1e308]]), "too large"),
    (lambda: ps.prcomp(FRAME, solver="qr"), 'Choose one of "auto", "eig"'),
    (lambda: ps.prcomp(FRAME, solver="truncated"), "Pass rank"),
    (lambda: ps.prcomp(FRAME, solver="eig", signs="r"), "cannot use solver"),
    (lambda: ps.prcomp(FRAME, rank=0), "rank=0"),
    (lambda: ps.prcomp(FRAME, tol=1), "tol=1"),
    (lambda: ps.prcomp(FRAME, center=[1, 2]), "each of the 4 columns"),
    (lambda: ps.prcomp(FRAME, center=[True] * 4), "other than finite numbers"),
    (lambda: ps.prcomp(FRAME, scale=[1, 0, 1, 1]), 'scale is 0 for column "b"'),
    (lambda: ps.prcomp(FRAME).predict(FRAME.drop(columns="c")), 'no column "c"'),
    (lambda: ps.prcomp(FRAME).predict(COUNTS[0]), "single row needs two dimensions"),
    (lambda: ps.prcomp(FRAME).components_for(85), "not a share"),
    (lambda: ps.prcomp(FRAME, rank=1).row_cos2, "every component"),
    (lambda: ps.prcomp(sparse.eye_array(10**6)), r'needs about [\d,.]+ GB(?s:.*)"truncated"'),
    (lambda: ps.quant3(sparse.eye_array(10**6)), "axes=10"),
    (lambda: ps.quant3(changed("r3", "b", -2)), r'row "r3", column "b" is negative \(-2'),
    (lambda: ps.quant3(changed("r3", "b", np.nan)), 'row "r3", column "b" is missing'),
    (lambda: ps.quant3(changed("r3", list("abcd"), 0)), 'row "r3" has no marks'),
    (lambda: ps.quant3(FRAME.assign(c=0)), 'column "c" has no marks'),
    (lambda: ps.quant3(FRAME.iloc[:1]), "has 1 row"),
    (lambda: ps.quant3(np.ones((5, 3))), "same pattern"),
    (lambda: ps.quant3(FRAME).predict(FRAME * 0), 'row "r0" has no marks'),
    (lambda: ps.scale(FRAME.assign(c=0.1)), '"c" is constant'),
    (lambda: ps.scale(changed("r3", "b", np.inf)), 'row "r3", column "b" is infinite'),
    (lambda: ps.cor(changed("r3", "b", np.inf)), 'row "r3", column "b" is infinite'),
    (lambda: ps.cor(changed("r3", "b", np.nan), use="all.obs"), 'row "r3", column "b" is missing'),
    (lambda: ps.cor(FRAME, FRAME.iloc[1:]), "30 rows and y has 29"),
    (lambda: ps.cor(FRAME["a"]), "there is no y"),
    (lambda: ps.cov(FRAME, method="rank"), '"pearson", "kendall", "spearman"'),
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("work", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_bad_input_is_refused_with_its_place_and_cause(work, message):
    with pytest.raises(ps.PysideError, match=message):
        work()


@pytest.mark.parametrize("read", [lambda: COUNTS, lambda: FRAME, lambda: None, [FRAME, FRAME]])
def test_batches_must_come_from_a_function_that_gives_several_tables(read):
    with pytest.raises(ps.PysideError, match="Batches needs a function"):
        ps.prcomp(ps.Batches(read))


@pytest.mark.parametrize("function", [ps.scale, ps.cor])
def test_lazy_tables_are_not_loaded_unasked(function):
    for table in (ps.Batches(lambda: [FRAME]), da.from_array(COUNTS)):
        with pytest.raises(ps.PysideError, match="whole table in memory"):
            function(table)


@pytest.mark.parametrize("convert", [pa.table, lambda frame: frame.to_records(index=False)])
def test_other_tables_with_names_keep_them(convert):
    frame = FRAME.reset_index(drop=True)
    fit = ps.prcomp(convert(frame))
    pd.testing.assert_frame_equal(fit.predict(convert(frame.iloc[:, ::-1])), fit.x)
    pd.testing.assert_frame_equal(ps.scale(convert(frame)), ps.scale(frame))


def test_a_centre_labelled_in_another_order_is_refused():
    with pytest.raises(ps.PysideError, match="another order"):
        ps.scale(FRAME, center=FRAME.mean()[::-1])


def test_the_correlations_of_no_rows_are_missing():
    assert ps.cor(FRAME.iloc[:0]).isna().all(axis=None)


def test_a_spread_too_small_to_divide_by_is_refused():
    for work in (ps.prcomp, lambda x, **_: ps.cor(x, x)):
        with pytest.raises(ps.PysideError, match="too small"):
            work(COUNTS * 1e-312, scale=True)


@pytest.mark.parametrize(
    ("work", "shape", "fix"),
    [
        (ps.prcomp, (10**6, 10**5), "rank=10"),
        (lambda x: ps.prcomp(x, rank=10, solver="truncated"), (10**12, 50), "Batches"),
        (ps.scale, (10**12, 50), "prcomp"),
        (lambda x: ps.cor(x, method="spearman"), (10**12, 50), "pearson"),
    ],
)
def test_a_job_too_large_is_refused_with_a_way_out_that_fits(work, shape, fix):
    with pytest.raises(ps.PysideError, match=f"(?s)GB of memory.*{fix}"):
        work(np.broadcast_to(1.0, shape))


def test_the_dense_blocks_of_a_sparse_svd_count_towards_its_memory(monkeypatch):
    monkeypatch.setattr("pyside.memory._free_bytes", lambda: 10**9)
    memory.require_room_for_fit((10**6, 3000), "auto", 2, "rank")
    with pytest.raises(ps.PysideError, match="GB of memory"):
        ps.prcomp(sparse.eye_array(10**6, 3000), rank=2, solver="svd")
