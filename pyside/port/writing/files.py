"""Put a port and its data sets on disk, without losing anything of the user's."""

import sys
from pathlib import Path

from pyside.errors import PysideError
from pyside.files import atomic_path, read_text, write_text
from pyside.port.reading import packages
from pyside.port.results import Translation
from pyside.port.writing.checksum import marked

SUFFIXES = (".py", ".ipynb")
_LIBRARIES = {"matplotlib", "numpy", "pandas", "plotnine", "pyside", "rdata", "scipy"}


def port_name(script: Path, suffix: str) -> str:
    """Name the port after its script, unless it would then hide a module that it imports."""
    hides = script.stem in sys.stdlib_module_names or script.stem in _LIBRARIES
    return f"{script.stem}_port{suffix}" if hides else script.stem + suffix


def check_replaceable(port: Path) -> None:
    """Refuse a file that is there and is not an untouched port."""
    if not port.exists():
        return
    if port.suffix == ".ipynb":
        from pyside.port.writing.notebook import is_unedited
    else:
        from pyside.port.writing.checksum import is_unedited
    if not is_unedited(read_text(port)):
        raise PysideError(
            f"{port} has been edited, or was not written by pyside port.",
            "Write somewhere else with -o, or replace it with --force.",
        )


def write_port(translation: Translation, port: Path) -> None:
    text = marked(translation.python)
    if port.suffix == ".ipynb":
        from pyside.port.writing.notebook import as_notebook

        text = as_notebook(text)
    write_text(port, text, inputs=[translation.script, *translation.files.values()])


def export_data_sets(translation: Translation, folder: Path, *, force: bool) -> None:
    for data_set in translation.data_sets:
        if force or not (folder / data_set.file).exists():
            with atomic_path(folder / data_set.file) as scratch:
                packages.export(data_set, scratch.absolute())
