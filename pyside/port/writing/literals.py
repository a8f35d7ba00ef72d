"""R's literals and built-in constants."""

import math
from dataclasses import replace

from pyside.port.analysis.kinds import BOOLEAN, DOUBLE, NULL, Kind, scalar
from pyside.port.reading.syntax import Constant
from pyside.port.writing.code import Code, number, string

TRUE = Code("True", replace(BOOLEAN, value=True), opposite="False")
FALSE = Code("False", replace(BOOLEAN, value=False), opposite="True")
ALL = Code("rt.ALL")
NOTHING = Code("None", NULL, visible=False)
_TEXTS = Kind("vector", "character", bare=True, complete=True)
_NOT_A_NUMBER = scalar("double", builtin=True)

CONSTANTS = {
    "T": TRUE,
    "F": FALSE,
    "pi": Code("np.pi", DOUBLE),
    "LETTERS": Code("rt.LETTERS", _TEXTS),
    "letters": Code("rt.letters", _TEXTS),
    "month.name": Code("rt.month_name", _TEXTS),
    "month.abb": Code("rt.month_abb", _TEXTS),
    ".Machine": Code("rt.MACHINE"),
}
_MISSING = {
    "null": Code("None", NULL),
    "double": Code("np.nan", _NOT_A_NUMBER),
    "logical": Code("rt.NA", scalar("logical")),
    "integer": Code("rt.NA_INTEGER"),
    "character": Code("rt.NA_CHARACTER"),
}


def literal(node: Constant) -> Code | None:
    """Translate a literal, unless it is complex."""
    value = node.value
    if value is None:
        return _MISSING.get(node.mode)
    if isinstance(value, bool):
        return TRUE if value else FALSE
    if isinstance(value, str):
        return string(value)
    return Code("rt.NAN", _NOT_A_NUMBER) if math.isnan(value) else number(value)
