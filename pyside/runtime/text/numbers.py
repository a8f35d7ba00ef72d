"""How R writes doubles: the fewest digits that show each to the precision asked for."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from pyside.rtypes import Array, objects
from pyside.runtime.text.settings import OPTIONS, digits_or_default

FULL_DIGITS = 15


class NumberFormat(NamedTuple):
    """One format for a set of doubles, so that their decimal points line up."""

    width: int
    decimals: int
    scientific: bool

    def write(self, value: float, na: str = "NA") -> str:
        """Write `value` in this format, without padding."""
        if not math.isfinite(value):
            return special_text(value, na)
        # Adding zero turns -0.0 into 0.0.
        return f"{value + 0.0:.{self.decimals}{'e' if self.scientific else 'f'}}"


def special_text(value: float, na: str = "NA") -> str:
    """Write a double that is not finite."""
    if math.isnan(value):
        return na
    return "Inf" if value > 0 else "-Inf"


def significant(value: float, digits: int) -> tuple[int, int]:
    """Return the exponent of `value` rounded to `digits`, and how many of those digits it needs."""
    mantissa, _, exponent = f"{abs(value):.{digits - 1}e}".partition("e")
    return int(exponent), len(mantissa.replace(".", "").rstrip("0")) or 1


def _integer_digits(value: float, exponent: int, digits: int) -> int:
    # 9996 to three digits is 1e+04, yet in fixed notation it still has four.
    slack = 0.5 / 10 ** min(max(digits - exponent, 0), 27)
    rounded_up = 0 < exponent <= 27 and abs(value) < 10**exponent - slack
    return max(1, exponent + 1 - rounded_up)


def common_format(
    values: Iterable[float], digits: float | None = None, nsmall: int = 0, na: str = "NA"
) -> NumberFormat:
    """Choose the format that shows every value to `digits` significant digits.

    Fixed notation wins unless it is wider than scientific by more than the option ``scipen``.
    """
    digits = max(digits_or_default(digits), 1)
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
    scientific_width = negative + figures + (figures > 1) + 4 + long_exponent
    if left + decimals + (decimals > 0) > scientific_width + OPTIONS["scipen"]:
        return NumberFormat(max(scientific_width, special_width), figures - 1, True)
    decimals = max(decimals, nsmall)
    return NumberFormat(max(left + decimals + (decimals > 0), special_width), decimals, False)


def format_numbers(
    values: Iterable[float], digits: float | None = None, nsmall: int = 0, na: str = "NA"
) -> list[str]:
    """Write doubles in a common format and width, as R's ``format`` does."""
    values = [float(value) for value in values]
    form = common_format(values, digits, nsmall, na)
    return [form.write(value, na).rjust(form.width) for value in values]


def number_text(value: float, digits: float | None = FULL_DIGITS) -> str:
    """Write one double. With 15 digits this is ``paste``'s form, and with None ``cat``'s."""
    digits = max(digits_or_default(digits), 1)
    if digits >= 5 and _is_always_fixed(abs(value)):
        return f"{value:.{digits}g}"
    return common_format((value,), digits).write(value)


def _is_always_fixed(size: Any) -> Any:
    return (size >= 1e-3) & (size < 1e4) & (OPTIONS["scipen"] >= 0)


def number_texts(values: Array) -> Array:
    """Write many doubles, each as `number_text` does."""
    texts = objects((f"%.{FULL_DIGITS}g " * len(values) % tuple(values.tolist())).split())
    others = ~_is_always_fixed(np.abs(values))
    texts[others] = objects(map(number_text, values[others].tolist()))
    return texts


def deciding_values(values: Array) -> Array:
    """Pick a few of many doubles that have the same common format as all of them."""
    special = values[~np.isfinite(values)]
    numbers = values[np.isfinite(values) & (np.abs(values) > 1e-290)]
    chosen = [
        np.unique(special),
        special[np.signbit(special)][:1],
        values[np.abs(values) <= 1e-290][:1],
    ]
    if numbers.size:
        digits = min(max(digits_or_default(None), 1), FULL_DIGITS)
        exponents = np.floor(np.log10(np.abs(numbers)))
        mantissas = np.rint(numbers / 10.0 ** (exponents - digits + 1)).astype(np.int64)
        figures = digits - sum(mantissas % 10**power == 0 for power in range(1, digits))
        criteria = (numbers, -numbers, -np.abs(numbers), figures, figures - exponents)
        chosen.append(numbers[[np.argmax(criterion) for criterion in criteria]])
    return np.concatenate(chosen)
