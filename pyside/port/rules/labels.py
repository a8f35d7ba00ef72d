"""Functions that label their result, most of them after the text of their arguments."""

from collections.abc import Sequence

from pyside.port.analysis.kinds import FRAME, UNKNOWN, Kind
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.reading.deparse import deparse
from pyside.port.reading.syntax import Argument, Symbol, is_call, is_dots, is_hidden, unhidden
from pyside.port.rules.vectors import atomic_dots, combined_mode
from pyside.port.writing.code import Code, python_strings


def arg_names(texts: Sequence[str]) -> dict[str, Code]:
    """Return the keyword by which the runtime is told the text of a call's arguments."""
    return {"arg_names": python_strings(map(unhidden, texts))} if any(texts) else {}


def _label(site: CallSite, argument: Argument, *, makes_columns: bool) -> str:
    """Return an argument's text, or nothing where R is sure not to use it."""
    value = argument.value
    if value is None or is_dots(value):
        return ""
    kind = site.translate(value).kind
    # In a data frame, a matrix of one column without a name is called after its text.
    is_matrix = kind.shape == "matrix" and site.name != "table"
    has_names = is_matrix and (kind.labelled or not makes_columns)
    if site.name != "save" and (kind.shape == "frame" or has_names):
        return ""
    if argument.is_piped:
        return "."
    is_variable = isinstance(value, Symbol) and not is_hidden(value.name)
    return deparse(value) if is_variable or makes_columns else ""


@rule("cbind", "rbind", "table", "data.frame", "cbind.data.frame", "save", "ftable")
def labelled_by_source(site: CallSite) -> Code:
    """These name an unnamed argument after its text: any text, or only a variable's name."""
    values = [a.value for a in site.dots if a.value and not is_dots(a.value)]
    shapes = {value: site.translate(value).kind.shape for value in values}
    is_frame = may_be_frame = site.name.endswith("data.frame")
    if site.name == "cbind":
        is_frame = "frame" in shapes.values()
        may_be_frame = is_frame or any(
            shapes[v] == "unknown" and not is_call(v, "$") for v in values
        )
    if site.kind("deparse.level").whole not in (None, 0, 1):
        return site.gap("`deparse.level` is supported as 0 or 1")
    unnamed = [argument for argument in site.dots if not argument.name]
    is_forwarded = any(is_dots(argument.value) for argument in unnamed)
    labels = [] if is_forwarded else [_label(site, a, makes_columns=may_be_frame) for a in unnamed]
    kinds = atomic_dots(site) if site.name in ("cbind", "rbind") else None
    kind = Kind("matrix", combined_mode(kinds)) if kinds else None
    return site.runtime(FRAME if is_frame else kind, extra=arg_names(labels))


@rule("as.data.frame")
def as_data_frame(site: CallSite) -> Code:
    """R names the one column that a vector makes after the argument's text."""
    x = next((a for a in site.node.arguments if a.value is site.argument("x")), None)
    may_be_vector = x and site.kind("x").shape not in ("frame", "matrix", "list")
    label = _label(site, x, makes_columns=True) if x and may_be_vector else ""
    return site.runtime(FRAME, extra=arg_names([label]))


@rule("colnames<-", "rownames<-", "row.names<-", "dimnames<-", "names<-")
def relabelled(site: CallSite) -> Code:
    kind = site.kind("x")
    shape = "vector" if kind.shape == "scalar" else kind.shape
    is_known = shape in ("frame", "vector") or (shape == "matrix" and site.name != "names<-")
    return site.runtime(Kind(shape, kind.mode, complete=kind.complete) if is_known else UNKNOWN)


@rule("chisq.test", "cor.test", "t.test", "var.test", "shapiro.test", "bartlett.test")
@rule("kruskal.test", "fisher.test", "density")
@rule("silhouette", package="cluster")
def named_data(site: CallSite) -> Code | None:
    x, y = site.argument("x"), site.argument("y") or site.argument("g") or site.argument("dist")
    if x is None or is_call(x, "~"):
        return None
    return site.runtime(extra=arg_names([deparse(node) for node in (x, y) if node]))
