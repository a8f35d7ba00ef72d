"""Every contestant's figures on one workload, and which solver they speak for."""

from dataclasses import asdict, dataclass
from typing import Any

# Seven digits are what R prints.
_VISIBLE_ERROR = 5e-8
# Two timings closer than this may swap places from one run to the next.
_CLEARLY_FASTER = 1.25
_NOTICEABLE_SECONDS = 0.005
# BLAS's threads wait for each other, so one that loses its processor can cost a hundredfold.
_DISTURBING_LOAD = 0.25
_ROUTES = {
    "eig": "takes that route",
    "eig+refine": "refines it to the SVD's accuracy",
    "svd": "takes the SVD, which suits a square table",
}


@dataclass(frozen=True)
class Measurement:
    """One contestant's best time, peak memory and worst relative error."""

    solver: str
    seconds: float
    peak_bytes: int
    error: float

    def beats(self, other: "Measurement") -> bool:
        """Whether this is enough faster than `other` to be worth an option."""
        return self.seconds * _CLEARLY_FASTER + _NOTICEABLE_SECONDS < other.seconds


@dataclass(frozen=True)
class Contest:
    """The measurements on one workload.

    Attributes
    ----------
    route
        The one that ``auto`` took.
    load
        The share of the processors that other programs used while the solvers were timed.
    """

    name: str
    method: str
    shape: tuple[int, int]
    condition: float
    route: str
    measurements: dict[str, Measurement]
    load: float = 0.0

    def advice(self) -> tuple[str, str]:
        """Return the solver to use, and why."""
        eig, svd, auto = (self.measurements[name] for name in ("eig", "svd", "auto"))
        if eig.error > _VISIBLE_ERROR:
            accuracy = f"eig is off by {eig.error:.0e}"
        else:
            accuracy = "eig keeps every printed digit"
        accuracy += f" at a condition number of {self.condition:.3g}"
        default = f"{accuracy}; auto {_ROUTES[self.route]}"
        if self.load > _DISTURBING_LOAD:
            return "auto", (
                f"{default}. Other programs took {self.load:.0%} of the processors, so the times "
                "say little: run this again when the machine is idle"
            )
        truncated = self.measurements.get("truncated")
        if truncated and truncated.beats(auto):
            gain = auto.seconds / truncated.seconds
            return "truncated", f"it finds just the axes asked for, {gain:.1f}x as fast as auto"
        if svd.beats(auto):
            gain = auto.seconds / svd.seconds
            return "svd", f"{accuracy}, and svd is {gain:.1f}x as fast as auto"
        return "auto", f"{default}, at {svd.seconds / auto.seconds:.1f}x the speed of svd"

    def as_json(self) -> dict[str, Any]:
        """Return the figures and the advice as values that JSON can hold."""
        solver, reason = self.advice()
        rows = [asdict(row) for row in self.measurements.values()]
        return asdict(self) | {"measurements": rows, "use": solver, "because": reason}
