"""How two operands are brought to one shape, and which attributes the result keeps."""

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, Value
from pyside.runtime.base.coercion import missing_element


def recycled(value: Value, length: int) -> Array:
    """Return the elements, repeated or cut to `length`; NA if there are none."""
    flat = value.flat
    if flat.size == length:
        return flat
    if not flat.size:
        return np.full(length, missing_element(value.type))
    return np.tile(flat, -(-length // flat.size))[:length]


def aligned(x: Value, y: Value) -> tuple[Array, Array, Value]:
    """Return the data of both, ready to broadcast, and the value whose form the result takes."""
    both_series = "tsp" in x.attributes and "tsp" in y.attributes
    if both_series and not np.allclose(x.attributes["tsp"], y.attributes["tsp"], 0, 1e-5):
        raise PysideError(
            "time series that cover different times cannot be combined here.",
            "Take the common part of each by position.",
        )
    if x.dim is not None and y.dim is not None:
        if x.dim != y.dim:
            raise PysideError(f"non-conformable arrays: {shape_text(x)} and {shape_text(y)}.")
        model = x if x.has_labels else y
        return x.data, y.data, model.with_attributes(y.attributes | x.attributes)
    length = max(len(x), len(y)) if len(x) and len(y) else 0
    if length and (length % len(x) or length % len(y)):
        warn("longer object length is not a multiple of shorter object length")
    full = [operand for operand in (x, y) if len(operand) == length]
    for operand in (x, y):
        if operand.dim is not None and 1 < len(operand) < length:
            raise PysideError(f"dims [{shape_text(operand)}] do not match the length [{length}].")
    model = max(full, key=lambda operand: (operand.dim is not None, operand.has_labels))
    if length > 1 and (x.dim or y.dim) and model.dim is None:
        # R forgets the names of a vector that meets an array of one cell.
        model = model.with_labels()
    attributes = {k: v for operand in reversed(full) for k, v in operand.attributes.items()}
    shape = model.data.shape
    return _spread(x, shape), _spread(y, shape), model.with_attributes(attributes)


def shape_text(value: Value) -> str:
    """Write the dimensions for a message."""
    return " x ".join(map(str, value.data.shape))


def _spread(operand: Value, shape: tuple[int, ...]) -> Array:
    if operand.data.shape == shape:
        return operand.data
    if len(operand) in (1, shape[0]):
        return operand.flat.reshape((-1,) + (1,) * (len(shape) - 1))
    return recycled(operand, int(np.prod(shape))).reshape(shape, order="F")
