"""``pyside check``: an R script beside a Python script."""

import argparse
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyside.cli.outcome import Outcome, Status
from pyside.cli.script_options import add_script_options
from pyside.errors import PysideError
from pyside.files import write_text

if TYPE_CHECKING:
    from pyside.parity.hunt import Hunt
    from pyside.parity.output.results import Result
    from pyside.parity.scripts.checking import ScriptPair
    from pyside.parity.scripts.judging import Allowances


def _assignment(word: str) -> tuple[str, str]:
    name, _, partner = word.partition("=")
    if not name or not partner:
        raise argparse.ArgumentTypeError(f"write R_NAME=PY_NAME, not {word}")
    return name, partner


def _names(word: str) -> list[str]:
    return [name.strip() for name in word.split(",") if name.strip()]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    pairs: dict[str, Any] = {"type": _assignment, "action": "append", "default": []}
    lists: dict[str, Any] = {"type": _names, "action": "extend", "default": [], "metavar": "A,B"}
    add("r_script", type=Path, metavar="A.R")
    add("python_script", type=Path, metavar="B.py")
    add_script_options(parser, input_help="give both scripts this table as a variable")
    add("--map", **pairs, metavar="R_NAME=PY_NAME", help="pair variables whose names differ")
    add("--only", **lists, help="compare only these of R's variables")
    add("--free-signs", **lists, help="let the columns of these variables differ in sign")
    add("--rtol", type=float, help="relative tolerance (default: 1.5e-8)")
    add("--atol", type=float, default=0.0, help="absolute tolerance (default: 0)")
    add("--vary", type=int, metavar="N", help="also try N variations of each input")
    add("--save", type=Path, metavar="FILE", help="where --vary saves a table that disagrees")
    add("--junit", type=Path, metavar="FILE", help="write JUnit XML")
    add("--html", type=Path, metavar="FILE", help="write a report with both sides' values")


def run(arguments: argparse.Namespace) -> Outcome:
    from pyside.parity.scripts.runners import warm_up

    scripts = _scripts(arguments)
    warm_up()
    from pyside import bridge
    from pyside.parity.output import writers
    from pyside.parity.output.results import Run
    from pyside.parity.scripts.checking import Pairing, open_pair
    from pyside.parity.scripts.judging import Allowances
    from pyside.port.reading.finder import FileFinder
    from pyside.tables.reading import read_table

    inputs = {name: read_table(file) for name, file in arguments.input}
    sources = [*scripts, *(file for _, file in arguments.input)]
    allowed = Allowances(arguments.free_signs, arguments.rtol, arguments.atol)
    pairing = Pairing(arguments.only, dict(arguments.map))
    hunts: dict[str, Any] = {}
    notes = ["Variables are compared. What the scripts print, draw or write to files is not."]
    find = FileFinder(scripts[0], arguments.data).find if arguments.data else None
    with open_pair(*scripts, pairing, arguments.timeout, find) as pair:
        results = pair.check(inputs, allowed)
        for name in inputs:
            pair.require_use_of(name, inputs)
        for name in inputs if arguments.vary and all(result.ok for result in results) else ():
            hunt = _hunt(pair, inputs, name, allowed, arguments.vary)
            saved = _save(hunt.find.table, arguments.save, name, sources) if hunt.find else None
            hunts[name] = {**hunt.as_json(), "saved": saved and str(saved)}
            results.append(_hunt_result(name, hunt, saved))
            if not hunt.ok:
                break
            notes += str(hunt).splitlines()
    title = f"{scripts[1].name} beside {scripts[0].name}"
    outcome = Run(title, results, bridge.r_versions(), notes=notes)
    if arguments.junit:
        writers.write_junit(arguments.junit, outcome, sources)
    if arguments.html:
        writers.write_html(arguments.html, outcome, sources)
    return Outcome(
        Status.DONE if outcome.ok else Status.DIFFERENT,
        lambda: {**outcome.as_json(), "hunts": hunts},
        lambda: writers.terminal(outcome),
    )


def _scripts(arguments: argparse.Namespace) -> tuple[Path, Path]:
    r_script, python_script = arguments.r_script, arguments.python_script
    if r_script.suffix.lower() == ".py" or python_script.suffix.lower() == ".r":
        raise PysideError("The R script comes first.", "Write: pyside check A.R B.py")
    for script in (r_script, python_script):
        if script.suffix.lower() in (".rmd", ".qmd", ".ipynb"):
            raise PysideError(
                f"{script} is a document, and only scripts can be checked.",
                "Take its code out with knitr::purl() or jupyter nbconvert --to script.",
            )
    if arguments.vary is not None and (arguments.vary < 1 or not arguments.input):
        raise PysideError(
            "--vary needs a count of 1 or more, and a table to vary.",
            "Have both scripts take their data from a variable, and add --input NAME=FILE.",
        )
    return r_script, python_script


def _hunt(
    pair: "ScriptPair", inputs: Mapping[str, Any], name: str, allowed: "Allowances", tries: int
) -> "Hunt":
    from pyside.parity.hunt.search import search

    lenient = replace(allowed, degenerate=True)
    return search(inputs[name], lambda table: pair.check({**inputs, name: table}, lenient), tries)


def _save(table: Any, path: Path | None, name: str, sources: list[Path]) -> Path:
    unused = (Path(f"{name}-disagreement-{number}.csv") for number in count(1))
    path = path or next(candidate for candidate in unused if not candidate.exists())
    write_text(path, table.to_csv(index=table.index.dtype.kind != "i", na_rep="NA"), sources)
    return path


def _hunt_result(name: str, hunt: "Hunt", saved: Path | None) -> "Result":
    from pyside.parity.findings import Report
    from pyside.parity.output.results import Result

    title = f"variations of {name}"
    if hunt.ok:
        return Result(title, Report(title, compared=hunt.agreed.total()))
    again = f"\nThe table is saved: see it again with --input {name}={saved}" if saved else ""
    return Result(title, problem=f"{hunt}{again}", label="different" if saved else "unchecked")
