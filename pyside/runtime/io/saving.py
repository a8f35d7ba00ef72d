"""Writing R's own files, through the rdata library: ``saveRDS`` and ``save``."""

import gzip
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from pyside import files
from pyside.errors import PysideError
from pyside.rtypes import Value, unpack
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.coercion import is_nan
from pyside.runtime.io.connections import path_of
from pyside.runtime.io.loading import NA_PAYLOAD
from pyside.runtime.registry import implements
from pyside.runtime.text.deparsing import stored_attributes
from pyside.runtime.text.visibility import invisible

if TYPE_CHECKING:
    from rdata.parser import RObject

_NA = (np.array(np.inf).view(np.uint64) | NA_PAYLOAD).view(float)
# Doubles hardly shrink at any level, and the higher ones take several times as long.
_COMPRESSION_LEVEL = 1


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
        attributes = stored_attributes(x)
        extra = self.pairs(attributes) if attributes else None
        return build_r_object(kind, value=data, is_object=bool(value.classes), attributes=extra)

    def write(self, root: "RObject", file: Any, file_type: Literal["rds", "rda"]) -> None:
        from rdata.unparser import unparse_data

        saved = replace(self.converter.convert_to_r_data(None), object=root)
        with files.atomic_path(path_of(file)) as scratch:
            content = unparse_data(saved, file_type=file_type)
            scratch.write_bytes(gzip.compress(content, _COMPRESSION_LEVEL))


def _stored(value: Value) -> Any:
    data, missing = value.flat, value.missing.ravel(order="F")
    if value.type == "double":
        return np.where(missing & ~is_nan(data), _NA, data)
    if value.type in ("logical", "integer"):
        known = np.where(missing, 0, data).astype(bool if value.type == "logical" else np.int32)
        return np.ma.array(known, mask=missing)
    return data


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
