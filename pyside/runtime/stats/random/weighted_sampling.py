"""Sampling with unequal probabilities, by the three methods that R chooses among."""

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array
from pyside.runtime.stats.random import single_draws
from pyside.runtime.stats.random.stream import random_state

# R turns to Walker's method when more than this many outcomes are reasonably likely.
_MANY_OUTCOMES = 200


def weighted_sample(weights: Array, population: int, count: int, replace: bool) -> Array:
    """Draw `count` positions, from 0, with chances in proportion to `weights`."""
    if len(weights) != population:
        raise PysideError(f"sample() has {len(weights)} probabilities for {population} elements.")
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise PysideError("sample(): prob holds a negative, infinite or missing value.")
    if np.count_nonzero(weights) < (1 if replace else max(count, 1)):
        raise PysideError(f"sample(): too few probabilities are positive to draw {count}.")
    chances = weights / weights.cumsum()[-1]
    if replace and np.count_nonzero(population * chances > 0.1) > _MANY_OUTCOMES:
        return _by_aliases(chances, count)
    order = _likeliest_first(chances)
    chances, uniforms = chances[order], random_state.uniform(count)
    if replace:
        return np.asarray(order[chances.cumsum()[:-1].searchsorted(uniforms)])
    outcomes, drawn, remaining = order.tolist(), [], 1.0
    for share in uniforms.tolist():
        place = chances[:-1].cumsum().searchsorted(remaining * share)
        drawn.append(outcomes.pop(place))
        remaining -= chances[place]
        chances[place:-1] = chances[place + 1 :]
        chances = chances[:-1]
    return np.array(drawn, dtype=np.int64)


def _likeliest_first(chances: Array) -> Array:
    """Order by decreasing chance, leaving ties where a heapsort does, as R's draws depend on it."""
    order = np.argsort(-chances)
    if np.diff(chances[order]).all():
        return order
    keys, heap = chances.tolist(), list(range(len(chances)))

    def sink(parent: int, end: int) -> None:
        while (child := 2 * parent + 1) < end:
            child += child + 1 < end and keys[heap[child + 1]] < keys[heap[child]]
            if keys[heap[parent]] <= keys[heap[child]]:
                return
            heap[parent], heap[child], parent = heap[child], heap[parent], child

    for parent in reversed(range(len(heap) // 2)):
        sink(parent, len(heap))
    for end in reversed(range(1, len(heap))):
        heap[0], heap[end] = heap[end], heap[0]
        sink(0, end)
    return np.array(heap)


def _by_aliases(chances: Array, count: int) -> Array:
    """Walker's method: each of equally likely cells is shared by its owner and one alias."""
    size = len(chances)
    scaled = chances * size
    poor, rich = np.flatnonzero(scaled < 1).tolist(), np.flatnonzero(scaled >= 1).tolist()
    shares, aliases = scaled.tolist(), list(range(size))
    for cell in poor:
        if not rich:
            break
        aliases[cell] = donor = rich[-1]
        shares[donor] += shares[cell] - 1
        if shares[donor] < 1:
            poor.append(rich.pop())
    drawn: list[int] = []
    words = random_state.each_word(lambda: count - len(drawn))
    for _ in range(count):
        cell = single_draws.below(size, words)
        drawn.append(cell if single_draws.uniform(words) < shares[cell] else aliases[cell])
    return np.array(drawn, dtype=np.int64)
