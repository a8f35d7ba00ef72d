"""The parameters of the runtime's functions, under R's names."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache


@cache
def folded(name: str) -> str:
    """Reduce a name to what ``stringsAsFactors`` and ``strings_as_factors`` have in common."""
    return re.sub(r"[._]", "", name).lower()


@dataclass(frozen=True)
class Signature:
    """How a Python function can be called."""

    positional: tuple[str, ...]
    keywords: tuple[str, ...]
    required: tuple[str, ...]
    takes_more: bool
    """It has ``*args``."""
    rest: str | None
    """The name of its ``**`` parameter: ``named`` takes data, any other name takes options."""
    switches: tuple[str, ...]
    """The parameters that default to True or False."""

    @property
    def takes_named_data(self) -> bool:
        return self.rest == "named"

    @property
    def takes_options(self) -> bool:
        return self.rest not in (None, "named")

    def starting_with(self, r_name: str) -> set[str]:
        return {name for name in self.keywords if folded(name).startswith(folded(r_name))}

    def find(self, r_name: str) -> str | None:
        """Return the parameter that stands for R's `r_name`."""
        names = (*self.positional, *self.keywords)
        exact = (name for name in names if name.rstrip("_") == r_name.replace(".", "_"))
        alike = (name for name in names if folded(name) == folded(r_name))
        return next(exact, None) or next(alike, None)


def completed(r_name: str, signatures: Sequence[Signature]) -> str | None:
    """Return the one parameter that `r_name` is, or is the start of."""
    if exact := next(filter(None, (signature.find(r_name) for signature in signatures)), None):
        return exact
    candidates = {name for signature in signatures for name in signature.starting_with(r_name)}
    return candidates.pop() if len(candidates) == 1 else None


@cache
def signature_of(function: Callable[..., object]) -> Signature:
    parameters = inspect.signature(function).parameters.values()
    positional = (p for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD))
    keywords = (p for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY))
    single = (p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
    return Signature(
        tuple(p.name for p in positional),
        tuple(p.name for p in keywords),
        tuple(p.name for p in single if p.default is p.empty),
        any(p.kind is p.VAR_POSITIONAL for p in parameters),
        next((p.name for p in parameters if p.kind is p.VAR_KEYWORD), None),
        tuple(p.name for p in parameters if isinstance(p.default, bool)),
    )
