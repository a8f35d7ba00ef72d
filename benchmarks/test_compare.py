"""`compare` at three sizes, beside NumPy's and pandas' assertions and R's ``all.equal``."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

import pyside as ps
from benchmarks.growth import Growth, cost_in_python, cost_in_r
from benchmarks.timing import timed
from pyside import bridge
from pyside.bench.workloads import marks, measurements

ROWS = 100, 10_000, 100_000
COLUMNS = 20
ROUNDING = 1 + 1e-13


def numbers(rows):
    return measurements((rows, COLUMNS))


def names(rows):
    return np.array([f"row {number}" for number in range(rows)], dtype=object)


def frame(rows):
    table = pd.DataFrame(numbers(rows), index=names(rows)).add_prefix("x")
    groups = pd.Categorical.from_codes(np.arange(rows) % 3, ["a", "b", "c"])
    return table.assign(count=np.arange(rows), name=names(rows), group=groups)


def wide_frame(rows):
    return pd.DataFrame(numbers(rows // 10).T).add_prefix("x").assign(count=range(COLUMNS))


def dates(rows):
    return pd.DataFrame({"day": pd.date_range("2000-01-01", periods=rows, unit="s")})


def printed(rows):
    return "\n".join(f"[{row}] {value:.12f}" for row, value in enumerate(numbers(rows)[:, 0]))


def records(rows):
    return [{"name": "a", "value": value} for value in numbers(rows // 10)[:, 0].tolist()]


def one_cell_off(table):
    table = table.copy()
    (table.iloc if isinstance(table, pd.DataFrame) else table)[-1, 1] += 1
    return table


def shuffled(table):
    return table.take(np.random.default_rng(0).permutation(len(table)), axis=0)


# Each job: R's side for a number of rows, Python's side made from it, and Python's own peer.
allclose, frame_equal = np.testing.assert_allclose, pd.testing.assert_frame_equal
PLAIN = {
    "array, agrees": (numbers, lambda x: x * ROUNDING, allclose),
    "array, one cell off": (numbers, one_cell_off, allclose),
    "array, wrong divisor": (numbers, lambda x: x * (1 - 1 / len(x)) ** 0.5, allclose),
    "array, shuffled": (numbers, shuffled, allclose),
    "array, no known cause": (numbers, np.sqrt, allclose),
    "frame, agrees": (frame, lambda x: frame(len(x)), frame_equal),
    "frame, one cell off": (frame, one_cell_off, frame_equal),
    "frame, shuffled": (frame, shuffled, frame_equal),
    "wide frame, agrees": (wide_frame, pd.DataFrame.copy, frame_equal),
    "dates, agree": (dates, pd.DataFrame.copy, frame_equal),
    "strings, agree": (names, lambda x: names(len(x)), np.testing.assert_array_equal),
    "strings, differ": (names, lambda x: x + "!", np.testing.assert_array_equal),
    "text, one digit off": (printed, lambda x: x[:-1] + "0" * 3, None),
    "list as a vector": (lambda rows: numbers(rows)[:, 0], np.ndarray.tolist, allclose),
    "list of numbers": (lambda rows: numbers(rows)[:, 0].tolist(), list, np.testing.assert_equal),
    "list of records": (records, lambda x: [dict(y) for y in x], np.testing.assert_equal),
}

# Each job: the table, R's call, and Python's.
FITS = {
    "prcomp, agrees": (numbers, "prcomp(x)", ps.prcomp),
    "prcomp, not scaled": (numbers, "prcomp(x, scale. = TRUE)", ps.prcomp),
    "prcomp, no known cause": (numbers, "prcomp(x)", lambda x: ps.prcomp(one_cell_off(x))),
    "corresp, agrees": (lambda n: marks((n, COLUMNS)), "MASS::corresp(x, nf = 19)", ps.quant3),
}


@pytest.fixture(scope="module")
def session():
    with bridge.Session() as running:
        yield running


def all_equal_cost(session, actual, expected):
    session.evaluate("a <<- x; e <<- y; NULL", {"x": actual, "y": expected})
    return cost_in_r(session, "all.equal(e, a)")


def assertion_cost(check, actual, expected, **options):
    def work():
        with suppress(AssertionError):
            check(actual, expected, **options)

    return cost_in_python(work)


@pytest.mark.parametrize("job", PLAIN)
def test_plain_values(session, record_property, job):
    make, change, peer = PLAIN[job]
    pairs = [(change(expected), expected) for expected in map(make, ROWS)]
    ours = [assertion_cost(ps.assert_parity, *pair) for pair in pairs]
    in_r = [all_equal_cost(session, *pair) for pair in pairs]
    record_property("growth", Growth(f"{job}: all.equal", ours, in_r))
    if peer:
        in_python = [assertion_cost(peer, *pair) for pair in pairs]
        record_property("growth", Growth(f"{job}: {peer.__name__}", ours, in_python))


@pytest.mark.parametrize("with_data", [False, True], ids=["alone", "with data"])
@pytest.mark.parametrize("job", FITS)
def test_fits(session, record_property, job, with_data):
    make, r_call, fit = FITS[job]
    ours, in_r = [], []
    for table in map(make, ROWS):
        expected = session.evaluate(f"e <<- {r_call}; a <<- {r_call}", {"x": table})
        data = table if with_data else None
        ours.append(assertion_cost(ps.assert_parity, fit(table), expected, data=data))
        in_r.append(cost_in_r(session, "all.equal(e, a)"))
    name = f"{job}{', with data' * with_data}: all.equal of two equal fits"
    record_property("growth", Growth(name, ours, in_r))


@pytest.fixture(scope="module", params=["array", "DataFrame"])
def large_tables(request):
    expected = np.random.default_rng(0).normal(size=(1_000_000, 50))
    wrap = np.asarray if request.param == "array" else pd.DataFrame
    return request.param, wrap(expected * ROUNDING), wrap(expected)


@pytest.mark.parametrize(("side", "check"), [("ours", ps.assert_parity), ("peer", allclose)])
def test_large_tables_that_agree(benchmark, large_tables, side, check):
    kind, actual, expected = large_tables
    group = f"compare 1,000,000 x 50, {kind}"
    timed(benchmark, group, side, check.__name__, lambda: check(actual, expected))
