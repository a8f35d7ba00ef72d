"""The statements that a port has left in R, with ``--keep-r``. They share one R workspace."""

import atexit
import hashlib
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, Protocol

from pyside.bridge import wire
from pyside.bridge.errors import RError, RQuit
from pyside.bridge.session import Session
from pyside.bridge.to_r import to_r
from pyside.errors import located

_FILE = "bridge/kept.R"
_given: dict[str, bytes] = {}
"""The fingerprint of each value that R has handed over, by its name there."""


class RandomStream(Protocol):
    """A random number generator whose state can be handed to R and taken back."""

    def export(self) -> Any:
        """Return the state as R's ``.Random.seed``."""

    def restore(self, seed: Any) -> None:
        """Go on from R's ``.Random.seed``."""


def run(
    code: str,
    reads: Mapping[str, Any] | None = None,
    writes: Sequence[str] = (),
    stream: RandomStream | None = None,
) -> Any:
    """Run R code at top level, printing what R would.

    Parameters
    ----------
    code
        R source.
    reads
        The Python values that it needs, by their R names. For one that came from R and has not
        changed, R uses its own original.
    writes
        The R variables to bring back. What has no Python form comes as a handle.
    stream
        The port's random numbers, which R then continues.

    Returns
    -------
    The value of the one variable in `writes`, a tuple if there are several, and else None.
    """
    sent, unchanged = {}, {}
    for name, value in (reads or {}).items():
        fingerprint = _fingerprint(name, value)
        if source := next((n for n in (name, *_given) if _given.get(n) == fingerprint), None):
            unchanged[name] = source
        else:
            sent[name] = value
    if stream is not None:
        sent[".Random.seed"] = stream.export()
    try:
        reply = session().request(_FILE, "run_kept", (code, sent, unchanged, list(writes)))
    except RError as error:
        sys.stdout.write(error.output)
        if isinstance(error, RQuit):
            sys.exit(error.status)
        raise
    sys.stdout.write(reply.output)
    sys.stderr.write(reply.messages)
    values, seed = reply.heeded()
    if stream is not None and seed is not None:
        stream.restore(seed)
    for name, value in zip(writes, values, strict=True):
        _given[name] = _fingerprint(name, value)
    return values[0] if len(values) == 1 else tuple(values) or None


def variables_besides(names: Sequence[str]) -> dict[str, Any]:
    """Return the variables in the shared workspace, other than those named."""
    if not session.cache_info().currsize:
        return {}
    return dict(session().call(_FILE, "variables_besides", list(names)))


def _fingerprint(name: str, value: object) -> bytes:
    digest = hashlib.sha1(usedforsecurity=False)
    with located(name):
        for chunk in wire.write(to_r(value)):
            digest.update(chunk)
    return digest.digest()


@cache
def session() -> Session:
    """Return the R in which kept statements run."""
    started = Session(handles=True)
    started.call(_FILE, "invisible")
    # Registered after R has started, so that this runs before R is shut down.
    atexit.register(_close_files, started)
    return started


def _close_files(started: Session) -> None:
    with suppress(RError):
        started.call(_FILE, "finish")
