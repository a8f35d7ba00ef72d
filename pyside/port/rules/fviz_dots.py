"""Which names in the dots of factoextra's plots mean anything to R.

The dots go from one function of factoextra and ggpubr to the next. Each takes the names that begin
one of its parameters, and what is left at the end is dropped without a word.
"""

from pyside.port.engine.call_site import CallSite
from pyside.port.reading.packages import r_function
from pyside.runtime.registry import REGISTRY

_PACKAGES = ("factoextra", "ggpubr")
_BARS = ("fviz_eig", "ggbarplot", "ggpar", "facet")
_POINTS = ("fviz", "ggscatter", "ggtext", "ggpar", "facet")
# By the word after "fviz_": where the dots go, besides the functions that share the word.
_RECEIVERS = {
    **dict.fromkeys(("eig", "screeplot", "contrib", "cos2"), _BARS),
    **dict.fromkeys(("pca", "ca", "mca", "cluster", "ellipses"), _POINTS),
}
# No exported function lists these. R reads some with `$`, which also finds a longer name.
_UNLISTED = (
    *("bar_width", "choix", "frame", "fun", "group", "jitter", "linetype", "map"),
    *("order", "position", "remove", "scale.", "stat"),
)


def is_ignored(site: CallSite, name: str) -> bool:
    """Tell whether `name`, in the dots of an ``fviz_*`` call, reaches nothing in the user's R."""
    family = site.name.removeprefix("fviz_").partition("_")[0]
    if not site.name.startswith("fviz_") or family not in _RECEIVERS:
        return False
    if name not in site.named_dots or name.startswith(_UNLISTED):
        return False
    relatives = (other for other in REGISTRY if other.startswith(f"fviz_{family}"))
    known = list(_UNLISTED)
    for receiver in (*relatives, *_RECEIVERS[family]):
        if (function := r_function(receiver, _PACKAGES)) is None:
            return False
        known += function.parameters
    return not any(parameter.startswith(name) for parameter in known)
