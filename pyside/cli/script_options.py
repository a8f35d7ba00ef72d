"""The options that ``check`` and ``port`` share, as the commands that run scripts."""

import argparse
from pathlib import Path

from pyside.bridge.processes import check_timeout
from pyside.errors import PysideError
from pyside.parity.scripts.steps import DEFAULT_TIMEOUT


def add_script_options(parser: argparse.ArgumentParser, input_help: str) -> None:
    """Add ``--input``, ``--data`` and ``--timeout``."""
    add = parser.add_argument
    add("--input", type=_input, action="append", default=[], metavar="NAME=FILE", help=input_help)
    add(
        "--data",
        type=_folder,
        action="append",
        default=[],
        metavar="DIR",
        help="look in DIR for the files that a script reads",
    )
    add(
        "--timeout",
        type=seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="for each run of a script (default: %(default)g)",
    )


def seconds(word: str) -> float:
    check_timeout(limit := float(word))
    return limit


def _input(word: str) -> tuple[str, Path]:
    name, _, file = word.partition("=")
    if not name or not file:
        raise argparse.ArgumentTypeError(f"write NAME=FILE, as in dat=scores.csv, not {word}")
    return name, Path(file)


def _folder(word: str) -> Path:
    if not Path(word).is_dir():
        raise PysideError(f"--data: there is no folder {word}.", "Check the path.")
    return Path(word)
