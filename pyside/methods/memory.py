"""The memory that each analysis needs, and the option that would need less."""

from pyside.linalg.decompose import Solver, iterates
from pyside.linalg.lanczos import basis_width
from pyside.memory import has_room, require_memory

# The cross-product, its eigenvectors and LAPACK's workspace, or their like for an SVD.
_SQUARES_HELD = 6
_QR_SQUARES_HELD = 48


def require_room_for_copies(shape: tuple[int, int], copies: int, job: str, fix: str) -> None:
    """Raise unless there is room for so many dense copies of a table."""
    row_count, column_count = shape
    size = f"{row_count:,} x {column_count:,}"
    require_memory(copies * row_count * column_count, f"{job} {size}", fix)


def require_room_for_fit(
    shape: tuple[int | None, int], solver: Solver, count: int | None, option: str
) -> None:
    """Raise unless the solver's work and the results fit. A stream has no row count."""
    row_count, column_count = shape
    size = f"{column_count:,} columns" if row_count is None else f"{row_count:,} x {column_count:,}"
    needed = _doubles_for_fit(shape, solver, count)
    if has_room(needed):
        return
    fewer = next((k for k in (10, 5, 2) if has_room(_doubles_for_fit(shape, "truncated", k))), None)
    fixes = "Pass the table as pyside.Batches, whose scores are not held.", "Use fewer rows."
    if fewer:
        advice = "Ask for the first few axes alone, as with"
        fixes = (
            f'{advice} {option}={fewer}, solver="truncated".',
            f"{advice} --{option} {fewer} --solver truncated.",
        )
    elif not has_room(_doubles_for_fit((None, column_count), "truncated", 2)):
        fixes = "Use fewer columns.", ""
    require_memory(needed, f"A fit of {size}", *fixes)


def _doubles_for_fit(shape: tuple[int | None, int], solver: Solver, count: int | None) -> int:
    row_count, column_count = shape
    side = column_count if row_count is None else min(row_count, column_count)
    results = ((row_count or 0) + column_count) * min(count or side, side)
    if count is not None and iterates(shape, solver, count):
        return results + 4 * side * basis_width(count)
    if solver == "svd":
        # Its QR works on dense blocks, even of a sparse table.
        results += side * min(max(row_count or 0, column_count), _QR_SQUARES_HELD * side)
    return results + _SQUARES_HELD * side**2
