"""Seeded tables to time the solvers on."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from pyside.linalg.arrays import Matrix
from pyside.methods.memory import require_room_for_copies

Method = Literal["pca", "quant3"]
Shape = tuple[int, int]

_STANDARD_SHAPES = (100_000, 50), (600, 600), (200, 10_000)
_FACTORS = 20
_TASTES = 8


@dataclass(frozen=True)
class Workload:
    """A table and the analysis to run on it: all scores of `axes` axes (by default, of all)."""

    name: str
    method: Method
    table: Any
    scale: bool = True
    axes: int | None = None


def generated(method: Method, shape: Shape, axes: int | None = None) -> Workload:
    """The usual workload of a method, at any shape."""
    require_room_to_time(shape)
    table = measurements(shape) if method == "pca" else marks(shape)
    return Workload(f"{shape[0]:,} x {shape[1]:,}", method, table, axes=axes)


def require_room_to_time(shape: Shape) -> None:
    """Raise unless the table fits with the copies that the SVD and the reference values make."""
    require_room_for_copies(shape, 12, "Timing", "Time a smaller table of the same proportions.")


def standard_workloads(only: Method | None = None) -> Iterator[Workload]:
    """Tall, square and wide tables for both methods, and one that is hard for eigenvectors."""
    if only != "quant3":
        yield from (generated("pca", shape) for shape in _STANDARD_SHAPES)
        yield Workload("50,000 x 20, nearly collinear", "pca", conditioned((50_000, 20), 1e8))
    if only != "pca":
        yield from (generated("quant3", shape) for shape in _STANDARD_SHAPES)


def measurements(shape: Shape, seed: int = 0) -> Matrix:
    """Twenty factors plus noise, with means far from 0 as real measurements have."""
    generator = np.random.default_rng(seed)
    row_count, column_count = shape
    table = generator.standard_normal(shape)
    factors = generator.standard_normal((row_count, _FACTORS))
    table += factors @ (0.5 * generator.standard_normal((_FACTORS, column_count)))
    table += generator.uniform(10, 100, column_count)
    return table


def marks(shape: Shape, density: float = 0.04, seed: int = 0) -> Matrix:
    """0/1 marks by people with one of eight tastes. Every row and column has at least one."""
    generator = np.random.default_rng(seed)
    row_count, column_count = shape
    density = min(max(density, 4 / min(shape)), 0.5)
    chances = density * generator.gamma(2, 0.5, (_TASTES, column_count))
    table = generator.random(shape) < chances[generator.integers(_TASTES, size=row_count)]
    rows, columns = np.flatnonzero(~table.any(axis=1)), np.flatnonzero(~table.any(axis=0))
    table[rows, generator.integers(column_count, size=len(rows))] = True
    table[generator.integers(row_count, size=len(columns)), columns] = True
    return table.astype(np.float64)


def conditioned(shape: Shape, condition: float, seed: int = 0) -> Matrix:
    """A centred tall table whose singular values fall evenly from 1 to 1 / `condition`."""
    generator = np.random.default_rng(seed)
    noise = generator.standard_normal(shape)
    left = np.linalg.qr(noise - noise.mean(axis=0))[0]
    right = np.linalg.qr(generator.standard_normal((shape[1], shape[1])))[0]
    return (left * np.geomspace(1, 1 / condition, shape[1])) @ right.T
