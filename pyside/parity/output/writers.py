"""A run as a table for the terminal, as JUnit XML, and as an HTML page."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from pyside.files import PathLike, write_text
from pyside.parity.findings import Verdict
from pyside.parity.output.results import Result, Run

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.table import Table

_NOT_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def terminal(run: Run) -> "RenderableType":
    """Return a table of verdicts for each group, the account of each failure, and the total."""
    from rich.console import Group
    from rich.text import Text

    parts: list[RenderableType] = [Text(note) for note in run.notes]
    for group, results in groupby(run.results, lambda result: result.group):
        parts += [_verdicts(group, list(results)), ""]
    for result in run.results:
        if not result.ok:
            heading = Text(f"{result.group} {result.title}".strip(), "bold")
            parts += [heading, Text(result.account), ""]
    legend = "A figure is the largest error, relative to the size of the values compared."
    return Group(*parts, Text(legend, "dim"), Text(run.summary, "green" if run.ok else "red"))


def write_junit(path: PathLike, run: Run, inputs: Iterable[PathLike] = ()) -> None:
    """Write one test case for each result. `path` may not be one of `inputs`."""
    errors = sum(result.report is None for result in run.results)
    failures = sum(not result.ok for result in run.results) - errors
    counts = {"tests": str(len(run.results)), "failures": str(failures), "errors": str(errors)}
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name=run.title)
    properties = ElementTree.SubElement(suite, "properties")
    for name, value in {**run.versions, "reference": run.reference}.items():
        ElementTree.SubElement(properties, "property", name=name, value=value)
    for result in run.results:
        names = {"classname": result.group or run.title, "name": result.title}
        case = ElementTree.SubElement(suite, "testcase", names)
        if not result.ok:
            tag = "error" if result.report is None else "failure"
            ElementTree.SubElement(case, tag, message=result.verdict).text = result.account
    ElementTree.indent(root)
    text = _NOT_XML.sub("\ufffd", ElementTree.tostring(root, "unicode"))
    write_text(path, f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n', inputs)


def write_html(path: PathLike, run: Run, inputs: Iterable[PathLike] = ()) -> None:
    """Write one self-contained page with Python and R side by side."""
    from pyside.parity.output.side_by_side import panels
    from pyside.report.page import render_page

    ordered = sorted(run.results, key=lambda result: result.ok)
    entries = [(result, panels(result)) for result in ordered]
    write_text(path, render_page("parity.html", title=run.title, run=run, entries=entries), inputs)


def _verdicts(group: str, results: Sequence[Result]) -> "Table":
    from rich import box
    from rich.table import Column, Table
    from rich.text import Text

    variants = list(dict.fromkeys(result.variant for result in results))
    headings = (group, *(variant or "verdict" for variant in variants))
    columns = (Column(Text(heading), overflow="fold") for heading in headings)
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True)
    for name, named in groupby(results, lambda result: result.name):
        row = {result.variant: _verdict(result) for result in named}
        table.add_row(Text(name), *(Text.assemble(*row.get(v, ())) for v in variants))
    return table


def _verdict(result: Result) -> list[tuple[str, str]]:
    """Return the verdict, short enough for four to share a line, and the largest error."""
    word = result.verdict.replace(Verdict.EQUAL_UP_TO_SIGN, "up to sign")
    error = 0.0 if result.report is None else result.report.largest_error
    return [
        (f"{word:10}", "green" if result.ok else "bold red"),
        (f" {error:.0e}" if error else "", "dim"),
    ]
