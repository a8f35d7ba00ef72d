"""One analysis, made in R and in each of its Python forms."""

import re
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pyside import bridge
from pyside.errors import PysideError, PysideWarning
from pyside.parity.comparison import compare
from pyside.parity.output.results import Result
from pyside.parity.recording.oracle import Oracle, Question

RECORDINGS = Path(__file__).with_name("recordings")
RECORD_AGAIN = "Reinstall the package or, in a checkout, run: ./run python -m pyside.parity.cases"


@dataclass(frozen=True)
class RFunction:
    """A function in a file under ``r_reference/``."""

    file: str
    name: str

    def question(self, first: object, arguments: Mapping[str, Any]) -> Question:
        """Return the question that calls it."""
        source = bridge.reference_path(self.file).read_text(encoding="utf-8")
        return Question(
            f"{source}\n{self.name}",
            {"": first, **arguments},
            lambda session: session.request(self.file, self.name, (first,), arguments),
            title=f"{self.name}() in {self.file}",
        )


TABLES = RFunction("parity/tables.R", "table_named")


@dataclass(frozen=True)
class Case:
    """An analysis of one table.

    Attributes
    ----------
    group
        The R function whose answer is the reference.
    table
        The name by which `tables` gives the table. R makes it, so that it is recorded too.
    r, python
        The R function, and each Python form by its name, such as that of a solver. All are
        called with the table and `arguments`.
    setting
        Tells this case from others on the same table.
    options
        For `compare`.
    with_data
        Whether `compare` also gets the table, to check scores against it.
    """

    group: str
    table: str
    r: RFunction
    python: Mapping[str, Callable[..., object]]
    arguments: Mapping[str, Any] = field(default_factory=dict)
    setting: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    with_data: bool = False
    tables: RFunction = TABLES

    @property
    def name(self) -> str:
        """The table and the setting."""
        return f"{self.table}, {self.setting}" if self.setting else self.table

    @property
    def package(self) -> str:
        """The R package of the reference, or "" for base R."""
        return self.group.rpartition("::")[0]

    @property
    def table_question(self) -> tuple[Question, Path]:
        """The question that gives the table, and where its recording is."""
        folder = RECORDINGS / Path(self.tables.file).stem
        return self.tables.question(self.table, {}), folder / f"{_slug(self.table)}.json"

    def question(self, table: object) -> tuple[Question, Path]:
        """Return the question that gives R's result, and where its recording is."""
        path = RECORDINGS / _slug(self.group) / f"{_slug(self.name)}.json"
        return self.r.question(table, self.arguments), path

    def run(self, oracle: Oracle) -> list[Result]:
        """Get the table and R's answer from `oracle`, and compare each Python form with it."""
        # The tables are hard on purpose, so both sides' warnings about them are expected.
        with warnings.catch_warnings(action="ignore", category=PysideWarning):
            table = oracle.answer(*self.table_question)
            expected = oracle.answer(*self.question(table))
            return [self.judge(variant, table, expected) for variant in self.python]

    def judge(self, variant: str, table: object, expected: object) -> Result:
        """Run one Python form on `table`, and compare it with R's answer."""
        result = Result(self.name, group=self.group, variant=variant, expected=expected)
        try:
            actual = self.python[variant](table, **self.arguments)
        except PysideError as error:
            return replace(result, problem=str(error))
        report = compare(actual, expected, data=table if self.with_data else None, **self.options)
        return replace(result, report=report, actual=actual)


def _slug(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name).strip("-")
