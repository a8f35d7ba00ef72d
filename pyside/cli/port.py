"""``pyside port``: translate R scripts to Python and prove that they agree."""

import argparse
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from pyside import bridge
from pyside.cli.outcome import Outcome, Status
from pyside.cli.script_options import add_script_options
from pyside.errors import PysideError

if TYPE_CHECKING:
    from pyside.port.pipeline import Port
    from pyside.port.translate import Options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("script", type=Path, help="an R script, an R Markdown or Quarto file, or a folder of them")
    add("-o", "--out", type=Path, help="the .py or .ipynb file, or the folder, to write")
    add_script_options(parser, input_help="read the script's undefined variable NAME from FILE")
    add("--keep-r", action="store_true", help="call R for what cannot be translated")
    add("--rules", type=Path, metavar="FILE", help="your own R-to-Python mappings, as TOML")
    add("--notebook", action="store_true", help="write Jupyter notebooks")
    add("--report", type=_page, metavar="FILE", help="write R and Python side by side, as HTML")
    add("--no-verify", action="store_true", help="only translate; run neither script")
    add("--force", action="store_true", help="replace a port even if it has been edited")


def run(arguments: argparse.Namespace) -> Outcome:
    bridge.warm_up()
    if not arguments.no_verify:
        from pyside.port.proof import warm_up

        warm_up()
    from pyside.port import report
    from pyside.port.rules.user import read_rules
    from pyside.port.translate import Options

    rules = read_rules(arguments.rules) if arguments.rules else {}
    options = Options(dict(arguments.input), arguments.data, arguments.keep_r, rules)
    is_folder = arguments.script.is_dir()
    ports = _port_folder(arguments, options) if is_folder else [_port_file(arguments, options)]
    if arguments.report:
        report.write_page(ports, arguments.report, arguments.timeout)
    status = Status.DONE if all(port.ok for port in ports) else Status.DIFFERENT
    if is_folder:
        return Outcome(status, lambda: _folder_json(ports), lambda: report.describe_all(ports))
    return Outcome(status, ports[0].as_json, lambda: report.describe(ports[0]))


def _page(word: str) -> Path:
    if Path(word).suffix.lower() not in (".html", ".htm"):
        raise PysideError(f"--report: {word} is no name for a page.", "End it in .html.")
    return Path(word)


def _port(arguments: argparse.Namespace, options: "Options", script: Path, path: Path) -> "Port":
    from pyside.port.pipeline import port_script

    timeout = None if arguments.no_verify else arguments.timeout
    return port_script(script, path, options, force=arguments.force, timeout=timeout)


def _port_file(arguments: argparse.Namespace, options: "Options") -> "Port":
    from pyside.port.writing import files

    script, out = arguments.script, arguments.out
    if script.suffix in files.SUFFIXES:
        raise PysideError(
            f"{script} is no R script.", "To compare Python with R, write: pyside check A.R B.py"
        )
    if out is None or out.is_dir() or not out.suffix:
        name = files.port_name(script, ".ipynb" if arguments.notebook else ".py")
        out = (out or script.parent) / name
    if out.suffix not in files.SUFFIXES:
        raise PysideError(f"-o: {out} is no name for a port.", "End it in .py or .ipynb.")
    return _port(arguments, options, script, out)


def _port_folder(arguments: argparse.Namespace, options: "Options") -> list["Port"]:
    from pyside.port import folders
    from pyside.port.pipeline import Port
    from pyside.port.writing import files

    out = arguments.out or arguments.script
    if out.suffix in files.SUFFIXES or out.is_file():
        raise PysideError(f"-o: a folder of scripts cannot go into {out}.", "Name a folder.")
    plan, ports = folders.plan(arguments.script, out, notebooks=arguments.notebook), []
    for number, (script, path) in enumerate(plan.items(), 1):
        print(f"[{number}/{len(plan)}] {script}", file=sys.stderr)
        try:
            ports.append(_port(arguments, options, script, path))
        except (bridge.RNotInstalled, bridge.RBroken):
            raise
        except PysideError as error:
            ports.append(Port(script, path, error=error.for_command_line()))
    return ports


def _folder_json(ports: list["Port"]) -> dict[str, object]:
    from pyside.port.folders import missing_functions

    return {
        "ok": all(port.ok for port in ports),
        "scripts": [port.as_json() for port in ports],
        "missing_functions": [asdict(found) for found in missing_functions(ports)],
    }
