"""Simple formulas, and the model frames that they pick from data."""

import re
from collections.abc import Callable, Mapping
from itertools import combinations
from typing import Any, NamedTuple

from pyside.errors import PysideError
from pyside.rtypes import Formula, unpack
from pyside.runtime.base.arguments import symbol_or_blank
from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.indexing.items import item
from pyside.runtime.registry import implements

Term = tuple[str, ...]
_TOKEN = re.compile(r"""`[^`]*`|"[^"]*"|'[^']*'|.""", re.DOTALL)
# A name in backticks, or a bare one that names no function or argument. Strings match nothing.
_VARIABLE = re.compile(
    r"""`([^`]*)`|"[^"]*"|'[^']*'|(?<![\w.])((?:[^\W\d]|\.(?!\d))[\w.]*+)(?!\s*(?:\(|=[^=]))"""
)


class Terms(NamedTuple):
    """What a formula says: a term is one variable, or several that interact."""

    response: str | None
    terms: list[Term]
    intercept: bool
    mentioned: tuple[str, ...] = ()
    """The variables that the right-hand side names, in order, with those that it takes out."""

    @property
    def variables(self) -> list[str]:
        """The variables in the terms, each once."""
        used = dict.fromkeys(name for term in self.terms for name in term)
        return [name for name in dict.fromkeys([*self.mentioned, *used]) if name in used]


@implements("as.formula", "formula")
def formula(object: Any, variables: Mapping[str, Any] | None = None) -> Formula:
    """Make a formula from its text; see `pyside.rtypes.Formula` for `variables`."""
    if unpack(object).type == "list":
        object = item(object, "terms")
    if not isinstance(object, Formula | str):
        raise PysideError("a formula can be made from one string, or taken from a fit.")
    return object if isinstance(object, Formula) else Formula(object, variables or {})


@implements("reformulate")
def reformulate(termlabels: Any, response: str | None = None, intercept: bool = True) -> Formula:
    """Make a formula from the names of its terms."""
    right = " + ".join(strings(termlabels)) + " - 1" * (not intercept)
    return Formula(f"{response} ~ {right}" if response else f"~{right}")


def _split(text: str, operators: str) -> list[tuple[str, str]]:
    """Cut at the operators outside brackets and quotes; each piece has the operator before it."""
    pieces, depth = [["", ""]], 0
    for token in _TOKEN.findall(text):
        depth += (token in ("(", "[")) - (token in (")", "]"))
        if not depth and len(token) == 1 and token in operators:
            pieces.append([token, ""])
        else:
            pieces[-1][1] += token
    return [(operator, piece.strip()) for operator, piece in pieces]


def _crossed(left: list[Term], right: list[Term]) -> list[Term]:
    return [tuple(dict.fromkeys(a + b)) for a in left for b in right]


def _expand(text: str, others: list[str]) -> list[Term]:
    """Return the terms of an expression, apart from the intercept."""
    found: list[Term] = []
    if len(pieces := _split(text, "+-")) > 1:
        for operator, piece in pieces:
            new = _expand(piece, others)
            gone = [set(term) for term in new]
            found = [t for t in found if set(t) not in gone] if operator == "-" else found + new
        return found
    if len(pieces := _split(text, "*:")) > 1:
        operator = "*" if any(operator == "*" for operator, _ in pieces) else ":"
        found, *rest = (_expand(piece, others) for _, piece in _split(text, operator))
        for new in rest:
            found = (found + new if operator == "*" else []) + _crossed(found, new)
        return found
    if len(pieces := _split(text, "^")) == 2 and pieces[1][1].isdigit():
        base = _expand(pieces[0][1], others)
        sizes = range(1, int(pieces[1][1]) + 1)
        return [sum(group, ()) for size in sizes for group in combinations(base, size)]
    if len(_split(text, "/|%^")) > 1:
        raise PysideError(f"the formula term {text} is not supported.", "Use +, -, : and *.")
    if text.startswith("("):
        return _expand(text[1:-1].strip(), others)
    if text == ".":
        return [(name,) for name in others]
    return [] if text in ("", "0", "1") else [(text.strip("`"),)]


def response_parts(response: str | None) -> list[str]:
    """Return the variables of a response, which has several if it is ``cbind(a, b)``."""
    if response is None or not response.startswith("cbind("):
        return [response] if response else []
    return [piece.strip("`") for _, piece in _split(response[len("cbind(") : -1], ",")]


def _mentioned(text: str, others: list[str]) -> list[str]:
    """Return the variables of an expression from left to right, whatever is done with them."""
    if len(pieces := _split(text, "+-*:^")) > 1:
        operands = (piece for operator, piece in pieces if operator != "^")
        return [name for piece in operands for name in _mentioned(piece, others)]
    if text.startswith("("):
        return _mentioned(text[1:-1].strip(), others)
    return [name for (name,) in _expand(text, others)]


def _has_intercept(text: str, so_far: bool = True, adding: bool = True) -> bool:
    """Return whether the last 1 or 0 that is added or taken out leaves an intercept."""
    for operator, piece in _split(text, "+-"):
        adds = adding == (operator != "-")
        if piece in ("0", "1"):
            so_far = adds == (piece == "1")
        elif piece.startswith("(") and len(_split(piece, "*:^")) == 1:
            so_far = _has_intercept(piece[1:-1], so_far, adds)
    return so_far


def terms(formula: Formula, data: Any = None) -> Terms:
    """Read a formula. A dot stands for the columns of `data` that are not on the other side."""
    sides = _split(formula.text, "~")
    if len(sides) != 2:
        raise PysideError(f'"{formula.text}" is not a formula.', "It needs one ~.")
    (_, left), (_, right) = sides
    response = left.strip("`")
    columns = [] if data is None else [str(name) for name in as_data_frame(data).columns]
    in_response = {response, *re.findall(r"[\w.]+", left)}
    others = [name for name in columns if name not in in_response]
    expanded, mentioned = _expand(right, others), tuple(dict.fromkeys(_mentioned(right, others)))
    rank = {name: position for position, name in enumerate(mentioned)} | {response: -1}
    found = dict.fromkeys(tuple(sorted(set(term), key=rank.__getitem__)) for term in expanded)
    # The response cannot explain itself.
    found.pop((response,), None)
    return Terms(response or None, sorted(found, key=len), _has_intercept(right), mentioned)


@implements("all.vars", kind="vector")
def all_vars(expr: Formula | Callable[[], Formula]) -> Any:
    """Return the names of the variables in a formula."""
    text = (expr() if callable(expr) else expr).text
    found = (quoted or symbol_or_blank(bare) for quoted, bare in _VARIABLE.findall(text))
    return characters(list(dict.fromkeys(filter(None, found))))
