"""psych's scree plots, and ``fa.parallel``: Horn's comparison with the eigenvalues of noise.

R spreads the trials over processes that ignore ``set.seed``, except on Windows or under
``options(mc.cores = 1)``. The draws here are those that R makes then.
"""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, RList
from pyside.runtime.base.building import characters, matrix, record
from pyside.runtime.base.coercion import integer
from pyside.runtime.dispatch import method
from pyside.runtime.graphics import abline, legend, plot, points
from pyside.runtime.multivariate.association import pairwise_correlations
from pyside.runtime.multivariate.values import real_matrix
from pyside.runtime.psych_screening.adequacy import ASSUMED_ROWS, is_correlation
from pyside.runtime.registry import implements
from pyside.runtime.stats.random.stream import random_state


@implements("fa.parallel", kind="list", package="psych", visible=False)
def fa_parallel(
    x: Any,
    n_obs: Any = None,
    *,
    fm: str = "minres",
    fa: str = "both",
    main: Any = "Parallel Analysis Scree Plots",
    n_iter: Any = 20,
    ylabel: Any = None,
    show_legend: bool = True,
    sim: bool = True,
    quant: float = 0.95,
    plot: bool = True,
) -> RList:
    """Count the components of data, or of correlations over `n_obs` rows, that stand above noise.

    `fa` must be "pc", for which the factoring method `fm` does not matter.
    """
    if fa != "pc":
        raise PysideError(
            "fa.parallel() is supported for components only.",
            'Give fa = "pc", or port the script with --keep-r.',
        )
    table = real_matrix(x, "fa.parallel").data
    if n_obs is None and is_correlation(table):
        warn(f"fa.parallel(): n.obs is not given, so {ASSUMED_ROWS} rows are assumed.")
        n_obs = ASSUMED_ROWS
    size, is_resampled = table.shape[1], n_obs is None
    rows = len(table) if is_resampled else integer(n_obs)
    r = pairwise_correlations(table) if is_resampled or len(table) != size else table
    if size < 2 or rows < 3 or integer(n_iter) < 1 or not np.isfinite(r).all():
        raise PysideError(
            "fa.parallel() needs two or more variables that all have correlations, three or more "
            "rows, and a trial."
        )

    trials: dict[str, list[Array]] = {"Resampled": [], "Simulated": []}
    for _ in range(integer(n_iter)):
        if is_resampled:
            trials["Resampled"].append(_eigenvalues(_resampled_correlations(table)))
        if sim or not is_resampled:
            noise = random_state.normal(rows * size).reshape(size, rows).T
            trials["Simulated"].append(_eigenvalues(pairwise_correlations(noise)))
    means = {kind: np.mean(found, axis=0) for kind, found in trials.items() if found}
    values, observed = np.hstack([trials[kind] for kind in means]), _eigenvalues(r)
    # The count goes by the simulated trials, if there are any.
    is_noise = observed <= np.quantile(values[:, -size:], quant, axis=0)
    count = is_noise.argmax() if is_noise.any() else None

    if plot:
        _draw(observed, means, main, ylabel, show_legend)
    print(
        "Parallel analysis suggests that the number of factors =  NA  and the number of "
        f"components =  {'NA' if count is None else count} "
    )
    titles = [f"{'C' if place < size else 'Sim'}{place + 1}" for place in range(values.shape[1])]
    fields = {
        "pc.values": observed,
        "pc.sim": means.get("Simulated", pd.NA),
        "pc.simr": means.get("Resampled", pd.NA),
        **dict.fromkeys(("fa.sim", "fa.simr", "nfact"), pd.NA),
        "ncomp": np.float64(count),
        "Call": None,
        "values": matrix(values, None, titles),
    }
    return record(fields, "psych", "parallel", omitted=("fa.values",))


@implements("scree", kind="list", package="psych", visible=False)
def scree(rx: Any, factors: bool = True, pc: bool = True, main: Any = "Scree plot") -> RList:
    """Plot the eigenvalues of correlations, given or those of data. `factors` must be false."""
    if factors or not pc:
        raise PysideError(
            "scree() is supported for components only.",
            "Give factors = FALSE, or port the script with --keep-r.",
        )
    table = real_matrix(rx, "scree").data
    values = _eigenvalues(table if len(table) == table.shape[1] else pairwise_correlations(table))
    titles = {"main": main, "xlab": "component number", "ylab": "Eigen values of components"}
    plot(values, type="b", pch=16, ylim=(0, values[0]), **titles)
    abline(h=1)
    return record({"fv": None, "pcv": values, "call": None}, "psych", "scree")


@implements("VSS.scree", kind="null", package="psych", visible=False)
def vss_scree(rx: Any, main: Any = "scree plot") -> None:
    """Plot what `scree` does."""
    scree(rx, factors=False, main=main)


def _resampled_correlations(table: Array) -> Array:
    """Resample each column by itself, and again if one of them comes out constant."""
    while True:
        rows = random_state.below(len(table), table.size).reshape(table.shape, order="F")
        if np.isfinite(r := pairwise_correlations(np.take_along_axis(table, rows, axis=0))).all():
            return r


def _eigenvalues(r: Array) -> Array:
    return np.linalg.eigvalsh(r)[::-1]


def _draw(observed: Array, means: dict[str, Array], main: Any, ylabel: Any, key: bool) -> None:
    ylabel = "eigen values of principal components" if ylabel is None else ylabel
    plot(observed, type="b", main=main, xlab="Component Number", ylab=ylabel, pch=4, col="blue")
    styles = {"Simulated": "dotted", "Resampled": "dashed"}
    kinds = [kind for kind in styles if kind in means]
    for kind in kinds:
        points(means[kind], type="l", lty=styles[kind], col="red")
    if key:
        # psych's labels, with their uneven spaces.
        labels = ["  " * ("Resampled" in kinds) + "PC  Actual Data"]
        labels += [f"{'  ' if kind != kinds[-1] else ' '}PC  {kind} Data" for kind in kinds]
        legend(
            "topright",
            legend=characters(labels),
            col=characters(["blue", *["red"] * len(kinds)]),
            lty=characters(["solid", *map(styles.get, kinds)]),
        )
    abline(h=1)


@method("print", "parallel")
def _refuse_to_print(x: RList) -> None:
    raise PysideError(
        "The result of fa.parallel() cannot be printed, since it lacks the factors' eigenvalues.",
        "Print its fields, or port the script with --keep-r.",
    )
