"""Time and peak memory at three sizes, ours beside a peer's: small, usual and ten times usual."""

import contextlib
import os
import subprocess
import time
import warnings
from pathlib import Path
from typing import NamedTuple

import psutil

from pyside.bench.clock import best_time
from pyside.bench.footprint import with_peak_bytes

_BUDGET_SECONDS = 0.03
_PROCESS_BUDGET_SECONDS = 1
_POLL_SECONDS = 0.003
_COST_IN_R = Path(__file__).with_name("cost.R").read_text(encoding="utf-8")
# Below these, a growth says more about noise and caches than about the algorithm.
_NOTICEABLE_SECONDS = 0.02
_NOTICEABLE_BYTES = 20e6


class Cost(NamedTuple):
    seconds: float
    peak_bytes: float


def cost_in_python(work):
    with (
        Path(os.devnull).open("w") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
        warnings.catch_warnings(action="ignore"),
    ):
        work()
        return Cost(best_time(work, _BUDGET_SECONDS), with_peak_bytes(work)[0])


def cost_in_r(session, code):
    """The peak counts R's vectors, with those that wait for the garbage collector."""
    return Cost(*session.evaluate(f"{_COST_IN_R}\ncost(\\() {{{code}}}, {_BUDGET_SECONDS})"))


def cost_of_process(*command):
    """The peak is the resident memory of the process, without an R that it starts."""
    resident = []

    def run():
        with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                with contextlib.suppress(psutil.Error):
                    resident.append(process.memory_info().rss)
                time.sleep(_POLL_SECONDS)
        assert process.returncode == 0

    return Cost(best_time(run, _PROCESS_BUDGET_SECONDS), max(resident))


class Growth(NamedTuple):
    """The costs of one job at the three sizes."""

    name: str
    ours: list[Cost]
    peer: list[Cost]

    @property
    def seconds_lost(self):
        return self.ours[-1].seconds - self.peer[-1].seconds

    @property
    def outgrows_peer(self):
        """Whether ten times the size costs us over 20 times as much, and twice the peer's rise."""
        floors = _NOTICEABLE_SECONDS, _NOTICEABLE_BYTES
        return any(
            large > floor and large / usual > max(20, 2 * peer_large / max(peer_usual, 1e-9))
            for floor, usual, large, peer_usual, peer_large in zip(
                floors, *self.ours[1:], *self.peer[1:], strict=True
            )
        )

    def __str__(self):
        times = "".join(
            f"{ours.seconds * 1e3:9.2f}{peer.seconds / ours.seconds:7.2f}x"
            for ours, peer in zip(self.ours, self.peer, strict=True)
        )
        peaks = f"{self.ours[-1].peak_bytes / 1e6:8.0f}{self.peer[-1].peak_bytes / 1e6:7.0f}"
        return f"{times}{peaks} {'!' if self.outgrows_peer else ' '} {self.name}"


HEADING = (
    "Our ms and our speed against the peer, at each size; the peak MB of each at the last.\n"
    "Most time lost first. ! marks a cost that grows faster than the peer's.\n"
    f"{'small':>17}{'usual':>17}{'ten times':>17}{'ours':>8}{'peer':>7}"
)
