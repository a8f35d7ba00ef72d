"""Worker processes that answer requests, can be stopped at any moment, and die with this one."""

import os
import select
import signal
import socket
import threading
import time
import weakref
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from numbers import Real

from pyside.bridge import forking
from pyside.bridge.interpreter import Interpreter
from pyside.errors import PysideError

OUTPUT_LIMIT = 256 * 2**20
"""Bytes that one request may print. An endless loop that prints would otherwise fill memory."""


def check_timeout(timeout: object) -> None:
    """Refuse anything but a positive number of seconds."""
    if not (isinstance(timeout, Real) and float(timeout) > 0):
        raise PysideError(f"The time limit is {timeout!r}.", "Give a positive number of seconds.")


class StartFailure(Exception):
    """The interpreter did not start. The argument is what it printed."""


class Ending(Enum):
    """Why a worker gave no answer."""

    DIED = auto()
    TIMED_OUT = auto()
    FLOODED = auto()


@dataclass(frozen=True)
class Exchange:
    """A worker's answer, or why there is none, and what it printed on each stream meanwhile."""

    answer: bytearray | Ending
    output: str
    messages: str
    account: str = ""
    """How it ended without an answer, to follow the name of what was running."""


class Forker:
    """A warm interpreter, started on first use, from which workers are forked.

    Parameters
    ----------
    module
        Run as the interpreter's main module. It calls `forking.fork_on_demand`.
    variables
        Environment variables to set for it.
    """

    def __init__(self, module: str, variables: Mapping[str, str]) -> None:
        self._module = module
        self._variables = variables
        self._lock = threading.Lock()
        self._interpreter: Interpreter | None = None
        os.register_at_fork(after_in_child=self._disown)

    def start(self) -> Interpreter:
        """Set the interpreter starting, if it is not running, without waiting for it."""
        with self._lock:
            if self._interpreter is None or self._interpreter.process.poll() is not None:
                self._interpreter = Interpreter(self._module, self._variables)
            return self._interpreter

    def prepare(self, hint: str) -> None:
        """Set the interpreter preparing what `hint` names, without waiting for it."""
        # If it has failed to start, the next fork will say why.
        with suppress(ConnectionError):
            self.start().orders.sendall(forking.ORDER.pack(forking.PREPARE, hint.encode()))

    def fork(self, hint: str = "") -> "Worker":
        """Return a new worker, once the interpreter has prepared what `hint` names."""
        return Worker(self.start(), hint)

    def _disown(self) -> None:
        self._lock = threading.Lock()
        if self._interpreter is not None:
            self._interpreter.orders.close()
            self._interpreter = None


class Worker:
    """One forked process, whose temporary files are removed when it ends."""

    def __init__(self, interpreter: Interpreter, hint: str) -> None:
        self._channel, theirs = socket.socketpair()
        output, messages = socket.socketpair(), socket.socketpair()
        self._streams = (output[0], messages[0])
        ours = (self._channel, *self._streams)
        try:
            with theirs, output[1], messages[1]:
                ends = (theirs.fileno(), output[1].fileno(), messages[1].fileno())
                self.pid = interpreter.order(forking.FORK, *ends, hint=hint)
        except BaseException as error:
            for end in ours:
                end.close()
            if isinstance(error, EOFError | ConnectionError):
                raise StartFailure(interpreter.last_words()) from None
            raise
        self._owner = interpreter.owner
        self._end = weakref.finalize(self, _end_worker, interpreter, self.pid, ours)
        self._events = select.poll()
        for end in ours:
            self._events.register(end, select.POLLIN)

    @property
    def usable(self) -> bool:
        """Whether the worker is running, and belongs to this process and not to its parent."""
        return self._end.alive and self._owner == os.getpid()

    def close(self) -> None:
        """End the process, whatever it is doing."""
        self._end()

    def exchange(self, request: forking.Chunks, timeout: float | None) -> Exchange:
        """Send `request` and wait. Unless an answer comes, the worker is ended."""
        printed = {stream.fileno(): bytearray() for stream in self._streams}
        answer: bytearray | Ending
        try:
            forking.send_message(self._channel, request)
            answer = self._wait(printed, timeout)
        except (EOFError, ConnectionError):
            answer = Ending.DIED
        except BaseException:
            self.close()
            raise
        output, messages = (text.decode(errors="replace") for text in printed.values())
        if not isinstance(answer, Ending):
            return Exchange(answer, output, messages)
        return Exchange(answer, output, messages, _account(answer, self._end(), timeout))

    def _wait(self, printed: dict[int, bytearray], timeout: float | None) -> bytearray | Ending:
        deadline = None if timeout is None else time.monotonic() + timeout
        while True:
            left = None if deadline is None else deadline - time.monotonic()
            if left is not None and left <= 0:
                return Ending.TIMED_OUT
            ready = dict(self._events.poll(None if left is None else 1000 * min(left, 3600)))
            # Whatever was printed came before the answer, so it is read first.
            if streams := ready.keys() & printed.keys():
                for stream in streams:
                    if chunk := os.read(stream, 2**16):
                        printed[stream] += chunk
                    else:
                        self._events.unregister(stream)
                if sum(map(len, printed.values())) > OUTPUT_LIMIT:
                    return Ending.FLOODED
            elif ready:
                return forking.receive_message(self._channel)


def _end_worker(interpreter: Interpreter, pid: int, ends: tuple[socket.socket, ...]) -> int | None:
    for end in ends:
        end.close()
    if interpreter.owner != os.getpid():
        return None
    try:
        return interpreter.order(pid)
    except (EOFError, OSError):
        forking.kill_group(pid)
        return None


def _account(ending: Ending, status: int | None, timeout: float | None) -> str:
    if ending is Ending.TIMED_OUT:
        return f"was stopped at its time limit of {timeout:g} s"
    if ending is Ending.FLOODED:
        return f"was stopped after printing more than {OUTPUT_LIMIT // 2**20} MB"
    if status is None:
        return "ended unexpectedly"
    if status < 0:
        return f"crashed ({signal.strsignal(-status)})"
    return f"ended unexpectedly, with exit status {status}"
