"""Tests of what a value is, whose results can go straight into a condition."""

from dataclasses import replace

from pyside.port.analysis.kinds import BOOLEAN
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.writing.code import Code, Precedence, python_test


@rule("is.null")
def is_null(site: CallSite) -> Code | None:
    x = site.first()
    if x is None or x.kind.shape != "unknown":
        return site.runtime(BOOLEAN)
    return python_test(x.within(Precedence.SUM), "is", "None")


@rule("is.numeric", "is.character", "is.factor", "is.matrix", "is.data.frame", "is.list")
@rule("is.function", "is.logical", "is.vector", "identical", "isTRUE", "isFALSE", "anyNA")
def predicate(site: CallSite) -> Code:
    return site.runtime(BOOLEAN)


@rule("is.na", "is.finite", "is.nan")
def missing_cells(site: CallSite) -> Code | None:
    x = site.first()
    return site.runtime(replace(x.kind.like("logical"), complete=True)) if x else None
