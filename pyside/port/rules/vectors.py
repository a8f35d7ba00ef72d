"""Making vectors, lists and matrices, and binding them together."""

from dataclasses import replace

from pyside.port.analysis.arguments import is_dots
from pyside.port.analysis.kinds import FRAME, UNKNOWN, Kind, Mode, Size, common_mode, extents_of
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.reading.deparse import deparse
from pyside.port.reading.syntax import Argument, Symbol, is_call
from pyside.port.writing.code import Code, python_call, python_dict, python_list, quoted


def _mode_of_all(kinds: list[Kind]) -> Mode:
    modes = {kind.mode for kind in kinds}
    if "character" in modes:
        return "character"
    if "double" in modes and "unknown" not in modes:
        return "double"
    return common_mode(min(modes), max(modes)) if len(modes) < 3 else "unknown"


def _dots_kinds(site: CallSite) -> list[Kind] | None:
    """Return the kinds in the dots, if they are all atomic and nothing else is given."""
    values = [argument.value for argument in site.dots if argument.value]
    has_option = any(a.name in ("use.names", "recursive", "stringsAsFactors") for a in site.dots)
    if not values or site.matched.named or has_option or any(map(is_dots, values)):
        return None
    kinds = [site.translate(value).kind for value in values]
    return kinds if all(kind.is_atomic for kind in kinds) else None


@rule("c")
def combine(site: CallSite) -> Code | None:
    kinds = _dots_kinds(site)
    if kinds is None:
        return None
    operands, lengths = site.operands(), [kind.length for kind in kinds]
    kind = Kind(
        "vector",
        _mode_of_all(kinds),
        bare=operands is not None and all(kind.bare for kind in kinds),
        complete=all(kind.complete for kind in kinds),
        texts=tuple(kind.value for kind in kinds if isinstance(kind.value, str)),
        extents=() if None in lengths else (Size(offset=sum(filter(None, lengths))),),
    )
    if operands is None or not all(k.shape == "scalar" for k in kinds):
        return site.runtime(kind)
    if len(operands) == 1:
        return operands[0]
    if not all(k.mode == "double" for k in kinds):
        return site.runtime(kind)
    if not all(k.as_int for k in kinds):
        return python_call("np.array", python_list(operands), kind=kind)
    as_doubles = f"np.array({python_list(operands)}, dtype=float)"
    counts = python_call("rt.c", *operands, kind=replace(kind, as_int=True))
    return replace(counts, as_doubles=as_doubles)


@rule("list")
def list_(site: CallSite) -> Code | None:
    if (operands := site.operands()) is not None:
        return Code(python_list(code.exact for code in operands), Kind("list"))
    arguments = site.node.arguments
    named = {a.name: site.translate(a.value).exact for a in arguments if a.name and a.value}
    if len(named) != len(arguments):
        return None
    fields = {name: replace(code.kind, definition=None) for name, code in named.items()}
    return Code(python_dict(named), Kind("list", fields=fields))


@rule("numeric", "double", "rnorm", "runif")
def doubles(site: CallSite) -> Code | None:
    count = site.code(site.parameters[0])
    kind = Kind("vector", "double", bare=True, extents=extents_of(count.kind) if count else ())
    if count and count.kind.is_count and site.name in ("numeric", "double"):
        return python_call("np.zeros", count, kind=replace(kind, complete=True))
    return site.runtime(kind)


@rule("rep", "rev", "sort", "rep_len")
def rearranged(site: CallSite) -> Code | None:
    first = next(iter(site.node.arguments), None)
    if first is None or first.name or first.value is None or is_dots(first.value):
        return None
    kind = site.translate(first.value).kind
    is_flat = kind.shape in ("scalar", "vector") and not any(
        a.name == "index.return" for a in site.dots
    )
    counts = site.operands(2) if site.name == "rep" and kind.shape == "scalar" else None
    extents = extents_of(counts[1].kind) if counts else ()
    return site.runtime(
        Kind("vector", kind.mode, kind.bare, extents=extents) if is_flat else UNKNOWN
    )


@rule("matrix")
def matrix(site: CallSite) -> Code:
    data = site.kind("data")
    if not data.is_atomic:
        return site.runtime(UNKNOWN)
    kind = Kind(
        "matrix",
        data.mode,
        bare=site.argument("dimnames") is None,
        complete=data.complete and bool(data.length),
        extents=extents_of(site.kind("nrow"), site.kind("ncol")),
    )
    return site.runtime(kind)


@rule("t")
def transpose(site: CallSite) -> Code | None:
    x = site.code("x")
    if x is None or not site.has_only("x"):
        return None
    kind = Kind("matrix", x.kind.mode, x.kind.bare, x.kind.complete, labelled=x.kind.labelled)
    if x.kind.shape == "matrix" and (x.kind.bare or x.kind.labelled):
        return Code(f"{x.atom}.T", kind)
    return site.runtime(kind)


def _label(site: CallSite, argument: Argument, *, makes_columns: bool) -> str:
    """Return an argument's text, or nothing where R is sure not to use it."""
    value = argument.value
    if value is None or is_dots(value):
        return ""
    kind = site.translate(value).kind
    # In a data frame, a matrix of one column without a name is called after its text.
    has_names = kind.shape == "matrix" and (kind.labelled or not makes_columns)
    if site.name != "save" and (kind.shape == "frame" or has_names):
        return ""
    if argument.is_piped:
        return "."
    is_variable = isinstance(value, Symbol) and not value.name.startswith("\0")
    return deparse(value) if is_variable or makes_columns else ""


@rule("cbind", "rbind", "table", "data.frame", "cbind.data.frame", "save", "ftable")
def labelled_by_source(site: CallSite) -> Code:
    """These name an unnamed argument after its text: any text, or only a variable's name."""
    values = [a.value for a in site.dots if a.value and not is_dots(a.value)]
    shapes = {id(value): site.translate(value).kind.shape for value in values}
    is_frame = site.name.endswith("data.frame") or (
        site.name == "cbind" and "frame" in shapes.values()
    )
    may_be_frame = site.name == "cbind" and any(
        shapes[id(value)] == "unknown" and not is_call(value, "$") for value in values
    )
    if site.kind("deparse.level").whole not in (None, 0, 1):
        return site.gap("`deparse.level` is supported as 0 or 1")
    unnamed = [argument for argument in site.dots if not argument.name]
    labels = [_label(site, a, makes_columns=is_frame or may_be_frame) for a in unnamed]
    labels = [] if any(is_dots(argument.value) for argument in unnamed) else labels
    extra = {"arg_names": python_list(map(quoted, labels))} if any(labels) else {}
    kinds = _dots_kinds(site) if site.name in ("cbind", "rbind") else None
    kind = Kind("matrix", _mode_of_all(kinds)) if kinds else None
    return site.runtime(FRAME if is_frame else kind, extra=extra)


@rule("as.data.frame")
def as_data_frame(site: CallSite) -> Code:
    """R names the one column that a vector makes after the argument's text."""
    x = next((a for a in site.node.arguments if a.value is site.argument("x")), None)
    may_be_vector = x and site.kind("x").shape not in ("frame", "matrix", "list")
    label = _label(site, x, makes_columns=True) if x and may_be_vector else ""
    extra = {"arg_names": python_list([quoted(label)])} if label else {}
    return site.runtime(FRAME, extra=extra)


@rule("colnames<-", "rownames<-", "row.names<-", "dimnames<-", "names<-")
def relabelled(site: CallSite) -> Code:
    kind = site.kind("x")
    shape = "vector" if kind.shape == "scalar" else kind.shape
    is_known = shape in ("frame", "vector") or (shape == "matrix" and site.name != "names<-")
    return site.runtime(Kind(shape, kind.mode, complete=kind.complete) if is_known else UNKNOWN)
