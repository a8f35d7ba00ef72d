"""The variables in reach at one point of a script, and their kinds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from pyside.port.analysis import bindings
from pyside.port.analysis.kinds import UNKNOWN, Kind, join
from pyside.port.engine.destinations import Returns
from pyside.port.reading.syntax import Function, Node
from pyside.port.writing.code import Code
from pyside.port.writing.names import Names


@dataclass(eq=False)
class Scope:
    """The top level of a script, or the body of one of its functions."""

    parent: "Scope | None" = None
    function: Function | None = None
    assignments: Counter[str] = field(default_factory=Counter)
    captured: set[str] = field(default_factory=set)
    """Names that an inner function may read or set, at a time that we cannot know."""
    volatile: set[str] = field(default_factory=set)
    """Names that an inner function may set."""
    functions: set[str] = field(default_factory=set)
    """Names that are somewhere given a function definition."""
    counts: set[str] = field(default_factory=set)
    """Names that read better as ``k = 2`` than as ``k = 2.0``."""
    kinds: dict[str, Kind] = field(default_factory=dict)
    """The variables that may have been set so far."""
    history: list[tuple[str, Kind]] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)
    masks: list[Code] = field(default_factory=list)
    """The tables whose columns hide variables here, as inside ``with``, innermost last."""
    owned: set[str] = field(default_factory=set)
    """Variables that the loop being translated may change in place."""
    arrays: set[str] = field(default_factory=set)
    """Vectors that the loop has made sure are arrays, whatever their length."""
    by_value: set[int] = field(default_factory=set)
    """The ids of the subscriptings in loops whose labels go nowhere."""
    bare_copies: dict[str, Node] = field(default_factory=dict)
    """For a labelled matrix or a ``d$name`` that the loop only reads, the variable for it."""
    was_missing: dict[str, Node] = field(default_factory=dict)
    """For a parameter with a default, the variable that tells whether it was left out."""
    late: set[str] = field(default_factory=set)
    """Parameters that may hold an ``rt.Promise``."""
    loop_depth: int = 0
    returns: Returns = field(default_factory=Returns)

    @classmethod
    def of(
        cls, nodes: Iterable[Node], parent: "Scope | None" = None, function: Function | None = None
    ) -> "Scope":
        nodes = list(nodes)
        scope = cls(
            parent,
            function,
            bindings.assigned(*nodes),
            bindings.captured(*nodes),
            bindings.superassigned(*nodes),
            bindings.defined_functions(*nodes),
            bindings.used_as_counts(*nodes),
        )
        if function:
            scope.assignments.update(bindings.parameter_names(function))
            scope.kinds = dict.fromkeys(bindings.parameter_names(function), UNKNOWN)
            defaults = (p for p in function.parameters if isinstance(p.value, Function))
            scope.functions |= {parameter.name or "" for parameter in defaults}
        else:
            scope.assignments.update(scope.volatile)
        return scope

    def python(self, name: str, names: Names) -> str:
        """Return the Python name of this scope's variable `name`."""
        return self.renamed.get(name) or names.python(name)

    def bind(self, name: str, kind: Kind) -> None:
        self.kinds[name] = UNKNOWN if name in self.volatile else kind.stored()
        self.history.append((name, self.kinds[name]))

    def owner(self, name: str) -> "Scope | None":
        """Return the scope whose variable `name` refers to here."""
        if name in self.kinds or (self.parent is None and name in self.volatile):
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
        owner = self.owner(name)
        if owner is None or (owner is not self and owner.assignments[name] > 1):
            return UNKNOWN
        return owner.kinds.get(name, UNKNOWN)

    def merge(self, other: Iterable[tuple[str, Kind]]) -> None:
        """Allow for variables having had the `other` kinds instead."""
        for name, kind in other:
            self.kinds[name] = join(self.kinds.get(name, kind), kind)
