"""`pyside quant3`: from a file to a finished Quantification III."""

import argparse

from pyside.cli import report_options, table_options
from pyside.cli.outcome import Outcome
from pyside.errors import located


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scaling",
        choices=("standard", "principal", "unit"),
        default="standard",
        help="of the scores: as in MASS::corresp (the default), as in FactoMineR, or unit length",
    )
    parser.add_argument(
        "--axes",
        type=report_options.at_least(1),
        metavar="K",
        help="find the first K axes only (default: all)",
    )
    report_options.add_arguments(parser)
    table_options.add_arguments(parser, marks=True)


def run(arguments: argparse.Namespace) -> Outcome:
    from pyside.methods.quantification import quant3
    from pyside.report.quant3 import quant3_document

    data = table_options.marks(arguments, stream=report_options.streaming(arguments))
    with located(arguments.file):
        fit = quant3(data.table, axes=arguments.axes)
    return report_options.report(arguments, data, fit, quant3_document, scaling=arguments.scaling)
