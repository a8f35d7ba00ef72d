"""Where the project's R files are."""

from functools import cache
from pathlib import Path


@cache
def reference_path(name: str = "") -> Path:
    """Return the path of `name` under ``r_reference/``, in a wheel or in a checkout."""
    package = Path(__file__).resolve().parents[1]
    shipped = package / "r_reference"
    return (shipped if shipped.is_dir() else package.parent / "r_reference") / name
