"""What is known about a value for any data. Plain Python is written only where this proves it."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Literal

from pyside.port.reading.syntax import Function

# A scalar has length 1 and no names. An array is a vector or a matrix, we cannot say which.
Shape = Literal[
    "scalar", "vector", "matrix", "array", "frame", "factor", "list", "function", "null", "unknown"
]
# "numeric" is double or integer.
Mode = Literal["double", "integer", "numeric", "logical", "character", "unknown"]

_ATOMIC = ("scalar", "vector", "matrix", "array")
_DIMENSIONS = {"scalar": 1, "vector": 1, "matrix": 2}
_NUMERIC = ("double", "integer", "numeric")


@dataclass(frozen=True)
class Size:
    """A count: `offset` more than the unknown that `token` stands for, or than 0."""

    token: object = None
    offset: int = 0

    def __add__(self, step: int) -> "Size":
        return Size(self.token, self.offset + step)

    def __le__(self, other: "Size") -> bool:
        return self.token is other.token and self.offset <= other.offset


@dataclass(frozen=True)
class Kind:
    """Facts about a value. The default for each field is "not known"."""

    shape: Shape = "unknown"
    mode: Mode = "unknown"
    _: KW_ONLY
    bare: bool = False
    """It has no names or other attributes, so it is a number or a NumPy array."""
    complete: bool = False
    """It holds no NA."""
    as_int: bool = False
    """It is a double in R, but may be a Python int, because ``2`` reads better than ``2.0``."""
    builtin: bool = False
    """It may be one of Python's own numbers, which raise where NumPy's give inf or nan."""
    value: float | str | None = None
    """The scalar itself, where it is a constant."""
    texts: tuple[str, ...] = ()
    """The elements of a character vector that is spelt out."""
    size: Size | None = None
    """What a count equals."""
    at_least: int | None = None
    at_most: Size | None = None
    """The bounds of a count, which prove a subscript to be inside its array."""
    extents: tuple[Size, ...] = ()
    """The length of a vector, or the numbers of rows and columns."""
    layout: object = None
    """Values that share this token have the same size and labels."""
    tall: bool = False
    """A matrix with at least as many rows as columns, so taking several columns keeps it one."""
    labelled: bool = False
    """A matrix that is sure to have dimnames."""
    r_class: str | None = None
    fields: Mapping[str, "Kind"] = field(default_factory=dict)
    """The elements that a list is sure to have."""
    definition: Function | None = None
    """The script's own function."""
    result: "Kind | None" = None
    """What that function returns."""
    silent: bool = False
    """Its result is never printed of itself."""

    @property
    def is_atomic(self) -> bool:
        return self.shape in _ATOMIC

    @property
    def is_numeric(self) -> bool:
        return self.is_atomic and self.mode in _NUMERIC

    @property
    def is_table(self) -> bool:
        return self.shape in ("matrix", "frame")

    @property
    def is_boolean(self) -> bool:
        """True or False, and never NA."""
        return self.shape == "scalar" and self.mode == "logical" and self.complete

    @property
    def is_plain_number(self) -> bool:
        """Numeric, with any NA held as nan, so that NumPy's arithmetic is R's."""
        return self.is_numeric and (self.mode == "double" or self.complete)

    @property
    def is_count(self) -> bool:
        """A Python int."""
        whole = self.mode == "integer" or (self.as_int and self.complete)
        return self.shape == "scalar" and self.complete and whole

    @property
    def length(self) -> int | None:
        """The length of a vector, where that is the same for any data."""
        is_fixed = len(self.extents) == 1 and self.extents[0].token is None
        return self.extents[0].offset if is_fixed else None

    @property
    def whole(self) -> int | None:
        """The value of a count that is the same for any data."""
        return int(self.value) if self.is_count and self.value is not None else None

    @property
    def prints_as_int(self) -> bool:
        """R writes this double just as it writes an integer; from 1e+05 on it does not."""
        return isinstance(self.value, float) and abs(self.value) < 1e5

    def like(self, mode: Mode) -> "Kind":
        """Return the kind of a result computed cell by cell."""
        if not self.is_atomic:
            return FRAME if self.shape == "frame" and mode != "logical" else UNKNOWN
        return Kind(
            self.shape,
            mode,
            bare=self.bare,
            extents=self.extents,
            layout=self.layout,
            tall=self.tall,
            labelled=self.labelled,
        )

    def stored(self) -> "Kind":
        """Return the kind of a variable, whose uses all share one layout."""
        if not self.is_atomic:
            return self
        unknowns = tuple(Size(object()) for _ in range(_DIMENSIONS.get(self.shape, 0)))
        kind = replace(self, layout=self.layout or object(), extents=self.extents or unknowns)
        may_count = kind.shape == "scalar" and kind.is_numeric and not kind.at_most
        return kind.equal_to(Size(object())) if may_count else kind

    def general(self) -> "Kind":
        """Return what also holds for the value that the same code gives another time."""
        return join(self, replace(self, layout=object(), extents=()))

    def equal_to(self, size: Size) -> "Kind":
        """Return the kind of a count that equals `size`."""
        at_least = size.offset if size.token is None else self.at_least
        return replace(self, size=size, at_least=at_least, at_most=size)

    def shifted(self, count: "Kind", step: int) -> "Kind":
        """Return the kind of `count` plus `step`."""
        at_least = None if count.at_least is None else count.at_least + step
        size, at_most = (bound and bound + step for bound in (count.size, count.at_most))
        return replace(self, size=size, at_least=at_least, at_most=at_most)

    def is_within(self, extent: Size) -> bool:
        """Tell whether this is a position from 1 to `extent`."""
        is_positive = self.is_count and (self.at_least or 0) >= 1
        return is_positive and self.at_most is not None and self.at_most <= extent


def scalar(mode: Mode, *, complete: bool = False, builtin: bool = False) -> Kind:
    one = (Size(offset=1),)
    return Kind("scalar", mode, bare=True, complete=complete, builtin=builtin, extents=one)


UNKNOWN = Kind()
NULL = Kind("null")
FRAME = Kind("frame")
LIST = Kind("list")
FUNCTION = Kind("function")
BOOLEAN = scalar("logical", complete=True)
COUNT = scalar("integer", complete=True, builtin=True)
DOUBLE = scalar("double", complete=True, builtin=True)
PLOT = Kind(r_class="ggplot")
# What stands in for code that could not be translated, and raises an error.
GAP = Kind(r_class="untranslated")
# The columns that a tidyverse verb hands to a function, as in ``lambda d: d["x"]``.
COLUMNS = Kind(r_class="columns")


def extents_of(*counts: Kind) -> tuple[Size, ...]:
    """Return the sizes that `counts` equal, if all are known."""
    sizes = tuple(count.size for count in counts if count.size)
    return sizes if len(sizes) == len(counts) else ()


def common_mode(a: Mode, b: Mode) -> Mode:
    if a == b:
        return a
    return "numeric" if a in _NUMERIC and b in _NUMERIC else "unknown"


def join(a: Kind, b: Kind) -> Kind:
    """Return what holds for a value that has one kind or the other."""
    if a is b or a == b:
        return a
    shapes = {a.shape, b.shape}
    if len(shapes) > 1 and not (a.is_atomic and b.is_atomic):
        return UNKNOWN
    flat: Shape = "vector" if shapes == {"scalar", "vector"} else "array"
    return Kind(
        a.shape if len(shapes) == 1 else flat,
        common_mode(a.mode, b.mode),
        bare=a.bare and b.bare,
        labelled=a.labelled and b.labelled,
        r_class=a.r_class if a.r_class == b.r_class else None,
        complete=a.complete and b.complete,
        extents=a.extents if a.extents == b.extents else (),
        builtin=a.builtin or b.builtin,
        silent=a.silent and b.silent,
    )


def lines_up(a: Kind, b: Kind) -> bool:
    """Tell whether NumPy and pandas pair the cells as R does, with nothing to recycle or align."""
    same_layout = a.layout is not None and a.layout is b.layout
    same_size = a.bare and b.bare and bool(a.extents) and a.extents == b.extents
    return "scalar" in (a.shape, b.shape) or same_layout or same_size


def cell_by_cell(a: Kind, b: Kind, mode: Mode) -> Kind:
    """Return the kind of an operation's result."""
    if "frame" in (a.shape, b.shape):
        return FRAME if mode != "logical" and "unknown" not in (a.shape, b.shape) else UNKNOWN
    if not (a.is_atomic and b.is_atomic):
        # An operand that we know nothing of may be a data frame.
        return UNKNOWN
    if lines_up(a, b):
        return (b if a.shape == "scalar" else a).like(mode)
    shapes = {a.shape, b.shape}
    shape: Shape = "matrix" if "matrix" in shapes else "array" if "array" in shapes else "vector"
    return Kind(shape, mode, bare=a.bare and b.bare)
