"""The calls that tend an R session. Most become comments."""

from dataclasses import replace

from pyside.port.analysis.session import LISTINGS, NEVER_RUN
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.destinations import Destination
from pyside.port.engine.paths import known_text
from pyside.port.engine.rulebook import rule, statement_rule
from pyside.port.engine.translator import Translator
from pyside.port.reading.syntax import Call, text_of
from pyside.port.writing.code import Code
from pyside.port.writing.literals import NOTHING


@statement_rule(*NEVER_RUN)
def never_run(t: Translator, node: Call, destination: Destination) -> None:
    if node.name == "setwd":
        t.finder.change_folder(known_text(t, node.first))
    if node.name in ("fix", "edit") and destination.needs_value:
        t.deliver(t.gap(node, f"{node.name}() needs someone at the screen", node.name), destination)
        return
    t.leave_out(node)
    t.deliver(NOTHING, destination)


@statement_rule(*LISTINGS)
def listing(t: Translator, node: Call, destination: Destination) -> None:
    """A look at the session is left out, but not where the script goes on to use the answer."""
    if destination.needs_value:
        t.deliver(t.expression(node), destination)
    else:
        t.leave_out(node)


@rule(*LISTINGS)
def listing_as_value(site: CallSite) -> Code:
    return site.runtime()


@rule("options")
def settings(site: CallSite) -> Code:
    """R prints the settings that a call asks for, but not those that it changes."""
    asks = all(text_of(argument.value) and not argument.name for argument in site.dots)
    return replace(site.runtime(), visible=asks)


@rule("file.choose", "choose.files")
def choose_file(site: CallSite) -> Code:
    return site.gap("name the file with --input VARIABLE=FILE")
