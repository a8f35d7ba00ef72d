"""Tables in batches and on a cluster give the answers of the same table in memory."""

import dataclasses
import os
import signal

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import pyside as ps
from pyside.bench.workloads import conditioned, marks, measurements

NUMBERS = {
    "plain": measurements((400, 6)),
    "ill-conditioned": conditioned((400, 6), 1e10),
    "offset and drifting": 1e12 + np.cumsum(measurements((400, 6)), axis=0) / 100,
    "wide": measurements((9, 20)),
}
MARKS = pd.DataFrame(marks((400, 12), 0.3), columns=list("abcdefghijkl"))


def in_batches(table, size=7):
    rows = table.iloc if isinstance(table, pd.DataFrame) else table
    return ps.Batches(lambda: (rows[i : i + size] for i in range(0, len(table) + size, size)))


def with_scores(fit, gather):
    field = "x" if isinstance(fit, ps.PCAResult) else "rscore"
    return dataclasses.replace(fit, **{field: gather(getattr(fit, field))})


@pytest.mark.parametrize("solver", ["auto", "svd"])
@pytest.mark.parametrize("x", NUMBERS.values(), ids=NUMBERS)
def test_pca_in_batches(x, solver):
    fit = ps.prcomp(in_batches(x), scale=True, solver=solver)
    ps.assert_parity(with_scores(fit, pd.concat), ps.prcomp(x, scale=True, solver="svd"), data=x)


@pytest.mark.parametrize("solver", ["auto", "svd"])
def test_quant3_in_batches(solver):
    q, whole = ps.quant3(in_batches(MARKS), solver=solver), ps.quant3(MARKS)
    ps.assert_parity(with_scores(q, pd.concat), whole, data=MARKS)
    ps.assert_parity(pd.concat(q.row_scores("principal")), whole.row_scores("principal"))
    ps.assert_parity(pd.concat(q.predict(in_batches(MARKS.iloc[:, ::-1]))), whole.rscore)


def test_an_ordinary_table_is_read_once_and_its_scores_wait():
    passes = []

    def read():
        passes.append(1)
        return iter(in_batches(NUMBERS["plain"]))

    fit = ps.prcomp(ps.Batches(read))
    assert len(passes) == 1
    assert pd.concat(fit.x).index.equals(pd.RangeIndex(400))


def test_batches_that_cannot_be_read_again_are_refused():
    once = iter(in_batches(NUMBERS["plain"]))
    with pytest.raises(ps.PysideError, match="400 rows on the first pass and 0"):
        list(ps.prcomp(ps.Batches(lambda: once)).x)


def test_batches_must_share_their_columns():
    with pytest.raises(ps.PysideError, match="Batch 2"):
        ps.prcomp(ps.Batches(lambda: [MARKS, MARKS.iloc[:, ::-1]]))


@pytest.mark.parametrize("split", [in_batches, lambda x: da.from_array(x, chunks=(50, 4))])
def test_a_gap_is_named_by_its_place_in_the_whole(split):
    x = NUMBERS["plain"].copy()
    x[333, 2] = np.nan
    with pytest.raises(ps.PysideError, match=r"row 333 .* column 2 "):
        ps.prcomp(split(x))


def test_dask_frames_keep_their_labels_and_may_have_empty_partitions():
    frame = dd.from_pandas(MARKS, npartitions=20)
    kept = MARKS[MARKS.index >= 50]
    q = ps.quant3(frame.query("index >= 50"), axes=3)
    assert isinstance(q.rscore, dd.DataFrame)
    ps.assert_parity(with_scores(q, dd.DataFrame.compute), ps.quant3(kept, axes=3), data=kept)


def test_a_cluster_gives_the_same_answer_though_a_worker_is_killed(tmp_path):
    x = NUMBERS["ill-conditioned"]
    killed = tmp_path / "killed"

    def kill_once(block, block_id=None):
        if block_id[0] == 5 and not killed.exists():
            killed.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return block

    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **settings) as cluster, Client(cluster):
        fit = ps.prcomp(da.from_array(x, chunks=(40, 6)).map_blocks(kill_once, meta=x[:0]))
        assert isinstance(fit.x, da.Array)
        fit = with_scores(fit, da.Array.compute)
        q = with_scores(ps.quant3(dd.from_pandas(MARKS, npartitions=5)), dd.DataFrame.compute)
    assert killed.exists()
    ps.assert_parity(fit, ps.prcomp(x, solver="svd"), data=x)
    ps.assert_parity(q, ps.quant3(MARKS), data=MARKS)
