import numpy as np
import pytest

from pyside import bridge
from pyside import runtime as rt
from pyside.runtime import ca, factominer, psych
from pyside.runtime.multivariate.orientation import orientation_of, oriented, signed_fields
from tests.runtime.against_r import assert_same

ANALYSES = {
    "eigen": ("cor(mtcars)", rt.eigen),
    "svd": ("longley", rt.svd),
    "prcomp": ("USArrests", rt.prcomp),
    "princomp": ("USArrests", rt.princomp),
    "MASS::corresp": ("MASS::caith", rt.corresp),
    "MASS::mca": ("MASS::farms", rt.mca),
    "ca::ca": ("MASS::caith", ca.ca),
    "ca::mjca": ("MASS::farms", ca.mjca),
    "psych::principal": ("attitude", psych.principal),
    "FactoMineR::PCA": ("USArrests[1:2]", factominer.pca),
    "FactoMineR::CA": ("MASS::caith", factominer.ca),
    "FactoMineR::MCA": ("MASS::farms", factominer.mca),
}


def field_at(result, path):
    return field_at(result[path[0]], path[1:]) if path else result


@pytest.mark.parametrize("name", ANALYSES)
def test_orient_gives_the_signs_that_r_has(name):
    code, analyse = ANALYSES[name]
    graph = {"graph": False} if "Facto" in name else {}
    table = bridge.evaluate(code)
    theirs = bridge.evaluate(f"{name}(x{', graph = FALSE' * len(graph)})", {"x": table})
    # R might as well have chosen the opposite first axis.
    first = np.asarray(field_at(theirs, signed_fields(theirs)[0])).flat[0]
    for expected in (theirs, oriented(theirs, {1: -int(np.sign(first))})):
        orient = orientation_of(expected, analyse(table, **graph))
        ours = analyse(table, **graph, orient=orient)
        assert orientation_of(expected, ours) == {}
        for path in signed_fields(expected):
            assert_same(field_at(ours, path), field_at(expected, path), 1e-9)


def test_a_flip_keeps_the_decomposition():
    x = np.random.default_rng(1).normal(size=(5, 3))
    for entry in (2, -2):
        parts = rt.svd(x, nu=5, orient={3: entry})
        assert parts["v"][1, 2] * entry > 0
        np.testing.assert_allclose(parts["u"][:, :3] * parts["d"] @ parts["v"].T, x)


def test_axes_and_entries_that_other_data_lack_are_skipped():
    x = np.diag([2.0, 1.0])
    assert_same(rt.eigen(x, orient={3: -1, 1: -7}), rt.eigen(x))


def test_a_bare_matrix_of_coordinates_is_oriented_too():
    points = np.array([[1.0, 2.0], [-3.0, 1.0]])
    wanted = points * [1, -1]
    assert_same(oriented(points, orientation_of(wanted, points)), wanted)
