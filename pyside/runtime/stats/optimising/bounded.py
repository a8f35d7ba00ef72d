"""L-BFGS-B as Byrd, Lu, Nocedal and Zhu (1995) describe it, which is the version that R has.

SciPy has a later one, which projects a step that meets a bound where this one shortens it. Both
stop early, so from there on they give answers that differ in the fifth digit.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Array
from pyside.runtime.stats.optimising.line_search import Trial, line_search

# The defaults of R's optim: lmm, maxit and factr.
_MEMORY, _MOST_STEPS, _LEAST_GAIN = 5, 100, 1e7 * EPSILON
_LONGEST_STEP = 1e10


class Point(NamedTuple):
    """A place, with the function's value and gradient there."""

    x: Array
    value: float
    gradient: Array


class Box(NamedTuple):
    """The bounds that every variable has."""

    low: float
    high: float

    def edges(self, direction: Array) -> Array:
        """Return the bound that each variable is heading for."""
        return np.where(direction < 0, self.low, self.high)

    def room(self, x: Array, direction: Array) -> Array:
        """Return the multiple of `direction` that takes each variable to its bound."""
        room = np.full(len(x), np.inf)
        np.divide(self.edges(direction) - x, direction, out=room, where=direction != 0)
        return room


def minimise(
    function: Callable[[Array], tuple[float, Array]], start: Array, box: Box
) -> tuple[Point, int] | None:
    """Return the minimum and the number of evaluations, or None if the search fails.

    `function` gives its value and its gradient.
    """
    evaluations = 0

    def evaluate(x: Array) -> Point:
        nonlocal evaluations
        evaluations += 1
        return Point(x, *function(x))

    here, steps = evaluate(start.clip(*box)), 0
    changes: deque[tuple[Array, Array]] = deque(maxlen=_MEMORY)
    while (here.gradient * (box.edges(-here.gradient) - here.x)).any():
        hessian = _hessian(changes, len(start))
        target, free = _cauchy_point(here, hessian, box)
        if changes and free.any():
            target = _newton_point(here, target, free, hessian, box)
        longest = min(box.room(here.x, target - here.x).min(), _LONGEST_STEP) if steps else 1.0
        there = _towards(evaluate, here, target, longest)
        if there is None and changes:
            changes.clear()
            continue
        steps += 1
        if there is None or steps > _MOST_STEPS:
            return None
        if here.value - there.value <= _LEAST_GAIN * max(abs(here.value), abs(there.value), 1):
            return there, evaluations
        move, turn = there.x - here.x, there.gradient - here.gradient
        if move @ turn > EPSILON * -(move @ here.gradient):
            changes.append((move, turn))
        here = there
    return here, evaluations


def _hessian(changes: Sequence[tuple[Array, Array]], size: int) -> Array:
    """Return the BFGS estimate from the latest changes of place and of gradient."""
    hessian = np.eye(size)
    if changes:
        move, turn = changes[-1]
        hessian *= (turn @ turn) / (move @ turn)
    for move, turn in changes:
        foreseen = hessian @ move
        hessian += np.outer(turn, turn / (move @ turn))
        hessian -= np.outer(foreseen, foreseen / (move @ foreseen))
    return hessian


def _cauchy_point(here: Point, hessian: Array, box: Box) -> tuple[Array, Array]:
    """Go downhill, along any bounds, to the model's first minimum. Mark the variables left free."""
    x, direction = here.x.copy(), -here.gradient
    times, edges = box.room(x, direction), box.edges(direction)
    free = (times > 0) & ((direction != 0) | ((box.low < x) & (x < box.high)))
    direction, elapsed = direction * free, 0.0
    for variable in np.argsort(times, kind="stable"):
        if not direction[variable]:
            continue
        slope = (here.gradient + hessian @ (x - here.x)) @ direction
        wanted = max(-slope / (direction @ hessian @ direction), 0)
        if wanted < times[variable] - elapsed:
            return x + wanted * direction, free
        x += (times[variable] - elapsed) * direction
        x[variable], direction[variable], free[variable] = edges[variable], 0, False
        elapsed = times[variable]
    return x, free


def _newton_point(here: Point, x: Array, free: Array, hessian: Array, box: Box) -> Array:
    """Go from `x` towards the model's minimum over the free variables, as far as the box allows."""
    gradient, move = here.gradient + hessian @ (x - here.x), np.zeros(len(x))
    move[free] = np.linalg.solve(hessian[np.ix_(free, free)], -gradient[free])
    room = box.room(x, move)
    share = min(room.min(), 1)
    return np.where(room == share, box.edges(move), x + share * move)


def _towards(
    evaluate: Callable[[Array], Point], here: Point, target: Array, longest: float
) -> Point | None:
    """Search the line through `target` for a point that is low enough."""
    direction, latest = target - here.x, here

    def attempt(step: float) -> Trial:
        nonlocal latest
        latest = evaluate(target if step == 1 else here.x + step * direction)
        return Trial(step, latest.value, latest.gradient @ direction)

    origin = Trial(0.0, here.value, here.gradient @ direction)
    return latest if origin.slope < 0 and line_search(attempt, origin, longest) else None
