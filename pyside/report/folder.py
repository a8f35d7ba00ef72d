"""A report as a folder: a page, a workbook, a CSV file for each table and a PNG for each figure."""

import base64
import io
from collections.abc import Iterable
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path

from matplotlib.figure import Figure as Canvas

from pyside.errors import PysideError, warn
from pyside.files import PathLike, atomic_path
from pyside.report.document import STRONG, Document, Figure, Reach, Style, Table
from pyside.report.excerpt import Excerpt, excerpt
from pyside.report.page import render_page
from pyside.report.spreadsheets import write_csv, write_workbook

_WHOLE_ON_THE_PAGE = 100
_ROWS_OF_A_CUT_TABLE = 25


def png(figure: Figure) -> bytes:
    """Draw `figure` at a resolution fit for print, with no need of a screen."""
    canvas = Canvas(figsize=figure.size, dpi=200, layout="constrained")
    figure.draw(canvas.add_subplot())
    picture = io.BytesIO()
    canvas.savefig(picture, format="png", dpi=200)
    return picture.getvalue()


def _page(document: Document, pictures: dict[str, bytes]) -> str:
    def shown(table: Table) -> Excerpt:
        whole = table.shape[0] <= _WHOLE_ON_THE_PAGE
        rows = _WHOLE_ON_THE_PAGE if whole else _ROWS_OF_A_CUT_TABLE
        return excerpt(table, document.words, rows, 30 if table.style is Style.MARKS else 12)

    return render_page(
        "analysis.html",
        title=document.title,
        lang=document.words.lang,
        document=document,
        words=document.words,
        excerpts={table.name: shown(table) for table in document.tables()},
        pictures={name: base64.b64encode(picture).decode() for name, picture in pictures.items()},
        version=version("pyside-rparity"),
        strong=STRONG,
        Reach=Reach,
        Style=Style,
    )


def _write_parts(document: Document, paths: dict[tuple[str, str], Path]) -> None:
    for table in document.tables():
        write_csv(table, paths[table.name, "csv"])
    pictures = {figure.name: png(figure) for figure in document.figures()}
    for name, picture in pictures.items():
        paths[name, "png"].write_bytes(picture)
    write_workbook(document, paths["report", "xlsx"])
    paths["report", "html"].write_text(_page(document, pictures), encoding="utf-8")


def write_folder(document: Document, folder: Path, inputs: Iterable[PathLike] = ()) -> list[Path]:
    """Write the report's files and return their paths, the page first.

    No file appears or changes until all are complete, and none may be one of `inputs`.
    """
    if folder.exists() and not folder.is_dir():
        raise PysideError(f"{folder} is a file, not a folder.", "Name a folder for the report.")
    parts = [("report", "html"), ("report", "xlsx")]
    parts += [(table.name, "csv") for table in document.tables()]
    parts += [(figure.name, "png") for figure in document.figures()]
    paths = {part: folder / document.file_name(*part) for part in parts}
    inputs = list(inputs)
    with ExitStack() as stack:
        scratch = {part: stack.enter_context(atomic_path(p, inputs)) for part, p in paths.items()}
        try:
            _write_parts(document, scratch)
        except OSError as error:
            raise PysideError(
                f"The report could not be written in {folder}: {error.strerror or error}.",
                "Free some space, or write somewhere else.",
            ) from None
    if others := sorted(set(folder.glob(f"{document.name}-*")) - set(paths.values())):
        names = ", ".join(path.name for path in others)
        warn(f"{folder} also holds files that are not part of this report: {names}")
    return list(paths.values())
