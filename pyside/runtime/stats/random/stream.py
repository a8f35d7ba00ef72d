"""R's default stream of random numbers, the Mersenne Twister, and ``set.seed``."""

import secrets
from collections.abc import Callable, Iterator
from itertools import accumulate, chain, repeat
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import LARGEST_INTEGER, Array, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import integer
from pyside.runtime.registry import implements

_STATE_WORDS = 624
_SCRAMBLES = 51
# The first element of .Random.seed, for Mersenne-Twister, Inversion and Rejection.
_DEFAULT_KINDS = 10403
_NA_WORD = -(2**31)
# What R gives in place of a uniform number of exactly 0.
SMALLEST_UNIFORM = 0.5 / (2**32 - 1)
# Long runs are drawn in blocks, so that the intermediate arrays stay in the processor's cache.
BLOCK = 8192


class Stream:
    """A generator whose draws are R's, word for word. No method takes more words than R would."""

    def __init__(self) -> None:
        self._twister = np.random.MT19937()

    def seed(self, seed: int) -> None:
        """Start afresh, filling the state from a congruential generator as ``set.seed`` does."""
        steps = range(_SCRAMBLES + _STATE_WORDS)
        words = accumulate(steps, lambda word, _: (69069 * word + 1) % 2**32, initial=seed)
        self._load(np.array(list(words)[-_STATE_WORDS:]), _STATE_WORDS)

    def export(self) -> Any:
        """Return the state as R's ``.Random.seed``."""
        state = self._twister.state["state"]
        words = np.r_[_DEFAULT_KINDS, state["pos"], state["key"].view(np.int32)].astype(np.int64)
        return pd.arrays.IntegerArray(words, words == _NA_WORD)

    def restore(self, random_seed: Any) -> None:
        """Go on from R's ``.Random.seed``."""
        words = np.nan_to_num(unpack(random_seed).flat, nan=_NA_WORD).astype(np.int64)
        if words[0] != _DEFAULT_KINDS:
            raise PysideError(
                "R was switched to a random number generator that a port cannot continue.",
                "Take RNGkind() and the kind arguments of set.seed() out of the script.",
            )
        self._load(words[2:], int(words[1]))

    def words(self, count: int) -> Array:
        """Draw integers of 32 bits."""
        return self._twister.random_raw(count).view(np.int64)

    def each_word(self, surely_needed: Callable[[], int]) -> Iterator[int]:
        """Yield words without end, drawing ahead only as many as are `surely_needed`."""
        blocks = (self.words(min(surely_needed(), BLOCK)).tolist() for _ in repeat(None))
        return chain.from_iterable(blocks)

    def uniform(self, count: int) -> Array:
        """Draw numbers strictly between 0 and 1."""
        if count > BLOCK:
            return _in_blocks(self.uniform, count)
        return np.maximum(self.words(count) * 2.0**-32, SMALLEST_UNIFORM)

    def normal(self, count: int) -> Array:
        """Draw standard normal numbers."""
        from scipy.special import ndtri

        if count > BLOCK:
            return _in_blocks(self.normal, count)
        words = self.words(2 * count)
        return np.asarray(ndtri(fine_uniform(words[::2], words[1::2])))

    def candidates(self, limit: int, count: int) -> Array:
        """Draw integers below the first power of two that reaches `limit`, 16 bits to a word."""
        bits = (limit - 1).bit_length()
        width = bits // 16 + 1
        pieces = self.words(count * width) >> 16
        drawn = pieces[::width]
        for place in range(1, width):
            drawn = drawn << 16 | pieces[place::width]
        return drawn & (1 << bits) - 1

    def below(self, limit: int, count: int) -> Array:
        """Draw integers from 0 to ``limit - 1``, rejecting the candidates that are too large."""
        kept, filled = np.empty(count, dtype=np.int64), 0
        while filled < count:
            drawn = self.candidates(limit, min(count - filled, BLOCK))
            drawn = drawn.compress(drawn < limit)
            kept[filled : filled + len(drawn)] = drawn
            filled += len(drawn)
        return kept

    def _load(self, words: Array, position: int) -> None:
        self._twister.state = {
            "bit_generator": "MT19937",
            "state": {"key": words.astype(np.uint32), "pos": position},
        }


def fine_uniform(first: Any, second: Any) -> Any:
    """Join two words into the probability that a normal draw inverts, to reach far tails."""
    return ((first >> 5) + second * 2.0**-32) * 2.0**-27


def _in_blocks(draw: Callable[[int], Array], count: int) -> Array:
    draws = np.empty(count)
    for start in range(0, count, BLOCK):
        draws[start : start + BLOCK] = draw(min(BLOCK, count - start))
    return draws


random_state = Stream()


@implements("set.seed", kind="null", visible=False)
def set_seed(seed: Any, kind: Any = None, normal_kind: Any = None, sample_kind: Any = None) -> None:
    """Start R's stream of random numbers from `seed`. Only R's default kinds are accepted."""
    choice(kind, ("Mersenne-Twister", "default"))
    choice(normal_kind, ("Inversion", "default"))
    choice(sample_kind, ("Rejection", "default"))
    number = secrets.randbits(31) if seed is None else integer(seed)
    if abs(number) > LARGEST_INTEGER:
        raise PysideError(f"The seed {number} is too large.", f"Give up to {LARGEST_INTEGER}.")
    random_state.seed(number)
