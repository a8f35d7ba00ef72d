"""Port every script in a folder, and rank what holds them back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pyside.errors import PysideError
from pyside.port.pipeline import Port
from pyside.port.reading import markdown
from pyside.port.writing import files

SCRIPT_SUFFIXES = (".r", *markdown.SUFFIXES)
# These hold a project's packages, not its scripts.
_LIBRARY_FOLDERS = ("renv", "packrat")


@dataclass(frozen=True)
class MissingFunction:
    """An R function without a translation, and how many scripts it holds back."""

    name: str
    unblocks: int
    """Scripts that lack nothing else."""
    scripts: int


def plan(folder: Path, out: Path, *, notebooks: bool) -> dict[Path, Path]:
    """Pair each script under `folder` with its port, at the same place under `out`."""
    scripts: dict[Path, Path] = {}
    suffix = ".ipynb" if notebooks else ".py"
    for script in sorted(folder.rglob("*")):
        inside = script.relative_to(folder)
        is_hidden = any(part.startswith(".") or part in _LIBRARY_FOLDERS for part in inside.parts)
        if script.suffix.lower() in SCRIPT_SUFFIXES and script.is_file() and not is_hidden:
            port = out / inside.with_name(files.port_name(script, suffix))
            if port in scripts:
                port = port.with_stem(script.name.replace(".", "_"))
            while port in scripts:
                port = port.with_stem(f"{port.stem}_")
            scripts[port] = script
    if not scripts:
        raise PysideError(f"{folder} holds no .R, .Rmd or .qmd file.", "Check the path.")
    return {script: port for port, script in scripts.items()}


def missing_functions(ports: Sequence[Port]) -> list[MissingFunction]:
    """Rank the missing functions, first those that would unblock the most scripts."""
    needs = [port.missing_functions for port in ports]
    users = Counter(name for names in needs for name in names)
    alone = Counter(names[0] for names in needs if len(names) == 1)
    ranked = (MissingFunction(name, alone[name], count) for name, count in users.items())
    return sorted(ranked, key=lambda found: (-found.unblocks, -found.scripts, found.name))
