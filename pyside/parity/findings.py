"""What a comparison finds: differences, their causes, and the report that holds both."""

import math
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

import numpy as np

DIFFERENCES_SHOWN = 12
CHARACTERS_SHOWN = 200


class Verdict(StrEnum):
    """The outcome of one comparison."""

    EQUAL = "equal"
    EQUAL_UP_TO_SIGN = "equal up to sign"
    DIFFERENT = "different"


@dataclass(frozen=True)
class Difference:
    """One way in which two values differ. An array's worst cell stands for the array.

    Attributes
    ----------
    path
        Python code that reaches the place, starting from the name of the value.
    kind
        "value", "missing", "label", "shape", "type", "absent", "extra", "axis" or "empty".
    actual, expected
        What each side has there.
    size
        How far apart they are; infinite where that is no distance.
    detail
        What else is known, such as how many cells differ.
    """

    path: str
    kind: str
    actual: object
    expected: object
    size: float = math.inf
    detail: str = ""

    def __str__(self) -> str:
        actual, expected = show_apart(self.actual, self.expected)
        size = f"off by {self.size:.2g}" if math.isfinite(self.size) else ""
        remarks = "; ".join(filter(None, (size, self.detail)))
        return f"{self.path}: {actual} against R's {expected}" + (f" ({remarks})" * bool(remarks))

    def as_json(self) -> dict[str, Any]:
        """Return the fields as values that strict JSON can hold."""
        size = self.size if math.isfinite(self.size) else None
        values = {"actual": _plain(self.actual), "expected": _plain(self.expected), "size": size}
        return {**vars(self), **values}


@dataclass(frozen=True)
class Cause:
    """A known reason for a difference. It is named only if undoing it gave agreement.

    Attributes
    ----------
    name
        A fixed identifier, such as "divisor".
    explanation, fix
        What happened, and what to change on the Python side.
    path
        The value that it explains.
    """

    name: str
    explanation: str
    fix: str
    path: str = ""

    def __str__(self) -> str:
        return f"{self.path}: {self.explanation}\n  {self.fix}"


@dataclass(repr=False)
class Report:
    """The result of `compare`. It is true if the two sides agree, and prints readably.

    Attributes
    ----------
    name
        What the paths call the compared value.
    differences, causes
        What differs and, where that is known, why.
    flipped
        The axes or columns that agree with the opposite sign.
    mixed
        The tied and null axes that agree as a subspace, but not one by one.
    notes
        What was left out of the comparison, and why.
    compared
        How many values were compared. Missing values do not count.
    largest_error
        The largest numerical difference, relative to the size of the array it was found in.
    """

    name: str = "result"
    differences: list[Difference] = field(default_factory=list)
    causes: list[Cause] = field(default_factory=list)
    flipped: list[str] = field(default_factory=list)
    mixed: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    compared: int = 0
    largest_error: float = 0.0

    @property
    def ok(self) -> bool:
        """Whether the two sides agree."""
        return not self.differences

    @property
    def verdict(self) -> Verdict:
        """Equal, equal up to sign, or different."""
        if self.differences:
            return Verdict.DIFFERENT
        return Verdict.EQUAL_UP_TO_SIGN if self.flipped or self.mixed else Verdict.EQUAL

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        if self.ok:
            signs = f", up to the sign of {abridge(self.flipped)}" if self.flipped else ""
            lines = [f"{self.name} agrees with R{signs}. Values compared: {self.compared:,}."]
            if self.mixed:
                lines.append(f"Tied or null, so compared as a subspace: {abridge(self.mixed)}.")
        else:
            lines = [f"{self.name} differs from R."]
            lines += [f"  {difference}" for difference in self.differences[:DIFFERENCES_SHOWN]]
            if len(self.differences) > DIFFERENCES_SHOWN:
                lines.append(f"  ... and {len(self.differences) - DIFFERENCES_SHOWN} more.")
            lines += [f"Why: {cause}" for cause in self.causes[:DIFFERENCES_SHOWN]]
        return "\n".join([*lines, *(f"Note: {note}" for note in self.notes[:DIFFERENCES_SHOWN])])

    __repr__ = __str__

    def as_json(self) -> dict[str, Any]:
        """Return the report as values that strict JSON can hold."""
        return {
            "name": self.name,
            "ok": self.ok,
            "verdict": self.verdict.value,
            "compared": self.compared,
            "largest_error": self.largest_error if math.isfinite(self.largest_error) else None,
            "flipped": self.flipped,
            "mixed": self.mixed,
            "notes": self.notes,
            "differences": [difference.as_json() for difference in self.differences],
            "causes": [asdict(cause) for cause in self.causes],
        }

    def differ(
        self,
        path: str,
        kind: str,
        actual: object,
        expected: object,
        size: float = math.inf,
        detail: str = "",
    ) -> None:
        """Add a difference."""
        actual, expected = (
            x.item() if isinstance(x, np.generic) else x for x in (actual, expected)
        )
        self.differences.append(Difference(path, kind, actual, expected, float(size), detail))

    def count(self, values: int, error: float = 0.0) -> None:
        """Take note of compared values, and of their largest relative error."""
        self.compared += values
        self.largest_error = max(self.largest_error, float(error))


class Words(str):
    """A description that stands in for a value, and so is shown without quotes."""

    def __repr__(self) -> str:
        return str(self)


def abridge(items: list[str], limit: int = 6) -> str:
    """Join the first few items, and count the rest."""
    rest = f" and {len(items) - limit} more" if len(items) > limit else ""
    return ", ".join(items[:limit]) + rest


def show_apart(actual: object, expected: object) -> tuple[str, str]:
    """Show two values, numbers with just enough digits to tell them apart."""
    if isinstance(actual, float) and isinstance(expected, float):
        digits = next((n for n in range(4, 17) if f"{actual:.{n}g}" != f"{expected:.{n}g}"), 15) + 2
        return f"{actual:.{min(digits, 17)}g}", f"{expected:.{min(digits, 17)}g}"
    return _clip(repr(actual)), _clip(repr(expected))


def _clip(text: str) -> str:
    return text if len(text) <= CHARACTERS_SHOWN else f"{text[:CHARACTERS_SHOWN]}..."


def _plain(value: object) -> object:
    finite = isinstance(value, float) and math.isfinite(value)
    return value if finite or isinstance(value, str | int | None) else _clip(repr(value))
