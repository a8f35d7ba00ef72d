"""Mathematical functions, summaries and sizes."""

from dataclasses import replace

from pyside.port.analysis.kinds import COUNT, UNKNOWN, Kind, scalar
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.reading.syntax import is_dots
from pyside.port.writing.code import Code, python_call

_UFUNCS = {name: name for name in ("sqrt", "exp", "log", "log2", "log10", "sin", "cos", "tanh")}
_UFUNCS |= {"tan": "tan", "floor": "floor", "ceiling": "ceil", "atan": "arctan", "abs": "abs"}


def _data(site: CallSite) -> Code | None:
    first = site.first()
    return first and first.exact


@rule(*_UFUNCS, "round", "signif")
def mathematical(site: CallSite) -> Code | None:
    if (x := _data(site)) is None:
        return None
    keeps_mode = site.name in ("abs", "round", "signif")
    kind = x.kind.like("numeric" if keeps_mode and x.kind.mode != "double" else "double")
    if len(site.node.arguments) > 1:
        others = site.node.values[1:]
        is_one = all(not is_dots(v) and site.translate(v).kind.shape == "scalar" for v in others)
        return site.runtime(kind if is_one else UNKNOWN)
    # abs() would turn R's NaN into its NA, which differ by the sign.
    is_safe = x.kind.complete if site.name == "abs" else x.kind.is_plain_number
    needs_double = site.name in ("abs", "floor", "ceiling")
    if site.name in _UFUNCS and is_safe and (x.kind.mode == "double" or not needs_double):
        may_be_int = x.kind.shape == "scalar" and not needs_double
        operand = site.translate(site.node.values[0]) if may_be_int else x
        return python_call(f"np.{_UFUNCS[site.name]}", operand, kind=kind)
    return site.runtime(kind)


def _numpy_adds_up(site: CallSite, x: Code) -> bool:
    """pandas would skip what is missing, and NumPy's last bit is not R's, which has a wider sum."""
    return x.kind.bare and site.node not in site.translator.facts.decisive


@rule("sum", "prod", "mean", "max", "min", "sd", "median")
def summary_figure(site: CallSite) -> Code | None:
    if (x := _data(site)) is None:
        return None
    is_double = x.kind.is_atomic and x.kind.mode == "double"
    is_alone = len(site.node.arguments) == 1
    if is_double and is_alone and site.name in ("sum", "prod", "mean") and _numpy_adds_up(site, x):
        return python_call(f"np.{site.name}", x, kind=scalar("double"))
    if site.name in ("sd", "prod") or (is_double and (is_alone or site.name in ("sum", "mean"))):
        return site.runtime(scalar("double"))
    if site.name == "mean":
        # The mean of dates is a date.
        return site.runtime(scalar("double") if x.kind.is_atomic else UNKNOWN)
    is_number = site.name == "sum" or (x.kind.is_numeric and is_alone)
    return site.runtime(scalar("numeric") if is_number else UNKNOWN)


@rule("cumsum", "cumprod")
def running(site: CallSite) -> Code | None:
    x = _data(site)
    if x is None or x.kind.shape != "vector" or x.kind.mode != "double":
        return None
    kind = x.kind.like("double")
    return (
        python_call(f"np.{site.name}", x, kind=kind)
        if _numpy_adds_up(site, x)
        else site.runtime(kind)
    )


@rule("rowSums", "colSums", "rowMeans", "colMeans")
def margins(site: CallSite) -> Code:
    kind = site.kind("x")
    return site.runtime(Kind("vector" if kind.is_table else "array", "double", bare=kind.bare))


def _extent(kind: Kind, axis: int) -> Kind:
    # Where it is 0, any position in the empty value raises an error, so 1 is a safe bound.
    return replace(COUNT, at_least=1).equal_to(kind.extents[axis]) if kind.extents else COUNT


@rule("nrow", "ncol", "length", "NROW", "NCOL", "nlevels")
def size(site: CallSite) -> Code | None:
    if (x := _data(site)) is None or len(site.node.arguments) > 1:
        return None
    if x.kind.is_table and site.name in ("nrow", "NROW"):
        return python_call("len", x, kind=_extent(x.kind, 0))
    if x.kind.is_table and site.name in ("ncol", "NCOL"):
        return Code(f"{x.atom}.shape[1]", _extent(x.kind, 1))
    if site.name == "length" and x.kind.shape == "vector":
        return site.runtime(_extent(x.kind, 0))
    # nrow() of a vector is NULL. Taking it for a count turns R's empty result into an error.
    return site.runtime(COUNT)


@rule("as.numeric", "as.double")
def bare_doubles(site: CallSite) -> Code:
    return site.runtime(Kind("vector", "double", bare=True))
