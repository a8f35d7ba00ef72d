"""Attributes in general, and the class."""

from typing import Any

from pyside.errors import PysideError
from pyside.rtypes import Value, has_automatic_rows, is_frame, objects, pack, unpack
from pyside.runtime.base.arguments import dots, partial_match
from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import convert, strings
from pyside.runtime.base.dataframes.parts import as_row_index, row_index
from pyside.runtime.base.objects.naming import dimnames, names, rownames, set_dimnames, set_names
from pyside.runtime.base.objects.shapes import dim, length, set_dim
from pyside.runtime.dispatch import r_class
from pyside.runtime.registry import implements


@implements("attributes")
def attributes(x: Any) -> dict[str, Any] | None:
    """Return all the attributes, as a list."""
    value = unpack(x)
    shown = {"names": names(x)} if value.dim is None else {"dim": dim(x), "dimnames": dimnames(x)}
    shown |= value.attributes
    if is_frame(x):
        rows = row_index(x)
        numbered = has_automatic_rows(x) or rows.dtype.kind == "i"
        shown["row.names"] = pack(unpack(rows)) if numbered else rownames(x)
    return {name: entry for name, entry in shown.items() if entry is not None} or None


@implements("attr")
def attr(x: Any, which: str, exact: Any = False) -> Any:
    """Return one attribute, or NULL. The start of its name will do unless `exact`."""
    present = attributes(x) or {}
    if exact:
        return present.get(which)
    found = partial_match(which, [*present])
    return None if found is None else [*present.values()][found]


_SETTERS = {"names": set_names, "dim": set_dim, "dimnames": set_dimnames}


@implements("attr<-")
def set_attr(x: Any, which: str, value: Any) -> Any:
    """Return `x` with one attribute set; NULL removes it."""
    if which in _SETTERS:
        return _SETTERS[which](x, value)
    old = unpack(x)
    changed = old.attributes | {which: value}
    if which == "row.names" and value is not None:
        changed[which] = as_row_index(value, length(value))
    return pack(old.with_attributes({k: v for k, v in changed.items() if v is not None}))


@implements("structure")
def structure(data: Any, /, *args: Any, **named: Any) -> Any:
    """Return `data` with the attributes given."""
    old_names = {".Names": "names", ".Dim": "dim", ".Dimnames": "dimnames", ".Label": "levels"}
    given = {old_names.get(name, name): value for name, value in dots(args, named)}
    numbering = unpack(given.get("row.names"))
    if len(numbering) == 2 and numbering.missing[0]:  # dput's short form, c(NA, -n)
        given["row.names"] = range(1, abs(int(numbering.data[1])) + 1)
    for name in sorted(given, key=lambda name: (name != "dim", name in ("class", "class_"))):
        data = set_attr(data, name.removesuffix("_"), given[name])
    return data


@implements("attributes<-")
def set_attributes(x: Any, value: Any) -> Any:
    """Return the bare elements of `x` with the attributes in a list."""
    old, given = unpack(x), unpack(value)
    named = {} if given.names is None else dict(zip(given.names, given.data, strict=True))
    return structure(pack(Value(old.flat, old.type)), **named)


@implements("class", kind="vector")
def class_(x: Any) -> Any:
    """Return the class, stated or implied."""
    return characters(objects(r_class(x)))


@implements("class<-", "oldClass<-")
def set_class(x: Any, value: Any) -> Any:
    """Return `x` with another class. The name of a basic type converts it."""
    old = unpack(x)
    basic = {"numeric": old.type if old.type == "integer" else "double"}
    type: Any = basic.get(value, value) if isinstance(value, str) else None
    if type in ("logical", "integer", "double", "character", "list"):
        return unclass(old.with_data(convert(old, type), type))
    return set_attr(x, "class", None if type in ("matrix", "array") else value)


@implements("unclass")
def unclass(x: Any) -> Any:
    """Return `x` without its class."""
    value = unpack(x)
    rest = {name: entry for name, entry in value.attributes.items() if name != "class"}
    if is_frame(x):
        rest["row.names"] = attr(x, "row.names")
    return pack(value.with_attributes(rest))


@implements("inherits", kind="scalar")
def inherits(x: Any, what: Any) -> bool:
    """Return whether `x` has any of the classes in `what`."""
    return not set(r_class(x)).isdisjoint(strings(what))


@implements("is", kind="scalar")
def is_(object: Any, class2: str) -> bool:
    """Return whether `object` is of a class; integers count as numeric."""
    if class2 == "vector":
        raise PysideError('is(x, "vector") is not supported.', "Use is.vector.")
    return inherits(object, class2) or (class2 == "numeric" and r_class(object) == ("integer",))
