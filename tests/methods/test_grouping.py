import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import pyside as ps
from pyside import bridge
from pyside.bench.footprint import with_peak_bytes
from pyside.methods import grouping


def scores(rows, columns=3, seed=0):
    values = np.random.default_rng(seed).normal(size=(rows, columns))
    return pd.DataFrame(values, index=[f"r{i}" for i in range(rows)]).add_prefix("PC")


def test_centroids_match_by_position_and_leave_out_missing_groups():
    values = pd.DataFrame({"x": [1.0, 3, 10, 99]}, index=["a", "a", "b", "c"])
    found = grouping.centroids(values, pd.Series(["u", "u", "v", None], index=[3, 2, 1, 0]))
    assert found.means["x"].to_dict() == {"u": 2, "v": 10}
    assert found.sizes.to_dict() == {"u": 2, "v": 1}


def test_centroids_of_batches_equal_those_of_the_whole():
    values = scores(30)
    groups = pd.Series(pd.Categorical(["z"] * 10 + ["a", "m"] * 10, ["z", "m", "unused", "a"]))
    batches = ps.Batches(lambda: (values.iloc[i : i + 7] for i in range(0, 30, 7)))
    means = grouping.centroids(batches, groups).means
    assert list(means.index) == ["z", "m", "a"]
    expected = [values[(groups == group).to_numpy()].mean() for group in means.index]
    np.testing.assert_allclose(means, expected, atol=1e-15)


def test_groups_of_the_wrong_length_are_refused():
    with pytest.raises(ps.PysideError, match="2 group labels for 3 rows"):
        grouping.centroids(scores(3), ["a", "b"])


def test_reordering_recovers_a_shuffled_band():
    band = pd.DataFrame(np.eye(8, 9) + np.eye(8, 9, 1))
    shuffled = band.sample(frac=1, random_state=1).sample(frac=1, axis=1, random_state=2)
    fit = ps.quant3(shuffled)
    ordered = grouping.reordered(shuffled, fit.rscore["Axis1"], fit.cscore["Axis1"])
    np.testing.assert_array_equal(ordered, band)


def test_neighbours_are_those_found_by_comparing_every_pair():
    values = scores(200)
    distances = cdist(values, values)
    np.fill_diagonal(distances, np.inf)
    found = grouping.nearest_neighbours(values)
    np.testing.assert_array_equal(found.labels, values.index.to_numpy()[distances.argsort()[:, :3]])
    np.testing.assert_allclose(found.distances, np.sort(distances)[:, :3])


def test_a_row_among_equal_rows_is_not_its_own_neighbour():
    values = pd.DataFrame({"x": [0.0] * 50_000 + [1.0, 3.0]})
    found = grouping.nearest_neighbours(values)
    assert (found.labels.to_numpy() != values.index.to_numpy()[:, None]).all()
    assert not found.distances.iloc[:-2].any(axis=None)
    assert found.distances.iloc[-1].tolist() == [2, 3, 3]


def test_two_rows_have_one_neighbour_each():
    assert grouping.nearest_neighbours(scores(2)).labels.to_numpy().tolist() == [["r1"], ["r0"]]


@pytest.mark.parametrize("count", [2, 5])
def test_clusters_equal_ward_then_kmeans_in_r(count):
    values = scores(120, seed=count)
    in_r = bridge.evaluate(
        """
        ward <- cutree(hclust(dist(x), "ward.D2"), k)
        start <- rowsum(x, ward) / as.vector(table(ward))
        centres <- kmeans(x, start, iter.max = 100, algorithm = "Lloyd")$centers
        unname(centres[order(centres[, 1]), ])
        """,
        {"x": values.to_numpy(), "k": count},
    )
    np.testing.assert_allclose(grouping.clusters(values, count).centres, in_r, atol=1e-12)


def test_clusters_do_not_depend_on_the_order_of_the_rows():
    values = scores(3000)
    shuffled = values.sample(frac=1, random_state=0)
    first, second = (grouping.clusters(rows, 4).assign(values) for rows in (values, shuffled))
    pd.testing.assert_series_equal(first, second)


def test_many_rows_are_clustered_in_little_memory():
    truth = np.arange(60_000) % 3
    values = scores(60_000) + 20 * truth[:, None]
    peak, found = with_peak_bytes(lambda: grouping.clusters(values, 3).assign(values))
    np.testing.assert_array_equal(found, truth + 1)
    assert peak < 80e6


def test_a_rare_pattern_gets_its_own_cluster():
    values = pd.DataFrame({"x": [0.0] * 9000 + [1.0] + [5.0] * 9000})
    sizes = grouping.clusters(values, 3).assign(values).value_counts().sort_index()
    assert sizes.tolist() == [9000, 1, 9000]


def test_more_clusters_than_distinct_rows_are_refused():
    with pytest.raises(ps.PysideError, match="from 2 distinct rows"):
        grouping.clusters(pd.DataFrame({"x": [0.3, 0.1 + 0.2, 1.0]}), 3)
