"""What a runner is given and what it hands back, the same for both languages."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

SEED = 20240229
"""Both languages start from this seed, so that a script which sets none can be run again."""

DEFAULT_TIMEOUT = 300.0

UNSET = object()
"""The value of a variable that a script has not set."""


@dataclass(frozen=True)
class Step:
    """A piece of a script.

    Attributes
    ----------
    code, line
        The source, and the line of the script at which it starts.
    watch
        The variables to look at afterwards; None for all.
    inputs
        Variables to set beforehand.
    """

    code: str
    line: int = 1
    watch: tuple[str, ...] | None = None
    inputs: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Probe:
    """An observer inside the script's process.

    `target` is an R file under ``r_reference/`` or a Python module. Its ``start(*arguments)`` is
    called before the first step, and its ``report()``, if it has one, after each. A module may
    also have ``instrument(tree)``, which changes the syntax tree of each step before it runs.
    """

    target: str
    arguments: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Unreadable:
    """Stands for a Python value that could not leave the script's process."""

    description: str


@dataclass
class StepResult:
    """What one step did.

    Attributes
    ----------
    changes
        The watched variables that are new, or not as they were when last seen.
    output
        What it printed.
    warnings
        The text of each warning that it gave.
    error, error_line
        Why it did not finish, and where, if that is known.
    reports
        What each probe saw, by its target.
    last
        Whether the script cannot go on: it quit, or its process has gone.
    timed_out
        Whether that was the time limit.
    """

    changes: dict[str, Any] = field(default_factory=dict)
    output: str = ""
    warnings: tuple[str, ...] = ()
    error: str = ""
    error_line: int = 0
    reports: dict[str, Any] = field(default_factory=dict)
    last: bool = False
    timed_out: bool = False


@dataclass(frozen=True)
class Run:
    """One run of a script: a result for each step that was reached, and the files written."""

    results: list[StepResult]
    files: dict[str, bytes]

    @property
    def variables(self) -> dict[str, Any]:
        """Each variable as it was last seen, in order of appearance."""
        return {name: value for result in self.results for name, value in result.changes.items()}

    def value_after(self, step: int, name: str) -> Any:
        """Return a variable as it was last seen at or before a step, or `UNSET`."""
        for at in range(min(step, len(self.results) - 1), -1, -1):
            if name in (changes := self.results[at].changes):
                return changes[name]
        return UNSET

    def forget_values(self) -> None:
        """Let go of the variables, the probes' reports and the files. The output stays."""
        self.files.clear()
        for result in self.results:
            result.changes.clear()
            result.reports.clear()

    def reports(self, probe: str) -> list[Any]:
        """Return all that the probe with this target listed, through the whole run."""
        return [item for result in self.results for item in result.reports.get(probe) or ()]

    @property
    def failure(self) -> StepResult | None:
        """The first step that did not finish."""
        return next((result for result in self.results if result.error), None)
