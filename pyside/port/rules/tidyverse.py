"""The tidyverse: verbs become method chains, and their arguments functions or names."""

from collections.abc import Callable
from dataclasses import replace

from pyside.port.analysis.arguments import is_dots
from pyside.port.analysis.kinds import FRAME, UNKNOWN, Kind
from pyside.port.engine import variables
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import Rule, rule
from pyside.port.reading.deparse import deparse
from pyside.port.reading.syntax import (
    Argument,
    Call,
    Constant,
    Function,
    Node,
    Symbol,
    call,
    is_call,
    name_of,
    text_of,
    unbracketed,
    walk,
)
from pyside.port.writing.code import (
    Code,
    python_call,
    python_dict,
    python_lambda,
    python_list,
    quoted,
)

Reader = Callable[[CallSite, Node], Code]

_COLUMNS = Kind(r_class="columns")
_TABLE = Code("\0")
_SPLICED = ("across", "pick", "tibble", "data.frame")


def is_column(site: CallSite, node: Node | None) -> bool:
    """Tell whether `node` is a name that can only mean a column."""
    if not isinstance(node, Symbol) or is_dots(node) or node.name in ("T", "F", "pi"):
        return False
    t = site.translator
    return not variables.is_variable(t, node) or t.scope.kind(node.name).shape == "function"


def of_columns(site: CallSite, node: Node) -> Code:
    """Translate an expression in which names may be columns, as a function of the columns."""
    if isinstance(node, Constant):
        return site.translator.expression(node).exact
    t, data = site.translator, Symbol("\0d", node.span)
    body = call("with", data, node, span=node.span)
    function, known = Function((Argument(data.name, None),), body, node.span), t.argument_kinds
    t.argument_kinds = {**known, id(function): {data.name: _COLUMNS}}
    code = t.expression(function)
    t.argument_kinds = known
    return code


def _key(site: CallSite, node: Node) -> Code:
    return Code(quoted(name_of(node) or "")) if is_column(site, node) else of_columns(site, node)


def _bare_name(site: CallSite, node: Node) -> Code:
    return Code(quoted(name)) if (name := name_of(node)) else site.translator.expression(node)


def selection(site: CallSite, node: Node) -> Code:
    """Translate a choice of columns, such as ``-c(a, b:d)``."""
    t, node = site.translator, unbracketed(node)

    def helper(name: str, *arguments: Code | str) -> Code:
        return python_call(f"{t.module('dplyr')}.{name}", *arguments)

    if isinstance(node, Symbol):
        if is_column(site, node) or node.name in ("T", "F", "pi"):
            return Code(quoted(node.name))
        return helper("column_or", quoted(node.name), python_lambda([], t.expression(node)))
    is_numbers = all(
        isinstance(inner, Constant) and text_of(inner) is None
        for outer in walk(node)
        for inner in (outer.values if isinstance(outer, Call) else ())
        if not is_call(inner, "-", ":", "(")
    )
    if not is_call(node, "c", "vars", "|", "&", ":", "-", "!") or (
        is_numbers and node.name != "!" and node.name != "vars"
    ):
        return t.expression(node)
    if node.name == "-" and len(node.values) == 2:
        return t.expression(node)
    parts = [
        python_call("rt.named", quoted(a.name), selection(site, a.value))
        if a.name
        else selection(site, a.value)
        for a in node.arguments
        if a.value
    ]
    if node.name == "!":
        return helper("without", *parts, "complement=True")
    name = {"&": "both", ":": "span", "-": "without"}.get(node.name or "")
    return helper(name, *parts) if name else Code(python_list(parts))


def _function(site: CallSite, node: Node) -> Code:
    """Translate a function, a formula such as ``~ .x / 2``, or a list of them."""
    t = site.translator
    if is_call(node, "list"):
        parts = {
            a.name or str(i): _function(site, a.value)
            for i, a in enumerate(node.arguments, 1)
            if a.value
        }
        is_named = any(argument.name for argument in node.arguments)
        return Code(python_dict(parts) if is_named else python_list(parts.values()))
    if is_call(node, "~") and len(node.values) == 1:
        name = "." if any(isinstance(n, Symbol) and n.name == "." for n in walk(node)) else ".x"
        return t.expression(Function((Argument(name, None),), node.values[0], node.span))
    is_foreign = isinstance(node, Symbol) and not variables.is_own_function(t, node)
    if is_foreign and isinstance(node, Symbol) and variables.is_library_function(t, node):
        return variables.function_value(t, node)
    return t.expression(node)


# How each function reads its dots, and the parameters that it does not evaluate as usual.
_DOTS: dict[str, Reader] = {
    **dict.fromkeys(("select", "rename", "relocate", "drop_na", "gather", "vars"), selection),
    "unite": selection,
    **dict.fromkeys(("mutate", "transmute", "summarise", "summarize", "filter"), of_columns),
    **dict.fromkeys(("group_by", "count", "distinct", "arrange"), _key),
    "slice": of_columns,
}
_NAMING = ("mutate", "transmute", "summarise", "summarize", "group_by", "count", "distinct")
_PARAMETERS: dict[str, Reader] = {
    **dict.fromkeys((".by", ".before", ".after", ".cols", "cols", "id_cols"), selection),
    **dict.fromkeys(("names_from", "values_from"), selection),
    **dict.fromkeys((".f", ".fns", ".fn", "fn", ".funs", ".predicate"), _function),
    **dict.fromkeys(("wt", "order_by"), of_columns),
}
_OWN_PARAMETERS: dict[str, dict[str, Reader]] = {
    "pull": {"var": selection, "name": selection},
    "unite": {"col": _bare_name},
    "separate": {"col": selection},
    "gather": {"key": _bare_name, "value": _bare_name},
    **{f"slice_{end}": {"by": selection} for end in ("head", "tail", "min", "max")},
}


def _read_arguments(site: CallSite) -> None:
    if site.r_function and site.name != "as_tibble":
        site.parameters = site.r_function.methods.get("data.frame") or site.parameters
    for parameter, reader in (_PARAMETERS | _OWN_PARAMETERS.get(site.name, {})).items():
        if node := site.argument(parameter):
            site.supply(node, reader(site, node))
    for position, argument in enumerate(site.dots if site.name in _DOTS else ()):
        if (node := argument.value) is None or is_dots(node):
            continue
        is_key = _DOTS[site.name] is _key and is_column(site, node) and not argument.name
        site.supply(
            node,
            (of_columns if _DOTS[site.name] is _key and not is_key else _DOTS[site.name])(
                site, node
            ),
        )
        if site.name in _NAMING and not (argument.name or is_key or is_call(node, *_SPLICED)):
            site.dots[position] = Argument(deparse(node), node)


def _in_pandas(site: CallSite, table: Code) -> str | None:
    """Return pandas' own way to say a verb, where that is the same for any ungrouped table."""
    nodes = [argument.value for argument in site.dots]
    new_names = [argument.name for argument in site.dots]
    drops = all(is_call(node, "-") and len(node.values) == 1 for node in nodes)
    nodes = [node.values[0] if drops and isinstance(node, Call) else node for node in nodes]
    names = [name_of(node) or "" for node in nodes if is_column(site, node) or text_of(node)]
    if table.kind.shape != "frame" or not nodes or len(set(names)) < len(nodes):
        return None
    if site.name == "select" and not any(new_names):
        listed = python_list(map(quoted, names))
        return f".drop(columns={listed})" if drops else f"[{listed}]"
    if site.name == "rename" and all(new_names) and not drops:
        pairs = {old: quoted(new or "") for old, new in zip(names, new_names, strict=True)}
        return f'.rename(columns={python_dict(pairs)}, errors="raise")'
    return None


def verb(site: CallSite) -> Code | None:
    """Write ``verb(table, ...)`` as ``table.pipe(verb, ...)``."""
    first = next(iter(site.node.arguments), None)
    if first is None or first.value is None or is_dots(first.value) or site.entry is None:
        return None
    table = None if first.name else site.translate(first.value)
    _read_arguments(site)
    if table is None:
        return site.runtime()
    if plain := _in_pandas(site, table):
        return Code(table.atom + plain, FRAME)
    site.supply(first.value, replace(_TABLE, kind=table.kind))
    code = site.runtime()
    function, found, rest = code.text.partition(f"({_TABLE}")
    return replace(code, text=f"{table.atom}.pipe({function}{rest}") if found else code


def helper(site: CallSite) -> Code:
    _read_arguments(site)
    return site.runtime()


def pick(site: CallSite) -> Code:
    chosen = selection(site, replace(site.node, function=Symbol("vars", site.node.span)))
    return python_call(f"{site.translator.module('dplyr')}.across", chosen)


def tibble(site: CallSite) -> Code:
    """A column may be computed from those before it, and is named by its code if need be."""
    earlier: set[str | None] = set()
    for position, argument in enumerate(site.dots):
        if (node := argument.value) is None or is_dots(node):
            continue
        if any(isinstance(inner, Symbol) and inner.name in earlier for inner in walk(node)):
            site.supply(node, of_columns(site, node))
        if not argument.name and site.translate(node).kind.shape != "frame":
            site.dots[position] = Argument(deparse(node), node)
        earlier.add(site.dots[position].name)
    return site.runtime()


def case_when(site: CallSite) -> Code:
    for node in (argument.value for argument in site.dots):
        if not is_call(node, "~") or len(node.values) != 2:
            return site.gap("each case must be spelt out as condition ~ value")
        condition, value = (site.translator.expression(side).exact for side in node.values)
        site.supply(node, Code(f"({condition}, {value})", UNKNOWN))
    return site.runtime()


def join_by(site: CallSite) -> Code:
    keys = {}
    for node in site.node.values:
        names = [name_of(side) for side in (node.values if is_call(node, "==") else [node])]
        if not (names[0] and names[-1]):
            return site.gap("only equal keys are supported")
        keys[names[0]] = quoted(names[-1])
    return python_call("rt.c", keywords=keys)


def _register(function: Rule, names: str, *packages: str) -> None:
    for package in packages or ("dplyr",):
        rule(*names.split(), package=package)(function)


_register(
    verb,
    """select rename rename_with relocate pull mutate transmute filter arrange distinct slice
    slice_head slice_tail slice_min slice_max top_n group_by ungroup summarise summarize count tally
    select_if mutate_if mutate_at mutate_all summarise_if summarise_at summarise_all summarize_if
    summarize_at summarize_all inner_join left_join right_join full_join semi_join anti_join""",
)
_register(verb, "rownames_to_column rowid_to_column column_to_rownames remove_rownames", "tibble")
_register(verb, "drop_na pivot_longer pivot_wider gather unite separate", "tidyr")
_register(helper, "across if_any if_all where vars")
_register(pick, "pick")
_register(helper, "map map_dbl map_chr map_lgl walk", "purrr")
_register(tibble, "tibble data_frame", "tibble", "dplyr")
_register(tibble, "tibble", "tidyr")
_register(case_when, "case_when")
_register(join_by, "join_by")
