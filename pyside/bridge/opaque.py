"""R values that have no Python form."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Opaque:
    """A description of a function, call, formula, environment or S4 object.

    A call, formula or name can be passed back to R as it is. The rest need a `handle`.
    """

    type: str
    """R's ``typeof``."""
    r_class: tuple[str, ...]
    text: str
    """R source, where there is any."""
    handle: str | None = field(default=None, compare=False, repr=False)
    """Where the value is kept, in a session that was opened with ``handles=True``."""
