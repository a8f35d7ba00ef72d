"""``pyside bench``: eigen against SVD, for time, memory and accuracy."""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from rich.console import Group

from pyside import bridge
from pyside.bench.curves import write_curves
from pyside.bench.display import LEGEND, describe
from pyside.bench.measure import hold_contest
from pyside.bench.workloads import Method, Shape, Workload, generated, standard_workloads
from pyside.cli import table_options
from pyside.cli.outcome import Outcome, Status
from pyside.errors import located


def add_arguments(parser: ArgumentParser) -> None:
    """Add the command's options."""
    table = parser.add_mutually_exclusive_group()
    table.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="your table (default: generated tall, square and wide ones)",
    )
    table.add_argument("--shape", type=_shape, metavar="NxP", help="a generated table of this size")
    parser.add_argument(
        "--method",
        choices=("pca", "quant3"),
        help="the analysis (default: pca for one table, else both)",
    )
    parser.add_argument("--no-scale", action="store_true", help="analyse covariances")
    parser.add_argument(
        "--rank", "--axes", type=int, metavar="K", help="keep K axes, and time truncated too"
    )
    parser.add_argument("--no-r", action="store_true", help="leave R out, as on a large table")
    parser.add_argument("--out", type=Path, metavar="DIR", help="also draw time and error curves")
    table_options.add_arguments(parser, marks=True)


def run(arguments: Namespace) -> Outcome:
    """Hold a contest on each table, and draw the curves if they were asked for."""
    table_options.require_file(arguments)
    with_r = not arguments.no_r and bridge.rpy2_installed()
    # Asked first, so that R's start takes no processor from the first solver.
    version = bridge.r_versions()["R"] if with_r else None
    contests = []
    for workload in _workloads(arguments):
        print(f"timing {workload.method}, {workload.name}", file=sys.stderr)
        work = replace(workload, scale=not arguments.no_scale, axes=arguments.rank)
        with located(arguments.file or workload.name):
            contests.append(hold_contest(work, with_r=with_r))
    files = [str(path) for path in write_curves(arguments.out)] if arguments.out else []
    absence = "R was left out." if arguments.no_r else "R was left out: rpy2 is not installed."
    footer = [LEGEND, f"R is version {version}." if with_r else absence]
    return Outcome(
        Status.DONE,
        lambda: {"r": version, "contests": [each.as_json() for each in contests], "files": files},
        lambda: Group(
            *(part for each in contests for part in describe(each)),
            *footer,
            *(f"Wrote {file}" for file in files),
        ),
    )


def _workloads(arguments: Namespace) -> Iterator[Workload]:
    method: Method = arguments.method or "pca"
    if arguments.file:
        read = table_options.numbers if method == "pca" else table_options.marks
        chosen = read(arguments, stream=False)
        print(*chosen.account.lines(), sep="\n", file=sys.stderr)
        yield Workload(str(arguments.file), method, chosen.table)
    elif arguments.shape:
        yield generated(method, arguments.shape)
    else:
        yield from standard_workloads(arguments.method)


def _shape(text: str) -> Shape:
    sides = re.fullmatch(r"(\d{1,12})[x×](\d{1,12})", re.sub(r"[,_ ]", "", text.lower()))
    if not sides or min(map(int, sides.groups())) < 2:
        raise ArgumentTypeError(f'"{text}" is not rows x columns, each 2 or more, as in 10000x50')
    return int(sides[1]), int(sides[2])
