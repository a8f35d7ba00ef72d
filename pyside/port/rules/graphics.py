"""Calls that draw: their labels, their cosmetic arguments, and the devices of other systems."""

from collections.abc import Callable, Collection
from dataclasses import replace

from pyside.port.analysis.kinds import Kind
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.engine.signatures import folded, signature_of
from pyside.port.reading.deparse import deparse
from pyside.port.reading.syntax import (
    Node,
    Symbol,
    function_of,
    is_call,
    is_dots,
    text_of,
)
from pyside.port.rules import plotmath
from pyside.port.rules.labels import arg_names
from pyside.port.rules.session import settings
from pyside.port.writing.code import Code, python_call, quoted
from pyside.port.writing.names import snake_case
from pyside.runtime import graphics
from pyside.runtime.dispatch import METHODS
from pyside.runtime.graphics import generics
from pyside.runtime.graphics.generics import own_parameters
from pyside.runtime.graphics.parameters import SETTABLE
from pyside.runtime.graphics.settings import COSMETIC, FOLLOWED, IDLE
from pyside.runtime.registry import REGISTRY

_GENERICS = [
    name for name, entry in REGISTRY.items() if entry.function.__module__ == generics.__name__
]
# These take a title, or an axis's, from the text of their arguments.
_TITLED = (
    *("plot", "hist", "screeplot", "matplot", "eqscplot", "curve", "symbols", "mosaicplot"),
    "scatterplot3d",
)
# The functions that take `**par`, or of whose arguments some are only cosmetic.
_PLAIN = [
    name
    for name, entry in REGISTRY.items()
    if entry.function.__module__.startswith(graphics.__name__)
    and entry.function.__module__.rpartition(".")[2] not in ("colours", "palettes", "generics")
    and name not in ("par", "layout", "chull", "boxplot.stats", "dev.copy")
]
_TITLES = ("main", "sub", "xlab", "ylab")
_MAPS = ("PCA", "CA", "MCA")
# The plots of these take no title from their argument.
_UNTITLED = (*_MAPS, "ca", "mjca", "formula", "ggplot")

# What the R beside the port runs in place of the devices that need a screen.
_WINDOW = (
    "(function(width = 7, height = 7, ...) grDevices::dev.new(width = width, height = height))"
)
_IN_R = dict.fromkeys(("windows", "win.graph", "x11", "X11"), _WINDOW) | {
    "quartz": f"(function(title, ...) {_WINDOW}(...))",
    **dict.fromkeys(("savePlot", "dev.copy2pdf"), "(function(...) invisible())"),
    # They print the number of the next device, which is about the session.
    **{
        name: f"(function(...) invisible(grDevices::{name}(...)))"
        for name in ("dev.off", "dev.set", "dev.copy")
    },
}


def _note_cosmetic(site: CallSite, name: str, node: Node) -> None:
    site.translator.note(node, f"{site.name}(): `{name}` changes only looks, and is not followed")
    if name == "family":
        # The author's font is not one that R's devices know here.
        site.translator.replace_in_r(node, '"sans"')


def _supply_annotations(site: CallSite) -> None:
    """Pass mathematical annotation as text: a title as it reads, a label as it is written."""
    for argument in site.node.arguments:
        node = argument.value
        is_title = argument.name in _TITLES or site.name in ("title", "mtext")
        if is_title and is_call(node, "expression", "bquote", "quote") and len(node.values) == 1:
            site.supply(node, plotmath.as_text(node.values[0], site.translate))
        elif is_call(node, "expression"):
            site.supply(
                node, python_call("rt.c", *(quoted(text_of(v) or deparse(v)) for v in node.values))
            )
        else:
            continue
        site.translator.note(node, f"{site.name}(): the formula is drawn as plain text")


def _supply_columns(site: CallSite, named: dict[str, Node]) -> None:
    """Translate the arguments that R looks up in the data of a formula."""
    table = named.get("data") or next((a.value for a in site.dots if not a.name), None)
    takes_all = site.name in ("plot", "points", "lines", "text")
    nodes = [v for name, v in named.items() if v is not table and (takes_all or name == "subset")]
    site.translate_in_data(table, nodes)


def _sort_out(
    site: CallSite, named: dict[str, Node], own: Collection[str], in_r: Collection[str]
) -> tuple[dict[str, Node], Code | None]:
    """Return the arguments to pass on, and a gap if one that matters is not supported."""
    kept = {}
    for name, node in named.items():
        key = snake_case(name)
        is_own = any(p.startswith(key) or folded(p) == folded(key) for p in (*own, "frame_plot"))
        if is_own or key in FOLLOWED:
            kept[name] = node
        elif key not in COSMETIC and any(parameter.startswith(name) for parameter in in_r):
            return kept, site.gap(f"the argument `{name}` is not supported", node)
        else:
            _note_cosmetic(site, name, node)
    return kept, None


def _title_sources(
    site: CallSite, nodes: list[Node | None], names: Collection[str]
) -> dict[str, Code]:
    """Return the text of the arguments, if R would take a title from it."""
    first = nodes[0]
    r_class = site.translate(first).kind.r_class if first else None
    titles = {"main"} if r_class in ("prcomp", "princomp") else {"xlab", "ylab"}
    is_needed = site.name in ("hist", "mosaicplot") or not titles <= {*names}
    if site.name not in _TITLED or not is_needed or r_class in _UNTITLED:
        return {}
    return arg_names([deparse(node) for node in nodes if node and not is_dots(node)])


def _methods(site: CallSite) -> tuple[list[Callable[..., object]], list[str]]:
    """Return the runtime's methods that may be called, and the parameters of R's."""
    ours, theirs = METHODS[site.name], site.r_function.methods if site.r_function else {}
    r_class = site.kind(site.parameters[0]).r_class
    in_r = [name for key, names in theirs.items() if key in (*ours, "formula") for name in names]
    if r_class in ours and r_class != "formula":
        return [ours[r_class]], theirs.get(r_class, in_r)
    return list(ours.values()), in_r


@rule(*_GENERICS)
def generic_call(site: CallSite) -> Code | None:
    if site.implementation is None:
        return None
    first = "height" if site.name == "barplot" else "x"
    is_named = any(argument.name == "formula" for argument in site.node.arguments)
    site.parameters = ["formula" if is_named else first, "..."]
    _supply_annotations(site)
    methods, in_r = _methods(site)
    own = {name for method in methods for name in own_parameters(method)}
    named = site.named_dots
    r_class = site.kind(site.parameters[0]).r_class
    kept, gap = _sort_out(site, named, own, in_r)
    if gap:
        return gap
    if r_class == "formula":
        _supply_columns(site, kept)
    second = named.get("y") or next((a.value for a in site.dots if not a.name), None)
    nodes = [site.argument(site.parameters[0]), second if site.name == "plot" else None]
    extra = {snake_case(name): site.translate(node) for name, node in kept.items()}
    extra |= _title_sources(site, nodes, kept)
    if site.name != "plot" or r_class not in _MAPS:
        return site.runtime(extra=extra, ignore=named)
    # As in R, FactoMineR's map is a value that is drawn when it is printed.
    function = f"{site.translator.imports.use('factominer')}.plot_{r_class.lower()}"
    code = site.runtime(Kind(r_class="factor_map"), extra=extra, ignore=named, function=function)
    return replace(code, visible=True)


@rule(*_PLAIN, "corrplot", "corrplot.mixed", "scatterplot3d", "plot.PCA", "plot.CA", "plot.MCA")
def plain_call(site: CallSite) -> Code | None:
    if site.implementation is None:
        return None
    _supply_annotations(site)
    if site.name == "curve" and (body := site.argument("expr")):
        function = function_of(body, "x")
        site.supply(
            body, site.translator.expression(body if isinstance(body, Symbol) else function)
        )
    signature = signature_of(site.implementation.function)
    named = {name: node for name, node in site.matched.named.items() if name != site.parameters[0]}
    named |= site.named_dots
    map_method = (
        METHODS["plot"].get(site.name.removeprefix("plot.")) if signature.takes_more else None
    )
    own = own_parameters(map_method) if map_method else signature.keywords
    kept, gap = _sort_out(site, named, own, site.parameters)
    if gap:
        return gap
    for name in [] if signature.rest else [name for name in kept if not signature.find(name)]:
        _note_cosmetic(site, name, kept.pop(name))
    nodes = [site.argument(name) for name in (site.parameters[0], "y", "z")]
    code = site.runtime(extra=_title_sources(site, nodes, kept), ignore=named.keys() - kept.keys())
    return _as_run_in_r(site, code)


@rule("dev.copy")
def device_copy(site: CallSite) -> Code:
    return _as_run_in_r(site, site.runtime())


def _as_run_in_r(site: CallSite, code: Code) -> Code:
    if site.name not in _IN_R:
        return code
    site.translator.replace_in_r(site.function, _IN_R[site.name])
    return replace(code, visible=False)


@rule("par")
def par(site: CallSite) -> Code | None:
    for argument in site.dots:
        name = snake_case(argument.name or "")
        if name in ("fig", "fin", "mfg", "plt", "pin"):
            return site.gap(f"the argument `{name}` is not supported", argument.value)
        if argument.name and argument.value and (name in IDLE or name not in SETTABLE):
            _note_cosmetic(site, argument.name, argument.value)
    return settings(site)


@rule("palette")
def palette(site: CallSite) -> Code:
    return replace(site.runtime(), visible=not site.node.arguments)
