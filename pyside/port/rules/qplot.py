"""ggplot2's ``qplot``, as the plot that it stands for."""

from dataclasses import replace

from pyside.port.analysis.kinds import PLOT
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.reading.syntax import Call, Node, Symbol, call, is_call, text_of
from pyside.port.writing.code import Code, Precedence

_SETTINGS = {"main": "ggtitle", "xlab": "xlab", "ylab": "ylab", "xlim": "xlim", "ylim": "ylim"}


@rule("qplot", package="ggplot2")
def qplot(site: CallSite) -> Code:
    span, given = site.node.span, dict(site.matched.named)

    def gg(name: str, *values: Node, **named: Node) -> Call:
        built = call(name, *values, span=span, **named)
        return replace(built, function=Symbol(name, span, "ggplot2"))

    geoms = _geoms(given.pop("geom", None), has_y="y" in given)
    mapped: dict[str, Node] = {name: given.pop(name) for name in ("x", "y") if name in given}
    fixed = {}
    for name, value in site.named_dots.items():
        if is_call(value, "I") and value.first:
            fixed[name] = value.first
        elif name in ("bins", "binwidth"):
            fixed[name] = value
        else:
            mapped[name] = value
    data = {"data": given.pop("data")} if "data" in given else {}
    parts = [gg("ggplot", **data, mapping=gg("aes", **mapped))]
    parts += [gg(f"geom_{name}", **fixed) for name in geoms]
    parts += [
        gg(function, given.pop(name)) for name, function in _SETTINGS.items() if name in given
    ]
    if given or not all(geoms) or "x" not in mapped or len(site.named_dots) < len(site.dots):
        problem = "it needs `x`, and supports `y`, `data`, `geom`, aesthetics, titles and limits"
        return site.gap(problem)
    return Code(" + ".join(site.translate(part).text for part in parts), PLOT, Precedence.SUM)


def _geoms(geom: Node | None, *, has_y: bool) -> list[str | None]:
    if geom is None:
        return ["point" if has_y else "histogram"]
    return [text_of(node) for node in (geom.values if is_call(geom, "c") else [geom])]
