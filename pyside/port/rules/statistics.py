"""Tests that name their data by its source text, and what random draws return."""

from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.reading.deparse import deparse
from pyside.port.reading.syntax import is_call
from pyside.port.writing.code import Code, python_list, quoted


@rule("chisq.test", "cor.test", "t.test", "var.test", "shapiro.test", "bartlett.test")
@rule("kruskal.test", "density")
def named_data(site: CallSite) -> Code | None:
    x, y = site.argument("x"), site.argument("y") or site.argument("g")
    if x is None or is_call(x, "~"):
        return None
    names = python_list(quoted(deparse(node)) for node in (x, y) if node)
    return site.runtime(extra={"arg_names": names})
