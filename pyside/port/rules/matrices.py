"""Making matrices, and their algebra."""

from pyside.port.analysis.kinds import UNKNOWN, Kind, common_mode, extents_of
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.reading.syntax import Call, is_call
from pyside.port.writing.code import Code, Precedence, binary, python_call

_MATRIX = Kind("matrix", "double")


@rule("matrix")
def matrix(site: CallSite) -> Code:
    data = site.kind("data")
    if not data.is_atomic:
        return site.runtime(UNKNOWN)
    kind = Kind(
        "matrix",
        data.mode,
        bare=site.argument("dimnames") is None,
        complete=data.complete and bool(data.length),
        extents=extents_of(site.kind("nrow"), site.kind("ncol")),
    )
    return site.runtime(kind)


@rule("t")
def transpose(site: CallSite) -> Code | None:
    x = site.code("x")
    if x is None or not site.has_only("x"):
        return None
    kind = Kind(
        "matrix", x.kind.mode, bare=x.kind.bare, complete=x.kind.complete, labelled=x.kind.labelled
    )
    if x.kind.shape == "matrix" and (x.kind.bare or x.kind.labelled):
        return Code(f"{x.atom}.T", kind)
    return site.runtime(kind)


def _transposed(site: CallSite, node: Call) -> Code:
    """``.T`` drops a matrix's other attributes where ``t()`` keeps them, but so does a product."""
    x = site.translator.expression(node.values[0]).exact
    kind = Kind("matrix", x.kind.mode, bare=x.kind.bare)
    return (
        Code(f"{x.atom}.T", kind) if x.kind.shape == "matrix" else python_call("rt.t", x, kind=kind)
    )


@rule("%*%")
def matrix_product(site: CallSite) -> Code | None:
    for node in site.node.values:
        if site.translator.is_r_call(node, "t") and len(node.values) == 1:
            site.supply(node, _transposed(site, node))
    operands = site.operands(2)
    if operands is None:
        return None
    left, right = operands
    kind = Kind("matrix", "double", bare=left.kind.bare and right.kind.bare)
    if all(k.shape == "matrix" and k.bare and k.mode == "double" for k in (left.kind, right.kind)):
        return binary(left, "@", right, Precedence.PRODUCT, kind)
    is_chain = is_call(site.node.first, "%*%") and left.precedence is Precedence.ATOM
    if is_chain and left.text.startswith("rt.matmul(") and not right.is_gap:
        return Code(f"{left.text.removesuffix(')')}, {right.exact})", kind)
    return site.runtime(kind)


@rule("scale", "cov2cor", "chol", "crossprod", "tcrossprod")
def double_matrix(site: CallSite) -> Code:
    return site.runtime(_MATRIX)


@rule("cor", "cov", "var")
def association(site: CallSite) -> Code:
    is_table = site.kind("x").is_table
    needs_table = site.name != "var" and site.argument("y") is None
    return site.runtime(_MATRIX if is_table or needs_table else Kind("array", "double"))


@rule("solve")
def solve(site: CallSite) -> Code:
    return site.runtime(Kind("array", "double") if site.argument("b") else _MATRIX)


@rule("diag")
def diagonal(site: CallSite) -> Code:
    kind = site.kind("x")
    if kind.shape == "matrix":
        return site.runtime(Kind("vector", kind.mode, bare=kind.bare))
    if kind.shape in ("scalar", "vector") and kind.is_numeric:
        return site.runtime(Kind("matrix", common_mode(kind.mode, "double"), bare=kind.bare))
    return site.runtime(UNKNOWN)


@rule("as.matrix", "data.matrix")
def as_matrix(site: CallSite) -> Code:
    kind = site.kind(site.parameters[0])
    return site.runtime(Kind("matrix", kind.mode, bare=kind.bare))
