"""The line search of Moré and Thuente (1994), with the settings that L-BFGS-B gives it."""

from collections.abc import Callable
from math import copysign, inf, sqrt
from typing import NamedTuple

# The shares of the first slope by which a step has to lower the value, and flatten the slope.
_DECREASE, _CURVATURE = 1e-3, 0.9
_NARROWEST = 0.1
_SHRINKING = 0.66
_LEAST_GROWTH, _MOST_GROWTH = 1.1, 4.0
_MOST_TRIALS = 20


class Trial(NamedTuple):
    """A step along the line, with the function's value and slope there."""

    step: float
    value: float
    slope: float

    def tilted(self, slope: float) -> "Trial":
        """Return the trial as it is once a line of this slope is taken from the function."""
        return Trial(self.step, self.value - self.step * slope, self.slope - slope)


def line_search(attempt: Callable[[float], Trial], origin: Trial, longest: float) -> Trial | None:
    """Return the last of the trials, which start at a step of 1, or None if none will do."""
    required = _DECREASE * origin.slope
    best = other = origin
    step, low, high = 1.0, 0.0, 1 + _MOST_GROWTH
    widths = [2 * longest, longest]
    is_bracketed = has_turned = False
    for _ in range(_MOST_TRIALS):
        trial = attempt(step)
        is_lower = trial.value <= origin.value + step * required
        is_flat = abs(trial.slope) <= _CURVATURE * -origin.slope
        is_blocked = step == longest and trial.slope <= required
        if (is_lower and (is_flat or is_blocked)) or (is_bracketed and _is_spent(step, low, high)):
            return trial
        has_turned |= is_lower and trial.slope >= 0
        tilt = required if not (has_turned or is_lower) and trial.value <= best.value else 0.0
        here, near, far = (each.tilted(tilt) for each in (trial, best, other))
        step = _next_step(here, near, far if is_bracketed else None, low, high)
        if here.value > near.value:
            other, is_bracketed = trial, True
        elif here.slope * near.slope < 0:
            best, other, is_bracketed = trial, best, True
        else:
            best = trial
        if is_bracketed:
            low, high = sorted((best.step, other.step))
            if high - low >= _SHRINKING * widths[-2]:
                step = (low + high) / 2
            widths.append(high - low)
        else:
            low, high = (step + g * (step - best.step) for g in (_LEAST_GROWTH, _MOST_GROWTH))
        step = min(max(step, 0.0), longest)
        if is_bracketed and _is_spent(step, low, high):
            step = best.step
    return None


def _is_spent(step: float, low: float, high: float) -> bool:
    """Tell whether a bracket is too narrow to be worth another trial."""
    return not low < step < high or high - low <= _NARROWEST * high


def _next_step(trial: Trial, best: Trial, far: Trial | None, low: float, high: float) -> float:
    """Interpolate the next step. `far` is the bracket's other end, once there is a bracket."""
    span = trial.step - best.step

    def distance(step: float) -> float:
        return abs(step - trial.step)

    if trial.value > best.value:
        cubic = _cubic_minimum(best, trial)
        chord = (trial.value - best.value) / span
        parabola = best.step + span * best.slope / (best.slope - chord) / 2
        is_nearer = abs(cubic - best.step) < abs(parabola - best.step)
        return cubic if is_nearer else (cubic + parabola) / 2
    has_crossed, limit = trial.slope * best.slope < 0, high if span > 0 else low
    if not has_crossed and abs(trial.slope) >= abs(best.slope):
        return _cubic_minimum(trial, far) if far else limit
    secant = trial.step - span * trial.slope / (trial.slope - best.slope)
    cubic = _cubic_minimum(trial, best)
    if has_crossed:
        return max(secant, cubic, key=distance)
    if not 0 < (cubic - trial.step) / span < inf:
        cubic = limit
    if far is None:
        return min(max(max(secant, cubic, key=distance), low), high)
    return min(secant, cubic, trial.step + _SHRINKING * (far.step - trial.step), key=distance)


def _cubic_minimum(a: Trial, b: Trial) -> float:
    """Return the local minimum of the cubic through two trials, or infinity if it has none."""
    span = b.step - a.step
    bend = 3 * (a.value - b.value) / span + a.slope + b.slope
    root = copysign(sqrt(max(bend**2 - a.slope * b.slope, 0)), span)
    divisor = 2 * root - a.slope + b.slope
    return a.step + span * (root - a.slope + bend) / divisor if root and divisor else inf
