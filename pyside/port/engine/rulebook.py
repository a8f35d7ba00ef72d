"""The hand-written rules, by R's function names."""

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from pyside.port.engine.destinations import Destination
from pyside.port.reading.syntax import Call
from pyside.port.writing.code import Code

if TYPE_CHECKING:
    from pyside.port.engine.call_site import CallSite
    from pyside.port.engine.translator import Translator

Rule: TypeAlias = Callable[["CallSite"], Code | None]
StatementRule: TypeAlias = Callable[["Translator", Call, Destination], None]

RULES: defaultdict[str, list[tuple[str, Rule]]] = defaultdict(list)
STATEMENT_RULES: dict[str, StatementRule] = {}


def rule(*r_names: str, package: str = "base") -> Callable[[Rule], Rule]:
    """Mark a function as a way to translate calls. It returns None to leave a call to others.

    The runtime's own function is tried last. A rule for an add-on `package` is tried only where
    the name means that package's function.
    """

    def register(function: Rule) -> Rule:
        for name in r_names:
            RULES[name].append((package, function))
        return function

    return register


def statement_rule(*r_names: str) -> Callable[[StatementRule], StatementRule]:
    """Mark a function as the way to translate a call that Python can only say in statements.

    It must deliver the call's value to the destination. Where the call is part of an expression,
    a `rule` for the same name is tried first; failing that, the value goes through a variable.
    """

    def register(function: StatementRule) -> StatementRule:
        STATEMENT_RULES.update(dict.fromkeys(r_names, function))
        return function

    return register
