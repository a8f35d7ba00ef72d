"""Packages, data sets and saved workspaces, and the calls that only tend an R session."""

from pathlib import Path

from pyside.port.analysis.bindings import mentioned
from pyside.port.analysis.kinds import UNKNOWN
from pyside.port.analysis.session import ATTACHING, LISTINGS, NEVER_RUN, is_setup
from pyside.port.engine import variables
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.destinations import DISCARD, NOTHING, Sink
from pyside.port.engine.paths import known_text, path_argument, redirect
from pyside.port.engine.rulebook import rule, statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading import packages as library
from pyside.port.reading.syntax import Call, Node, Symbol, is_call, name_of, text_of, walk
from pyside.port.rules.conditions import BOOLEAN
from pyside.port.writing.code import Code, Precedence, python_call, quoted
from pyside.port.writing.comments import as_comment
from pyside.port.writing.literals import FALSE, TRUE


def _packages_in(t: Translator, node: Call) -> list[str]:
    """List the packages that a call to ``library`` names."""
    by_value = any((argument.name or "").startswith("char") for argument in node.arguments)
    named = [a.value for a in node.arguments if a.value and a.name in (None, "package")]
    named = named if node.name == "p_load" else named[:1]
    return list(filter(None, (known_text(t, v) if by_value else name_of(v) for v in named)))


def _packages_looped_over(t: Translator, node: Node) -> list[str]:
    """List the packages in ``lapply(packages, library)`` and in its form as a loop."""
    if not is_call(node, "for", "lapply", "sapply", "walk") or not mentioned(node) & {*ATTACHING}:
        return []
    with t.draft() as draft:
        kind = t.expression(node.values[node.name == "for"]).kind
    draft.undo()
    return [kind.value] if isinstance(kind.value, str) else list(kind.texts)


def _attach(t: Translator, node: Node) -> str:
    """Take note of the packages that `node` attaches, and return the calls for R to run."""
    packages = []
    for inner in walk(node):
        packages += _packages_in(t, inner) if is_call(inner, *ATTACHING) else []
        packages += _packages_looped_over(t, inner)
    calls = []
    for package in dict.fromkeys(packages):
        attached = library.attached_by(package)
        t.packages = tuple(dict.fromkeys((*(attached or [package]), *t.packages)))
        if attached:
            calls.append(f"library({quoted(package)})")
        else:
            t.note(node, f"the package {package} is not installed in R, so R runs without it")
    return "; ".join(calls)


@statement_rule(*ATTACHING)
def attach_package(t: Translator, node: Call, sink: Sink) -> None:
    t.edits[node.span] = f"{{{_attach(t, node) or 'NULL'}; invisible(TRUE)}}"
    t.deliver(Code("True", TRUE.kind, visible=False), sink)


@rule("require", "requireNamespace")
def package_is_there(site: CallSite) -> Code:
    t = site.translator
    attaching = _attach(t, site.node) if site.name == "require" else ""
    t.edits[site.node.span] = f"{{{attaching or 'NULL'}; TRUE}}"
    return TRUE


def translate_setup(t: Translator, node: Node) -> bool:
    """Deal with a whole statement that only installs and attaches packages, if it is one."""
    if not is_setup(node):
        return False
    t.leave_out(node, _attach(t, node))
    return True


@statement_rule(*NEVER_RUN)
def never_run(t: Translator, node: Call, sink: Sink) -> None:
    if node.name == "setwd":
        t.locator.change_folder(known_text(t, node.values[0]) if node.values else None)
    if node.name in ("fix", "edit") and sink.needs_value:
        t.deliver(t.gap(node, f"{node.name}() needs someone at the screen", node.name), sink)
        return
    t.leave_out(node)
    t.deliver(NOTHING, sink)


@statement_rule(*LISTINGS)
def listing(t: Translator, node: Call, sink: Sink) -> None:
    """A look at the session is left out, but not where the script goes on to use the answer."""
    if sink.needs_value:
        t.deliver(t.expression(node), sink)
    else:
        t.leave_out(node)


@rule(*LISTINGS)
def listing_as_value(site: CallSite) -> Code:
    return site.runtime()


@statement_rule("rm", "remove")
def remove(t: Translator, node: Call, sink: Sink) -> None:
    names = [name_of(argument.value) for argument in node.arguments if not argument.name]
    if len(names) == len(node.arguments):
        t.leave_out(node, t.unit.script.source(node.span))
        for name in filter(None, names) if t.current is t.unit.node is node else ():
            t.scope.kinds.pop(name, None)
    else:
        t.leave_out(node)
    t.deliver(NOTHING, sink)


@statement_rule("data")
def data(t: Translator, node: Call, sink: Sink) -> None:
    options = {argument.name: argument.value for argument in node.arguments if argument.name}
    topics = [argument.value for argument in node.arguments if argument.name in (None, "list")]
    package = name_of(options.get("package"))
    if not topics:
        t.leave_out(node)
    for topic in topics:
        name = name_of(topic) or ""
        found = library.data_sets(name, (package,) if package else t.packages)
        if not found:
            t.deliver(
                t.gap(node, f"data(): no installed package has the data set `{name}`"), DISCARD
            )
            t.top.bind(name, UNKNOWN)
        for data_set, is_frame in found.items():
            t.scope.assignments[data_set.name] += 1
            code = variables.read_data_set(t, data_set, is_frame=is_frame)
            t.deliver(code, Sink.into(data_set.name))
    t.deliver(NOTHING, sink)


@statement_rule("load")
def load(t: Translator, node: Call, sink: Sink) -> None:
    argument = path_argument(node, 0)
    if argument and known_text(t, argument.value):
        argument = path_argument(redirect(t, node), 0)
    path = known_text(t, argument.value) if argument else None
    if path not in t.locator.read or path is None or sink.needs_value:
        problem = "load(): the file is needed to know its variables; give its folder with --data"
        t.deliver(t.gap(node, problem), sink)
        return
    names = library.saved_names(Path(t.locator.read[path]))
    saved = python_call("rt.load", quoted(path))
    if len(names) > 1:
        held = t.temporary("saved", node.span)
        t.deliver(saved, Sink.into(held.name))
        saved = t.expression(held)
    for name in names:
        t.scope.assignments[name] += 1
        t.deliver(Code(f"{saved}[{quoted(name)}]"), Sink.into(name))


@statement_rule("source")
def source(t: Translator, node: Call, sink: Sink) -> None:
    if t.unit.is_inlined and node is t.unit.node:
        t.emit(*as_comment(f"From {text_of(node.values[0])}:"))
        t.edits[node.span] = "invisible(NULL)"
        return
    problem = "source(): it needs a file on this machine (see --data), named at top level"
    t.deliver(t.gap(node, problem, "source"), sink)


@rule("file.choose", "choose.files")
def choose_file(site: CallSite) -> Code:
    return site.gap("name the file with --input VARIABLE=FILE")


@rule("get")
def get(site: CallSite) -> Code | None:
    name = known_text(site.translator, site.argument("x"))
    if name is None or not site.has_only("x"):
        return site.gap("only a name that is spelt out is supported")
    return site.translator.expression(Symbol(name, site.node.span))


@rule("exists")
def exists(site: CallSite) -> Code | None:
    t = site.translator
    name = known_text(t, site.argument("x"))
    if name is None or not site.has_only("x") or t.scope.parent:
        return site.gap("it is supported at top level, for a name that is spelt out")
    symbol = Symbol(name, site.node.span)
    if variables.is_variable(t, symbol):
        return Code(f"{quoted(t.names.python(name))} in globals()", BOOLEAN, Precedence.COMPARISON)
    is_known = variables.is_library_function(t, symbol) or library.data_sets(name, t.packages)
    return TRUE if is_known else FALSE
