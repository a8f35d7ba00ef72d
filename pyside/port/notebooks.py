"""A port as a Jupyter notebook, with R Markdown's prose as its text cells."""

from itertools import groupby

import nbformat
from nbformat import v4

from pyside.port.chunks import PROSE
from pyside.port.formatting import checksum

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def _checksum(cells: list[nbformat.NotebookNode]) -> str:
    return checksum("\0".join(cell.source for cell in cells))


def as_notebook(python: str) -> str:
    """Return the notebook's JSON for a marked port."""
    # A notebook has no __file__, and its kernel starts in its own folder.
    source = python.partition("\n")[2].replace("Path(__file__).with_name(", "Path(")
    cells: list[nbformat.NotebookNode] = []
    for is_prose, run in groupby(source.split("\n"), key=lambda line: line.startswith(PROSE)):
        lines = [line.removeprefix(PROSE).removeprefix(" ") if is_prose else line for line in run]
        if text := "\n".join(lines).strip("\n"):
            new = v4.new_markdown_cell if is_prose else v4.new_code_cell
            cells.append(new(text, id=f"cell-{len(cells) + 1}"))  # type: ignore[no-untyped-call]
    metadata = {"kernelspec": _KERNEL, "pyside": {"checksum": _checksum(cells)}}
    notebook = v4.new_notebook(cells=cells, metadata=metadata)  # type: ignore[no-untyped-call]
    return f"{nbformat.writes(notebook)}\n"  # type: ignore[no-untyped-call]


def is_unedited(text: str) -> bool:
    """Tell whether the cells are just as they were written. Having run them is no edit."""
    try:
        notebook = nbformat.reads(text, as_version=4)  # type: ignore[no-untyped-call]
        return bool(notebook.metadata.pyside.checksum == _checksum(notebook.cells))
    except (ValueError, AttributeError, nbformat.ValidationError):
        return False
