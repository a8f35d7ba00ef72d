"""R's invisible results: those that a top-level statement does not print."""

import inspect
from itertools import islice
from types import CodeType, FrameType
from typing import Any, TypeVar

from pyside.runtime.registry import implements

Result = TypeVar("Result")

# The last invisible result, and the instruction that each function on the stack had reached.
_last: list[tuple[Any, dict[CodeType, int]]] = []


@implements("invisible", kind="same", visible=False)
def invisible(x: Result = None) -> Result:  # type: ignore[assignment]
    """Return `x`, which `show` will not print if it is the result of `show`'s own argument."""
    reached = {}
    frame = inspect.currentframe()
    while frame is not None:
        reached[frame.f_code] = frame.f_lasti
        frame = frame.f_back
    _last[:] = [(x, reached)]
    return x


def is_invisible(x: Any, caller: FrameType) -> bool:
    """Tell whether `x` was made invisible inside the call that `caller` is now making.

    Identity alone would not do: after ``y <- f()``, the statement ``y`` prints.
    """
    if not _last:
        return False
    value, reached = _last.pop()
    if value is not x or caller.f_code not in reached:
        return False
    start, end = _span(caller.f_code, caller.f_lasti)
    inner_start, inner_end = _span(caller.f_code, reached[caller.f_code])
    return start < inner_start and inner_end <= end


def _span(code: CodeType, offset: int) -> tuple[tuple[int, int], tuple[int, int]]:
    line, end_line, column, end_column = next(islice(code.co_positions(), offset // 2, None))
    return (line or 0, column or 0), (end_line or 0, end_column or 0)
