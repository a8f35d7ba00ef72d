import numpy as np
import pandas as pd

import pyside as ps
from pyside.report import rows

TABLE = pd.DataFrame({"x": np.arange(1000.0)})


def in_batches(size, log=None):
    def read():
        for start in range(0, len(TABLE), size):
            if log is not None:
                log.append(start)
            yield TABLE.iloc[start : start + size]

    return ps.Batches(read)


def test_head_reads_only_the_batches_that_it_needs():
    log = []
    pd.testing.assert_frame_equal(rows.head(in_batches(10, log), 25), TABLE.head(25))
    assert log == [0, 10, 20]


def test_a_sample_is_spread_out_and_does_not_depend_on_the_batches():
    whole, positions = rows.sample(TABLE, 100)
    pd.testing.assert_frame_equal(rows.sample(in_batches(37), 100)[0], whole)
    np.testing.assert_array_equal(whole["x"], positions)
    assert len(whole) == 100
    assert np.histogram(positions, 4, (0, 1000))[0].min() > 12


def test_a_spool_reads_its_source_once_however_passes_interleave():
    log = []
    spooled = rows.spooled(in_batches(300, log))
    for one, other in zip(spooled, spooled, strict=True):
        pd.testing.assert_frame_equal(one, other)
    pd.testing.assert_frame_equal(pd.concat(spooled), TABLE)
    assert log == [0, 300, 600, 900]
