"""Causes that multiply every value by the same number."""

from collections.abc import Iterator
from dataclasses import replace

from pyside.parity.diagnosis.attempts import Attempt, Evidence
from pyside.parity.findings import Cause
from pyside.parity.tolerances import COINCIDENCE

# Smaller counts, and those that are a change of unit, fit too many ratios that are not about n.
_INFERRED_COUNTS = range(5, 100_001)
_UNITS = {10, 100, 1000, 10_000, 100_000}

_DIVISOR_FIX = (
    "One side divides by n where the other divides by n-1, as R's sd, var, scale and prcomp do. "
    "Pass ddof=1, and standardise with ps.scale rather than StandardScaler."
)
_FACTOR_OF_N = "factor of n"
_COUNT_FIX = "One side has a sum of squares where the other has a variance. R divides by n-1."


def named_factors(
    ratio: float, attempt: Attempt, evidence: Evidence
) -> Iterator[tuple[Cause, float]]:
    """Yield each known factor that may be `ratio`, with the cause that it stands for."""
    rows, columns = attempt.expected.shape
    known = evidence.background.rows or (rows if not attempt.is_vector and rows > columns else None)
    if known:
        yield from _in_terms_of(known, f"for n = {known}")
    # The ratio of two whole numbers, such as 6 and 5, fits some n by chance.
    elif any((side[attempt.sample] % 1 > 0).any() for side in (attempt.actual, attempt.expected)):
        squared = [ratio, ratio**2, 1 / ratio, ratio**-2]
        guesses = [round(x / (x - 1)) for x in squared if x > 1] + [round(x) for x in squared]
        for n in guesses:
            if n in _INFERRED_COUNTS and n not in _UNITS:
                for cause, factor in _in_terms_of(n, f"if the table has n = {n} rows"):
                    if abs(ratio / factor - 1) <= COINCIDENCE:
                        yield _either_count(cause, n), factor


def times(factor: float) -> str:
    """Start an explanation by a common factor."""
    return f"every value is {factor:.7g} times R's"


def _either_count(cause: Cause, n: int) -> Cause:
    """An inferred factor of n may as well be the n-1 of a table with one more row."""
    if cause.name != _FACTOR_OF_N:
        return cause
    both = f"{cause.explanation.removesuffix('.')}, or the same with n-1 if it has {n + 1}."
    return replace(cause, explanation=both)


def _in_terms_of(n: int, circumstance: str) -> Iterator[tuple[Cause, float]]:
    if n < 3:
        return
    formulas = (
        ("divisor", "n/(n-1)", "(n-1)/n", n / (n - 1), _DIVISOR_FIX),
        (_FACTOR_OF_N, "n", "1/n", n, _COUNT_FIX),
        (_FACTOR_OF_N, "n-1", "1/(n-1)", n - 1, _COUNT_FIX),
    )
    for name, formula, inverse, value, fix in formulas:
        forms = {formula: value, inverse: 1 / value}
        forms |= {f"sqrt({text})": factor**0.5 for text, factor in forms.items()}
        for text, factor in forms.items():
            yield Cause(name, f"{times(factor)}, which is {text} {circumstance}.", fix), factor
