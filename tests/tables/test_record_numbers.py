"""Numbers that count the rows, under a name that says nothing. The data is made up."""

import re

import numpy as np
import pandas as pd
import pytest

from pyside import PysideError, bridge
from pyside.tables.reading import read_numbers

RANDOM = np.random.default_rng(0)
TABLE = pd.DataFrame(RANDOM.normal(50, 9, (24, 3)).round(1), columns=list("abc"))
NAMES = [f"p{letter}" for letter in "abcdefghijklmnopqrstuvwx"]
COUNT = np.arange(1, 25)


@pytest.fixture
def with_column(saved):
    def save(cells, position, names=True):
        table = TABLE.copy()
        table.insert(position, "lfd", cells)
        return saved(table.set_axis(NAMES).to_csv(index=names))

    return save


@pytest.mark.parametrize("position", [0, 2, 3])
@pytest.mark.parametrize("start", [0, 1, 1001])
def test_a_count_of_the_rows_is_left_out_wherever_it_stands(with_column, position, start):
    chosen = read_numbers(with_column(COUNT - 1 + start, position))
    assert list(chosen.table) == list("abc")
    assert "Left out: lfd (an identifier)" in chosen.account.lines()


DOUBTFUL = {
    "rows deleted": np.delete(np.arange(1, 29), [3, 9, 10, 20]),
    "from elsewhere": COUNT + 57,
    "within groups": np.tile(COUNT[:8], 3),
    "newest first": COUNT[::-1],
    "sorted otherwise": RANDOM.permutation(COUNT),
    "sorted otherwise, rows deleted": RANDOM.permutation(np.arange(1, 31))[:24],
}


@pytest.mark.parametrize("position", [0, 3])
@pytest.mark.parametrize("cells", DOUBTFUL.values(), ids=DOUBTFUL)
def test_doubtful_numbers_are_asked_about_and_both_answers_work(with_column, cells, position):
    path = with_column(cells, position)
    with pytest.raises(PysideError, match='"lfd" could hold record numbers') as raised:
        read_numbers(path)
    drop, columns = re.findall(r'="(.*?)"', raised.value.fix)
    assert list(read_numbers(path, drop=drop).table) == list("abc")
    assert sorted(read_numbers(path, columns=columns).table) == [*"abc", "lfd"]


def test_a_rising_first_column_is_doubtful_only_without_labels(with_column):
    cells = COUNT**2 + 4000
    assert "lfd" in read_numbers(with_column(cells, 0)).table
    with pytest.raises(PysideError, match="could hold record numbers"):
        read_numbers(with_column(cells, 0, names=False))


def test_the_first_of_several_rankings_is_not_dropped_unasked(saved):
    ranks = TABLE.rank(method="first").astype(int).sort_values("a")
    with pytest.raises(PysideError, match="could hold record numbers") as raised:
        read_numbers(saved(ranks.to_csv(index=False)))
    assert 'columns="1:3"' in raised.value.fix


@pytest.mark.parametrize(("rows", "columns"), [(6, 2000), (10, 8), (30, 8), (300, 8)])
@pytest.mark.parametrize("highest", [5, 100, 10_000])
def test_whole_measurements_are_analysed(saved, rows, columns, highest):
    table = pd.DataFrame(np.random.default_rng(1).integers(1, highest + 1, (rows, columns)))
    path = saved(table.add_prefix("v").rename(index="p{}".format).to_csv())
    assert np.array_equal(read_numbers(path).table, table)


@pytest.mark.parametrize("name", ["women", "anscombe", "pressure", "BOD"])
def test_r_s_sorted_measurements_are_analysed(saved, name):
    table = bridge.evaluate(name)
    assert np.array_equal(read_numbers(saved(table.to_csv(index=False))).table, table)


@pytest.mark.parametrize("name", ["Age", "body_height", "年齢", "lift (kg)", "rank"])
def test_a_name_tells_a_quantity_from_record_numbers(saved, name):
    path = saved(TABLE.assign(**{name: COUNT}).to_csv())
    assert list(read_numbers(path).table) == [*"abc", name]


def test_rankings_beside_labels_are_analysed(saved):
    ranks = TABLE.rank(method="first").astype(int).set_axis(NAMES)
    assert np.array_equal(read_numbers(saved(ranks.to_csv())).table, ranks)


def test_long_codes_in_the_first_column_are_doubtful(with_column):
    codes = np.random.default_rng(0).integers(10**6, 10**7, len(TABLE))
    with pytest.raises(PysideError, match="could hold record numbers"):
        read_numbers(with_column(codes, 0, names=False))


def test_a_subject_after_r_s_row_numbers_is_left_out(saved):
    table = TABLE.assign(Subject=COUNT // 5)[["Subject", *"abc"]]
    assert list(read_numbers(saved(table.to_csv())).table) == list("abc")
