"""Compare the files that two scripts wrote."""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from pyside import bridge
from pyside.files import detect_encoding
from pyside.parity.comparison import compare
from pyside.port.proof.trials import Trial
from pyside.port.proof.verdicts import Finding, Verdict

# What a figure shows is compared as it is drawn.
_FIGURES = (".png", ".pdf", ".jpg", ".jpeg", ".svg", ".tif", ".tiff", ".bmp", ".eps", ".ps")
_R_OBJECTS = (".rds", ".rdata", ".rda")


def file_findings(trial: Trial) -> Iterator[Finding]:
    """Yield a finding for each file that either side wrote."""
    ours, theirs = trial.python.files, trial.r.files
    for name in sorted({*ours, *theirs}):
        is_figure = name.lower().endswith(_FIGURES)
        if name not in ours and not Path(name).match("Rplots*.pdf"):
            yield Finding(name, Verdict.DIFFERS, f"R wrote {name}, and the port did not.")
        elif name not in theirs and not is_figure:
            yield Finding(name, Verdict.DIFFERS, f"The port wrote {name}, and R did not.")
        elif not is_figure:
            yield _finding(name, ours[name], theirs[name], trial)


def _finding(name: str, ours: bytes, theirs: bytes, trial: Trial) -> Finding:
    problem: str | None
    if ours == theirs:
        problem = None
    elif name.lower().endswith((".xlsx", *_R_OBJECTS)):
        values = (_contents(name, content) for content in (ours, theirs))
        report = compare(*values, signs="exact", strict=True, allow_empty=True, name=name)
        problem = None if report.ok else str(report)
    elif b"\0" in theirs:
        return Finding(name, Verdict.UNCHECKED, f"{name} is in a format that is not compared.")
    else:
        encoding = detect_encoding(theirs)
        lines = trial.text_difference(
            lambda run: run.files.get(name, b"").decode(encoding, "surrogateescape")
        )
        problem = lines and f"{name} differs from R's.\n{lines}"
    return Finding(name, Verdict.DIFFERS, problem) if problem else Finding(name, Verdict.AGREES)


def _contents(name: str, content: bytes) -> Any:
    if name.lower().endswith(".xlsx"):
        return pd.read_excel(io.BytesIO(content), sheet_name=None, header=None, engine="calamine")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, Path(name).name)
        path.write_bytes(content)
        return bridge.call("port/saved.R", "read_saved", path)
