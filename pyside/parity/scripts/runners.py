"""Run a script, as often as needed: each time in a new process, a clean folder and a time limit."""

import ast
import pickle
import re
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from pyside import bridge
from pyside.bridge.processes import Ending, Forker, StartFailure, Worker, check_timeout
from pyside.errors import PysideError
from pyside.parity.scripts.steps import SEED, Probe, Run, Step, StepResult, Unreadable
from pyside.parity.scripts.workspace import Finder, Workspace

_PYTHON = Forker(
    "pyside.parity.scripts.python_worker", {"MPLBACKEND": "Agg", "PYTHONIOENCODING": "utf-8"}
)
_RUN = "scripts/run.R"
# Slow to import, and known to work in a process that is forked afterwards.
_PRELOADED = ("matplotlib", "plotnine", "prince", "pyside", "scipy", "sklearn", "statsmodels")


def warm_up(*modules: str) -> None:
    """Set both languages starting in the background, and Python importing `modules`."""
    bridge.warm_up()
    _PYTHON.prepare(" ".join(modules))


class Runner(ABC):
    """Runs one script's steps. Threads that share a runner take turns.

    Parameters
    ----------
    script, source
        Where the script is, or is to be, and its text.
    timeout
        Seconds allowed to each run.
    files
        Files to supply besides those around it, by the path that it reads.
    home
        The folder to run it in, if not its own.
    find
        Finds a file that the script names by a path which does not lead to it.
    """

    def __init__(
        self,
        script: Path,
        source: str,
        timeout: float,
        files: Mapping[str, Path] | None = None,
        home: Path | None = None,
        find: Finder | None = None,
    ) -> None:
        check_timeout(timeout)
        self.script, self.source, self.timeout = script, source, timeout
        scratch = _PYTHON.start().root
        self.workspace = Workspace(home or script.parent, source, scratch, files or {}, find)
        self._turn = threading.Lock()
        self._process: bridge.Session | Worker | None = None
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        if self._process is not None:
            self._process.close()
        self.workspace.close()

    def run(self, steps: Sequence[Step], probes: Sequence[Probe] = ()) -> Run:
        """Run `steps` in order. R stops at its first error; Python goes on where it can."""
        steps = [replace(step, code=self.workspace.redirect(step.code)) for step in steps]
        with self._turn:
            self._require_open()
            self.workspace.reset()
            results = list(self._results(steps, probes))
            files = self.workspace.written_files()
        conceal = self.workspace.conceal
        for result in results:
            result.output, result.error = conceal(result.output), conceal(result.error)
            for name, value in result.changes.items():
                if isinstance(value, str):
                    result.changes[name] = conceal(value)
        return Run(results, files)

    @abstractmethod
    def _results(self, steps: Sequence[Step], probes: Sequence[Probe]) -> Iterator[StepResult]: ...

    def _require_open(self) -> None:
        """End the work of another thread, once the one that owns the runner has given it up."""
        if self._closed:
            raise CancelledError

    def _left(self, deadline: float) -> float:
        self._require_open()
        return max(deadline - time.monotonic(), 1e-3)

    def _overtime(self, output: str) -> StepResult:
        error = f"It was stopped at the time limit of {self.timeout:g} s."
        return StepResult(output=output, error=error, last=True, timed_out=True)


class RRunner(Runner):
    """Runs an R script."""

    def _results(self, steps: Sequence[Step], probes: Sequence[Probe]) -> Iterator[StepResult]:
        with bridge.Session() as session:
            self._process = session
            session.request(_RUN, "begin", (self.workspace.folder, SEED))
            for probe in probes:
                session.request(probe.target, "start", probe.arguments)
            deadline = time.monotonic() + self.timeout
            for step in steps:
                yield (result := self._step(session, step, probes, self._left(deadline)))
                if result.last:
                    break
            with suppress(bridge.RError):
                session.request(_RUN, "finish", timeout=self._left(deadline))

    def _step(
        self, session: bridge.Session, step: Step, probes: Sequence[Probe], timeout: float
    ) -> StepResult:
        result = StepResult()
        try:
            arguments = (step.code, step.inputs)
            reply = session.request(_RUN, "run_step", arguments, timeout=timeout)
            result.output, result.warnings = reply.output, reply.warnings
        except bridge.RTimeout as error:
            return self._overtime(error.output)
        except bridge.RCrash as error:
            return StepResult(output=error.output, error=error.problem, last=True)
        except bridge.RError as error:
            result.output, result.last = error.output, True
            if not isinstance(error, bridge.RQuit) or error.status:
                line = session.call(_RUN, "last_failed_line")
                result.error, result.error_line = error.problem, line and line + step.line - 1
        files = [bridge.reference_path(probe.target) for probe in probes]
        changes, reports = session.request(_RUN, "outcome", (step.watch, files)).value
        result.changes = dict(changes)
        result.reports = dict(zip((probe.target for probe in probes), reports, strict=True))
        return result


class PythonRunner(Runner):
    """Runs a Python script."""

    def __enter__(self) -> Self:
        # Its libraries load while R runs.
        _PYTHON.prepare(" ".join(self._libraries))
        return self

    @cached_property
    def _libraries(self) -> list[str]:
        return _imports(self.source)

    def _results(self, steps: Sequence[Step], probes: Sequence[Probe]) -> Iterator[StepResult]:
        modules = [*(probe.target for probe in probes), *self._libraries]
        try:
            worker = self._process = _PYTHON.fork(" ".join(modules))
        except StartFailure as failure:
            raise PysideError(f"Python did not start: {failure}", "Install pyside again.") from None
        with closing(worker):
            deadline = time.monotonic() + self.timeout
            path = self.workspace.mirror(self.script.parent.resolve() / self.script.name)
            opening = (path, self.workspace.folder, probes)
            for request in (opening, *steps):
                exchange = worker.exchange(
                    [pickle.dumps(request, pickle.HIGHEST_PROTOCOL)], self._left(deadline)
                )
                if exchange.answer is Ending.TIMED_OUT:
                    yield self._overtime(exchange.output)
                    return
                if isinstance(exchange.answer, Ending):
                    error = f"Python {exchange.account}.\n{exchange.messages[-2000:]}".rstrip()
                    yield StepResult(output=exchange.output, error=error, last=True)
                    return
                if request is not opening:
                    result: StepResult = pickle.loads(exchange.answer)
                    changes = {name: _unpickled(value) for name, value in result.changes.items()}
                    warnings = tuple(re.findall(r"Warning: (.*)", exchange.messages))
                    yield replace(
                        result, changes=changes, output=exchange.output, warnings=warnings
                    )
                    if result.last:
                        return


def _unpickled(pickled: bytes) -> Any:
    try:
        return pickle.loads(pickled)
    except Exception as error:  # Whatever an object's own __setstate__ chooses to raise.
        return Unreadable(f"an object that cannot be rebuilt ({error})")


def _imports(source: str) -> list[str]:
    """Name the modules that a script imports and that are worth loading once for all its runs."""
    names: list[str] = []
    with suppress(SyntaxError, ValueError):
        for node in ast.parse(source).body:
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module:
                names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return [name for name in names if name.partition(".")[0] in _PRELOADED]
