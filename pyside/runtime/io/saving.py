"""Writing R's own files: ``saveRDS`` and ``save``.

The format is version 3 of R's serialization, which the manual "R Internals" describes. Each value
is a word of flags, a length, the elements and then its attributes. All numbers are big-endian.
"""

import gzip
import struct
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from pyside import files
from pyside.errors import PysideError
from pyside.rtypes import LARGEST_INTEGER, Value, unpack
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.coercion import is_nan
from pyside.runtime.base.numbers import whole_numbers
from pyside.runtime.io.connections import path_of
from pyside.runtime.io.loading import NA_PAYLOAD
from pyside.runtime.registry import implements
from pyside.runtime.text.deparsing import stored_attributes
from pyside.runtime.text.visibility import invisible

_TYPES = {"logical": 10, "integer": 13, "double": 14, "complex": 15, "character": 16, "list": 19}
_SYMBOL, _PAIR, _TEXT, _NULL = 1, 2, 9, 254
_HAS_CLASS, _HAS_ATTRIBUTES, _HAS_TAG, _IN_UTF8 = 1 << 8, 1 << 9, 1 << 10, 1 << 15
_word, _words = struct.Struct(">i").pack, struct.Struct(">2i").pack
# The format's version, that of the R which wrote it and of the oldest which reads it; the encoding.
_HEADER = b"X\n" + struct.pack(">4i5s", 3, 0x30500, 0x30500, 5, b"UTF-8")
_NA = (np.array(np.inf).view(np.uint64) | NA_PAYLOAD).view(float)
# Doubles hardly shrink at any level, and the higher ones take several times as long.
_COMPRESSION_LEVEL = 1


def _serialized(x: Any) -> Iterator[bytes]:
    value = unpack(x)
    if value.type == "NULL":
        yield _word(_NULL)
        return
    if value.type not in _TYPES:
        raise PysideError("a function or formula cannot be saved for R.", "Leave it out.")
    if value.type == "integer":
        value = whole_numbers(value, value.data)
    attributes = stored_attributes(x)
    flags = _HAS_CLASS * bool(value.classes) | _HAS_ATTRIBUTES * bool(attributes)
    yield _words(_TYPES[value.type] | flags, len(value))
    if value.type == "list":
        for element in value.flat:
            yield from _serialized(element)
    else:
        yield _elements(value)
    if attributes:
        yield from _pairs(attributes)


def _pairs(values: dict[str, Any]) -> Iterator[bytes]:
    for name, value in values.items():
        yield _words(_PAIR | _HAS_TAG, _SYMBOL) + _text(name)
        yield from _serialized(value)
    yield _word(_NULL)


def _text(text: str | None) -> bytes:
    if text is None:
        return _words(_TEXT, -1)
    encoded = text.encode()
    return _words(_TEXT | _IN_UTF8, len(encoded)) + encoded


def _elements(value: Value) -> bytes:
    data, missing = value.flat, value.missing.ravel(order="F")
    if value.type == "character":
        return b"".join(map(_text, np.where(missing, None, data)))  # type: ignore[call-overload]
    if value.type == "complex":
        return data.astype(">c16").tobytes()
    if value.type == "double":
        return np.where(missing & ~is_nan(data), _NA, data).astype(">f8").tobytes()
    return np.where(missing, -LARGEST_INTEGER - 1, data.astype(float)).astype(">i4").tobytes()


def _write(pieces: Iterable[bytes], file: Any, magic: bytes = b"") -> None:
    content = b"".join([magic, _HEADER, *pieces])
    with files.atomic_path(path_of(file)) as scratch:
        scratch.write_bytes(gzip.compress(content, _COMPRESSION_LEVEL))


@implements("saveRDS", kind="null", visible=False)
def save_rds(object: Any, file: Any) -> None:
    """Write one value for R's ``readRDS``."""
    _write(_serialized(object), file)
    return invisible(None)


@implements("save", kind="null", visible=False)
def save(*args: Any, file: Any, arg_names: list[str] | None = None, **named: Any) -> None:
    """Write variables for R's ``load``, under their keywords or under `arg_names`."""
    given = iter(arg_names or ())
    variables = {name or next(given, ""): value for name, value in dots(args, named)}
    if not variables or "" in variables:
        raise PysideError("save() needs each variable's name.", "Write save(x=x, file=...).")
    _write(_pairs(variables), file, b"RDX3\n")
    return invisible(None)
