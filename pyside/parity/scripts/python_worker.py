"""The process in which a Python script runs, a step at a time, as ``python script.py`` would."""

import ast
import hashlib
import io
import os
import pickle
import random
import socket
import sys
import tempfile
import traceback
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from pyside.bridge import forking
from pyside.parity.scripts.steps import SEED, Probe, Step, StepResult, Unreadable


class _Pickler(pickle.Pickler):
    """Sends an object of one of the script's own classes, which only exist here, as its fields."""

    def __init__(self, file: io.BytesIO, folder: Path) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._folder = str(folder)

    def reducer_override(self, value: Any) -> Any:
        home = sys.modules.get(getattr(value if callable(value) else type(value), "__module__", ""))
        if not (getattr(home, "__file__", None) or "").startswith(self._folder):
            return NotImplemented
        if callable(value):
            return Unreadable, ("a function",)
        return dict, (value._asdict() if hasattr(value, "_asdict") else vars(value),)


class _Script:
    def __init__(self, path: Path, folder: Path, probes: Sequence[Probe]) -> None:
        import numpy as np

        self._path = path
        self._seen: dict[str, bytes] = {}
        self._main = sys.modules["__main__"] = ModuleType("__main__")
        self._main.__file__ = str(path)
        os.chdir(folder)
        sys.argv = [str(path)]
        sys.path.insert(0, str(path.parent))
        sys.dont_write_bytecode = True
        tempfile.tempdir = None
        random.seed(SEED)
        np.random.seed(SEED)  # noqa: NPY002
        self._probes = {probe.target: import_module(probe.target) for probe in probes}
        for probe in probes:
            self._probes[probe.target].start(*probe.arguments)

    def run(self, step: Step) -> StepResult:
        result = StepResult()
        vars(self._main).update(step.inputs)
        try:
            exec(self._compiled(step), vars(self._main))
        except SystemExit as leaving:
            result.last = True
            result.error = f"It left with sys.exit({leaving.code!r})." if leaving.code else ""
        except Exception as error:
            result.error = "".join(traceback.format_exception_only(error)).strip()
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == str(self._path)]
            result.error_line = (lines[-1] if lines else getattr(error, "lineno", 0)) or 0
        result.changes = self._changes(step.watch)
        result.reports = {
            target: probe.report()
            for target, probe in self._probes.items()
            if hasattr(probe, "report")
        }
        for stream in (sys.stdout, sys.stderr):
            with suppress(ValueError):
                stream.flush()
        return result

    def _compiled(self, step: Step) -> CodeType:
        tree = ast.parse("\n" * (step.line - 1) + step.code, self._path)
        for probe in self._probes.values():
            if hasattr(probe, "instrument"):
                probe.instrument(tree)
        return compile(tree, self._path, "exec")

    def _changes(self, watch: Sequence[str] | None) -> dict[str, bytes]:
        """Pickle each value apart, so that one that cannot be read back spoils no other."""
        variables, changes = vars(self._main), {}
        for name in [n for n in variables if n[0] != "_"] if watch is None else watch:
            if name not in variables or isinstance(variables[name], ModuleType):
                continue
            pickled = self._pickled(variables[name])
            digest = hashlib.sha1(pickled, usedforsecurity=False).digest()
            if self._seen.get(name) != digest:
                self._seen[name], changes[name] = digest, pickled
        return changes

    def _pickled(self, value: object) -> bytes:
        buffer = io.BytesIO()
        try:
            _Pickler(buffer, self._path.parent).dump(value)
        except Exception:  # Whatever an object's own __reduce__ chooses to raise.
            return pickle.dumps(Unreadable(f"a {type(value).__name__}"))
        return buffer.getvalue()


def serve(channel: socket.socket) -> None:
    script = _Script(*pickle.loads(forking.receive_message(channel)))
    forking.send_message(channel, [])
    while True:
        step = pickle.loads(forking.receive_message(channel))
        forking.send_message(channel, [pickle.dumps(script.run(step), pickle.HIGHEST_PROTOCOL)])


def preload(modules: str) -> None:
    for name in modules.split():
        # The script will meet the same error, and report it at its own line.
        with suppress(Exception):
            import_module(name)


if __name__ == "__main__":
    preload("numpy pandas")
    forking.fork_on_demand(serve, preload)
