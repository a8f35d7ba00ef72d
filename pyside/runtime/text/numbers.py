"""How R writes doubles: the fewest digits that show each to the precision asked for."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pyside.rtypes import Array
from pyside.runtime.text.digits import FULL_DIGITS, rounded, significant
from pyside.runtime.text.settings import OPTIONS, digits_or_default

# Below this many numbers, a loop is quicker than setting up work on arrays.
_MANY = 100
_EXPONENT_WIDTH = len("e+05")


class NumberFormat(NamedTuple):
    """One format for a set of doubles, so that their decimal points line up."""

    width: int
    decimals: int
    scientific: bool

    def write(self, values: Iterable[float], na: str = "NA") -> list[str]:
        """Write `values` in this format, without padding."""
        form = f"%.{self.decimals}{'e' if self.scientific else 'f'}"
        # Adding zero turns -0.0 into 0.0.
        return [form % (x + 0.0) if math.isfinite(x) else special_text(x, na) for x in values]


def special_text(value: float, na: str = "NA") -> str:
    """Write a double that is not finite. R's NaN, as opposed to its NA, has the sign bit set."""
    negative = math.copysign(1, value) < 0
    if math.isnan(value):
        return "NaN" if negative else na
    return "-Inf" if negative else "Inf"


def _integer_digits(value: float, exponent: int, digits: int) -> int:
    # 9996 to three digits is 1e+04, yet in fixed notation it still has four. R makes this check
    # only for the powers of ten that a long double holds exactly.
    exact_powers = 27
    slack = 0.5 / 10 ** min(max(digits - exponent, 0), exact_powers)
    rounded_up = 0 < exponent <= exact_powers and abs(value) < 10**exponent - slack
    return max(1, exponent + 1 - rounded_up)


def common_format(
    values: Iterable[float], digits: float | None = None, nsmall: int = 0, na: str = "NA"
) -> NumberFormat:
    """Choose the format that shows every value to `digits` significant digits.

    Fixed notation wins unless it is wider than scientific by more than the option ``scipen``.
    """
    digits = digits_or_default(digits)
    left = decimals = figures = special_width = 0
    negative = long_exponent = False
    for value in values:
        if not math.isfinite(value):
            special_width = max(special_width, len(special_text(value, na)))
            continue
        exponent, needed = significant(value, digits)
        negative |= value < 0
        long_exponent |= exponent >= 100 or exponent <= -99
        left = max(left, _integer_digits(value, exponent, digits) + (value < 0))
        decimals = max(decimals, needed - exponent - 1)
        figures = max(figures, needed)
    if not figures:
        return NumberFormat(special_width, 0, False)
    scientific_width = negative + figures + (figures > 1) + _EXPONENT_WIDTH + long_exponent
    if left + decimals + (decimals > 0) > scientific_width + OPTIONS["scipen"]:
        return NumberFormat(max(scientific_width, special_width), figures - 1, True)
    decimals = max(decimals, nsmall)
    return NumberFormat(max(left + decimals + (decimals > 0), special_width), decimals, False)


def deciding_values(values: Array, digits: float | None = None) -> Array:
    """Pick a few of many doubles that have the same common format as all of them."""
    digits = digits_or_default(digits)
    if len(values) < _MANY or digits > FULL_DIGITS:
        return values
    _, exponents, figures, settled = rounded(values, digits)
    unsettled, _ = _distinct(values[~settled])
    if not settled.any():
        return unsettled
    criteria = (values, -values, figures, figures - exponents)
    extremes = [np.argmax(np.where(settled, criterion, -np.inf)) for criterion in criteria]
    return np.concatenate([unsettled, values[extremes]])


def format_numbers(
    values: Iterable[float], digits: float | None = None, nsmall: int = 0, na: str = "NA"
) -> list[str]:
    """Write doubles in a common format and width, as R's ``format`` does."""
    numbers = np.asarray(values if isinstance(values, np.ndarray) else list(values), dtype=float)
    form = common_format(deciding_values(numbers, digits).tolist(), digits, nsmall, na)
    return [text.rjust(form.width) for text in form.write(numbers.tolist(), na)]


def number_text(value: float, digits: float | None = FULL_DIGITS) -> str:
    """Write one double. With 15 digits this is ``paste``'s form, and with None ``cat``'s."""
    digits = digits_or_default(digits)
    # In this range both R and C's %g always choose fixed notation.
    if digits >= 5 and 1e-3 <= abs(value) < 1e4 and OPTIONS["scipen"] >= 0:
        return f"{value:.{digits}g}"
    return common_format((value,), digits).write((value,))[0]


def number_texts(values: Array, digits: float | None = FULL_DIGITS) -> list[str]:
    """Write many doubles, each as `number_text` does."""
    digits = digits_or_default(digits)
    if len(values) < _MANY or digits > FULL_DIGITS:
        return [number_text(value, digits) for value in values.tolist()]
    texts: list[str] = number_column(values, digits).to_numpy(zero_copy_only=False).tolist()
    return texts


def number_column(values: Array, digits: int = FULL_DIGITS) -> pa.Array:
    """Write many doubles into an Arrow array, each as `number_text` does."""
    # For a number that is already rounded, the shortest text has R's digits.
    nearest, exponents, figures, settled = rounded(values, digits)
    decimals = np.maximum(figures - exponents - 1, 0)
    fixed_width = np.maximum(exponents + 1, 1) + decimals + (decimals > 0)
    fixed = fixed_width <= figures + (figures > 1) + _EXPONENT_WIDTH + OPTIONS["scipen"]
    usual = settled & fixed & (exponents < digits)
    return shortest_texts(nearest, ~usual, values, lambda value: number_text(value, digits))


def shortest_texts(
    values: Array, unusual: Array, originals: Array, write: Callable[[float], str]
) -> pa.Array:
    """Write doubles quickly, in fixed notation and the fewest digits that read back the same.

    Where they are `unusual`, or Arrow would use an exponent, `write` is given `originals` instead.
    """
    texts = pa.array(values).cast(pa.string())
    unusual = unusual | pc.match_substring(texts, "e").to_numpy(zero_copy_only=False)
    distinct, places = _distinct(originals[unusual])
    written = pa.array(map(write, distinct.tolist()), pa.string())
    return pc.replace_with_mask(texts, unusual, written.take(places))


def _distinct(values: Array) -> tuple[Array, Array]:
    # By their bits, so that NA and NaN stay apart.
    bits, places = np.unique(values.view(np.int64), return_inverse=True)
    return bits.view(float), places
