"""``cbind`` and ``rbind``."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import Labels, Value, is_frame, labels_from, pack, unpack
from pyside.runtime.base.arguments import Named, dots, source_texts, symbol_or_blank
from pyside.runtime.base.coercion import common_type, convert
from pyside.runtime.base.dataframes.making import cbind_data_frame
from pyside.runtime.base.dataframes.stacking import stacked_frames
from pyside.runtime.base.elements import untitled
from pyside.runtime.base.recycling import recycled
from pyside.runtime.registry import implements


@implements("cbind")
def cbind(
    *args: Any,
    deparse_level: Any = 1,
    strings_as_factors: Any = False,
    arg_names: Sequence[str] = (),
    **named: Any,
) -> Any:
    """Join vectors, matrices and data frames side by side.

    `arg_names` has the source text of the unnamed arguments, by which R labels vectors.
    """
    arguments = dots(args, named)
    if any(is_frame(value) for _, value in arguments):
        return cbind_data_frame(
            *arguments, strings_as_factors=strings_as_factors, arg_names=arg_names
        )
    if sum("ts" in unpack(value).classes for _, value in arguments) > 1:
        raise PysideError(
            "cbind of time series, which matches them by time, is not supported.",
            "Wrap each in as.numeric.",
        )
    return _bind(arguments, arg_names if deparse_level else (), by_row=False)


@implements("rbind")
def rbind(
    *args: Any,
    deparse_level: Any = 1,
    make_row_names: Any = True,
    strings_as_factors: Any = False,
    arg_names: Sequence[str] = (),
    **named: Any,
) -> Any:
    """Join vectors, matrices and data frames one above another. Data frames match by name.

    `arg_names` has the source text of the unnamed arguments, by which R labels vectors.
    """
    arguments = dots(args, named)
    if not any(is_frame(value) for _, value in arguments):
        return _bind(arguments, arg_names if deparse_level else (), by_row=True)
    frame = stacked_frames(arguments, bool(strings_as_factors))
    return frame if make_row_names else frame.set_axis(pd.RangeIndex(1, len(frame) + 1))


def _bind(arguments: list[Named], arg_names: Sequence[str], by_row: bool) -> Any:
    """Join as columns; for rows, the same is done on the transposes."""
    parts = [unpack(value) for _, value in arguments]
    if by_row:
        parts = [Value(p.data.T, p.type, p.labels[::-1]) if p.data.ndim == 2 else p for p in parts]
    type = common_type(part.type for part in parts)
    if type == "NULL":
        return None
    heights = {len(part.data) for part in parts if part.data.ndim == 2}
    if len(heights) > 1:
        side = "columns" if by_row else "rows"
        raise PysideError(f"number of {side} of matrices must match: {sorted(heights)}.")
    height = heights.pop() if heights else max(map(len, parts))
    blocks, names = [], []
    texts = source_texts(arguments, arg_names)
    for (tag, _), text, part in zip(arguments, texts, parts, strict=True):
        data = convert(part, type)
        if data.ndim == 2:
            blocks.append(data)
            names += [""] * data.shape[1] if part.dimnames[1] is None else list(part.dimnames[1])
        elif len(part) or not height:
            if len(part) and (height % len(part) or len(part) > height):
                warn(f"a vector of length {len(part)} does not recycle exactly to {height}")
            blocks.append(recycled(Value(data, type), height)[:, None])
            names.append(tag or symbol_or_blank(text))
    labels = (_shared_labels(parts, height), labels_from(names) if any(names) else None)
    data = np.concatenate([block.T for block in blocks])
    return pack(Value(data, type, labels[::-1]) if by_row else Value(data.T, type, labels))


def _shared_labels(parts: list[Value], height: int) -> Labels:
    sides = [
        part.dimnames[0] if part.data.ndim == 2 else part.names
        for part in parts
        if part.data.ndim == 2 or len(part) == height
    ]
    return next((side for side in untitled(sides) if side is not None), None)
