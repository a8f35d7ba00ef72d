"""Reading R's own files: ``readRDS`` and ``load``. Nothing in them is run.

The rdata library parses them. Its own conversion drops attributes, so the values are built here.
"""

import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, located
from pyside.rtypes import Array, RArray, RList, RType, Value, objects, pack, unpack
from pyside.runtime.base.coercion import NAN
from pyside.runtime.collector import collector_paused
from pyside.runtime.io.connections import codec, local_copy, name_of
from pyside.runtime.registry import implements
from pyside.runtime.text.visibility import invisible

if TYPE_CHECKING:
    from rdata.parser import RData, RObject

_TYPES: dict[str, RType] = {"LGL": "logical", "INT": "integer", "REAL": "double", "CPLX": "complex"}
# R's NA is the NaN whose low 32 bits are 1954.
NA_PAYLOAD = 1954


def _parsed(file: Any, extension: str) -> "RData":
    from rdata.parser import parse_data

    with local_copy(file) as path, warnings.catch_warnings(action="ignore"), collector_paused():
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
    node = node.referenced_object or node
    kind = node.info.type.name
    if kind in ("NILVALUE", "NIL"):
        return None
    if kind == "CHAR":
        return _texts([node], encoding)[0]
    if kind == "SYM":
        return _python(node.value, encoding)
    if kind not in (*_TYPES, "STR", "VEC"):
        return f"<R {kind.lower()}>"  # a function, call or environment
    attributes = dict(_pairs(node.attributes, encoding))
    if "row.names" in attributes:
        attributes["row.names"] = _row_index(unpack(attributes["row.names"]))
    if kind == "VEC":
        return pack(
            unpack(RList([_python(each, encoding) for each in node.value], None, attributes))
        )
    if kind == "STR":
        value = Value(_texts(node.value, encoding), "character")
    else:
        value = Value(_numbers(node.value), _TYPES[kind])
    return pack(unpack(RArray(value, attributes)))


def _texts(nodes: "list[RObject]", encoding: str) -> Array:
    from rdata.conversion import convert_char

    return objects(convert_char(node, default_encoding=encoding) for node in nodes)


def _numbers(data: Any) -> Array:
    if data.dtype.kind == "f":
        data = np.array(np.ma.getdata(data), dtype=float)
        is_na = data.view(np.uint64) & 0xFFFFFFFF == NA_PAYLOAD
        return np.where(np.isnan(data), np.where(is_na, np.nan, NAN), data)
    if np.ma.is_masked(data):
        return np.asarray(data.astype(float).filled(np.nan))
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
