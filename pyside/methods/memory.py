"""Refuse at once a job that memory cannot hold."""

from pyside.errors import PysideError
from pyside.linalg.decompose import Solver, iterates
from pyside.linalg.lanczos import basis_width

# The cross-product, its eigenvectors and LAPACK's workspace, or their like for an SVD.
_SQUARES_HELD = 6
_ALWAYS_FITS = 1 << 27


def require_memory(doubles: int, job: str, fix: str, command_fix: str = "") -> None:
    """Raise unless there is room for so many more doubles."""
    needed = 8 * doubles
    if needed < _ALWAYS_FITS:
        return
    import psutil

    available = psutil.virtual_memory().available
    if needed > available:
        raise PysideError(
            f"{job} needs about {needed / 1e9:,.1f} GB of memory, "
            f"and {available / 1e9:,.1f} GB is free.",
            fix,
            command_fix,
        )


def require_room_for_fit(
    shape: tuple[int | None, int], solver: Solver, count: int | None, option: str
) -> None:
    """Raise unless the solver's work and the results fit. A stream has no row count."""
    row_count, column_count = shape
    side = column_count if row_count is None else min(row_count, column_count)
    results = ((row_count or 0) + column_count) * min(count or side, side)
    if count is not None and iterates(shape, solver, count):
        work = 4 * side * basis_width(count)
    else:
        work = _SQUARES_HELD * side**2
    size = f"{column_count:,} columns" if row_count is None else f"{row_count:,} x {column_count:,}"
    require_memory(
        results + work,
        f"A fit of {size}",
        f'Ask for the first few axes alone, as with {option}=10, solver="truncated".',
        f"Ask for the first few axes alone, as with --{option} 10 --solver truncated.",
    )
