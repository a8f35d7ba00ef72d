"""Calls that bring variables into the workspace, look them up by name, or remove them."""

from pyside.port.analysis.kinds import UNKNOWN
from pyside.port.analysis.session import NOTHING_IN_R
from pyside.port.engine import variables
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.destinations import DISCARD, Destination
from pyside.port.engine.paths import known_text, redirect
from pyside.port.engine.rulebook import rule, statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading import packages
from pyside.port.reading.deparse import r_string
from pyside.port.reading.file_calls import file_read
from pyside.port.reading.syntax import Call, Symbol, is_call, is_hidden, name_of
from pyside.port.writing.code import Code, python_call, python_test, quoted
from pyside.port.writing.comments import as_comment
from pyside.port.writing.literals import FALSE, NOTHING, TRUE


@statement_rule("data")
def data(t: Translator, node: Call, destination: Destination) -> None:
    options = {argument.name: argument.value for argument in node.arguments if argument.name}
    topics = [argument.value for argument in node.arguments if argument.name in (None, "list")]
    package = name_of(options.get("package"))
    if not topics:
        t.leave_out(node)
    for topic in topics:
        name = name_of(topic) or ""
        found = packages.data_sets(name, (package,) if package else t.packages)
        if not found:
            t.deliver(
                t.gap(node, f"data(): no installed package has the data set `{name}`"), DISCARD
            )
            t.top.bind(name, UNKNOWN)
        for data_set in found:
            t.scope.assignments[data_set.name] += 1
            t.assign(data_set.name, variables.read_data_set(t, data_set))
    t.deliver(NOTHING, destination)


@statement_rule("load")
def load(t: Translator, node: Call, destination: Destination) -> None:
    argument = file_read(node)
    if argument and known_text(t, argument.value):
        argument = file_read(redirect(t, node))
    path = known_text(t, argument.value) if argument else None
    if path not in t.finder.read or path is None or destination.needs_value:
        problem = "load(): the file is needed to know its variables; give its folder with --data"
        t.deliver(t.gap(node, problem), destination)
        return
    names = packages.saved_names(t.finder.read[path])
    saved = python_call("rt.load", quoted(path))
    if len(names) > 1:
        held = t.temporary("saved", node.span)
        t.assign(held.name, saved)
        saved = t.expression(held)
    for name in names:
        t.scope.assignments[name] += 1
        t.assign(name, Code(f"{saved}[{quoted(name)}]"))


@statement_rule("source")
def source(t: Translator, node: Call, destination: Destination) -> None:
    # The file was read before it was known whether a branch or a function changes its path.
    if (path := known_text(t, node.first)) == t.source.inlined and path and node is t.source.node:
        t.emit(*as_comment(f"From {path}:"))
        t.replace_in_r(node, NOTHING_IN_R)
        return
    problem = "source(): it needs a file on this machine (see --data), spelt out at top level"
    t.deliver(t.gap(node, problem, "source"), destination)


@statement_rule("rm", "remove")
def remove(t: Translator, node: Call, destination: Destination) -> None:
    """Python keeps the values, but their names go back to meaning a column or a data set."""
    # Anywhere but at top level, it may not be reached.
    is_sure = node is t.source.node
    if node.is_positional:
        removed = [name for name in map(name_of, node.values) if name]
        t.leave_out(node, t.text(node))
    else:
        removed = _listed_for_removal(t, node) if is_sure else []
        t.leave_out(node, _removal_in_r(removed) if removed else "")
    for name in removed if is_sure else ():
        t.scope.assume(name, None)
    t.deliver(NOTHING, destination)


def _removal_in_r(names: list[str]) -> str:
    return f"rm(list = intersect(ls(), c({', '.join(map(r_string, names))})))"


def _listed_for_removal(t: Translator, node: Call) -> list[str]:
    """List the variables in ``rm(list = ls())``, but for those that the user has supplied."""
    if len(node.values) != 1 or not is_call(listing := node.first, "ls", "objects"):
        return []
    if any(not (argument.name or "").startswith("all") for argument in listing.arguments):
        return []
    visible = (name for name in t.top.kinds if not (is_hidden(name) or name.startswith(".")))
    return [name for name in visible if name not in t.facts.inputs]


@rule("get")
def get(site: CallSite) -> Code | None:
    t, node = site.translator, site.argument("x")
    if node and site.has_only("x"):
        if (name := known_text(t, node)) is not None:
            return t.expression(Symbol(name, site.node.span))
        if t.scope.masks:
            return python_call("rt.get_column", t.expression(node), *reversed(t.scope.masks))
    return site.gap("only a name that is spelt out, or a column's, is supported")


@rule("exists")
def exists(site: CallSite) -> Code | None:
    t = site.translator
    name = known_text(t, site.argument("x"))
    if name is None or not site.has_only("x") or t.scope.parent:
        return site.gap("it is supported at top level, for a name that is spelt out")
    symbol = Symbol(name, site.node.span)
    if variables.is_variable(t, symbol):
        return python_test(quoted(t.names.python(name)), "in", "globals()")
    is_known = variables.is_library_function(t, symbol) or packages.data_sets(name, t.packages)
    return TRUE if is_known else FALSE
