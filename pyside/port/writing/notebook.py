"""A port as a Jupyter notebook, with R Markdown's prose as its text cells."""

import ast
import re
from itertools import groupby

import nbformat
from nbformat import v4

from pyside.port.reading.markdown import PROSE
from pyside.port.writing.checksum import checksum

_FRONT_MATTER = re.compile(r"\A---(\n\w+:.*?\n)---", re.DOTALL)
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def _checksum(cells: list[nbformat.NotebookNode]) -> str:
    return checksum("\0".join(cell.source for cell in cells))


def as_notebook(python: str) -> str:
    """Return the notebook's JSON for a marked port."""
    # A notebook has no __file__, and its kernel starts in its own folder.
    source = python.partition("\n")[2].replace("Path(__file__).with_name(", "Path(")
    cells: list[nbformat.NotebookNode] = []
    in_code = {
        i for node in ast.parse(source).body for i in range(node.lineno, node.end_lineno or 0)
    }
    numbered = enumerate(source.split("\n"), 1)
    for is_prose, run in groupby(
        numbered, lambda n: n[1].startswith(PROSE) and n[0] not in in_code
    ):
        lines = [line[len(PROSE) :].removeprefix(" ") if is_prose else line for _, line in run]
        if text := "\n".join(lines).strip("\n"):
            text = _FRONT_MATTER.sub(r"```yaml\1```", text) if is_prose else text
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
