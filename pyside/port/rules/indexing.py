"""``[``, ``[[`` and ``$``, to read and to replace."""

from dataclasses import replace

from pyside.port.analysis.arguments import is_dots
from pyside.port.analysis.kinds import FRAME, UNKNOWN, Kind, common_mode, scalar
from pyside.port.analysis.subscripts import from_zero, listed, takes_several, whole
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.reading.syntax import (
    Argument,
    Node,
    Symbol,
    name_of,
    text_of,
)
from pyside.port.rules.cells import cell, subscripted_column
from pyside.port.writing.code import Code, python_call, python_list, quoted

ALL = Code("rt.ALL")
_OPTIONS = ("drop", "exact", "value")


def _subscript(site: CallSite, node: Node | None) -> Code:
    if node is None:
        return ALL
    chosen = listed(node)
    if isinstance(chosen, list):
        return Code(python_list(quoted(i) if isinstance(i, str) else str(i) for i in chosen))
    if isinstance(chosen, range):
        return python_call("rt.colon", str(chosen.start), str(chosen.stop - 1))
    return site.translate(node)


def _split(site: CallSite) -> tuple[Code, list[Node | None], dict[str, Code]] | None:
    """Return the object, the subscripts and the options."""
    first, *rest = site.node.arguments
    if first.value is None or any(is_dots(argument.value) for argument in rest):
        return None
    options = {a.name: a.value for a in rest if a.name in _OPTIONS and a.name and a.value}
    subscripts = [argument.value for argument in rest if argument.name not in _OPTIONS]
    value = options.pop("value", None)
    codes = {"value": site.translate(value).exact} if value else {}
    codes |= {name: site.translate(node) for name, node in options.items()}
    return site.translate(first.value).exact, subscripts, codes


def _is_owned(site: CallSite) -> bool:
    target = site.node.values[0]
    return isinstance(target, Symbol) and target.name in site.translator.scope.owned


def _plain(x: Code, subscripts: list[Node | None]) -> Code | None:
    kind = x.kind
    last = subscripts[-1]
    position, several = last and whole(last), from_zero(last)
    takes_columns = subscripts[:-1] == [None] or (kind.shape == "frame" and len(subscripts) == 1)
    if kind.shape == "frame" and takes_columns and several:
        return Code(f"{x.atom}.iloc[:, {several}]", FRAME)
    if kind.shape == "matrix" and takes_columns:
        part = replace(kind, layout=None, extents=())
        if several and kind.tall and (kind.bare or kind.labelled):
            return Code(f"{x.atom}{'' if kind.bare else '.iloc'}[:, {several}]", part)
        if position and position > 0 and kind.bare and kind.is_plain_number:
            return Code(f"{x.atom}[:, {position - 1}]", replace(part, shape="vector", tall=False))
    return None


def _by_value(site: CallSite, x: Code, subscripts: list[Code]) -> Code | None:
    """Read a cell or a row without labels, from the loop's bare copy of the table if it has one."""
    t = site.translator
    by_number = all(
        c is ALL or (c.kind.shape == "scalar" and c.kind.is_numeric) for c in subscripts
    )
    if id(site.node) not in t.scope.by_value or x.kind.bare or not by_number:
        return None
    if (copy := t.scope.bare_copies.get(name_of(site.node.values[0]) or "")) is None:
        return None if ALL in subscripts else python_call("rt.cell", x, *subscripts)
    part = t.expression(
        replace(site.node, arguments=(Argument(None, copy), *site.node.arguments[1:]))
    )
    # A row that counted as bare would be added up by NumPy, and not in R's extended precision.
    return replace(part, kind=replace(part.kind, bare=False)) if ALL in subscripts else part


def _in_column(site: CallSite, x: Code, subscripts: list[Code]) -> Code | None:
    """Read ``d$name[i]`` in a loop without taking the whole column, which costs its length."""
    t, found = site.translator, subscripted_column(site.node)
    if found is None or not t.scope.loop_depth or x.kind != UNKNOWN or t.scope.masks:
        return None
    if held := t.scope.bare_copies.get("$".join(found)):
        return python_call("rt.take", t.expression(held), *subscripts)
    table = t.expression(Symbol(found[0], site.node.span))
    return python_call("rt.field_at", table, quoted(found[1]), *subscripts)


def _is_one(site: CallSite, node: Node | None) -> bool:
    """Tell whether a subscript is sure to choose exactly one element."""
    kind = site.translate(node).kind if node and not listed(node) else UNKNOWN
    return kind.shape == "scalar" and ((kind.at_least or 0) >= 1 or kind.mode == "character")


def _part_kind(site: CallSite, kind: Kind, subscripts: list[Node | None], drops: bool) -> Kind:
    if kind.shape == "frame":
        last = subscripts[-1]
        if len(subscripts) == 1:
            return FRAME if listed(last) or _is_one(site, last) else UNKNOWN
        return FRAME if takes_several(last) or not drops else UNKNOWN
    if not kind.is_atomic:
        return UNKNOWN
    ones = [_is_one(site, node) for node in subscripts]
    if all(ones) and drops and kind.bare:
        return scalar(kind.mode)
    is_flat = kind.shape != "array" and (len(subscripts) == 1 or (any(ones) and drops))
    if subscripts == [None]:
        return kind
    return Kind("vector" if is_flat else "array" if drops else kind.shape, kind.mode, kind.bare)


@rule("[")
def take(site: CallSite) -> Code | None:
    if (parts := _split(site)) is None:
        return None
    x, subscripts, options = parts
    if not subscripts:
        return x if x.kind.bare or x.kind.shape == "frame" else python_call("rt.take", x)
    if not options and not _is_owned(site) and (plain := _plain(x, subscripts)):
        return plain
    codes = [_subscript(site, node) for node in subscripts]
    if not options and (place := cell(site.translator, site.node.values[0], x.kind, codes)):
        return Code(x.atom + place, scalar("double", complete=x.kind.complete))
    if not options and (quick := _in_column(site, x, codes) or _by_value(site, x, codes)):
        return quick
    kind = _part_kind(site, x.kind, subscripts, drops=str(options.get("drop")) != "False")
    is_sure = str(options.get("drop", "True")) in ("True", "False")
    function = "rt.take"
    if len(codes) == 2 and codes.count(ALL) == 1:
        function = "rt.columns" if codes[0] is ALL else "rt.rows"
        codes.remove(ALL)
    return python_call(function, x, *codes, keywords=options, kind=kind if is_sure else UNKNOWN)


def _known_field(x: Code, name: str, *, partly: bool) -> Code | None:
    fields = x.kind.fields if x.kind.shape == "list" else {}
    found = [name] if name in fields else [f for f in fields if partly and f.startswith(name)]
    if len(found) != 1:
        return None
    # A result with a class has its fields as attributes; any other list is a dict.
    access = f".{found[0].replace('.', '_')}" if x.kind.r_class else f"[{quoted(found[0])}]"
    return Code(x.atom + access, fields[found[0]])


@rule("[[", "$")
def element(site: CallSite) -> Code | None:
    if (parts := _split(site)) is None:
        return None
    x, subscripts, options = parts
    name = text_of(subscripts[0]) if len(subscripts) == 1 else None
    if name and not options and (known := _known_field(x, name, partly=site.name == "$")):
        return known
    kind = scalar(x.kind.mode) if x.kind.is_atomic else UNKNOWN
    codes = [site.translate(node) if node else ALL for node in subscripts]
    function = "rt.field" if site.name == "$" else "rt.item"
    return python_call(function, x, *codes, keywords=options, kind=kind)


def _kind_after_put(old: Kind, new: Kind, subscripts: list[Code]) -> Kind:
    modes = {old.mode, new.mode}
    is_double = "double" in modes and modes.isdisjoint(("character", "unknown"))
    mode = "double" if is_double else common_mode(old.mode, new.mode)
    if old.shape == "matrix" and len(subscripts) == 2:
        return Kind("matrix", mode, old.bare)
    # A subscript that is a text gives the vector names.
    by_number = all(c is ALL or c.kind.is_numeric or c.kind.mode == "logical" for c in subscripts)
    is_flat = old.shape in ("scalar", "vector")
    return Kind("vector" if is_flat else "array", mode, old.bare and by_number)


@rule("[<-", "[[<-", "$<-")
def put(site: CallSite) -> Code | None:
    if (parts := _split(site)) is None or "value" not in parts[2]:
        return None
    x, subscripts, options = parts
    codes, new = [_subscript(site, node) for node in subscripts], options["value"].kind
    kind = FRAME if x.kind.shape == "frame" else UNKNOWN
    if site.name == "$<-":
        return python_call("rt.put_field", x, *codes, options["value"], kind=kind)
    if x.kind.is_atomic and new.is_atomic:
        kind = _kind_after_put(x.kind, new, codes)
    function = "rt.put" if site.name == "[<-" else "rt.put_item"
    function += "_in_place" * _is_owned(site)
    return python_call(function, x, *codes, keywords=options, kind=kind)
