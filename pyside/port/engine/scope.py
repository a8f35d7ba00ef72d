"""The variables in reach at one point of a script, and their kinds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from pyside.port.analysis import bindings
from pyside.port.analysis.kinds import UNKNOWN, Kind, join
from pyside.port.reading.syntax import Function, Node, Symbol
from pyside.port.writing.code import Code
from pyside.port.writing.names import Names


@dataclass
class Returns:
    """What a function has been seen to return."""

    marks_invisible: bool = False
    """Invisible values must be marked at run time, because it also returns visible ones."""
    seen: list[Code] = field(default_factory=list)


@dataclass(frozen=True)
class Loops:
    """What has been set up ahead of the loops around the statement being translated."""

    depth: int = 0
    counters: frozenset[str] = frozenset()
    in_place: frozenset[str] = frozenset()
    """Variables that nothing else shares, so that their cells can be set in place."""
    arrays: frozenset[str] = frozenset()
    """Vectors that have been made arrays, whatever their length."""
    stand_ins: Mapping[str, Symbol] = field(default_factory=dict)
    """The variable that holds a matrix without its labels, or a ``d$name`` taken out."""
    by_value: frozenset[Node] = frozenset()
    """The subscriptings whose labels go nowhere."""


class _Change(NamedTuple):
    name: str
    old: Kind | None
    new: Kind | None


class Scope:
    """The top level of a script, or the body of one of its functions.

    Each change to a variable's kind is logged. A `mark` is a place in that log, so drafts,
    branches and loops cost what they change, however many variables there are.
    """

    def __init__(
        self,
        names: Names,
        body: Sequence[Node] = (),
        parent: "Scope | None" = None,
        function: Function | None = None,
    ) -> None:
        self._names, self.parent, self.function = names, parent, function
        self.assignments = bindings.assigned(*body)
        self.captured = bindings.captured(*body)
        """Names that an inner function may read or set, at a time that we cannot know."""
        self.volatile = bindings.superassigned(*body)
        """Names that an inner function may set."""
        self.functions = bindings.defined_functions(*body)
        """Names that are somewhere given a function definition."""
        self.counts = bindings.used_as_counts(*body)
        """Names that read better as ``k = 2`` than as ``k = 2.0``."""
        self.renamed: dict[str, str] = {}
        """The Python name of a variable, where it is not the usual one."""
        self.masks: list[Code] = []
        """The tables whose columns hide variables here, as inside ``with``, innermost last."""
        self.was_missing: dict[str, Node] = {}
        """For a parameter with a default, the variable that tells whether it was left out."""
        self.lazy: set[str] = set()
        """Parameters that may hold an ``rt.Promise``."""
        self.loops = Loops()
        self.returns = Returns()
        self._kinds: dict[str, Kind] = {}
        self._log: list[_Change] = []
        if function is None:
            self.assignments.update(self.volatile)
            return
        self.assignments.update(function.parameter_names)
        self._kinds = dict.fromkeys(function.parameter_names, UNKNOWN)
        defaults = (p for p in function.parameters if isinstance(p.value, Function))
        self.functions |= {parameter.name or "" for parameter in defaults}

    @property
    def kinds(self) -> Mapping[str, Kind]:
        """This scope's variables that may have been set so far."""
        return self._kinds

    def python(self, name: str) -> str:
        """Return the Python name of this scope's variable `name`."""
        return self.renamed.get(name) or self._names.python(name)

    def owner(self, name: str) -> "Scope | None":
        """Return the scope whose variable `name` refers to here."""
        if name in self._kinds or (self.parent is None and name in self.volatile):
            return self
        outer = self.parent
        while outer and name not in outer.assignments and name not in outer.kinds:
            outer = outer.parent
        return outer

    def superowner(self, name: str) -> "Scope":
        """Return the scope in which ``name <<- value`` assigns."""
        outer = self.parent or self
        while outer.parent and name not in outer.assignments:
            outer = outer.parent
        return outer

    def masks_above(self, owner: "Scope | None") -> list[Code]:
        """List the tables that are searched before the variables of `owner`, nearest first."""
        outer = self.parent.masks_above(owner) if self.parent and self is not owner else []
        return self.masks[::-1] + outer

    def kind(self, name: str) -> Kind:
        """Return what is known of `name` here. An outer variable may change before a call."""
        owner = self.owner(name)
        if owner is None or (owner is not self and owner.assignments[name] > 1):
            return UNKNOWN
        return owner.kinds.get(name, UNKNOWN)

    def bind(self, name: str, kind: Kind) -> None:
        """Take note of an assignment."""
        self.assume(name, UNKNOWN if name in self.volatile else kind.stored())

    def assume(self, name: str, kind: Kind | None) -> None:
        """Go on with `kind` for a variable, or with None for one that is not set."""
        self._log.append(_Change(name, self._kinds.get(name), kind))
        self._store(name, kind)

    def mark(self) -> int:
        return len(self._log)

    def kinds_at(self, mark: int) -> dict[str, Kind | None]:
        """Return the variables that have changed since `mark`, with the kinds they had then."""
        then: dict[str, Kind | None] = {}
        for change in self._log[mark:]:
            then.setdefault(change.name, change.old)
        return then

    def widen(self, mark: int) -> None:
        """Allow for the code since `mark` having stopped at any point, or not having run."""
        widened = self.kinds_at(mark)
        for name, _, new in self._log[mark:]:
            widened[name] = join_known(widened[name], new)
        for name, kind in widened.items():
            self.assume(name, kind)

    def undo(self, mark: int) -> None:
        while len(self._log) > mark:
            name, old, _ = self._log.pop()
            self._store(name, old)

    def _store(self, name: str, kind: Kind | None) -> None:
        if kind is None:
            self._kinds.pop(name, None)
        else:
            self._kinds[name] = kind


def join_known(*kinds: Kind | None) -> Kind | None:
    """Join a variable's kinds on several paths. A path that does not set it cannot read it."""
    known = [kind for kind in kinds if kind is not None]
    return reduce(join, known) if known else None
