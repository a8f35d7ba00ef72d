"""A root of a function of one number. SciPy's search takes other steps, and so stops elsewhere."""

from collections.abc import Callable
from math import copysign

from pyside.linalg.arrays import EPSILON


def brent_root(f: Callable[[float], float], a: float, b: float) -> float:
    """Find where `f` changes sign between `a` and `b`, to ``uniroot``'s default tolerance.

    The method is Brent's (1973, Algorithms for Minimization without Derivatives, chapter 4): `b` is
    the best guess, `a` the one before, and the root lies between `b` and `c`.
    """
    fa, fb = f(a), f(b)
    c, fc = a, fa
    while True:
        last_step = abs(b - a)
        if abs(fc) < abs(fb):
            a, b, c, fa, fb, fc = b, c, b, fb, fc, fb
        least, step = 2 * EPSILON * abs(b) + EPSILON**0.25 / 2, (c - b) / 2
        if abs(step) <= least or fb == 0:
            return float(b)
        if last_step >= least and abs(fa) > abs(fb):
            # Interpolate the inverse function, through two points or through three.
            guess = (a - b) * fb / (fb - fa)
            if a != c:
                guess = guess * fc / (fc - fa) + (c - b) * fa * fb / ((fc - fa) * (fc - fb))
            if guess * step > 0 and abs(guess) < min(1.5 * abs(step) - least / 2, last_step / 2):
                step = guess
        a, fa = b, fb
        b += copysign(max(abs(step), least), step)
        if (fb := f(b)) * fc > 0:
            c, fc = a, fa
