"""Vectors and lists in R's own serialisation format (version 2, native byte order).

R reads and writes this format in C, so a value crosses in one piece, where rpy2 would cross once
for each element and attribute. The format is described in R Internals, section 1.8.
"""

import struct
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

import numpy as np


class Type(IntEnum):
    """R's codes for the types that cross."""

    LOGICAL = 10
    INTEGER = 13
    DOUBLE = 14
    COMPLEX = 15
    CHARACTER = 16
    LIST = 19
    RAW = 24
    NULL = 254


@dataclass(slots=True)
class Node:
    """One R value. `data` is a list for text and lists, and else an array, read in F order."""

    type: Type
    data: Any = ()
    attributes: dict[str, "Node"] = field(default_factory=dict)


NA_INTEGER = -(2**31)
DTYPES: dict[int, np.dtype[Any]] = {
    Type.LOGICAL: np.dtype(np.int32),
    Type.INTEGER: np.dtype(np.int32),
    Type.DOUBLE: np.dtype(np.float64),
    Type.COMPLEX: np.dtype(np.complex128),
    Type.RAW: np.dtype(np.uint8),
}

_TYPES = {kind.value: kind for kind in Type}
_SYMBOL, _PAIR, _STRING, _REFERENCE = 1, 2, 9, 255
_HAS_CLASS, _HAS_ATTRIBUTES, _HAS_TAG = 1 << 8, 1 << 9, 1 << 10
_LATIN_1, _UTF_8 = 4 << 12, 8 << 12
_ONE, _TWO = struct.Struct("i"), struct.Struct("ii")
_LONG_LENGTH = struct.Struct("II")
_HEADER = b"B\n" + struct.pack("iii", 2, 0x040200, 0x020300)
_NA_STRING = _TWO.pack(_STRING, -1)
_WORTH_NOT_COPYING = 2**16


def write(node: Node) -> list[bytes | memoryview]:
    """Serialise `node` into chunks. Large arrays are among them as views."""
    chunks: list[bytes | memoryview] = []
    small = bytearray(_HEADER)

    def add(node: Node) -> None:
        flags = node.type | _HAS_ATTRIBUTES * bool(node.attributes)
        small.extend(_ONE.pack(flags | _HAS_CLASS * ("class" in node.attributes)))
        if node.type is Type.NULL:
            return
        if node.type is Type.CHARACTER:
            small.extend(_length(len(node.data)))
            small.extend(b"".join(map(_string, node.data)))
        elif node.type is Type.LIST:
            small.extend(_length(len(node.data)))
            for element in node.data:
                add(element)
        else:
            flat = np.asarray(node.data, DTYPES[node.type]).ravel(order="F")
            small.extend(_length(flat.size))
            if flat.nbytes < _WORTH_NOT_COPYING:
                small.extend(flat.tobytes())
            else:
                chunks.extend((bytes(small), flat.view(np.uint8).data))
                small.clear()
        for name, value in node.attributes.items():
            small.extend(_TWO.pack(_PAIR | _HAS_TAG, _SYMBOL) + _string(name))
            add(value)
        if node.attributes:
            small.extend(_ONE.pack(Type.NULL))

    add(node)
    return [*chunks, bytes(small)]


def _length(count: int) -> bytes:
    if count < 2**31:
        return _ONE.pack(count)
    return _ONE.pack(-1) + _LONG_LENGTH.pack(*divmod(count, 2**32))


def _string(text: str | None) -> bytes:
    if text is None:
        return _NA_STRING
    encoded = text.encode(errors="surrogateescape")
    return _TWO.pack(_STRING | _UTF_8, len(encoded)) + encoded


def read(message: bytearray) -> Node:
    """Read a serialised value that holds only vectors and lists."""
    return _Reader(message).node()


class _Reader:
    def __init__(self, message: bytearray) -> None:
        self.message = message
        self.at = len(_HEADER)
        self.symbols: list[str] = []

    def integer(self) -> int:
        self.at += 4
        return int(_ONE.unpack_from(self.message, self.at - 4)[0])

    def length(self) -> int:
        if (count := self.integer()) >= 0:
            return count
        return (self.integer() << 32) + self.integer() % 2**32

    def strings(self, count: int) -> list[str | None]:
        message, at, texts = self.message, self.at, list[str | None]()
        for _ in range(count):
            flags, size = _TWO.unpack_from(message, at)
            at += 8
            if size < 0:
                texts.append(None)
                continue
            encoding = "latin-1" if flags & _LATIN_1 else "utf-8"
            texts.append(message[at : at + size].decode(encoding, "surrogateescape"))
            at += size
        self.at = at
        return texts

    def symbol(self) -> str:
        flags = self.integer()
        if flags & 0xFF == _REFERENCE:
            return self.symbols[(flags >> 8) - 1]
        self.symbols.append(self.strings(1)[0] or "")
        return self.symbols[-1]

    def node(self) -> Node:
        flags = self.integer()
        node = Node(_TYPES[flags & 0xFF])
        if node.type is Type.NULL:
            return node
        count = self.length()
        if node.type is Type.CHARACTER:
            node.data = self.strings(count)
        elif node.type is Type.LIST:
            node.data = [self.node() for _ in range(count)]
        else:
            # The copy is aligned, and lets the message go.
            node.data = np.frombuffer(self.message, DTYPES[node.type], count, self.at).copy()
            self.at += node.data.nbytes
        while flags & _HAS_ATTRIBUTES and self.integer() != Type.NULL:
            name = self.symbol()
            node.attributes[name] = self.node()
        return node
