"""ggplot2, and the packages that draw with it: mappings, ``+``, and what is only cosmetic."""

import re
from dataclasses import replace
from importlib import import_module

from pyside.port.analysis.kinds import PLOT
from pyside.port.engine import variables
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.engine.signatures import Signature, signature_of
from pyside.port.engine.translator import Translator
from pyside.port.reading.deparse import deparse
from pyside.port.reading.syntax import Call, Constant, Node, Symbol, is_call, name_of, text_of
from pyside.port.rules.fviz_dots import is_ignored
from pyside.port.rules.tidy_arguments import is_column, of_columns
from pyside.port.writing.code import Code, python_call, python_strings, quoted
from pyside.runtime.dispatch import METHODS
from pyside.runtime.ggplot2.mappings import AESTHETICS
from pyside.runtime.registry import REGISTRY

_PACKAGES = (
    "ggplot2",
    "ggrepel",
    "factoextra",
    "ggfortify",
    "ggbiplot",
    "ggcorrplot",
    "GGally",
    "gridExtra",
    "ggpubr",
    "cowplot",
)
_SYNONYMS = {"col": "color", "pch": "shape", "cex": "size", "lty": "linetype", "lwd": "linewidth"}
_REPELLING = ("nudge_x", "nudge_y", "direction", "seed", "xlim", "ylim")
_ARRANGERS = ("grid.arrange", "ggarrange", "plot_grid")
_ARRANGING = re.compile(
    r"top|bottom|left|right|(rel_)?(widths|heights)|align|axis|(common\.)?legend|label[._].*"
)
_WITH_AESTHETICS = ("geom_", "stat_", "aes", "annotate", "labs", "autoplot", "guides")
# ggplot2 knows these too, some as the names that base graphics has for its own.
_OTHER_AESTHETICS = (
    *("geometry", "height", "lower", "map_id", "middle", "nudge_x", "nudge_y", "order", "radius"),
    *("sample", "subgroup", "upper", "width", "xlower", "xmiddle", "xupper", "z"),
    *("adj", "fg", "max", "min", "srt"),
)
_NOT_PLOTS = ("ggsave", "unit", "rel", "cor_pmat", "grid.arrange")
_FITS = ("prcomp", "princomp")
_TITLES = ("name", "title", "main", "xlab", "ylab")

# Functions that cannot move or remove a mark, whatever they are given.
_COSMETIC_FUNCTION = re.compile(
    r"theme(_.*)?|element_.*|guides?(_.*)?|labs|[xy]lab|ggtitle|(fill|color)_palette|"
    r"plot_(layout|annotation)|"
    r"scale_(colou?r|fill|shape|size|alpha|linetype|linewidth)(_.*)?"
)
_COSMETIC_ARGUMENT = re.compile(
    r"(.*[._])?(family|fontface|font|hjust|vjust|size|linewidth|linetype|alpha|color|fill|shape|"
    r"stroke|angle|padding|lineheight|lineend|linejoin|linemitre|arrow)|font\..*|segment\..*|"
    r"check_overlap|max\.(overlaps|iter|time)|force(_pull)?|min\.segment\.length|varname\.(adjust|abbrev)|"
    r"label\.r|key_glyph|minor_breaks|n\.breaks|sec\.axis|clip|labeller|strip\.position|switch|"
    r"circlesize|caption|bg|limitsize|space|col\.quanti\.sup|[xy]tickslab(\.rt)?|ticks|"
    r"progress|axisLabels|(tl|pch)\.(col|cex)|outline\.col|submain|legend\.position|labelsize|asp|"
    r"label\.rectangle|lab\.col|[xy]ticks\.by|show\.legend\.text|"
    r"ellipse\.border\.remove|(loadings\.)?label\.show\.legend"
)


def _respell(site: CallSite) -> None:
    """Spell each argument in the one way that the runtime does."""
    synonyms = _SYNONYMS if site.name.startswith(_WITH_AESTHETICS) else {}

    def spelt(name: str) -> str:
        return synonyms.get(name, name).replace("colour", "color")

    arguments = tuple(replace(a, name=a.name and spelt(a.name)) for a in site.node.arguments)
    site.node = replace(site.node, arguments=arguments)
    site.parameters = list(dict.fromkeys(map(spelt, site.parameters)))


def _leave_out(site: CallSite, node: Node, what: str) -> None:
    site.translator.note(node, f"{what} is cosmetic and has no counterpart, so it is left out")


def _can_translate(t: Translator, node: Node) -> bool:
    """Tell whether `node` can be translated, without reporting it if not."""
    known = len(t.extras.gaps)
    with t.draft() as draft:
        t.expression(node)
    is_whole = len(t.extras.gaps) == known
    draft.undo()
    return is_whole


def _is_cosmetic(function: str, argument: str) -> bool:
    return bool(
        _COSMETIC_FUNCTION.fullmatch(function)
        or _COSMETIC_ARGUMENT.fullmatch(argument)
        or (function.endswith("_repel") and argument in _REPELLING)
        or (function in _ARRANGERS and _ARRANGING.fullmatch(argument))
    )


def _is_dropped(site: CallSite, signature: Signature, name: str, node: Node) -> bool:
    """Tell whether an argument is cosmetic, and either it or its value has no translation."""
    is_cosmetic = _is_cosmetic(site.name, name)
    if signature.find(name) is None:
        return is_cosmetic or (name == "position" and site.name.startswith("scale_"))
    is_cosmetic |= name in ("labels", "expand", "ggtheme", "palette")
    return is_cosmetic and not (site.is_supplied(node) or _can_translate(site.translator, node))


def _is_idle_mapping(site: CallSite, name: str, node: Node) -> bool:
    """Tell whether a constant is mapped to no aesthetic. A column there would still make groups."""
    is_known = name in (*AESTHETICS.split(), *_OTHER_AESTHETICS) or _is_cosmetic(site.name, name)
    return site.name == "aes" and isinstance(node, Constant) and not is_known


def _as_written(site: CallSite, name: str, node: Node) -> Code | None:
    """Translate an argument that goes over as text: a mathematical title, or the facets."""
    is_title = name in _TITLES or _COSMETIC_FUNCTION.fullmatch(site.name)
    if is_title and is_call(node, "expression", "bquote"):
        site.translator.note(node, "this title is written as plain text, not as mathematics")
        return Code(quoted(", ".join(map(deparse, node.values))))
    if site.name.startswith("facet_") and is_call(node, "vars"):
        return python_strings(map(deparse, node.values))
    if site.name.startswith("facet_") and is_call(node, "~"):
        return Code(quoted(deparse(node)))
    return None


def part(site: CallSite) -> Code | None:
    """Translate a plot or a part of one, leaving out the cosmetic arguments that it lacks."""
    if site.implementation is None:
        return None
    _respell(site)
    is_autoplot = site.name == "autoplot"
    function = METHODS["autoplot"].get("prcomp") if is_autoplot else site.implementation.function
    if function is None:
        return site.gap("it is supported for a PCA, with ggfortify attached")
    left_out = set()
    for name, node in (site.matched.named | site.named_dots).items():
        if text := _as_written(site, name, node):
            site.supply(node, text)
        if is_ignored(site, name) or _is_idle_mapping(site, name, node):
            site.note_ignored(name, node)
            left_out.add(name)
        elif _is_dropped(site, signature_of(function), name, node):
            _leave_out(site, node, f"`{name}` of {site.name}()")
            left_out.add(name)
    if is_autoplot or (site.name == "ggplot" and site.kind("data").r_class in _FITS):
        # Importing ggfortify brings the methods.
        fortified = f"{site.translator.imports.use('ggfortify')}.{site.name}"
        return site.runtime(PLOT, ignore=left_out, function=fortified)
    is_plot = not (site.name.startswith("get_") or site.name in _NOT_PLOTS)
    return site.runtime(PLOT if is_plot else None, ignore=left_out)


def _mapping(site: CallSite, node: Node) -> Code:
    """Translate what an aesthetic is mapped to: a column, a statistic, a constant or a term."""
    t = site.translator
    gg = t.imports.use("ggplot2")
    if is_call(node, "after_stat", "stat") and (name := name_of(node.first)):
        return python_call(f"{gg}.after_stat", quoted(name))
    if isinstance(node, Symbol) and is_column(site, node):
        if statistic := re.fullmatch(r"\.\.(\w+)\.\.", node.name):
            return python_call(f"{gg}.after_stat", quoted(statistic[1]))
        return Code(quoted(node.name))
    if isinstance(node, Constant) and text_of(node) is None:
        return t.expression(node)
    if is_call(node, "[[") and name_of(node.first) == ".data":
        return t.expression(node.values[-1])
    return python_call(f"{gg}.term", quoted(deparse(node)), of_columns(site, node))


def aes(site: CallSite) -> Code | None:
    _respell(site)
    taken = {argument.name for argument in site.node.arguments}
    free = (name for name in ("x", "y") if name not in taken)
    named = tuple(replace(a, name=a.name or next(free, None)) for a in site.node.arguments)
    site.node, site.parameters = replace(site.node, arguments=named), ["..."]
    for node in site.node.values:
        site.supply(node, _mapping(site, node))
    return part(site)


@rule("+", package="ggplot2")
def without_cosmetics(site: CallSite) -> Code | None:
    """Leave out a theme or a colour scale that has no translation."""
    t, operands = site.translator, site.node.values
    if len(operands) != 2 or not isinstance(right := operands[1], Call):
        return None
    function = right.function
    if not isinstance(function, Symbol) or not _COSMETIC_FUNCTION.fullmatch(function.name):
        return None
    if t.defines(right) or variables.implementation_of(t, function):
        return None
    _leave_out(site, right, f"{function.name}()")
    return site.translate(operands[0])


def _register() -> None:
    """Give a rule to all that the runtime has of these packages."""
    for package in (name for name in _PACKAGES if name not in ("ggrepel", "ggfortify")):
        import_module(f"pyside.runtime.{package.lower()}")
    for name, entry in REGISTRY.items():
        if entry.package in _PACKAGES:
            rule(name, package=entry.package)(aes if name == "aes" else part)


_register()
