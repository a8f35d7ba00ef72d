"""`read_table` beside pandas' own readers, which recognise and check nothing, at three sizes."""

from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import csv

import pyside as ps
from benchmarks.growth import Growth, cost_in_python

SHAPES = {
    "tall": [(50, 4), (100_000, 20), (1_000_000, 20)],
    "wide": [(10, 50), (100, 2_000), (100, 20_000)],
}
PEERS = {
    "csv": pd.read_csv,
    "parquet": pd.read_parquet,
    "xlsx": partial(pd.read_excel, engine="calamine"),
}


def made_up(rows, columns):
    """Measurements that follow five factors."""
    random = np.random.default_rng(0)
    values = random.normal(size=(rows, 5)) @ random.normal(size=(5, columns))
    return pd.DataFrame(values + random.normal(size=(rows, columns))).add_prefix("v").round(6)


def labelled(table):
    return table.rename(index="s{}".format).reset_index(names="name")


def saved(table, path):
    if path.suffix == ".csv":
        csv.write_csv(pa.Table.from_pandas(table), path)
    elif path.suffix == ".parquet":
        table.to_parquet(path)
    else:
        table.to_excel(path, index=False, engine="xlsxwriter")
    return path


@pytest.mark.parametrize("form", SHAPES)
@pytest.mark.parametrize("suffix", PEERS)
def test_read_table(record_property, tmp_path, suffix, form):
    shapes = SHAPES[form]
    if suffix == "xlsx":
        # Workbooks are smaller, and have at most 16,384 columns.
        shapes = [(min(n, max(n // 20, 100)), min(p, max(p // 10, 50))) for n, p in shapes]
    ours, peer = [], []
    for shape in shapes:
        path = saved(labelled(made_up(*shape)), tmp_path / f"table.{suffix}")
        ours.append(cost_in_python(partial(ps.read_table, path)))
        peer.append(cost_in_python(partial(PEERS[suffix], path)))
        path.unlink()
    record_property("growth", Growth(f"read_table, {suffix}, {form}", ours, peer))
