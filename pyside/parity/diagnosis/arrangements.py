"""Causes that leave the numbers right and put them in the wrong places."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pyside.parity.diagnosis.attempts import Attempt, Evidence
from pyside.parity.findings import Cause
from pyside.parity.tolerances import RELATIVE, Floats
from pyside.parity.values.tally import column_sizes

TRANSPOSED = Cause(
    "transposed",
    "the rows and columns are exchanged.",
    "Transpose it. R puts axes in columns; scikit-learn's components_ and NumPy's Vh in rows.",
)
ASCENDING = Cause(
    "ascending",
    "the axes are in the opposite order. R starts with the largest, np.linalg.eigh ends with it.",
    "Reverse values and vectors together: values[::-1], vectors[:, ::-1].",
)
TRIVIAL_AXIS = Cause(
    "trivial axis",
    "the first axis is the trivial solution, with eigenvalue 1 and equal scores. R omits it.",
    "Subtract the independence model before you decompose. Dropping the first axis also does, "
    "unless the table falls into blocks.",
)
NUMBER_OF_AXES = "number of axes"
SHORTEST_OVERLAP = 3
_ROWS_FOR_A_GLANCE = 1000


def permuted(side: str) -> Cause:
    """Return the cause for rows or columns in another order."""
    return Cause(
        f"permuted {side}",
        f"the {side} are R's, in another order.",
        "Look for a sort, merge, groupby or np.linalg.eig: their orders differ from R's.",
    )


def conventions(start: Attempt, evidence: Evidence) -> Iterator[Attempt]:
    """Yield the attempt as it is, then under each mix of libraries' conventions."""
    for oriented in (start, *([] if start.is_vector else [start.undo(TRANSPOSED, start.actual.T)])):
        for ordered in (oriented, *_reversed(oriented)):
            for attempt in (ordered, *_without_trivial(ordered, evidence)):
                if attempt.actual.shape == attempt.expected.shape:
                    yield attempt
                else:
                    yield from _leading_axes(attempt, evidence)


def slips(start: Attempt, evidence: Evidence) -> Iterator[Attempt]:
    """Yield the attempt with each kind of indexing slip undone."""
    a, e = start.actual, start.expected
    if a.shape == e.shape and not (e[start.sample] % 1 > 0).any():
        for step, ours, theirs in ((1, 0, 1), (-1, 1, 0)):
            explanation = f"every value is 1 {'less' if step > 0 else 'more'} than R's."
            fix = f"If these are positions, Python's count from {ours} and R's from {theirs}."
            yield start.undo(Cause("off by one", explanation, fix), a + step)
    # No reordering changes the lengths of the columns.
    lengths = np.sort(start.ours.lengths), np.sort(start.theirs.lengths)
    for axis, side in enumerate(("rows",) if start.is_vector else ("rows", "columns")):
        if a.shape == e.shape and evidence.same(*lengths):
            weights = _weights(e, axis)
            for key in (np.asarray, np.abs):
                order = np.empty(a.shape[axis], dtype=int)
                order[_ranking(key(e), weights, axis)] = _ranking(key(a), weights, axis)
                yield start.undo(permuted(side), a.take(order, axis))
        yield from _shifted(start, axis, "values" if start.is_vector else side)


def _reversed(attempt: Attempt) -> Iterator[Attempt]:
    if not attempt.is_vector and attempt.actual.shape[1] > 1:
        yield attempt.undo(ASCENDING, attempt.actual[:, ::-1])
    elif len(attempt.actual) > 1 and (np.diff(attempt.expected, axis=0) <= 0).all():
        yield attempt.undo(ASCENDING, attempt.actual[::-1])


def _without_trivial(attempt: Attempt, evidence: Evidence) -> Iterator[Attempt]:
    a, e = (x.T if attempt.is_vector else x for x in (attempt.actual, attempt.expected))
    first = a[:, 0]
    constant = np.ones(1) if attempt.is_vector else np.full_like(first, first[0])
    if a.shape[1] < 2 or first[0] == 0 or not evidence.same(first, constant):
        return
    # A table's other values cannot exceed the trivial one, and its other scores are not constant.
    if (e <= 1 + RELATIVE).all() if attempt.is_vector else np.ptp(e, axis=0).all():
        # If as many axes were kept as in R, the trivial one has pushed out the last.
        a, e = a[:, 1:], e[:, : a.shape[1] - 1] if a.shape == e.shape else e
        yield attempt.undo(TRIVIAL_AXIS, *(x.T if attempt.is_vector else x for x in (a, e)))


def _leading_axes(attempt: Attempt, evidence: Evidence) -> Iterator[Attempt]:
    """Yield the attempt with only the axes that both sides kept."""
    a, e = (x.T if attempt.is_vector else x for x in (attempt.actual, attempt.expected))
    ours, theirs = a.shape[1], e.shape[1]
    shared = min(ours, theirs)
    if len(a) != len(e):
        return
    if evidence.background.spectrum is not None:
        are_axes = True
    elif attempt.is_vector:
        are_axes = shared > 1 and e[0, 0] > e[0, -1] and bool((np.diff(e) <= 0).all())
    else:
        # One column too few, in a table of anything else, is more likely a range that is one short.
        are_axes = abs(ours - theirs) > 1 or attempt.theirs.are_orthogonal
    if are_axes:
        kept = "values" if attempt.is_vector else "columns"
        cause = Cause(
            NUMBER_OF_AXES,
            f"Python has {ours:,} {kept} and R {theirs:,}; the first {shared:,} can be paired.",
            "Keep as many on both sides. See n_components and full_matrices, or R's rank. and nf.",
        )
        cut = (x[:, :shared] for x in (a, e))
        yield attempt.undo(cause, *(x.T if attempt.is_vector else x for x in cut))


def _weights(expected: Floats, axis: int) -> Floats:
    """Return weights under which rows or columns that differ are unlikely to have equal sums."""
    weights: Floats = np.sqrt(np.arange(2, expected.shape[1 - axis] + 2))
    if axis == 0:
        sizes = column_sizes(expected)
        weights /= np.where(sizes > 0, sizes, 1)
    return weights


def _ranking(matrix: Floats, weights: Floats, axis: int) -> NDArray[np.intp]:
    """Order rows or columns by a weighted sum, which puts equal ones in the same place."""
    lines = matrix.swapaxes(0, axis)
    return np.argsort((lines if np.isfinite(lines).all() else np.nan_to_num(lines)) @ weights)


def _shifted(start: Attempt, axis: int, side: str) -> Iterator[Attempt]:
    a, e = start.actual.swapaxes(0, axis), start.expected.swapaxes(0, axis)
    windows = {
        "start one later than R's": (a[: len(e) - 1], e[1:]),
        "start one earlier than R's": (a[1:], e[: len(a) - 1]),
        "stop one short of R's": (a, e[:-1]),
        "go on one further than R's": (a[:-1], e),
    }
    for slip, (ours, theirs) in windows.items():
        # A short or constant overlap would match by chance.
        if (
            abs(len(a) - len(e)) <= 1
            and theirs.size >= SHORTEST_OVERLAP
            and np.ptp(theirs[:_ROWS_FOR_A_GLANCE]) != 0
        ):
            fix = "R's i:j counts from 1 and includes j. In Python that is [i - 1 : j]."
            cause = Cause("off by one", f"the {side} {slip}; those on both sides agree.", fix)
            yield start.undo(cause, ours.swapaxes(0, axis), theirs.swapaxes(0, axis))
