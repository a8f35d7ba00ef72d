"""``sample`` and ``sample.int``."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import LARGEST_INTEGER, Array, unpack
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import doubles, integer
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.registry import implements
from pyside.runtime.stats.random.stream import BLOCK, random_state
from pyside.runtime.stats.random.weighted_sampling import weighted_sample

# From a larger population, R draws with replacement and discards the repeats.
_LARGEST_URN = 10**7
# Up to this size a Python loop is quicker than NumPy's calls.
_SMALL_URN = 1024


@implements("sample")
def sample(x: Any, size: Any = None, replace: bool = False, prob: Any = None) -> Any:
    """Draw elements of `x`, or numbers from 1 to `x` if that is a single number."""
    value = unpack(x)
    is_number = len(value) == 1 and value.type in ("integer", "double") and not value.classes
    if is_number and 1 <= (number := value.data.item()) < np.inf:
        return sample_int(int(number), size, replace, prob)
    return take(x, sample_int(len(value), size, replace, prob))


@implements("sample.int", kind="vector")
def sample_int(n: Any, size: Any = None, replace: bool = False, prob: Any = None) -> Any:
    """Draw `size` of the numbers from 1 to `n`."""
    population = integer(n)
    count = population if size is None else integer(size)
    if min(count, population) < 0 or (count and not population):
        raise PysideError(f"sample() cannot draw {count} of {population} elements.")
    if count > population and not replace:
        raise PysideError(
            f"sample() cannot draw {count} of {population} elements without replacement.",
            "Draw fewer, or with replacement.",
        )
    if prob is not None:
        drawn = weighted_sample(doubles(prob), population, count, replace)
    elif replace:
        drawn = random_state.below(population, count)
    else:
        drawn = without_replacement(population, count)
    drawn += 1
    return vector(drawn if population <= LARGEST_INTEGER else drawn.astype(float))


def without_replacement(population: int, count: int) -> Array:
    """Draw `count` positions, from 0, out of an urn whose last element fills each gap."""
    if population <= _SMALL_URN:
        urn, drawn = list(range(population)), []
        for place in _small_places(population, count):
            drawn.append(urn[place])
            urn[place] = urn[-1]
            urn.pop()
        return np.array(drawn, dtype=np.int64)
    if count < 2 or (population > _LARGEST_URN and count <= population / 2):
        return _without_repeats(population, count)
    return _contents(_places(population, count), population)


def _without_repeats(population: int, count: int) -> Array:
    drawn = random_state.below(population, count)
    while len(drawn := pd.unique(drawn)) < count:
        drawn = np.concatenate([drawn, random_state.below(population, count - len(drawn))])
    return drawn


def _small_places(size: int, count: int) -> list[int]:
    """Draw a place below `size`, then one below ``size - 1``, and so on, from one word each."""
    places: list[int] = []
    while len(places) < count:
        for word in random_state.words(count - len(places)).tolist():
            if (place := word >> 16 & (1 << (size - 1).bit_length()) - 1) < size:
                places.append(place)
                size -= 1
    return places


def _places(size: int, count: int) -> Array:
    """Draw what `_small_places` does, for an urn of any size, a block at a time."""
    blocks = []
    while count and size > _SMALL_URN:
        with_as_many_bits = size - (1 << (size - 1).bit_length() - 1)
        drawn = random_state.candidates(size, min(count, with_as_many_bits, BLOCK))
        # Whether a draw fits depends on how many fitted before it. That is in doubt only for those
        # near the top, and a few rounds settle them.
        fits = drawn <= size - len(drawn)
        doubtful = np.flatnonzero(~fits & (drawn < size))
        room = size - drawn[doubtful] - fits.cumsum()[doubtful]
        guess = room > 0
        while not np.array_equal(guess, revised := room > guess.cumsum() - guess):
            guess = revised
        fits[doubtful] = guess
        blocks.append(drawn.compress(fits))
        size, count = size - len(blocks[-1]), count - len(blocks[-1])
    return np.concatenate([*blocks, np.array(_small_places(size, count), dtype=np.int64)])


def _contents(places: Array, size: int) -> Array:
    """Return what the urn holds at each of `places` in turn, without taking the steps in turn.

    A place holds its own number until it is visited. Step s then fills it with what is last in the
    urn, at ``size - 1 - s``, which is in turn that number or what the last visit there put in.
    """
    count = len(places)
    # One sort of place and step, packed together, lists each place's visits in order.
    shift = count.bit_length()
    visits = places << shift
    visits |= np.arange(count)
    visits.sort()
    place, step = visits >> shift, visits & (1 << shift) - 1
    revisited = np.append(place[1:] == place[:-1], False)

    # For each step, the earliest one that moved the same element.
    first_mover = np.arange(count)
    refills = np.flatnonzero(~revisited & (place >= size - count))
    unsettled = size - 1 - place[refills]
    first_mover[unsettled] = step[refills]
    while len(unsettled):
        nearer = first_mover[unsettled]
        first_mover[unsettled] = further = first_mover[nearer]
        unsettled = unsettled.compress(further != nearer)

    earlier = np.flatnonzero(revisited)
    places[step[earlier + 1]] = size - 1 - first_mover[step[earlier]]
    return places
