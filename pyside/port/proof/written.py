"""Compare the files that two scripts wrote."""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Any

from pyside import bridge
from pyside.parity.scripts.steps import UNSET
from pyside.port.proof.trials import Trial
from pyside.port.proof.verdicts import Finding, Verdict

# What a figure shows is compared as it is drawn.
_FIGURES = (".png", ".pdf", ".jpg", ".jpeg", ".svg", ".tif", ".tiff", ".bmp", ".eps", ".ps")
_R_OBJECTS = (".rds", ".rdata", ".rda")
_TABLES = (".csv", ".tsv")


def file_findings(trial: Trial) -> Iterator[Finding]:
    """Yield a finding for each file that either side wrote."""
    ours, theirs = trial.python.files, trial.r.files
    for name in sorted({*ours, *theirs}):
        is_figure = _suffix(name) in _FIGURES
        if name not in ours and not PurePath(name).match("Rplots*.pdf"):
            yield Finding(name, Verdict.DIFFERS, f"R wrote {name}, and the port did not.")
        elif name not in theirs and not is_figure:
            yield Finding(name, Verdict.DIFFERS, f"The port wrote {name}, and R did not.")
        elif not is_figure:
            yield _finding(name, trial)


def _finding(name: str, trial: Trial) -> Finding:
    ours, theirs = trial.python.files[name], trial.r.files[name]
    if ours == theirs:
        return Finding(name, Verdict.AGREES)
    if _suffix(name) in _R_OBJECTS:
        actual, expected = _saved(name, ours), _saved(name, theirs)
        if actual is UNSET or expected is UNSET:
            return Finding(name, Verdict.UNCHECKED, f"R cannot read {name} back.")
        return trial.judge_value(name, actual, expected, lambda r: _saved(name, r.files.get(name)))
    if b"\0" in theirs and _suffix(name) != ".xlsx":
        return Finding(name, Verdict.UNCHECKED, f"{name} is in a format that is not compared.")
    if lines := trial.text_difference(lambda run: _as_text(name, run.files.get(name, b""))):
        return Finding(name, Verdict.DIFFERS, f"{name} differs from R's.\n{lines}")
    return Finding(name, Verdict.AGREES)


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()


def _as_text(name: str, content: bytes) -> str:
    if _suffix(name) == ".xlsx":
        return _with_spaces_shown("\n".join(_workbook_lines(content)))
    # Read as UTF-8 whatever it is, so that another encoding or a byte-order mark is a difference.
    text = content.decode(errors="backslashreplace")
    return _with_spaces_shown(text) if _suffix(name) in _TABLES else text


def _with_spaces_shown(table: str) -> str:
    """Make spaces and empty lines count, which in a table are data and not layout."""
    return table.replace(" ", "␣").replace("\n\n", "\n␤\n")


def _workbook_lines(content: bytes) -> Iterator[str]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except CalamineError as error:
        yield f"(no workbook: {error})"
        return
    for sheet in workbook.sheet_names:
        yield f"sheet:{sheet}"
        cells = workbook.get_sheet_by_name(sheet, load_merged_cells=False)
        for row in cells.to_python(skip_empty_area=False):
            yield ",".join(map(_cell_text, row))


def _cell_text(cell: object) -> str:
    # A whole number is written as one, since those are compared exactly.
    return f"{cell:.15g}" if isinstance(cell, float) else repr(cell)


def _saved(name: str, content: bytes | None) -> Any:
    """Return what saveRDS() or save() put in a file, or `UNSET` if R cannot read it."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, PurePath(name).name)
        path.write_bytes(content or b"")
        try:
            return bridge.call("port/saved.R", "read_saved", path)
        except bridge.RError:
            return UNSET
