"""Parse the command line, run one command, and turn its outcome or error into output."""

import argparse
import atexit
import gc
import io
import json
import os
import signal
import sys
import warnings
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any, NoReturn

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


class Parser(argparse.ArgumentParser):
    """Reports a wrong option like any other bad input, so that --json holds for it too."""

    def error(self, message: str) -> NoReturn:
        raise PysideError(f"{self.prog}: {message}", f"See {self.prog} --help.")


def build_parser(words: Sequence[str]) -> Parser:
    """Build the parser, importing only the command that `words` name."""
    parser = Parser(prog="pyside", description="R's multivariate analyses in Python, proved equal.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name in words[:1]:
            module = import_module(f"pyside.cli.{name}")
            module.add_arguments(command)
            command.add_argument("--json", action="store_true", help="print one JSON object")
            command.set_defaults(run=module.run)
    return parser


def print_json(content: Mapping[str, Any]) -> None:
    print(json.dumps(content, ensure_ascii=False, allow_nan=False))


def print_outcome(outcome: Outcome, *, as_json: bool) -> None:
    if as_json:
        print_json(outcome.as_json())
        return
    from rich.console import Console

    # Markup and emoji are off so that users' labels print as they stand.
    width = None if sys.stdout.isatty() else 120
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    console.print(outcome.as_text(), crop=False)


def print_note(message: Warning | str, *_: object, **__: object) -> None:
    print(f"note: {message}", file=sys.stderr)


def take_over_process() -> None:
    """Settings that only a command may make, since they hold for the whole process."""
    # Unwind on a kill as on Ctrl-C, so that scratch files and R are cleared away.
    for name in {"SIGTERM", "SIGHUP"} & set(signal.Signals.__members__):
        # A signal that is ignored, as under nohup, stays so.
        if signal.getsignal(signal.Signals[name]) is signal.SIG_DFL:
            signal.signal(signal.Signals[name], signal.default_int_handler)
    # Labels may be in any script, which the locale's own encoding may not hold.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Most objects are the libraries' own and live to the end: searching them for garbage, during
    # the imports and again at exit, would take a fifth of a small job.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def main(words: Sequence[str] | None = None) -> int:
    """Run the command in `words` (by default the process's own) and return its exit status."""
    if words is None:
        words = sys.argv[1:]
        take_over_process()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = print_note
            arguments = build_parser(words).parse_args(words)
            outcome: Outcome = arguments.run(arguments)
            print_outcome(outcome, as_json=arguments.json)
            sys.stdout.flush()
        return outcome.status
    except KeyboardInterrupt:
        message, status = "Interrupted.", Status.INTERRUPTED
    except BrokenPipeError:
        # The reader has left; without this, Python's last flush would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Status.COULD_NOT_RUN
    except PysideError as error:
        message, status = error.for_command_line(), Status.COULD_NOT_RUN
    except (OSError, MemoryError) as error:
        message, status = f"The command could not finish: {error}", Status.COULD_NOT_RUN
    print(message, file=sys.stderr)
    if "--json" in words:
        print_json({"ok": False, "error": message})
    return status
