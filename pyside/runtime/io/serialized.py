"""R's own files: ``readRDS``, ``load``, ``saveRDS`` and ``save``. Nothing in them is run."""

import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from pyside import files
from pyside.errors import PysideError, located
from pyside.rtypes import RArray, RList, RType, Value, objects, pack, pack_dimnames, unpack
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.coercion import NAN, is_nan
from pyside.runtime.io.connections import codec, local_copy, name_of, path_of
from pyside.runtime.registry import implements
from pyside.runtime.text.visibility import invisible

if TYPE_CHECKING:
    from rdata.parser import RData, RObject

_TYPES: dict[str, RType] = {"LGL": "logical", "INT": "integer", "REAL": "double", "CPLX": "complex"}
# R's NA is the NaN whose low 32 bits are 1954.
_NA_BITS, _NA_PAYLOAD = 0x7FF00000000007A2, 1954


def _parsed(file: Any, extension: str) -> "RData":
    from rdata.parser import parse_data

    with local_copy(file) as path, warnings.catch_warnings(action="ignore"):
        try:
            return parse_data(path.read_bytes(), extension=extension)
        except Exception as error:  # a damaged file can fail anywhere in the parser
            raise PysideError(
                f"{name_of(file)} is damaged, or is not a file that R saved ({error}).",
                "Save it again with saveRDS or save.",
            ) from None


def _pairs(node: "RObject | None", encoding: str) -> Iterator[tuple[str, Any]]:
    while node is not None and node.info.type.name == "LIST":
        element, following = node.value
        yield "" if node.tag is None else _python(node.tag, encoding), _python(element, encoding)
        node = following


def _python(node: "RObject", encoding: str) -> Any:
    from rdata.conversion import convert_char

    node = node.referenced_object or node
    kind = node.info.type.name
    if kind in ("NILVALUE", "NIL"):
        return None
    if kind == "CHAR":
        return convert_char(node, default_encoding=encoding)
    if kind == "SYM":
        return _python(node.value, encoding)
    if kind not in (*_TYPES, "STR", "VEC"):
        return _Unread(kind)
    attributes = dict(_pairs(node.attributes, encoding))
    if "row.names" in attributes:
        attributes["row.names"] = _row_index(unpack(attributes["row.names"]))
    if kind == "VEC":
        return pack(
            unpack(RList([_python(each, encoding) for each in node.value], None, attributes))
        )
    if kind == "STR":
        value = Value(objects(_python(each, encoding) for each in node.value), "character")
    else:
        value = Value(_numbers(node.value), _TYPES[kind])
    return pack(unpack(RArray(value, attributes)))


class _Unread(str):
    """Stands for a function, call or environment inside saved data."""

    def __new__(cls, kind: str) -> "_Unread":
        return super().__new__(cls, f"<R {kind.lower()}>")


def _numbers(data: Any) -> Any:
    if data.dtype.kind == "f":
        data = np.array(np.ma.getdata(data), dtype=float)
        is_na = data.view(np.uint64) & 0xFFFFFFFF == _NA_PAYLOAD
        return np.where(np.isnan(data), np.where(is_na, np.nan, NAN), data)
    if np.ma.is_masked(data):
        return data.astype(float).filled(np.nan)
    return unpack(np.asarray(data)).data


def _row_index(rows: Value) -> "pd.Index[Any]":
    # R stores 1 to n as NA and n; a negative n marks them as automatic.
    if rows.type == "integer" and len(rows) == 2 and rows.missing[0]:
        count = int(rows.data[1])
        return pd.RangeIndex(1, 1 - count) if count <= 0 else pd.Index(np.arange(1, count + 1))
    return pd.Index(rows.data, dtype=rows.data.dtype) if len(rows) else pd.RangeIndex(1, 1)


@implements("readRDS")
def read_rds(file: Any) -> Any:
    """Read one value that R saved with ``saveRDS``."""
    saved = _parsed(file, ".rds")
    with located(name_of(file)):
        return _python(saved.object, codec(saved.extra.encoding or "") or "utf-8")


@implements("load", kind="list", visible=False)
def load(file: Any) -> dict[str, Any]:
    """Read the variables that R saved with ``save``, and return them by their R names."""
    saved = _parsed(file, ".rda")
    if saved.object.info.type.name not in ("LIST", "NILVALUE"):
        raise PysideError(f"{name_of(file)} holds one value, not variables.", "Use read_rds.")
    return invisible(dict(_pairs(saved.object, codec(saved.extra.encoding or "") or "utf-8")))


class _Writer:
    """Builds the tree that rdata writes out."""

    def __init__(self) -> None:
        from rdata.conversion import ConverterFromPythonToR

        self.converter = ConverterFromPythonToR()

    def pairs(self, values: dict[str, Any]) -> "RObject":
        from rdata.conversion.to_r import build_r_list

        symbol = self.converter.convert_to_r_sym
        return build_r_list([(symbol(name), self.node(value)) for name, value in values.items()])

    def node(self, x: Any) -> "RObject":
        from rdata.conversion.to_r import build_r_object
        from rdata.parser import RObjectType

        value = unpack(x)
        if value.type == "NULL":
            return build_r_object(RObjectType.NILVALUE)
        if value.type in ("closure", "language"):
            raise PysideError("a function or formula cannot be saved for R.", "Leave it out.")
        if value.type == "list":
            kind, data = RObjectType.VEC, [self.node(element) for element in value.flat]
        else:
            bare = self.converter.convert_to_r_object(_stored(value))
            kind, data = bare.info.type, bare.value
        attributes = _all_attributes(value)
        extra = self.pairs(attributes) if attributes else None
        return build_r_object(kind, value=data, is_object=bool(value.classes), attributes=extra)

    def write(self, root: "RObject", file: Any, file_type: Any) -> None:
        from dataclasses import replace

        from rdata.unparser import unparse_file

        saved = replace(self.converter.convert_to_r_data(None), object=root)
        with files.atomic_path(path_of(file)) as scratch:
            unparse_file(scratch, saved, file_type=file_type, compression="gzip")


def _stored(value: Value) -> Any:
    data, missing = value.flat, value.missing.ravel(order="F")
    if value.type == "double":
        return np.where(missing & ~is_nan(data), np.uint64(_NA_BITS).view(float), data)
    if value.type in ("logical", "integer"):
        known = np.where(missing, 0, data).astype(bool if value.type == "logical" else np.int32)
        return np.ma.array(known, mask=missing)
    return data


def _all_attributes(value: Value) -> dict[str, Any]:
    attributes: dict[str, Any] = {}
    if value.dim is not None:
        attributes["dim"] = np.array(value.dim)
        if value.has_labels:
            attributes["dimnames"] = pack_dimnames(value.labels)
    elif value.names is not None:
        attributes["names"] = value.names
    attributes |= value.attributes
    if isinstance(rows := attributes.get("row.names"), pd.RangeIndex):
        attributes["row.names"] = Value(np.array([np.nan, -len(rows)]), "integer")
    if isinstance(attributes.get("class"), tuple | list):
        attributes["class"] = objects(value.classes)
    return attributes


@implements("saveRDS", kind="null", visible=False)
def save_rds(object: Any, file: Any) -> None:
    """Write one value for R's ``readRDS``."""
    writer = _Writer()
    writer.write(writer.node(object), file, "rds")
    return invisible(None)


@implements("save", kind="null", visible=False)
def save(*args: Any, file: Any, arg_names: list[str] | None = None, **named: Any) -> None:
    """Write variables for R's ``load``, under their keywords or under `arg_names`."""
    given = iter(arg_names or ())
    variables = {name or next(given, ""): value for name, value in dots(args, named)}
    if not variables or "" in variables:
        raise PysideError("save() needs each variable's name.", "Write save(x=x, file=...).")
    writer = _Writer()
    writer.write(writer.pairs(variables), file, "rda")
    return invisible(None)
