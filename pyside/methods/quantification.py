"""Quantification III (数量化3類): the correspondence analysis of a table of marks."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.linalg.arrays import Vector
from pyside.linalg.decompose import SOLVERS, Solver, iterates, solve, uses_cross_product
from pyside.linalg.other_side import left_vectors
from pyside.linalg.problem import Axes, Problem
from pyside.linalg.signs import stable_signs
from pyside.linalg.svd import whole_svd_axes
from pyside.linalg.threads import threads_for_fit
from pyside.methods.checks import require_size
from pyside.methods.connectivity import note_blocks
from pyside.methods.labels import axis_labels
from pyside.methods.marks import Margins, margins, refuse_empty
from pyside.methods.memory import require_room_for_fit
from pyside.methods.options import SIGNS, Signs, count_option, one_of, require_count
from pyside.methods.quant3_result import Quant3Result, score_rows
from pyside.methods.sources import Source, fold_as, shape_of, source_of, whole_for_r_signs

_NAME = "Quantification III"
_NEARLY_ONE = 1 - 1e-9


def quant3(
    table: Any, axes: int | None = None, solver: Solver = "auto", signs: Signs = "stable"
) -> Quant3Result:
    """Score the rows and columns of a table so that they correlate most over its marks.

    The results are those of R's ``MASS::corresp``.

    Parameters
    ----------
    table : table of shape (n, p)
        Marks as 0 and 1, or counts: an array, a DataFrame, a SciPy sparse table, `Batches`, or a
        Dask array or DataFrame.
    axes : int, optional
        How many axes to keep. By default every one but the trivial solution and those with
        correlation 0, whose scores would be arbitrary.
    solver : {"auto", "eig", "svd", "truncated"}
        As in `prcomp`. "truncated" needs `axes`.
    signs : {"stable", "r"}
        "stable" makes each axis's largest column score positive. "r" takes R's own SVD route and
        keeps its signs.

    Returns
    -------
    Quant3Result

    Raises
    ------
    PysideError
        For missing, infinite, negative or text values, an empty row or column, or more axes than
        the table has.

    Warns
    -----
    PysideWarning
        If the table falls into blocks that share no row.
    """
    solver, signs = one_of("solver", solver, SOLVERS), one_of("signs", signs, SIGNS)
    wanted = count_option("axes", axes)
    require_count(solver, "axes", wanted)
    source = source_of(table)
    shape = shape_of(source)
    require_size(shape, 2, 2, _NAME)
    require_room_for_fit(shape, solver, wanted, "axes")
    with threads_for_fit(shape, iterating=iterates(shape, solver, wanted)):
        return _fit(source, wanted, solver, signs)


def _fit(source: Source, wanted: int | None, solver: Solver, signs: Signs) -> Quant3Result:
    shape = shape_of(source)
    cross = signs == "stable" and uses_cross_product(shape, solver, wanted)
    found = source.fold(partial(margins, cross=cross), Margins.merge)
    require_size((found.row_count, shape[1]), 2, 2, _NAME)
    refuse_empty(found.column_totals, source.head, "column")
    solved = _axes(source, found, solver, signs, wanted)
    count = _count_axes(solved, wanted, min(found.row_count, shape[1]) - 1, solver)
    cor = np.minimum(solved.values[:count], 1.0)
    if cor[0] > _NEARLY_ONE:
        note_blocks(source)

    cscore = solved.vectors[:, :count] / found.root_mass[:, None]
    orientation = stable_signs(cscore) if signs == "stable" else np.ones(count)
    cscore *= orientation
    labels = axis_labels("Axis", count)
    column_mass = found.column_totals / found.total
    row_mass = None
    if source.whole is None or found.row_totals is None:
        rscore = source.scores(partial(score_rows, column_mass, cscore / cor), labels)
    else:
        left = solved.left
        if left is None:
            left = left_vectors(found.residuals(source.whole), solved, count, removed=1.0)
        row_mass = pd.Series(found.row_totals / found.total, index=source.whole.row_labels)
        known = left[:, :count]
        known *= orientation
        known /= np.sqrt(row_mass.to_numpy())[:, None]
        rscore = source.scores(lambda _: known, labels)
    return Quant3Result(
        cor=pd.Series(cor, index=labels),
        rscore=rscore,
        cscore=pd.DataFrame(cscore, index=source.head.columns, columns=labels, copy=False),
        row_mass=row_mass,
        column_mass=pd.Series(column_mass, index=source.head.columns),
        total=found.total,
        inertia=_inertia(found, solved.values),
        row_count=found.row_count,
        solver=solver if signs == "stable" else "svd",
        route=solved.route,
    )


def _axes(source: Source, found: Margins, solver: Solver, signs: Signs, wanted: int | None) -> Axes:
    shape = found.row_count, len(found.column_totals)
    problem = Problem(
        shape,
        fold_as(source, found.residuals),
        max_rank=min(shape) - 1,
        whole=found.residuals(source.whole) if source.whole else None,
        gram=found.gram(),
        removed=1.0,
    )
    if signs == "r":
        return whole_svd_axes(problem, found.residuals(whole_for_r_signs(source, solver)))
    return solve(
        problem, solver, min(wanted or problem.max_rank, problem.max_rank), all_values=False
    )


def _count_axes(solved: Axes, wanted: int | None, most: int, solver: Solver) -> int:
    real = int(np.count_nonzero(solved.values[:most] > solved.resolution))
    if solver == "eig" and real < min(wanted or most, most):
        warn(
            f'The solver "eig" cannot tell correlations below {solved.resolution:.0e} from 0, and '
            'has left such axes out. The solver "auto" can.'
        )
    if not real:
        raise PysideError(
            "Every row has the same pattern of marks, so no scores can correlate with them.",
            "Check that the right columns were chosen.",
        )
    if wanted is not None and wanted > real:
        raise PysideError(
            f"{wanted} axes were asked for, and this table has {real}. The scores of any more "
            "would be arbitrary.",
            f"Ask for at most {real}, or leave the number out to get them all.",
        )
    return wanted or real


def _inertia(found: Margins, values: Vector) -> float:
    """The total of the eigenvalues: their own sum if all are known, as the trace can cancel."""
    known = float(np.square(values).sum())
    complete = len(values) >= min(found.row_count, len(found.column_totals)) - 1
    return known if complete else max(found.inertia(), known)
