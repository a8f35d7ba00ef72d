"""What printing one of FactoMineR's results shows: a list of its parts, in R's words."""

import numpy as np

from pyside.rtypes import RList
from pyside.runtime.base.building import fields_of, matrix
from pyside.runtime.dispatch import method
from pyside.runtime.io.console import cat
from pyside.runtime.printing.values import print_

_INDIVIDUALS = {
    "$ind": "results for the individuals",
    "$ind$coord": "coord. for the individuals",
    "$ind$cos2": "cos2 for the individuals",
    "$ind$contrib": "contributions of the individuals",
    "$ind.sup": "results for the supplementary individuals",
    "$ind.sup$coord": "coord. for the supplementary individuals",
    "$ind.sup$cos2": "cos2 for the supplementary individuals",
    "$quanti.sup": "results for the supplementary quantitative variables",
}
_CATEGORIES = {
    "$quali.sup": "results for the supplementary categorical variables",
    "$quali.sup$coord": "coord. for the supplementary categories",
}
_PCA = {
    "$var": "results for the variables",
    "$var$coord": "coord. for the variables",
    "$var$cor": "correlations variables - dimensions",
    "$var$cos2": "cos2 for the variables",
    "$var$contrib": "contributions of the variables",
    **_INDIVIDUALS,
    "$quanti.sup$coord": "coord. for the supplementary quantitative variables",
    "$quanti.sup$cor": "correlations suppl. quantitative variables - dimensions",
    **_CATEGORIES,
    "$quali.sup$v.test": "v-test of the supplementary categories",
    "$call": "summary statistics",
    "$call$centre": "mean of the variables",
    "$call$ecart.type": "standard error of the variables",
    "$call$row.w": "weights for the individuals",
    "$call$col.w": "weights for the variables",
}
_MCA = {
    "$var": "results for the variables",
    "$var$coord": "coord. of the categories",
    "$var$cos2": "cos2 for the categories",
    "$var$contrib": "contributions of the categories",
    "$var$v.test": "v-test for the categories",
    "$var$eta2": "coord. of variables",
    **_INDIVIDUALS,
    "$quanti.sup$coord": "coord. of the supplementary quantitative variables",
    **_CATEGORIES,
    "$quali.sup$cos2": "cos2 for the supplementary categories",
    "$quali.sup$v.test": "v-test for the supplementary categories",
    "$call": "intermediate results",
    "$call$marge.col": "weights of columns",
    "$call$marge.li": "weights of rows",
}
_CA = {
    "$col": "results for the columns",
    "$col$coord": "coord. for the columns",
    "$col$cos2": "cos2 for the columns",
    "$col$contrib": "contributions of the columns",
    "$row": "results for the rows",
    "$row$coord": "coord. for the rows",
    "$row$cos2": "cos2 for the rows",
    "$row$contrib": "contributions of the rows",
    "$row.sup$coord": "coord. for supplementary rows",
    "$row.sup$cos2": "cos2 for supplementary rows",
    "$col.sup$coord": "coord. for supplementary columns",
    "$col.sup$cos2": "cos2 for supplementary columns",
    "$quanti.sup$coord": "coord. for supplementary continuous var.",
    "$quanti.sup$cos2": "cos2 for supplementary continuous var.",
    "$quali.sup$coord": "coord. for supplementary categorical var.",
    "$quali.sup$cos2": "cos2 for supplementary categorical var.",
    "$call": "summary called parameters",
    "$call$marge.col": "weights of the columns",
    "$call$marge.row": "weights of the rows",
}


@method("print", "PCA")
def _print_pca(x: RList) -> RList:
    print("**Results for the Principal Component Analysis (PCA)**")
    _print_size(x)
    return _print_parts(x, _PCA)


@method("print", "MCA")
def _print_mca(x: RList) -> RList:
    print("**Results of the Multiple Correspondence Analysis (MCA)**")
    _print_size(x)
    return _print_parts(x, _MCA)


@method("print", "CA")
def _print_ca(x: RList) -> RList:
    rows, columns = x.call["X"].shape
    print("**Results of the Correspondence Analysis (CA)**")
    print(f"The row variable has  {rows}  categories; the column variable has {columns} categories")
    print_independence_test(x)
    return _print_parts(x, _CA)


def print_independence_test(x: RList) -> None:
    """Print the chi-square test of a correspondence analysis's active table."""
    from scipy.special import chdtrc

    rows, columns = x.call["X"].shape
    statistic = x.call["N"] * x.eig.iloc[:, 0].sum()
    cat(
        "The chi square of independence between the two variables is equal to",
        statistic,
        "(p-value = ",
        chdtrc((rows - 1) * (columns - 1), statistic),
        ").\n",
    )


def _print_size(x: RList) -> None:
    rows, columns = x.call["X"].shape
    print(f"The analysis was performed on {rows} individuals, described by {columns} variables")


def _print_parts(x: RList, descriptions: dict[str, str]) -> RList:
    present = fields_of(x)
    lines = [("$eig", "eigenvalues")]
    lines += [line for line in descriptions.items() if line[0].split("$")[1] in present]
    print("*The results are available in the following objects:\n")
    numbers = map(str, range(1, len(lines) + 1))
    print_(matrix(np.array(lines, dtype=object), numbers, ("name", "description")))
    return x
