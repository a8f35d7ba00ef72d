"""`pyside pca`: from a file to a finished principal component analysis."""

import argparse

from pyside.batches import Batches
from pyside.cli import report_options, table_options
from pyside.cli.outcome import Outcome
from pyside.errors import PysideError, located

MANY_ROWS_PER_COLUMN = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-scale",
        dest="scale",
        action="store_false",
        help="analyse covariances: do not standardise the variables",
    )
    parser.add_argument(
        "--rank",
        type=report_options.at_least(1),
        metavar="K",
        help="give loadings and scores of the first K components only (default: all)",
    )
    report_options.add_arguments(parser)
    table_options.add_arguments(parser)


def run(arguments: argparse.Namespace) -> Outcome:
    from pyside.methods.pca import prcomp
    from pyside.report.pca import pca_document

    data = table_options.numbers(arguments, stream=report_options.streaming(arguments))
    table = data.table
    is_summary = not (arguments.out or arguments.json or arguments.clusters or arguments.verify)
    is_tall = data.account.rows > MANY_ROWS_PER_COLUMN * len(data.account.columns)
    if is_summary and is_tall and not isinstance(table, Batches):
        # The scores of batches are computed only if they are read, and a summary shows none.
        table = Batches(lambda: [data.table])
    with located(arguments.file):
        fit = prcomp(table, scale=arguments.scale, rank=arguments.rank)
        if not fit.sdev.any():
            raise PysideError(
                "Every row is the same, so there is no variance to analyse.",
                "Check that the right columns were chosen.",
            )
    return report_options.report(arguments, data, fit, pca_document)
