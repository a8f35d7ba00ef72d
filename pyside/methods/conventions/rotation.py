"""Varimax and promax rotations, stopping where R's stop."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pyside.errors import PysideError
from pyside.linalg.arrays import Matrix
from pyside.methods.conventions.tables import numeric_frame

RotationName = Literal["varimax", "promax", "none"]
ROTATIONS: tuple[RotationName, ...] = ("varimax", "promax", "none")

_MAX_SWEEPS = 1000


@dataclass(frozen=True)
class Rotation:
    """Rotated `loadings`, which are the original ones times `rotmat`."""

    loadings: pd.DataFrame
    rotmat: Matrix


def varimax(
    loadings: pd.DataFrame | ArrayLike, normalize: bool = True, eps: float = 1e-5
) -> Rotation:
    """Rotate loadings orthogonally so that their squares vary most, as ``stats::varimax`` does.

    Parameters
    ----------
    loadings : shape (variables, axes)
    normalize
        Give every variable unit length while the rotation is sought (Kaiser's normalisation).
    eps
        Stop once a sweep improves the criterion by less than this fraction.
    """
    table = numeric_frame(loadings)
    points = table.to_numpy()
    if normalize:
        lengths = np.linalg.norm(points, axis=1, keepdims=True)
        if not lengths.all():
            raise PysideError(
                f'Every loading of "{table.index[int(lengths.argmin())]}" is 0.',
                "Leave that variable out, or pass normalize=False.",
            )
        points = points / lengths
    return _rotated(table, _varimax_matrix(points, eps))


def promax(loadings: pd.DataFrame | ArrayLike, m: float = 4) -> Rotation:
    """Rotate loadings obliquely towards varimax's to the power `m`, as ``stats::promax`` does."""
    table = numeric_frame(loadings)
    start = varimax(table)
    points = start.loadings.to_numpy()
    target = np.sign(points) * np.abs(points) ** m
    oblique = np.linalg.lstsq(points, target)[0]
    # Scale the axes so that the rotated components have unit variance.
    oblique *= np.linalg.norm(np.linalg.inv(oblique), axis=1)
    return _rotated(table, start.rotmat @ oblique)


def rotation_matrix(loadings: Matrix, name: str) -> Matrix:
    """Return the matrix of the rotation "varimax" or "promax", with R's default settings."""
    return (varimax(loadings) if name == "varimax" else promax(loadings)).rotmat


def _varimax_matrix(points: Matrix, eps: float) -> Matrix:
    matrix, criterion = np.eye(points.shape[1]), 0.0
    if points.shape[1] == 1:
        return matrix
    for _ in range(_MAX_SWEEPS):
        rotated = points @ matrix
        gradient = points.T @ (rotated * (rotated**2 - np.mean(rotated**2, axis=0)))
        left, values, right = np.linalg.svd(gradient)
        matrix, previous, criterion = left @ right, criterion, values.sum()
        if criterion < previous * (1 + eps):
            break
    return matrix


def _rotated(table: pd.DataFrame, rotmat: Matrix) -> Rotation:
    return Rotation(pd.DataFrame(table.to_numpy() @ rotmat, table.index, table.columns), rotmat)
