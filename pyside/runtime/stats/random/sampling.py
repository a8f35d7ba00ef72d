"""``sample`` and ``sample.int``."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, unpack
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import doubles, integer
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.registry import implements
from pyside.runtime.stats.random.stream import random_state
from pyside.runtime.stats.random.weighted_sampling import weighted_sample

# From a larger population, R draws with replacement and discards the repeats.
_LARGEST_URN = 10**7
# Up to this size a Python loop is quicker than NumPy's calls.
_SMALL_URN = 1024
_BATCH = 16384


@implements("sample")
def sample(x: Any, size: Any = None, replace: bool = False, prob: Any = None) -> Any:
    """Draw elements of `x`, or numbers from 1 to `x` if that is a single number."""
    value = unpack(x)
    is_number = len(value) == 1 and value.type in ("integer", "double") and not value.classes
    if is_number and 1 <= value.flat[0] < np.inf:
        return sample_int(value.flat[0], size, replace, prob)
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
    elif replace or count < 2:
        drawn = random_state.below(int(np.ceil(n)), count)
    elif population > _LARGEST_URN and count <= population / 2:
        drawn = _without_repeats(population, count)
    elif population <= _SMALL_URN:
        drawn = _from_small_urn(population, count)
    else:
        drawn = _contents(_places(population, count), population)
    return vector(drawn + 1)


def _without_repeats(population: int, count: int) -> Array:
    drawn = random_state.below(population, 0)
    while len(drawn) < count:
        more = random_state.below(population, count - len(drawn))
        drawn = pd.unique(np.concatenate([drawn, more]))
    return drawn


def _from_small_urn(size: int, count: int) -> Array:
    """Empty an urn in which the last element fills the place of each one drawn."""
    urn, drawn = list(range(size)), []
    for place in _small_places(size, count):
        drawn.append(urn[place])
        urn[place] = urn[-1]
        urn.pop()
    return np.array(drawn)


def _small_places(size: int, count: int) -> list[int]:
    places: list[int] = []
    while len(places) < count:
        for piece in (random_state.words(count - len(places)) >> 16).tolist():
            if (place := piece & (1 << (size - 1).bit_length()) - 1) < size:
                places.append(place)
                size -= 1
    return places


def _places(size: int, count: int) -> Array:
    """Draw a place below `size`, then one below ``size - 1``, and so on."""
    batches = []
    while count and size > _SMALL_URN:
        with_as_many_bits = size - (1 << (size - 1).bit_length() - 1)
        drawn = random_state.candidates(size, min(count, with_as_many_bits, _BATCH))
        # Whether a draw fits depends on how many fitted before it; a few rounds settle that.
        fits = drawn < size
        while not np.array_equal(fits, revised := drawn < size - fits.cumsum() + fits):
            fits = revised
        batches.append(drawn[fits])
        size, count = size - len(batches[-1]), count - len(batches[-1])
    return np.concatenate([*batches, np.array(_small_places(size, count), dtype=np.int64)])


def _contents(places: Array, size: int) -> Array:
    """Return what `_from_small_urn` would find at `places`, without taking the steps in turn."""
    count = len(places)
    shift = count.bit_length()
    visits = np.sort(places << shift | np.arange(count))
    place, step = visits >> shift, visits & (1 << shift) - 1
    revisited = np.append(place[1:] == place[:-1], False)
    # Step s moves the element at size - 1 - s, which the last visit to that place put there.
    source = np.arange(count)
    refilled = ~revisited & (place >= size - count)
    moving = size - 1 - place[refilled]
    source[moving] = step[refilled]
    while len(moving):
        nearer = source[moving]
        source[moving] = further = source[nearer]
        moving = moving[further != nearer]
    earlier = np.flatnonzero(revisited)
    places[step[earlier + 1]] = size - 1 - source[step[earlier]]
    return places
