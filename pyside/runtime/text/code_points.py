"""Text as Unicode's code points."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.runtime.base.building import characters, vector
from pyside.runtime.base.coercion import integers
from pyside.runtime.registry import implements


@implements("utf8ToInt", kind="vector")
def utf8_to_int(x: str) -> Any:
    """Return the code points of one string."""
    if not isinstance(x, str):
        raise PysideError("utf8ToInt() takes one string.", "For several, use lapply.")
    return vector(np.fromiter(map(ord, x), np.int64))


@implements("intToUtf8", kind="vector")
def int_to_utf8(x: Any, multiple: bool = False) -> Any:
    """Return the string that has these code points, or a string for each."""
    chars = [chr(code) if code else "" for code in integers(x)]
    return characters(chars if multiple else ["".join(chars)])


@implements("enc2utf8", "enc2native", kind="same")
def enc2utf8(x: Any) -> Any:
    """Return `x`: all text is Unicode here."""
    return x
