"""An R process that is started on first use, reused, and replaced if it has to be stopped."""

import os
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

from pyside.bridge import errors
from pyside.bridge.processes import Ending, Exchange, Forker, StartFailure, Worker, check_timeout
from pyside.bridge.reference import reference_path
from pyside.errors import PysideError, warn

# A personal .Rprofile would make R's answers depend on who asks.
_R = Forker("pyside.bridge.worker", {"R_PROFILE_USER": os.devnull})
_EVALUATE = ("bridge/evaluate.R", "evaluate")


@dataclass(frozen=True)
class Reply:
    """All that came of one call to R."""

    value: Any
    output: str
    """What R printed."""
    messages: str
    """What it wrote to standard error, as ``message()`` does."""
    warnings: tuple[str, ...]

    def heeded(self) -> Any:
        """Return the value, having raised each warning as an `RWarning`."""
        for warning in self.warnings:
            warn(f"R: {warning}", errors.RWarning)
        return self.value


def rpy2_installed() -> bool:
    """Tell whether rpy2 is installed, without starting R."""
    return find_spec("rpy2") is not None


def warm_up() -> None:
    """Set R starting in the background, so that the first call waits less."""
    if rpy2_installed():
        _R.start()


class Session:
    """An R process of its own, with R's default packages and an empty workspace.

    Threads may share a session; they take turns. After a crash, a time limit or Ctrl-C the next
    call gets a new process. Every session but the first starts in milliseconds.

    Parameters
    ----------
    handles
        Keep each value that has no Python form alive in R, so that its `Opaque` can be passed back.
    """

    def __init__(self, *, handles: bool = False) -> None:
        self._handles = handles
        self._lock = threading.RLock()
        self._worker: Worker | None = None
        self._directory = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End R's process."""
        if self._worker is not None:
            self._worker.close()

    def evaluate(
        self, code: str, inputs: Mapping[str, Any] | None = None, *, timeout: float | None = None
    ) -> Any:
        """Run R code in a fresh environment, and return the value of its last expression.

        Parameters
        ----------
        code
            R source.
        inputs
            Python values, under the names by which the code knows them.
        timeout
            Seconds after which R is stopped.

        Raises
        ------
        RError
            If the code fails, quits, crashes or runs out of time. Warnings become `RWarning`.
        """
        return self.request(*_EVALUATE, (code, _by_name(inputs), False), timeout=timeout).heeded()

    def capture(
        self, code: str, inputs: Mapping[str, Any] | None = None, *, timeout: float | None = None
    ) -> Reply:
        """Run R code as `evaluate` does, printing visible values as R's console would."""
        return self.request(*_EVALUATE, (code, _by_name(inputs), True), timeout=timeout)

    def call(self, file: str, function: str, /, *args: Any, **kwargs: Any) -> Any:
        """Call `function`, which `file` under ``r_reference/`` defines, and return its value."""
        return self.request(file, function, args, kwargs).heeded()

    def request(
        self,
        file: str,
        function: str,
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
        *,
        timeout: float | None = None,
    ) -> Reply:
        """Do as `call` does, under a time limit, and return the whole `Reply`."""
        if timeout is not None:
            check_timeout(timeout)
        if self._worker is None:
            warm_up()
        try:
            return self._exchange(file, function, args, kwargs or {}, timeout)
        except RecursionError:
            raise PysideError(
                "A list is nested too deep to pass between R and Python, or contains itself.",
                "Pass its parts.",
            ) from None

    def _exchange(
        self,
        file: str,
        function: str,
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
        timeout: float | None,
    ) -> Reply:
        # These load pandas, which R need not wait for.
        from pyside.bridge import wire
        from pyside.bridge.from_r import from_r
        from pyside.bridge.to_r import holds_opaque, text, to_r

        values = to_r([*args, *kwargs.values()])
        with self._lock:
            worker = self._running()
            # R follows Python's working directory, but may move on its own in between.
            directory = str(Path.cwd())
            fields = {
                "file": text([str(reference_path(file))]),
                "name": text([function]),
                "values": values,
                "labels": text([*[""] * len(args), *kwargs]),
                "directory": text([] if directory == self._directory else [directory]),
                "handles": to_r(self._handles),
                "opaque": to_r(holds_opaque(values)),
            }
            request = wire.Node(wire.Type.LIST, list(fields.values()), {"names": text(fields)})
            exchange = worker.exchange(wire.write(request), timeout)
            self._directory = directory
        if isinstance(exchange.answer, Ending):
            raise _ending_error(exchange)
        value, warnings, error, status = wire.read(exchange.answer).data
        if len(error.data) or len(status.data):
            raise _code_error(from_r(error), from_r(status), exchange.output)
        return Reply(from_r(value), exchange.output, exchange.messages, tuple(warnings.data))

    def _running(self) -> Worker:
        if self._worker is None or not self._worker.usable:
            self._worker, self._directory = _fork(), ""
        return self._worker


def _by_name(inputs: Mapping[str, Any] | None) -> dict[str, Any]:
    if not isinstance(inputs, Mapping | None):
        raise PysideError("The inputs have no names.", 'Pass them in a dict, as {"x": table}.')
    return dict(inputs or {})


def _fork() -> Worker:
    if not rpy2_installed():
        raise errors.RNotInstalled(
            "This needs R, and rpy2, which connects to it, is not installed.",
            "Run it through ./run in a checkout, which installs both, or install R 4.2 or later "
            "and then: pip install 'pyside-rparity[r]'",
        )
    try:
        return _R.fork()
    except StartFailure as failure:
        fix = "Check that Rscript runs and that R_HOME, if it is set, is what `R RHOME` prints"
        if "undefined symbol" in str(failure):
            fix = "This R is too old for this rpy2: pip install 'rpy2-rinterface<3.6.6'"
        raise errors.RBroken(
            f"rpy2 is installed, but R did not start: {failure}",
            f"{fix}; or run it through ./run in a checkout, which installs its own R.",
        ) from None


def _ending_error(exchange: Exchange) -> errors.RError:
    error: errors.RError
    if exchange.answer is Ending.TIMED_OUT:
        fix = "Look for an endless loop, or raise "
        error = errors.RTimeout(f"R {exchange.account}.", f"{fix}timeout=.", f"{fix}--timeout.")
    else:
        problem = f"R {exchange.account}.\n{exchange.messages[-2000:]}".rstrip()
        error = errors.RCrash(problem, "Run the code under Rscript to see whether it fails there.")
    error.output = exchange.output
    return error


def _code_error(message: str | None, status: int | None, output: str) -> errors.RError:
    error = errors.RError(message or "")
    if status is not None:
        error = errors.RQuit(f"The R code called quit(), with status {status}.", "Take that out.")
        error.status = status
    error.output = output
    return error
