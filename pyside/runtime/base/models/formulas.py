"""Simple formulas, and the model frames that they pick from data."""

import re
from collections.abc import Callable, Mapping
from itertools import combinations
from typing import Any, NamedTuple

import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Formula, is_frame, unpack
from pyside.runtime.base.arguments import ALL, Named, match_fun
from pyside.runtime.base.arrays.binding import cbind
from pyside.runtime.base.building import texts
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.dataframes.filtering import na_omit
from pyside.runtime.base.dataframes.filtering import subset as rows_where
from pyside.runtime.base.dataframes.making import as_data_frame, data_frame
from pyside.runtime.base.indexing.items import item
from pyside.runtime.registry import implements

Term = tuple[str, ...]
_TOKEN = re.compile(r"""`[^`]*`|"[^"]*"|'[^']*'|.""", re.DOTALL)


class Terms(NamedTuple):
    """What a formula says: a term is one variable, or several that interact."""

    response: str | None
    terms: list[Term]
    intercept: bool

    @property
    def variables(self) -> list[str]:
        """The variables on the right-hand side, each once."""
        return list(dict.fromkeys(name for term in self.terms for name in term))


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
    """Return the terms of an expression, the empty term being the intercept."""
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


def terms(formula: Formula, data: Any = None) -> Terms:
    """Read a formula. A dot stands for the columns of `data` that are not on the other side."""
    sides = _split(formula.text, "~")
    if len(sides) != 2:
        raise PysideError(f'"{formula.text}" is not a formula.', "It needs one ~.")
    (_, left), (_, right) = sides
    columns = [] if data is None else [str(name) for name in as_data_frame(data).columns]
    in_response = set(re.findall(r"[\w.]+", left)) | {left.strip("`")}
    found = _expand(right, [name for name in columns if name not in in_response])
    unique = {frozenset(term): term for term in reversed(found)}
    ordered = sorted(dict.fromkeys(unique[frozenset(term)] for term in found), key=len)
    intercept = not {("-", "1"), ("+", "0"), ("", "0")} & set(_split(right, "+-"))
    return Terms(left.strip("`") or None, ordered, intercept)


def variable(formula: Formula, name: str, data: Any = None) -> Any:
    """Return a variable of the formula: a column of `data`, or else what the port supplied."""
    if data is not None and (column := item(data, name)) is not None:
        return column
    compact = {"".join(text.split()): value for text, value in formula.variables.items()}
    if (key := "".join(name.split())) in compact:
        return compact[key](data) if callable(compact[key]) else compact[key]
    if name.startswith("cbind("):
        return cbind(*(Named(p, variable(formula, p, data)) for p in response_parts(name)))
    raise PysideError(f"object '{name}' of the formula {formula.text} not found.")


@implements("model.frame", kind="frame")
def model_frame(
    formula: Formula, data: Any = None, subset: Any = None, na_action: Any = na_omit
) -> pd.DataFrame:
    """Return the formula's variables, the response first, by default without incomplete rows."""
    if data is not None and unpack(data).dim is not None:
        data = as_data_frame(data)
    parsed = terms(formula, data)
    names = [parsed.response] if parsed.response not in (None, ".") else []
    columns = []
    for name in dict.fromkeys([*map(str, names), *parsed.variables]):
        column = variable(formula, name, data)
        own_names = name.startswith("cbind(")
        columns.append(Named("" if own_names else name, column))
    frame = data_frame(*columns, check_names=False)
    if is_frame(data) and len(data) == len(frame):
        frame = frame.set_axis(data.index)
    frame = rows_where(frame, ALL if subset is None else subset)
    return frame if na_action is None else match_fun(na_action)(frame)  # type: ignore[no-any-return]


@implements("all.vars", kind="vector")
def all_vars(expr: Formula | Callable[[], Formula]) -> Any:
    """Return the names of the variables in a formula."""
    text = (expr() if callable(expr) else expr).text
    found = re.findall(r"`([^`]*)`|((?:[^\W\d]|\.)[\w.]*+)(?!\s*\()", text)
    return texts(list(dict.fromkeys(quoted or bare for quoted, bare in found)))
