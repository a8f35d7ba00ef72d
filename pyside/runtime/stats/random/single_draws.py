"""Draws one at a time, for the methods that cannot tell beforehand how many words they will take.

Each function takes its words from `Stream.each_word`.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from math import factorial, frexp, log
from statistics import NormalDist
from typing import TypeAlias

from pyside.runtime.stats.random.stream import SMALLEST_UNIFORM, fine_uniform

Words: TypeAlias = Iterator[int]

_LOG_2 = log(2)
# The partial sums of log(2)**k / k!, which reach 1.
_EXPONENTIAL_BOUNDS = [
    sum(_LOG_2**k / factorial(k) for k in range(1, terms + 1)) for terms in range(1, 17)
]
_normal_quantile = NormalDist().inv_cdf


def uniform(words: Words) -> float:
    return next(words) * 2.0**-32 or SMALLEST_UNIFORM


def normal(words: Words) -> float:
    return _normal_quantile(fine_uniform(next(words), next(words)))


def exponential(words: Words) -> float:
    """Draw by Ahrens and Dieter's method SA (1972, Communications of the ACM 15, 873-882)."""
    # The leading zero bits give the whole multiples of log 2, and the others the rest.
    fraction, exponent = frexp(uniform(words))
    rest = 2 * fraction - 1
    if rest > _LOG_2:
        count = bisect_left(_EXPONENTIAL_BOUNDS, rest) + 1
        rest = (min(islice(words, count)) * 2.0**-32 or SMALLEST_UNIFORM) * _LOG_2
    return rest - exponent * _LOG_2


def below(limit: int, words: Words) -> int:
    """Draw what `Stream.below` does."""
    bits = (limit - 1).bit_length()
    while True:
        drawn = next(words) >> 16
        for _ in range(bits // 16):
            drawn = drawn << 16 | next(words) >> 16
        if (drawn := drawn & (1 << bits) - 1) < limit:
            return drawn
