"""The two figures that answer "eig or SVD?": time against shape, and error against condition."""

from pathlib import Path

import numpy as np
import pandas as pd

from pyside.bench.clock import best_time
from pyside.bench.contestants import FULL_SOLVERS, OurSolver
from pyside.bench.truth import exact_values, worst_error
from pyside.bench.workloads import Workload, conditioned, generated
from pyside.files import atomic_path
from pyside.linalg.arrays import EPSILON

_CELLS = 1_000_000
_SECONDS_A_POINT = 0.1
_ROWS_PER_COLUMN = np.geomspace(1e-4, 1e4, 9)
_CONDITIONS = np.geomspace(1, 1e12, 13)
_CONDITIONED_SHAPE = 5000, 20


def time_by_shape() -> pd.DataFrame:
    """Seconds for a million cells, from very wide to very tall, indexed by rows per column."""
    rows = []
    for ratio in _ROWS_PER_COLUMN:
        work = generated("pca", (round((_CELLS * ratio) ** 0.5), round((_CELLS / ratio) ** 0.5)))
        rows.append(
            {name: best_time(OurSolver(name, work).run, _SECONDS_A_POINT) for name in FULL_SOLVERS}
        )
    return pd.DataFrame(rows, index=pd.Index(_ROWS_PER_COLUMN, name="rows per column"))


def error_by_condition() -> pd.DataFrame:
    """The worst relative error of an sdev, indexed by condition number."""
    rows = []
    for condition in _CONDITIONS:
        work = Workload("", "pca", conditioned(_CONDITIONED_SHAPE, condition), scale=False)
        exact = exact_values(work)
        rows.append(
            {name: worst_error(OurSolver(name, work).run(), exact) for name in FULL_SOLVERS}
        )
    return pd.DataFrame(rows, index=pd.Index(_CONDITIONS, name="condition number"))


def write_curves(folder: Path) -> list[Path]:
    """Measure both curves, and write each as a figure and as a CSV."""
    times = time_by_shape()
    row_count, column_count = _CONDITIONED_SHAPE
    return [
        *_write(
            times,
            folder / "time-by-shape",
            f"PCA of {_CELLS:,} cells, from wide to tall",
            "seconds",
            svd_wins=times["svd"] < times["auto"],
        ),
        *_write(
            error_by_condition().clip(lower=EPSILON / 2),
            folder / "error-by-condition",
            f"PCA of {row_count:,} x {column_count}",
            "worst relative error of an sdev",
        ),
    ]


def _write(
    curve: pd.DataFrame,
    stem: Path,
    title: str,
    measure: str,
    svd_wins: "pd.Series[bool] | None" = None,
) -> list[Path]:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 4.2), layout="constrained")
    axes = figure.subplots()
    for solver, style in zip(FULL_SOLVERS, ("o-", "s-", "x--"), strict=True):
        axes.loglog(curve.index, curve[solver], style, label=solver)
    if svd_wins is not None:
        for number, place in enumerate(curve.index[svd_wins]):
            label = "_" if number else "crossover: svd beats auto"
            axes.axvspan(place / 10**0.5, place * 10**0.5, color="0.9", label=label)
        title += "" if svd_wins.any() else "\n(no crossover: svd never beats auto)"
    axes.set(title=title, xlabel=curve.index.name, ylabel=measure)
    axes.grid(alpha=0.3)
    axes.legend()
    paths = [stem.with_suffix(".png"), stem.with_suffix(".csv")]
    with atomic_path(paths[0]) as image, atomic_path(paths[1]) as table:
        figure.savefig(image, dpi=130)
        curve.to_csv(table)
    return paths
