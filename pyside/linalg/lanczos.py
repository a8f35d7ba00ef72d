"""The leading axes alone, by restarted block Lanczos iteration on Z'Z."""

import numpy as np

from pyside.errors import PysideError
from pyside.linalg.arrays import EPSILON, Matrix, Vector, rounding_level
from pyside.linalg.blocks import add
from pyside.linalg.problem import Axes, Problem

_MAX_PASSES = 3000
_BLOCKS_BEFORE_RESTART = 16
_BLOCKS_KEPT = 4


def block_width(count: int) -> int:
    """At least `count`, or some of a tie could be missed; a multiple of four suits BLAS."""
    return (count + 5) // 4 * 4


def basis_width(count: int) -> int:
    """The most vectors that the iteration holds."""
    return (_BLOCKS_BEFORE_RESTART + 2) * block_width(count)


def leading_axes(problem: Problem, count: int) -> Axes:
    """Find the first `count` axes to an SVD's accuracy. Z is larger than `basis_width` both ways.

    Squaring hides axes far smaller than the largest. So those found are set aside, and the search
    goes on in what remains, where the small ones are the large ones.
    """
    level = rounding_level(problem.shape)
    generator = np.random.default_rng(0)
    values, vectors = np.empty(0), np.empty((problem.shape[1], 0))
    size = problem.removed
    while len(values) < count:
        start = generator.standard_normal((problem.shape[1], block_width(count)))
        found, directions = _iterate(problem, start, vectors, count - len(values), size)
        size = max(size, found[0])
        sound = (found * _reach(problem) >= found[0]) | (found[0] <= level * size)
        values, vectors = (
            np.append(values, found[sound]),
            np.hstack([vectors, directions[:, sound]]),
        )
    order = np.argsort(-values, kind="stable")
    return Axes(values[order], vectors[:, order], problem.resolution(size), "truncated")


def _reach(problem: Problem) -> float:
    """How many times smaller than the largest an axis can be, and still be settled with it."""
    return max(2.0, rounding_level(problem.shape) / EPSILON / 2)


def _iterate(
    problem: Problem, start: Matrix, known: Matrix, count: int, size: float
) -> tuple[Vector, Matrix]:
    """Converge the first `count` axes that are orthogonal to `known`."""
    width = start.shape[1]
    basis = images = np.empty((len(start), 0))
    block = _orthonormal_to(start, known)
    for _ in range(_MAX_PASSES):
        image = _gram_times(problem, block)
        image -= known @ (known.T @ image)
        basis, images = np.hstack([basis, block]), np.hstack([images, image])
        projected = basis.T @ images
        eigenvalues, ritz = np.linalg.eigh((projected + projected.T) / 2)
        values, ritz = np.sqrt(np.maximum(eigenvalues[::-1][:count], 0.0)), ritz[:, ::-1]

        # Only the newest block's image reaches outside the basis.
        outside = image - basis @ projected[:, -width:]
        residuals = np.linalg.norm(outside @ ritz[-width:, :count], axis=0)
        allowed = rounding_level(problem.shape) * max(size, values[0])
        floor = max(values[0] / _reach(problem), allowed)
        if (residuals <= 2 * allowed * np.maximum(values, floor)).all():
            return values, _orthonormal_to(basis @ ritz[:, :count], known)

        block = _orthonormal_to(outside, np.hstack([known, basis]))
        if basis.shape[1] >= _BLOCKS_BEFORE_RESTART * width:
            kept = ritz[:, : _BLOCKS_KEPT * width]
            basis, images = basis @ kept, images @ kept
    raise PysideError(
        f"The first {count} axes had not settled after {_MAX_PASSES} passes over the table.",
        'Use solver="auto".',
        "Use --solver auto.",
    )


def _gram_times(problem: Problem, block: Matrix) -> Matrix:
    return problem.fold(lambda z: z.gram_times(block), add)


def _orthonormal_to(block: Matrix, basis: Matrix) -> Matrix:
    """Orthonormalise `block` against `basis`, again if that took away most of a column."""
    block = np.linalg.qr(block)[0]
    for attempt in range(8):
        block, lengths = np.linalg.qr(block - basis @ (basis.T @ block))
        kept = np.abs(lengths.diagonal())
        if kept.min() > 0.5:
            break
        # A column that lay within the basis leaves nothing to build on.
        lost = kept < EPSILON**0.5
        block[:, lost] = np.random.default_rng(attempt).standard_normal((len(block), lost.sum()))
    return block
