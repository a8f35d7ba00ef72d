"""Refuse at once a job that memory cannot hold."""

from contextlib import suppress
from pathlib import Path

from pyside.errors import PysideError

_ALWAYS_FITS = 1 << 27
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def require_memory(doubles: int, job: str, fix: str, command_fix: str = "") -> None:
    """Raise unless there is room for so many more doubles."""
    if not has_room(doubles):
        raise PysideError(
            f"{job} needs about {8 * doubles / 1e9:,.1f} GB of memory, "
            f"and {_free_bytes() / 1e9:,.1f} GB is free.",
            fix,
            command_fix,
        )


def has_room(doubles: int) -> bool:
    return 8 * doubles < _ALWAYS_FITS or 8 * doubles <= _free_bytes()


def _free_bytes() -> int:
    import psutil

    free = psutil.virtual_memory().available
    # psutil sees the whole host. Without a limit, this file is absent or says "max".
    with suppress(OSError, ValueError):
        free = min(free, int(_CONTAINER_LIMIT.read_text()) - psutil.Process().memory_info().rss)
    return max(int(free), 0)
