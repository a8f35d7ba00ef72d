"""Find who translates a call: the script's own function, a rule, or the runtime."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pyside.port.analysis import bindings
from pyside.port.analysis.arguments import MatchError
from pyside.port.engine import functions, variables
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.paths import redirect
from pyside.port.engine.rulebook import RULES, STATEMENT_RULES, Rule
from pyside.port.engine.script_calls import script_call
from pyside.port.reading import packages
from pyside.port.reading.syntax import Call, Constant, Node, Symbol, calls_to, name_of, walk
from pyside.port.writing.code import Code, python_call

if TYPE_CHECKING:
    from pyside.port.engine.translator import Translator


def translate(t: "Translator", node: Call) -> Code:
    function = node.function
    if isinstance(function, Constant):
        return t.gap(function, "a value is called as a function; is an operator missing?")
    try:
        if not isinstance(function, Symbol) or t.defines(node):
            return script_call(t, node, t.expression(function))
        return _library_call(CallSite(t, redirect(t, node), function))
    except MatchError as error:
        return t.gap(function, f"{node.name or 'function'}(): {error}", node.name)


def _library_call(site: CallSite) -> Code:
    t, node = site.translator, site.node
    # An assignment to a name has Python's := for where it must stay.
    has_walrus = site.name == "<-" and name_of(node.first)
    if site.name in STATEMENT_RULES and not has_walrus and must_stay_in_place(t, node):
        return python_call(functions.thunk(t, node).atom)
    for rule in _rules_for(site):
        if code := rule(site):
            return code
    if site.name in STATEMENT_RULES:
        result = t.store(node, "value")
        return t.expression(result) if variables.is_variable(t, result) else Code("None")
    home = site.r_function.package if site.r_function else "base"
    if site.implementation is None and home not in packages.STANDARD:
        return site.gap(f"this function of {home} has no translation")
    return site.runtime()


def _rules_for(site: CallSite) -> Iterator[Rule]:
    """Yield the user's rule, then those of the packages in reach, then those for R itself."""
    if site.name in site.translator.user_rules:
        yield site.translator.user_rules[site.name]
    candidates = RULES.get(site.name, [])
    if add_ons := [(package, rule) for package, rule in candidates if package != "base"]:
        # A package that the script attaches may offer again what another defines, as with %>%.
        in_reach = (*site.packages, site.r_function.package if site.r_function else None)
        yield from (rule for package, rule in add_ons if package in in_reach)
    yield from (rule for package, rule in candidates if package == "base")


def must_stay_in_place(t: "Translator", node: Node) -> bool:
    """Tell whether emitting `node` ahead of its statement could change an earlier part."""
    names = bindings.assigned(node)
    if not names and all(len(braces.values) < 2 for braces in calls_to(node, "{")):
        return False
    targets = {assignment.first for assignment in calls_to(t.current, "<-", "for")}
    earlier = [n for n in walk(t.current) if n.span.is_before(node.span) and n not in targets]
    was_read = any(isinstance(n, Symbol) and n.name in names for n in earlier)
    return was_read or any(isinstance(n, Call) and t.defines(n) for n in earlier)
