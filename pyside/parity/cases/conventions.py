"""Each of R's other conventions, against the package that defines it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from pyside.methods.conventions.ca import ca
from pyside.methods.conventions.factominer_ca import factominer_ca
from pyside.methods.conventions.factominer_mca import factominer_mca
from pyside.methods.conventions.factominer_pca import factominer_pca
from pyside.methods.conventions.mca import mca
from pyside.methods.conventions.mjca import mjca
from pyside.methods.conventions.principal import principal
from pyside.methods.conventions.princomp import princomp
from pyside.parity.cases.case import Case, RFunction

_FILE = "parity/conventions.R"
_TABLES = RFunction(_FILE, "conventions_table")


def convention(
    group: str, r_function: str, python: Callable[..., object], signs: str = "exact"
) -> Callable[..., Case]:
    """Return a maker of cases. Signs must be R's wherever the package has a rule for them."""

    def case(table: str, setting: str = "", **arguments: Any) -> Case:
        r, options = RFunction(_FILE, r_function), {"name": "fit", "signs": signs}
        return Case(group, table, r, {"auto": python}, arguments, setting, options, tables=_TABLES)

    return case


def labels(*names: str) -> Any:
    """Return names as what R reads as a character vector."""
    return np.array(names, dtype=object)


def weights(count: int) -> Any:
    """Return made-up weights: 1, 2, 3, 1, 2, 3..."""
    return np.arange(count) % 3 + 1.0


def oriented_mjca(table: Any, **arguments: Any) -> object:
    """Return the fit with its first category positive on every axis, as the R side does."""
    fit = mjca(table, **arguments)
    signs = np.sign(fit.colcoord.iloc[0])
    signed = ("rowcoord", "rowpcoord", "colcoord", "colpcoord")
    return replace(fit, **{name: getattr(fit, name) * signs for name in signed})


princomp_case = convention("princomp", "princomp_fit", princomp)
covmat_case = convention(
    "princomp", "princomp_of_covariances", lambda x, **named: princomp(covmat=x, **named)
)
facto_pca_case = convention("FactoMineR::PCA", "factominer_pca", factominer_pca)
facto_ca_case = convention("FactoMineR::CA", "factominer_ca", factominer_ca)
facto_mca_case = convention("FactoMineR::MCA", "factominer_mca", factominer_mca)
principal_case = convention("psych::principal", "principal_fit", principal)
mca_case = convention("MASS::mca", "mass_mca", mca, signs="columns")
ca_case = convention("ca::ca", "ca_fit", ca, signs="columns")
mjca_case = convention("ca::mjca", "mjca_fit", oriented_mjca)

_DECATHLON = {"quanti_sup": labels("Rank", "Points"), "quali_sup": labels("Competition")}
_CHILDREN = {"row_sup": labels("comfort", "disagreement", "world", "to_live")}
_AGES = labels("thirty", "fifty", "more_fifty")
_POISON = {"quanti_sup": labels("Age", "Time"), "quali_sup": labels("Sick", "Sex")}

CASES = [
    princomp_case("USArrests"),
    princomp_case("USArrests", "correlations", cor=True),
    princomp_case("longley", "correlations", cor=True),
    covmat_case("ability covariances"),
    covmat_case("ability covariances", "correlations", cor=True),
    facto_pca_case("USArrests"),
    facto_pca_case("wide decathlon", ncp=3),
    facto_pca_case("airquality", "gaps"),
    facto_pca_case("decathlon", "supplementary", ind_sup=labels("CLAY", "Nool"), **_DECATHLON),
    facto_pca_case(
        "decathlon",
        "weighted, not scaled",
        scale_unit=False,
        ncp=3,
        row_w=weights(41),
        col_w=weights(10),
        **_DECATHLON,
    ),
    facto_ca_case("caith"),
    facto_ca_case("children", "supplementary", col_sup=_AGES, **_CHILDREN),
    facto_ca_case("children", "weighted", col_sup=_AGES, row_w=weights(14), **_CHILDREN),
    facto_ca_case("children", "numeric descriptions", quanti_sup=_AGES, **_CHILDREN),
    facto_mca_case("farms"),
    facto_mca_case("farms", "Burt", method="Burt", quali_sup=labels("Manure")),
    facto_mca_case("poison", "supplementary", ncp=3, ind_sup=labels("3", "20"), **_POISON),
    facto_mca_case("poison", "weighted", ncp=3, row_w=weights(55), **_POISON),
    mca_case("farms"),
    mca_case("farms", "five axes, short labels", nf=5, abbrev=True),
    mca_case("farms with gaps"),
    ca_case("caith"),
    ca_case("smoke", "supplementary", suprow=labels("SC"), supcol=labels("heavy")),
    mjca_case("wg93", "adjusted", supcol=labels("sex", "age", "edu")),
    mjca_case("farms", "indicator", lambda_="indicator", supcol=labels("Manure")),
    mjca_case("farms", "Burt", lambda_="Burt", supcol=labels("Use", "Manure")),
    principal_case("USJudgeRatings"),
    principal_case("attitude", "not rotated", nfactors=3, rotate="none"),
    principal_case("attitude", "varimax", nfactors=4),
    principal_case("mtcars", "promax", nfactors=4, rotate="promax"),
    principal_case("airquality", "gaps", nfactors=2),
    principal_case("ability covariances", "varimax", nfactors=2),
]
