"""What `pyside pca` and `pyside quant3` share: their options, and the way from a fit to output."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyside.cli.outcome import Outcome, Status
from pyside.errors import located
from pyside.wording import LANGUAGES

if TYPE_CHECKING:
    from rich.console import RenderableType

    from pyside.methods.quant3_result import Scaling
    from pyside.report.analysis import Analysis
    from pyside.report.axes import Fit
    from pyside.report.document import Document, Verdict
    from pyside.tables.selection import Selection


def _share(text: str) -> float:
    """Read 0.85, 85 or 85% as 0.85."""
    try:
        number = float(text.rstrip("%％"))
    except ValueError:
        number = 0
    share = number / 100 if number > 1 or text.endswith(("%", "％")) else number
    if not 0 < share <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not a share, such as 0.85 or 85%")
    return share


def at_least(smallest: int) -> Callable[[str], int]:
    """Make an option's type: a whole number from `smallest` up."""

    def read(text: str) -> int:
        if not text.isdecimal() or int(text) < smallest:
            raise argparse.ArgumentTypeError(f"{text} is not a whole number from {smallest} up")
        return int(text)

    return read


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the file, and the options of the report."""
    parser.add_argument("file", type=Path, help="a table: CSV, Excel, Parquet, rds and others")
    add = parser.add_argument_group("the report").add_argument
    add("--out", type=Path, metavar="DIR", help="write a page, a workbook, CSVs and figures here")
    add("--lang", choices=LANGUAGES, default="en", help="its language (default: en)")
    add(
        "--threshold",
        type=_share,
        default=0.85,
        metavar="SHARE",
        help="the cumulative contribution to reach (default: 85%%)",
    )
    add("--clusters", type=at_least(2), metavar="K", help="divide the rows into K clusters")
    add("--verify", action="store_true", help="run R on the same table, and report its verdict")


def streaming(arguments: argparse.Namespace) -> bool | None:
    """Whether a large table may be streamed: R needs it whole."""
    return False if arguments.verify else None


def _verdict(data: "Selection", fit: "Fit") -> "Verdict":
    from pyside.parity.verification import verify
    from pyside.report.document import Verdict

    found = verify(fit, data.table)
    reference = f"R {found.versions['R']} ({found.function})"
    return Verdict(found.ok, reference, "" if found.ok else str(found.report))


def report(
    arguments: argparse.Namespace,
    data: "Selection",
    fit: "Fit",
    lay_out: Callable[["Analysis", str], "Document"],
    scaling: "Scaling" = "standard",
) -> Outcome:
    """Verify `fit` and write its report as `arguments` ask."""
    from pyside.report.analysis import Analysis, with_spooled_scores

    with located(arguments.file):
        analysis = Analysis(
            data,
            with_spooled_scores(fit) if arguments.out or arguments.clusters else fit,
            arguments.threshold,
            scaling,
            arguments.clusters,
            _verdict(data, fit) if arguments.verify else None,
        )
        document = lay_out(analysis, arguments.lang)
    files = []
    if arguments.out is not None:
        from pyside.report.folder import write_folder

        files = write_folder(document, arguments.out, [arguments.file])

    def as_text() -> "RenderableType":
        from pyside.report.terminal import summary

        return summary(document, files)

    def as_json() -> dict[str, Any]:
        from pyside.report import json_form

        # Programs get the same headings in every language.
        english = document if arguments.lang == "en" else lay_out(analysis, "en")
        return json_form.as_json(analysis, english, files)

    return Outcome(Status.DONE if analysis.is_ok else Status.DIFFERENT, as_json, as_text)
