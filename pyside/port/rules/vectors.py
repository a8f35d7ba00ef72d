"""Making vectors and lists."""

from dataclasses import replace

from pyside.port.analysis.kinds import LIST, UNKNOWN, Kind, Mode, Size, common_mode, extents_of
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.reading.syntax import is_dots
from pyside.port.writing.code import Code, python_call, python_dict, python_list


def combined_mode(kinds: list[Kind]) -> Mode:
    """Return the mode that R gives to values which are put together."""
    modes = {kind.mode for kind in kinds}
    if "character" in modes:
        return "character"
    if "double" in modes and "unknown" not in modes:
        return "double"
    return common_mode(min(modes), max(modes)) if len(modes) < 3 else "unknown"


def atomic_dots(site: CallSite) -> list[Kind] | None:
    """Return the kinds in the dots, if they are all atomic and nothing else is given."""
    values = [argument.value for argument in site.dots if argument.value]
    has_option = any(a.name in ("use.names", "recursive", "stringsAsFactors") for a in site.dots)
    if not values or site.matched.named or has_option or any(map(is_dots, values)):
        return None
    kinds = [site.translate(value).kind for value in values]
    return kinds if all(kind.is_atomic for kind in kinds) else None


@rule("c")
def combine(site: CallSite) -> Code | None:
    kinds = atomic_dots(site)
    if kinds is None:
        return None
    operands, lengths = site.operands(), [kind.length for kind in kinds]
    kind = Kind(
        "vector",
        combined_mode(kinds),
        bare=operands is not None and all(kind.bare for kind in kinds),
        complete=all(kind.complete for kind in kinds),
        texts=tuple(kind.value for kind in kinds if isinstance(kind.value, str)),
        extents=() if None in lengths else (Size(offset=sum(filter(None, lengths))),),
    )
    if operands and len(operands) == 1 and kind.bare and kinds[0].shape in ("scalar", "vector"):
        return operands[0]
    if operands is None or not all(k.shape == "scalar" and k.mode == "double" for k in kinds):
        return site.runtime(kind)
    if not all(k.as_int for k in kinds):
        return python_call("np.array", python_list(operands), kind=kind)
    # Whole numbers stay as they are typed, unless they turn out to be data.
    as_doubles = f"np.array({python_list(operands)}, dtype=float)"
    counts = python_call("rt.c", *operands, kind=replace(kind, as_int=True))
    return replace(counts, as_doubles=as_doubles)


@rule("list")
def list_(site: CallSite) -> Code | None:
    if (operands := site.operands()) is not None:
        return Code(python_list(code.exact for code in operands), LIST)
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
    if (x := site.first()) is None:
        return None
    if x.kind.shape not in ("scalar", "vector") or "index.return" in site.named_dots:
        return site.runtime(UNKNOWN)
    counts = site.operands(2) if site.name == "rep" and x.kind.shape == "scalar" else None
    extents = extents_of(counts[1].kind) if counts else ()
    return site.runtime(Kind("vector", x.kind.mode, bare=x.kind.bare, extents=extents))


@rule(":")
def colon(site: CallSite) -> Code | None:
    operands = site.operands(2)
    if operands is None:
        return None
    start, end = operands
    first, last = start.kind.whole, end.kind.whole
    if not start.kind.is_count:
        return python_call("rt.colon", start, end)
    kind = Kind("vector", "integer", bare=True, complete=True)
    if first is not None and last is not None and first < last and end.text.isdigit():
        kind = replace(kind, extents=(Size(offset=last - first + 1),))
        return python_call("np.arange", start, str(last + 1), kind=kind)
    return python_call("rt.colon", start, end, kind=kind)
