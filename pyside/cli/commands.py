"""Parse the command line, run one command, and print its outcome."""

import argparse
import json
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from pyside.cli.outcome import Outcome, Status
from pyside.errors import PysideError

# Each has a module of its name with `add_arguments(parser)` and `run(arguments) -> Outcome`.
COMMANDS = {
    "parity": "run Python beside R, on the built-in cases or on your table",
    "check": "run an R script beside a Python script and compare their variables",
    "bench": "time eigen against SVD, with memory and accuracy",
    "pca": "principal component analysis of a file",
    "quant3": "Quantification III (数量化3類) of a file",
    "port": "translate an R script to Python and prove that they agree",
}
_WIDTH_IN_A_FILE = 120


class _Parser(argparse.ArgumentParser):
    """Reports a wrong option like any other bad input, so that --json holds for it too."""

    def error(self, message: str) -> NoReturn:
        raise PysideError(f"{self.prog}: {message}", f"See {self.prog} --help.")


def run_command(words: Sequence[str]) -> Status:
    """Run the command in `words`, and print what comes of it."""
    with warnings.catch_warnings():
        warnings.showwarning = _print_note
        arguments = _parser_for(words).parse_args(words)
        outcome: Outcome = arguments.run(arguments)
        if arguments.json:
            print(json.dumps(outcome.as_json(), ensure_ascii=False, allow_nan=False))
        else:
            _print_text(outcome)
    sys.stdout.flush()
    return outcome.status


def _parser_for(words: Sequence[str]) -> _Parser:
    """Build the parser, importing only the command that `words` name."""
    summary = "R's multivariate analyses in Python, proved equal."
    parser = _Parser(prog="pyside", description=summary)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name in words[:1]:
            module = import_module(f"pyside.cli.{name}")
            module.add_arguments(command)
            command.add_argument("--json", action="store_true", help="print one JSON object")
            command.set_defaults(run=module.run)
    return parser


def _print_text(outcome: Outcome) -> None:
    from rich.console import Console

    # Markup and emoji are off so that users' labels print as they stand.
    width = None if sys.stdout.isatty() else _WIDTH_IN_A_FILE
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    console.print(outcome.as_text(), crop=False)


def _print_note(message: Warning | str, *_: object, **__: object) -> None:
    print(f"note: {message}", file=sys.stderr)
