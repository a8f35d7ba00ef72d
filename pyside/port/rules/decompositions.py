"""What the decompositions return, so that later steps can be plain NumPy."""

from collections.abc import Mapping
from dataclasses import replace

from pyside.port.analysis.kinds import UNKNOWN, Kind
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.writing.code import Code

_VALUES = Kind("vector", "double", bare=True, complete=True)
_NAMED_VALUES = Kind("vector", "double")
_MATRIX = Kind("matrix", "double")
_AXES = Kind("matrix", "double", bare=True, complete=True, tall=True)
_LABELLED_AXES = Kind("matrix", "double", tall=True, labelled=True)


def _result(r_class: str | None, sized: Mapping[str, Kind], *others: str) -> Kind:
    fields = {name: kind.stored() for name, kind in sized.items()}
    return Kind("list", r_class=r_class, fields=fields | dict.fromkeys(others, UNKNOWN))


def _is_given(site: CallSite, *names: str) -> bool:
    """Tell whether one of these options is given, even by the start of its name."""
    given = [*site.matched.named, *(argument.name for argument in site.dots if argument.name)]
    return any(name.startswith(start) for name in names for start in given if start != "x")


@rule("prcomp")
def prcomp(site: CallSite) -> Code:
    fields = {"sdev": _VALUES, "rotation": replace(_LABELLED_AXES, complete=True)}
    fields |= {} if _is_given(site, "retx") else {"x": _LABELLED_AXES}
    return site.runtime(_result("prcomp", fields, "center", "scale"))


@rule("princomp")
def princomp(site: CallSite) -> Code:
    fields = {"sdev": _NAMED_VALUES}
    fields |= {} if _is_given(site, "scores", "covmat") else {"scores": _LABELLED_AXES}
    return site.runtime(_result("princomp", fields, "loadings", "center", "scale", "n.obs"))


@rule("eigen")
def eigen(site: CallSite) -> Code:
    # A matrix that is not symmetric may have complex values, for which NumPy serves as well.
    vectors = UNKNOWN if _is_given(site, "only.values") else _AXES
    r_class = None if _is_given(site, "only.values") else "eigen"
    return site.runtime(_result(r_class, {"values": _VALUES, "vectors": vectors}))


@rule("svd")
def svd(site: CallSite) -> Code:
    axes = {} if _is_given(site, "nu", "nv") else {"u": _AXES, "v": _AXES}
    return site.runtime(_result(None, {"d": _VALUES, **axes}))


@rule("corresp", package="MASS")
def corresp(site: CallSite) -> Code:
    scores = Kind("array", "double")
    fields = {"cor": _VALUES, "rscore": scores, "cscore": scores}
    return site.runtime(_result("correspondence", fields, "Freq"))


@rule("mca", package="MASS")
def mca(site: CallSite) -> Code:
    return site.runtime(_result("mca", {"d": _VALUES}, "rs", "cs", "fs", "p"))


@rule("PCA", "CA", "MCA", package="FactoMineR")
def factominer(site: CallSite) -> Code:
    parts = ("row", "col") if site.name == "CA" else ("var", "ind")
    part = _result(None, dict.fromkeys(("coord", "contrib", "cos2"), Kind("array", "double")))
    fields = {"eig": replace(_MATRIX, labelled=True), **dict.fromkeys(parts, part)}
    return site.runtime(_result(site.name, fields, "svd", "call"))


@rule("ca", "mjca", package="ca")
def correspondence(site: CallSite) -> Code:
    sides = [
        side + part for side in ("row", "col") for part in ("mass", "dist", "inertia", "coord")
    ]
    own = ("rownames", "colnames") if site.name == "ca" else ("levelnames", "levels.n", "inertia.e")
    return site.runtime(_result(site.name, {"sv": _NAMED_VALUES}, *sides, *own))


@rule("principal", package="psych")
def principal(site: CallSite) -> Code:
    others = ("loadings", "communality", "uniquenesses", "weights", "Structure", "Vaccounted")
    return site.runtime(_result("psych", {"values": _NAMED_VALUES}, *others))


@rule("summary")
def summary(site: CallSite) -> Code | None:
    """The summary of a PCA is the PCA with a little more."""
    fit = site.kind("object")
    if fit.r_class not in ("prcomp", "princomp"):
        return None
    more = {"importance": _MATRIX} if fit.r_class == "prcomp" else {}
    return site.runtime(
        replace(fit, r_class=f"summary.{fit.r_class}", fields={**fit.fields, **more})
    )


@rule("factanal")
def factanal(site: CallSite) -> Code:
    """R evaluates `data` only for a formula, so beside a table it may be anything."""
    return site.runtime(ignore={"data"} if site.kind("x").is_table else ())
