"""``library`` and ``require``, which decide what the script's names mean from there on."""

from dataclasses import replace

from pyside.port.analysis.session import ATTACHING
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.destinations import Destination
from pyside.port.engine.paths import known_text
from pyside.port.engine.rulebook import rule, statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading import packages
from pyside.port.reading.deparse import r_string
from pyside.port.reading.syntax import Call, Node, is_call, mentioned, name_of, walk
from pyside.port.writing.code import Code
from pyside.port.writing.literals import TRUE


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


def attach_packages(t: Translator, node: Node) -> str:
    """Take note of the packages that `node` attaches, and return the calls for R to run."""
    named = []
    for inner in walk(node):
        named += _packages_in(t, inner) if is_call(inner, *ATTACHING) else []
        named += _packages_looped_over(t, inner)
    calls = []
    for package in dict.fromkeys(named):
        attached = packages.attached_by(package)
        t.packages = tuple(dict.fromkeys((*(attached or [package]), *t.packages)))
        if attached:
            calls.append(f"library({r_string(package)})")
        else:
            t.note(node, f"the package {package} is not installed in R, so R runs without it")
    return "; ".join(calls)


@statement_rule(*ATTACHING)
def library(t: Translator, node: Call, destination: Destination) -> None:
    t.replace_in_r(node, f"{{{attach_packages(t, node) or 'NULL'}; invisible(TRUE)}}")
    t.deliver(replace(TRUE, visible=False), destination)


@rule("require", "requireNamespace")
def package_is_there(site: CallSite) -> Code:
    t = site.translator
    attaching = attach_packages(t, site.node) if site.name == "require" else ""
    t.replace_in_r(site.node, f"{{{attaching or 'NULL'}; TRUE}}")
    return TRUE
