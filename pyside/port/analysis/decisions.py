"""The parts of a script whose last bit can tip a comparison or a rounding to a whole number."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from pyside.port.analysis import bindings
from pyside.port.analysis.families import COMPARISONS
from pyside.port.reading.syntax import Call, Function, Node, Symbol, children, walk

_DECIDING = (*COMPARISONS, "floor", "ceiling", "trunc", "as.integer", "identical", "cut", "%in%")


def feeding_decisions(
    statements: Sequence[Node], functions: Mapping[str, list[Function]]
) -> set[Node]:
    """Return the operands of every decision, and all that they may be computed from.

    Variables are followed by name, whatever their scope, so this errs on the side of too many.
    """
    sources: dict[str | None, list[Node]] = defaultdict(list)
    pending: list[Node] = []
    for node in (node for node in walk(*statements) if isinstance(node, Call)):
        if node.name in _DECIDING:
            pending += node.values
        elif node.name in ("<-", "<<-", "for"):
            sources[bindings.root_of(node.values[0])].append(node.values[1])
        for function in functions.get(node.name or "", ()):
            for parameter in function.parameter_names:
                sources[parameter] += node.values
    found: set[Node] = set()
    while pending:
        if (part := pending.pop()) not in found:
            found.add(part)
            pending += sources.pop(part.name, ()) if isinstance(part, Symbol) else children(part)
    return found
