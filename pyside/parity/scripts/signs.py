"""Find the signs of a script's axes under which R gives what Python gave."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pyside.parity.findings import Report
from pyside.parity.scripts.leaves import largest, leaves
from pyside.parity.scripts.steps import Probe
from pyside.parity.tolerances import Floats

Variables: TypeAlias = Mapping[str, Any]
Followers: TypeAlias = tuple[NDArray[np.int_], Floats]
"""For some cells, the axis that each follows (0 for none), and -1 where Python has it flipped."""

SIGNS = "scripts/signs.R"
_ALIKE = 1e-6
_TELLING = 1e-5
"""How large a cell must be, beside the largest of its column, for its sign to count."""
_TAG = 2.0**-30
"""What each axis's number adds to its length. It is below any tolerance and above rounding."""
_LEGIBLE = 0.05


def flipping(axes: Iterable[int] = ()) -> Probe:
    """Return the probe that counts R's axes, from 1 through the whole script, and flips `axes`."""
    return Probe(SIGNS, ("flip", np.array(list(axes), dtype=int)))


def flipping_all(tag: float = 0.0) -> Probe:
    """Return the probe that flips every axis, and lengthens it by `tag` times its number."""
    return Probe(SIGNS, ("flip_all", tag))


SPOILING = Probe(SIGNS, ("spoil", None))
"""The probe that scrambles the tied and null axes, which shows what depends on them."""


def with_sign_fix(report: Report, fix: str) -> Report:
    """Put `fix` in place of the advice on signs, which is about the options of `compare`."""
    causes = [replace(c, fix=fix) if c.name == "signs" else c for c in report.causes]
    return replace(report, causes=causes)


@dataclass
class SignSearch:
    """Learns which of the `expected` cells follows which axis, by running R again with `rerun`."""

    expected: Variables
    axis_count: int
    rerun: Callable[[Probe], Variables]

    def guess_flips(self, actual: Variables) -> dict[int, bool]:
        """Guess, for each axis of R's that shows in `actual`, whether Python has it flipped.

        The caller tests the guess.
        """
        flips: dict[int, bool] = {}
        for name, value in actual.items():
            followers = self._by_tags(name, value)
            for axes, votes in self._by_codes(name, value) if followers is None else followers:
                totals = np.bincount(axes, np.nan_to_num(votes))
                for axis in filter(None, np.flatnonzero(np.bincount(axes)).tolist()):
                    flips.setdefault(axis, totals[axis] < 0)
        return flips

    @cached_property
    def _tagged(self) -> Variables:
        return self.rerun(flipping_all(_TAG))

    def _by_tags(self, name: str, actual: object) -> list[Followers] | None:
        """Read each cell's axis from its length, in one run. None if some cell cannot be read.

        A cell loses its tag when it is rounded, normalised or mixed with another axis.
        """
        found: list[Followers] = []
        for a, e, tagged in leaves(actual, self.expected[name], self._tagged.get(name)):
            telling = _is_telling(e)
            ratios = tagged[telling] / e[telling]
            tags = np.where(ratios < 0, (-ratios - 1) / _TAG, 0)
            axes = np.round(tags)
            is_read = (np.abs(tags - axes) < _LEGIBLE) & (axes >= 1) & (axes <= self.axis_count)
            is_still = np.abs(ratios - 1) <= 4 * _TAG * self.axis_count
            if not (is_read | is_still).all():
                return None
            found.append((axes.astype(int), _votes(a, e, telling)))
        return found if name in self._tagged else None

    @cached_property
    def _axis_of(self) -> NDArray[np.int_]:
        """The axis that each binary code stands for, or 0."""
        # Odd parity keeps the product of two axes from spelling a third.
        codes = [2 * n + (n.bit_count() + 1) % 2 for n in range(self.axis_count)]
        axis_of = np.zeros(2 ** max(codes).bit_length(), dtype=int)
        axis_of[codes] = range(1, self.axis_count + 1)
        return axis_of

    @cached_property
    def _coded(self) -> list[Variables]:
        """A run for each bit, in which the axes are flipped whose code has it."""
        codes = np.flatnonzero(self._axis_of)
        bits = range(int(codes[-1]).bit_length())
        return [self.rerun(flipping(self._axis_of[codes[codes >> bit & 1 > 0]])) for bit in bits]

    def _by_codes(self, name: str, actual: object) -> Iterator[Followers]:
        """Read each cell's axis from the runs in which it changes sign, which spell its code."""
        others = (run.get(name) for run in self._coded)
        for a, e, *coded in leaves(actual, self.expected[name], *others):
            telling, slack = _is_telling(e), _ALIKE * largest(np.abs(e))
            with np.errstate(all="ignore"):
                codes = sum((np.abs(e + other) <= slack) << bit for bit, other in enumerate(coded))
            yield self._axis_of[np.asarray(codes)[telling]], _votes(a, e, telling)


def _is_telling(cells: Floats) -> NDArray[np.bool_]:
    sizes = np.abs(cells)
    return np.asarray(np.isfinite(sizes) & (sizes > _TELLING * largest(sizes)))


def _votes(actual: Floats, expected: Floats, telling: NDArray[np.bool_]) -> Floats:
    return np.sign(actual[telling]) * np.sign(expected[telling])
