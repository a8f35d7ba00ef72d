"""``[``, ``[[`` and ``$``, to read and to replace."""

from dataclasses import replace

from pyside.port.analysis.kinds import COLUMNS, FRAME, UNKNOWN, Kind, common_mode, scalar
from pyside.port.analysis.subscripts import listed, takes_several, whole
from pyside.port.engine import variables
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.reading.syntax import Node, Symbol, is_dots, text_of
from pyside.port.rules import cells
from pyside.port.writing.code import Code, python_call, python_list, quoted
from pyside.port.writing.literals import ALL, TRUE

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


def _from_zero(node: Node | None) -> str | None:
    """Write a subscript for ``iloc`` or NumPy, if it spells out several different positions."""
    chosen = listed(node)
    if isinstance(chosen, range):
        # Past the last column a range is an error, as in R. A slice would just be shorter.
        start = f"{chosen.start - 1}, " if chosen.start > 1 else ""
        return f"range({start}{chosen.stop - 1})"
    positions = [each - 1 for each in chosen or () if isinstance(each, int)]
    is_plain = positions and takes_several(node) and len(set(positions)) == len(positions)
    return python_list(map(str, positions)) if is_plain else None


def _plain(x: Code, subscripts: list[Node | None]) -> Code | None:
    """Take columns in NumPy's or pandas' own way, where R is sure to drop no other dimension."""
    kind = x.kind
    last = subscripts[-1]
    position, several = last and whole(last), _from_zero(last)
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


def _is_one(site: CallSite, node: Node | None) -> bool:
    """Tell whether a subscript is sure to choose exactly one element."""
    kind = site.translate(node).kind if node and not listed(node) else UNKNOWN
    return kind.shape == "scalar" and ((kind.at_least or 0) >= 1 or kind.mode == "character")


def _part_kind(site: CallSite, kind: Kind, subscripts: list[Node | None], *, drops: bool) -> Kind:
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
    return Kind(
        "vector" if is_flat else "array" if drops else kind.shape, kind.mode, bare=kind.bare
    )


@rule("[")
def take(site: CallSite) -> Code | None:
    if (parts := _split(site)) is None:
        return None
    x, subscripts, options = parts
    if not subscripts:
        return x if x.kind.bare or x.kind.shape == "frame" else python_call("rt.take", x)
    # NumPy's column is a view, which must not be taken of what is changed in place.
    if not options and not cells.is_in_place(site) and (plain := _plain(x, subscripts)):
        return plain
    codes = [_subscript(site, node) for node in subscripts]
    if not options and (quick := cells.read(site, x, codes)):
        return quick
    drop = options.get("drop", TRUE).kind.value
    kind = _part_kind(site, x.kind, subscripts, drops=drop) if isinstance(drop, bool) else UNKNOWN
    function = "rt.take"
    if len(codes) == 2 and codes.count(ALL) == 1:
        function = "rt.columns" if codes[0] is ALL else "rt.rows"
        codes.remove(ALL)
    return python_call(function, x, *codes, keywords=options, kind=kind)


def _known_field(x: Code, name: str, *, partly: bool) -> Code | None:
    fields = x.kind.fields if x.kind.shape == "list" else {}
    found = [name] if name in fields else [f for f in fields if partly and f.startswith(name)]
    if len(found) != 1:
        return None
    # A result with a class has its fields as attributes; any other list is a dict.
    access = f".{found[0].replace('.', '_')}" if x.kind.r_class else f"[{quoted(found[0])}]"
    return Code(x.atom + access, fields[found[0]])


def _unmask(site: CallSite) -> None:
    """Read `d` in ``subset(d, d$x > 0)`` as the variable: a column would have no fields."""
    t, x = site.translator, site.node.first
    if not isinstance(x, Symbol) or x.package or not (owner := t.scope.owner(x.name)):
        return
    variable = variables.unmasked(t, owner, x.name)
    if all(
        _holds_columns(table) or table.text == variable.text for table in t.scope.masks_above(owner)
    ):
        site.supply(x, variable)


def _holds_columns(table: Code) -> bool:
    return table.kind.shape == "frame" or table.kind.r_class == COLUMNS.r_class


@rule("[[", "$")
def element(site: CallSite) -> Code | None:
    if site.name == "$":
        _unmask(site)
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
        return Kind("matrix", mode, bare=old.bare)
    # A subscript that is a text gives the vector names.
    by_number = all(c is ALL or c.kind.is_numeric or c.kind.mode == "logical" for c in subscripts)
    is_flat = old.shape in ("scalar", "vector")
    return Kind("vector" if is_flat else "array", mode, bare=old.bare and by_number)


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
    function += "_in_place" if cells.is_in_place(site) else ""
    return python_call(function, x, *codes, keywords=options, kind=kind)
