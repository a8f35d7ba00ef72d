"""Reading the arguments of a call that draws."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from pyside.rtypes import Array, unpack
from pyside.runtime.base.coercion import doubles, strings

Par: TypeAlias = Mapping[str, Any]
"""The graphical parameters of one call."""


def given(par: Par) -> dict[str, Any]:
    """Drop the parameters that are NULL, which asks for the default."""
    return {name: value for name, value in par.items() if value is not None}


def only(par: Par, *names: str) -> dict[str, Any]:
    """Return those of the parameters named that the call has."""
    return {name: par[name] for name in names if par.get(name) is not None}


def number(x: Any) -> float:
    """Return the first element, which is all that R reads of many arguments."""
    return float(x if type(x) in (int, float) else doubles(x)[0])


def repeated(look: Any, count: int) -> Array:
    """Recycle colours, symbols or sizes to one for each of `count` shapes."""
    return np.resize(unpack(look).flat, count)


def source(par: Par, position: int = 0) -> str:
    """Return the text of an argument in the R script, with which R labels it."""
    texts = par.get("arg_names", ())
    return str(texts[position]) if position < len(texts) else ""


def title_text(x: Any) -> str:
    """Return a title, whose elements R sets one under another."""
    return "\n".join(text for text in strings(x) if text is not None)
