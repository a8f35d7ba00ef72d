"""`pyside parity`: Python beside R, on the built-in cases or on the user's table."""

import argparse
from dataclasses import replace
from pathlib import Path

from pyside import bridge
from pyside.cli import table_options
from pyside.cli.outcome import Outcome, Status
from pyside.errors import located

GROUPS = {"pca": "prcomp", "quant3": "MASS::corresp"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's options."""
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="your table (default: the built-in cases)",
    )
    parser.add_argument(
        "--method", choices=list(GROUPS), help="the analysis (default: pca for FILE, else all)"
    )
    parser.add_argument(
        "--no-scale", dest="scale", action="store_false", help="skip the standardised PCA of FILE"
    )
    parser.add_argument("--live", action="store_true", help="insist on R; never replay recordings")
    parser.add_argument("--junit", type=Path, metavar="F", help="also write JUnit XML")
    parser.add_argument("--html", type=Path, metavar="F", help="also write a side-by-side page")
    table_options.add_arguments(parser, marks=True)


def run(arguments: argparse.Namespace) -> Outcome:
    """Run the comparisons, and write the reports that were asked for."""
    table_options.require_file(arguments)
    bridge.warm_up()
    from pyside.parity.cases import suite
    from pyside.parity.output import writers
    from pyside.parity.recording.oracle import Mode

    if arguments.file is None:
        mode = Mode.LIVE if arguments.live else Mode.automatic()
        done = suite.run_built_in(mode, GROUPS.get(arguments.method))
    else:
        method = arguments.method or "pca"
        read = table_options.numbers if method == "pca" else table_options.marks
        chosen = read(arguments, stream=False)
        with located(arguments.file):
            done = suite.run_table(
                arguments.file.name,
                chosen.table,
                method,
                scale=arguments.scale,
                keep_values=arguments.html is not None,
            )
        done = replace(done, notes=chosen.account.lines())
    inputs = [arguments.file] if arguments.file else []
    if arguments.junit:
        writers.write_junit(arguments.junit, done, inputs)
    if arguments.html:
        writers.write_html(arguments.html, done, inputs)
    status = Status.DONE if done.ok else Status.DIFFERENT
    return Outcome(status, done.as_json, lambda: writers.terminal(done))
