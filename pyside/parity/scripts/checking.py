"""Run an R script and a Python script on the same inputs, and compare their variables."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pyside.bridge import Opaque
from pyside.errors import PysideError
from pyside.files import read_text
from pyside.parity.comparison import compare
from pyside.parity.output.results import Result
from pyside.parity.scripts.judging import Allowances, Reference
from pyside.parity.scripts.pairing import pair_names, spellings
from pyside.parity.scripts.runners import PythonRunner, RRunner, Runner
from pyside.parity.scripts.steps import Run, Step
from pyside.parity.scripts.workspace import Finder
from pyside.rtypes import Formula


class RScriptFailed(PysideError):
    """The R script did not reach its end."""


class PythonScriptFailed(PysideError):
    """The Python script did not reach its end."""


@dataclass(frozen=True)
class Pairing:
    """Which of R's variables matter (all, if `only` is empty), and their names in Python."""

    only: Collection[str] = ()
    names: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class ScriptPair:
    """Two scripts that should agree. `open_pair` makes one."""

    r: RRunner
    python: PythonRunner
    pairing: Pairing

    def check(self, inputs: Mapping[str, Any], allowed: Allowances) -> list[Result]:
        """Run both on `inputs`, and return a result for each of R's variables that matters."""
        reference = run_reference(self.r, inputs)
        expected = reference.variables
        chosen = self.pairing.names
        self._require_known({*self.pairing.only, *chosen, *allowed.free_signs}, expected, inputs)
        wanted = list(dict.fromkeys(self.pairing.only)) or [
            name for name, value in expected.items() if not _is_code(value)
        ]
        if not wanted:
            raise PysideError(
                f"{self.r.script} leaves no variables, so there is nothing to compare.",
                "Assign its results to variables at the top level.",
            )
        given = {spellings(name, chosen)[0]: value for name, value in inputs.items()}
        watch = tuple(spelling for name in wanted for spelling in spellings(name, chosen))
        run = self.python.run([Step(self.python.source, watch=watch, inputs=given)])
        _require_finished(self.python, run, PythonScriptFailed)
        found = run.variables
        actual = {r: found[py] for r, py in pair_names(wanted, found, chosen).items()}
        reports = reference.judge(actual, allowed)
        return [
            Result(name, reports[name], actual=actual[name], expected=expected[name])
            if name in reports
            else Result(name, problem=self._unpaired(name), label="unpaired")
            for name in wanted
        ]

    def require_use_of(self, name: str, inputs: Mapping[str, Any]) -> None:
        """Refuse an input that the R script ignores, or replaces with a file of its own."""
        empty = Reference(self.r, {**inputs, name: None})
        if empty.plain.failure:
            return
        made = Reference(self.r, inputs).variables
        if compare({n: empty.variables.get(n) for n in made}, made, allow_empty=True):
            raise PysideError(
                f"{self.r.script} makes no use of {name}, so that table would not be tested.",
                f"Have both scripts take their data from {name}, with no line that sets it.",
            )

    def _unpaired(self, name: str) -> str:
        return (
            f"{self.python.script.name} has no variable {spellings(name, self.pairing.names)[0]}. "
            f"Name its partner with --map {name}=NAME, or list those that matter with --only."
        )

    def _require_known(
        self, names: set[str], variables: Collection[str], inputs: Collection[str]
    ) -> None:
        for name in sorted(names - {*variables}):
            if name not in inputs or name in self.pairing.only:
                near = ", ".join(get_close_matches(name, variables, cutoff=0))
                raise PysideError(
                    f"{self.r.script} assigns no variable {name}.",
                    f"The nearest that it does assign: {near}." if near else "It assigns none.",
                )


@contextmanager
def open_pair(
    r_script: Path, python_script: Path, pairing: Pairing, timeout: float, find: Finder | None
) -> Iterator[ScriptPair]:
    """Set up a scratch folder for each script, for the length of the block."""
    with (
        RRunner(r_script, read_text(r_script), timeout, find=find) as r,
        PythonRunner(python_script, read_text(python_script), timeout, find=find) as python,
    ):
        yield ScriptPair(r, python, pairing)


def run_reference(runner: RRunner, inputs: Mapping[str, Any]) -> Reference:
    """Run the R script on `inputs`, or raise `RScriptFailed`."""
    reference = Reference(runner, inputs)
    _require_finished(runner, reference.plain, RScriptFailed)
    return reference


def _is_code(value: object) -> bool:
    return isinstance(value, Opaque | Formula)


def _require_finished(runner: Runner, run: Run, kind: type[PysideError]) -> None:
    if (failure := run.failure) is None:
        return
    place = f"{runner.script}:{failure.error_line}" if failure.error_line else runner.script
    fix = "Mend the script. If it expects a variable to be there already, supply that as an input."
    if failure.timed_out:
        fix = "Look for an endless loop, or raise the limit with --timeout."
    elif "cannot open the connection" in failure.error and not runner.workspace.left_out:
        fix = "If the path is another machine's, give the file's folder with --data."
    elif runner.workspace.left_out:
        fix += (
            " Its folder was too large to copy in full: spell out the name of each file it reads."
        )
    raise kind(
        f"{place}: {failure.error}", fix, fix.replace("as an input", "with --input NAME=FILE")
    )
