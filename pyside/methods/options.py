"""Checks of the options that the methods share."""

from collections.abc import Sequence
from numbers import Real
from typing import Literal, TypeVar, cast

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


def require_count(solver: str, name: str, count: int | None) -> None:
    """Raise if the solver "truncated" is not told, by the option `name`, where to stop."""
    if solver == "truncated" and count is None:
        raise PysideError(
            'solver="truncated" needs to know how many axes to find.',
            f"Pass {name}, as in {name}=10.",
            f"Add --{name}, as in --{name} 10.",
        )


def count_option(name: str, value: object) -> int | None:
    """Return a number of axes, cut to a whole number as R does. None stands for all."""
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, Real) or not 1 <= cast(float, value) < 1e18:
        raise PysideError(
            f"{name}={value!r} is not a number of axes.", "Give 1 or more, or leave it out for all."
        )
    return int(float(value))
