"""``make.names`` and ``make.unique``."""

from typing import Any

from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import strings
from pyside.runtime.base.name_rules import unique_names, valid_names
from pyside.runtime.registry import implements
from pyside.runtime.text.vectors import texts_of


@implements("make.names", kind="vector")
def make_names(names: Any, unique: bool = False) -> Any:
    """Make names that R code can use without backticks."""
    return characters(valid_names(strings(names), unique))


@implements("make.unique", kind="vector")
def make_unique(names: Any, sep: str = ".") -> Any:
    """Number the repeats among the names."""
    texts = texts_of(names)
    numbered = zip(strings(names), texts, unique_names(texts, sep), strict=True)
    return characters(given if new == text else new for given, text, new in numbered)
