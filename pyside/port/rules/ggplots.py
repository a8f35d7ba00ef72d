"""ggplot2, and the packages that draw with it: mappings, ``+``, and what is only cosmetic."""

import re
from dataclasses import replace
from importlib import import_module

from pyside.port.analysis.kinds import Kind
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.engine.signatures import signature_of
from pyside.port.reading import packages as library
from pyside.port.reading.deparse import deparse
from pyside.port.reading.syntax import Call, Constant, Node, Symbol, call, is_call, name_of, text_of
from pyside.port.rules.tidyverse import is_column, of_columns
from pyside.port.writing.code import Code, Precedence, binary, python_call, python_list, quoted
from pyside.runtime.dispatch import METHODS
from pyside.runtime.registry import REGISTRY

PLOT = Kind(r_class="ggplot")
_PACKAGES = (
    "ggplot2",
    "ggrepel",
    "factoextra",
    "ggfortify",
    "ggbiplot",
    "ggcorrplot",
    "GGally",
    "gridExtra",
)
_SYNONYMS = {"col": "color", "pch": "shape", "cex": "size", "lty": "linetype", "lwd": "linewidth"}
_REPELLING = ("nudge_x", "nudge_y", "direction", "seed", "xlim", "ylim")
_ARRANGING = ("top", "bottom", "left", "right", "widths", "heights")
_TITLES = ("name", "title", "main", "xlab", "ylab")

# Functions that cannot move or remove a mark, whatever they are given.
_COSMETIC_FUNCTION = re.compile(
    r"theme(_.*)?|element_.*|guides?(_.*)?|labs|[xy]lab|ggtitle|(fill|color)_palette|"
    r"scale_(colou?r|fill|shape|size|alpha|linetype|linewidth)(_.*)?"
)
_COSMETIC_ARGUMENT = re.compile(
    r"(.*[._])?(family|fontface|font|hjust|vjust|size|linewidth|linetype|alpha|color|fill|shape|"
    r"stroke|angle|padding|lineheight|lineend|linejoin|linemitre|arrow)|font\..*|segment\..*|"
    r"check_overlap|max\.(overlaps|iter|time)|force(_pull)?|min\.segment\.length|varname\.(adjust|abbrev)|"
    r"label\.r|key_glyph|minor_breaks|n\.breaks|sec\.axis|clip|labeller|strip\.position|switch|"
    r"circlesize|caption|bg|limitsize|space|col\.quanti\.sup|[xy]tickslab(\.rt)?|ticks|"
    r"progress|axisLabels|(tl|pch)\.(col|cex)|outline\.col|submain|legend\.position|labelsize|asp|"
    r"label\.rectangle|"
    r"ellipse\.border\.remove|(loadings\.)?label\.show\.legend"
)


def _american(site: CallSite) -> None:
    """Spell each argument in the one way that the runtime does."""

    def spelt(name: str | None) -> str | None:
        is_drawn = site.name.startswith(
            ("geom_", "stat_", "aes", "annotate", "labs", "autoplot", "guides")
        )
        return name and (_SYNONYMS.get(name, name) if is_drawn else name).replace("colour", "color")

    arguments = tuple(replace(a, name=spelt(a.name)) for a in site.node.arguments)
    site.node = replace(site.node, arguments=arguments)
    site.parameters = list(dict.fromkeys(spelt(name) or "" for name in site.parameters))


def _leave_out(site: CallSite, node: Node, what: str) -> None:
    site.translator.note(node, f"{what} is cosmetic and has no counterpart, so it is left out")


def _is_at_hand(site: CallSite, node: Node) -> bool:
    """Tell whether `node` can be translated, without reporting it if not."""
    t = site.translator
    known = len(t.gaps)
    with t.draft() as draft:
        t.expression(node)
    is_whole = len(t.gaps) == known
    draft.undo()
    return is_whole


def part(site: CallSite) -> Code | None:
    """Translate a plot or a part of one, leaving out the cosmetic arguments that it lacks."""
    if site.entry is None:
        return None
    _american(site)
    function = METHODS["autoplot"].get("prcomp") if site.name == "autoplot" else site.entry.function
    if function is None:
        return site.gap("it is supported for a PCA, with ggfortify attached")
    signature, is_cosmetic = signature_of(function), _COSMETIC_FUNCTION.fullmatch(site.name)
    given = site.matched.named | {a.name: a.value for a in site.dots if a.name and a.value}
    left_out = set()
    for name, node in given.items():
        is_look = bool(is_cosmetic or _COSMETIC_ARGUMENT.fullmatch(name))
        is_look |= site.name.endswith("_repel") and name in _REPELLING
        is_look |= site.name == "grid.arrange" and name in _ARRANGING
        if is_call(node, "expression", "bquote") and (is_cosmetic or name in _TITLES):
            site.translator.note(node, "this title is written as plain text, not as mathematics")
            site.supply(node, Code(quoted(", ".join(map(deparse, node.values)))))
        if signature.find(name) is None:
            is_dropped = is_look or (name == "position" and site.name.startswith("scale_"))
        else:
            is_look = is_look or name in ("labels", "expand", "ggtheme", "palette")
            is_dropped = is_look and not (site.is_supplied(node) or _is_at_hand(site, node))
        if is_dropped:
            _leave_out(site, node, f"`{name}` of {site.name}()")
            left_out.add(name)
        elif site.name.startswith("facet_") and is_call(node, "vars"):
            site.supply(node, Code(python_list(quoted(deparse(v)) for v in node.values)))
        elif site.name.startswith("facet_") and is_call(node, "~"):
            site.supply(node, Code(quoted(deparse(node))))
    is_fit = site.name == "ggplot" and site.kind("data").r_class in ("prcomp", "princomp")
    if site.name == "autoplot" or is_fit:
        return _fortified(site, site.runtime(PLOT, ignore=left_out.__contains__))
    is_value = site.name.startswith("get_") or site.name in (
        "ggsave",
        "unit",
        "rel",
        "cor_pmat",
        "grid.arrange",
    )
    return site.runtime(None if is_value else PLOT, ignore=left_out.__contains__)


def _fortified(site: CallSite, code: Code) -> Code:
    """Call it through ggfortify, whose import brings the methods."""
    t = site.translator
    return replace(
        code, text=re.sub(r"^\w+(?=\.(auto|gg)plot\()", t.module("ggfortify"), code.text)
    )


def _mapping(site: CallSite, node: Node) -> Code:
    gg = site.translator.module("ggplot2", "gg")
    name = name_of(node) or ""
    if is_call(node, "after_stat", "stat") and (name := name_of(node.values[0]) or ""):
        return python_call(f"{gg}.after_stat", quoted(name))
    if is_column(site, node):
        is_computed = re.fullmatch(r"\.\.\w+\.\.", name)
        return (
            python_call(f"{gg}.after_stat", quoted(name[2:-2]))
            if is_computed
            else Code(quoted(name))
        )
    if isinstance(node, Constant) and text_of(node) is None:
        return site.translator.expression(node)
    if is_call(node, "[[") and name_of(node.values[0]) == ".data":
        return site.translator.expression(node.values[1])
    return python_call(f"{gg}.term", quoted(deparse(node)), of_columns(site, node))


def aes(site: CallSite) -> Code | None:
    _american(site)
    taken = {argument.name for argument in site.node.arguments}
    free = (name for name in ("x", "y") if name not in taken)
    named = tuple(replace(a, name=a.name or next(free, None)) for a in site.node.arguments)
    site.node, site.parameters = replace(site.node, arguments=named), ["..."]
    for node in site.node.values:
        site.supply(node, _mapping(site, node))
    return part(site)


@rule("qplot", package="ggplot2")
def qplot(site: CallSite) -> Code:
    """Write the plot that it stands for."""
    span, given = site.node.span, dict(site.matched.named)

    def gg(name: str, *values: Node, **named: Node) -> Call:
        return replace(
            call(name, *values, span=span, **named), function=Symbol(name, span, "ggplot2")
        )

    geom = given.pop("geom", None)
    geoms = [text_of(node) for node in (geom.values if is_call(geom, "c") else [geom])]
    if geom is None:
        geoms = ["point" if "y" in given else "histogram"]
    mapped: dict[str, Node] = {name: given.pop(name) for name in ("x", "y") if name in given}
    fixed = {}
    for argument in site.dots:
        name, value = argument.name or "", argument.value
        if is_call(value, "I"):
            fixed[name] = value.values[0]
        elif value:
            (fixed if name in ("bins", "binwidth") else mapped)[name] = value
    parts = [
        gg(
            "ggplot",
            **{"data": given.pop("data")} if "data" in given else {},
            mapping=gg("aes", **mapped),
        )
    ]
    parts += [gg(f"geom_{name}", **fixed) for name in geoms]
    settings = {"main": "ggtitle", "xlab": "xlab", "ylab": "ylab", "xlim": "xlim", "ylim": "ylim"}
    parts += [gg(function, given.pop(name)) for name, function in settings.items() if name in given]
    if given or not all(geoms) or "x" not in mapped:
        return site.gap(
            "it needs `x`, and supports `y`, `data`, `geom`, aesthetics, titles and limits"
        )
    return Code(" + ".join(site.translate(part).text for part in parts), PLOT, Precedence.SUM)


def plus(site: CallSite) -> Code | None:
    if len(site.node.values) != 2:
        return None
    left, right = site.node.values
    name = right.name or "" if isinstance(right, Call) else ""
    if _COSMETIC_FUNCTION.fullmatch(name) and isinstance(right, Call):
        packages = (getattr(right.function, "package", None) or "", *site.packages)
        is_own = site.translator.defines(right)
        if not is_own and library.implementation(name, tuple(filter(None, packages))) is None:
            _leave_out(site, right, f"{name}()")
            return site.translate(left)
    operands = site.operands(2)
    if operands is None or all(code.kind.r_class != PLOT.r_class for code in operands):
        return None
    return binary(operands[0], "+", operands[1], Precedence.SUM, PLOT)


def _register() -> None:
    for module in ("ggplot2", "factoextra", "ggbiplot", "ggcorrplot", "ggally", "gridextra"):
        import_module(f"pyside.runtime.{module}")
    for name, entry in REGISTRY.items():
        if entry.package in _PACKAGES:
            rule(name, package=entry.package)(aes if name == "aes" else part)
    rule("+", package="ggplot2")(plus)


_register()
