"""Find the signs of a script's axes under which R gives what Python gave."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from pyside.parity.scripts.leaves import largest, leaves
from pyside.parity.scripts.steps import Probe

SIGNS = "scripts/signs.R"
_ALIKE = 1e-6


def flipping(axes: Iterable[int] = (), *, spoiling: bool = False) -> Probe:
    """Return the probe that counts R's axes, from 1 through the whole script, and flips `axes`.

    With `spoiling`, it scrambles the tied and null axes instead.
    """
    return Probe(SIGNS, (np.array(list(axes), dtype=int), spoiling))


def guess_flips(
    actual: Mapping[str, object],
    expected: Mapping[str, object],
    axis_count: int,
    rerun: Callable[[Sequence[int]], Mapping[str, object]],
) -> dict[int, bool]:
    """Guess, for each axis of R's that shows in `actual`, whether Python has it flipped.

    Each axis gets a binary code, and R runs once for each bit with the axes flipped that have it.
    The runs in which a cell changes sign then spell the code of the axis that it follows.
    The caller tests the guess.
    """
    # Odd parity keeps the product of two axes from spelling a third.
    axis_of = {2 * n + (n.bit_count() + 1) % 2: n + 1 for n in range(axis_count)}
    bits = range(max(axis_of).bit_length())
    runs = [rerun([axis for code, axis in axis_of.items() if code >> bit & 1]) for bit in bits]
    flips: dict[int, bool] = {}
    for name, value in actual.items():
        for a, e, *others in leaves(value, expected[name], *(run.get(name) for run in runs)):
            slack = _ALIKE * largest(np.abs(e))
            with np.errstate(all="ignore"):
                telling = np.abs(e) > 10 * slack
                codes = sum((np.abs(e + other) <= slack) << bit for bit, other in enumerate(others))
                votes = np.sign(a) * np.sign(e)
            for code in np.unique(np.asarray(codes)[telling]).tolist():
                if code in axis_of:
                    flips.setdefault(axis_of[code], np.nansum(votes[telling & (codes == code)]) < 0)
    return flips
