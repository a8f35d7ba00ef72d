"""The near end of `forking`: start a warm interpreter, give it orders, and shut it down."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pyside.bridge import forking
from pyside.errors import PysideError

_LEAST_SCRATCH = 2**20


class Interpreter:
    """A process that runs `module`, with a scratch folder `root`. Both end when this does."""

    def __init__(self, module: str, variables: Mapping[str, str]) -> None:
        _require_scratch_space()
        self.root = Path(tempfile.mkdtemp(prefix="pyside-")).resolve()
        self.owner = os.getpid()
        # At once, in case the rest is interrupted. Of two finalisers, the later one runs first.
        weakref.finalize(self, _remove, self.owner, self.root)
        self.orders, theirs = socket.socketpair()
        self._log = self.root / "start.log"
        places = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "TMPDIR": str(self.root)}
        with theirs, self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", module, str(theirs.fileno()), str(self.root)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[theirs.fileno()],
                env={**os.environ, **variables, **places},
                cwd=self.root,
                # Ctrl-C must reach this process alone, which then decides what to stop.
                process_group=0,
            )
        self._has_answered = threading.Event()
        parts = self.owner, self.orders, self.process, self._has_answered
        weakref.finalize(self, _shut_down, *parts)

    def order(self, number: int, *descriptors: int, hint: str = "") -> int:
        """Send one of the orders of `forking`, and wait for its answer."""
        # Each order brings its own socket for the answer, so an interrupt cannot mix them up.
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                message = [forking.ORDER.pack(number, hint.encode())]
                socket.send_fds(self.orders, message, [theirs.fileno(), *descriptors])
            answer = forking.receive_number(ours)
        self._has_answered.set()
        return answer

    def last_words(self) -> str:
        """Return what it printed as it failed to start."""
        self.process.wait()
        return self._log.read_text(errors="replace").strip() if self._log.exists() else ""


def _require_scratch_space() -> None:
    # R would die as it starts, with no room even to say why.
    folder = tempfile.gettempdir()
    if shutil.disk_usage(folder).free < _LEAST_SCRATCH:
        raise PysideError(
            f"{folder}, the folder for temporary files, is full.",
            "Free some space, or set TMPDIR to another folder.",
        )


def _shut_down(
    owner: int,
    orders: socket.socket,
    process: "subprocess.Popen[bytes]",
    has_answered: threading.Event,
) -> None:
    if owner != os.getpid():
        return
    orders.close()
    if not has_answered.is_set() and process.poll() is None:
        # It has no workers to end, and may be far from the end of its imports.
        forking.kill_group(process.pid)
    # The interpreter clears up after itself, so an impatient Ctrl-C need not wait for it.
    with suppress(KeyboardInterrupt):
        process.wait()


def _remove(owner: int, root: Path) -> None:
    if owner == os.getpid():
        shutil.rmtree(root, ignore_errors=True)
