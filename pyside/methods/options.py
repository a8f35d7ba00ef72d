"""Checks of the options that the methods share."""

from collections.abc import Sequence
from numbers import Real
from typing import Literal, TypeVar

from pyside.errors import PysideError

Choice = TypeVar("Choice", bound=str)

Signs = Literal["stable", "r"]
SIGNS: tuple[Signs, ...] = ("stable", "r")


def one_of(name: str, value: object, choices: Sequence[Choice]) -> Choice:
    """Return the choice that `value` names, in full or, as in R, by its start."""
    matches = [c for c in choices if isinstance(value, str) and value and c.startswith(value)]
    if len(matches) != 1:
        listed = ", ".join(f'"{choice}"' for choice in choices)
        raise PysideError(f"{name}={value!r} is not known.", f"Choose one of {listed}.")
    return matches[0]


def count_option(name: str, value: object) -> int | None:
    """Return a number of axes, cut to a whole number as R does. None stands for all."""
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, Real) or not 1 <= float(value) < 1e18:
        raise PysideError(
            f"{name}={value!r} is not a number of axes.", "Give 1 or more, or leave it out for all."
        )
    return int(float(value))
