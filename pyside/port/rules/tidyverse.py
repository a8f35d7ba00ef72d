"""The tidyverse: verbs become method chains, and their arguments functions or names."""

import re
from collections.abc import Callable
from dataclasses import replace

from pyside.port.analysis.kinds import FRAME
from pyside.port.engine.call_site import CallSite
from pyside.port.engine.rulebook import rule
from pyside.port.reading.deparse import deparse
from pyside.port.reading.syntax import (
    Argument,
    Call,
    Constant,
    Node,
    Symbol,
    function_of,
    is_call,
    is_dots,
    mentioned,
    name_of,
    text_of,
)
from pyside.port.rules.tidy_arguments import (
    as_function,
    bare_name,
    is_column,
    of_columns,
    selection,
)
from pyside.port.writing.code import Code, python_call, python_dict, python_strings, quoted

Reader = Callable[[CallSite, Node], Code]

_VERBS = (
    *("select", "select_if", "rename", "rename_with", "relocate", "pull", "filter", "arrange"),
    *("distinct", "slice", "slice_head", "slice_tail", "slice_min", "slice_max", "top_n"),
    *("mutate", "mutate_if", "mutate_at", "mutate_all", "transmute"),
    *("summarise", "summarise_if", "summarise_at", "summarise_all", "group_by", "ungroup"),
    *("summarize", "summarize_if", "summarize_at", "summarize_all", "count", "tally"),
    *("inner_join", "left_join", "right_join", "full_join", "semi_join", "anti_join"),
)
_ROW_NAME_VERBS = ("rownames_to_column", "rowid_to_column", "column_to_rownames", "remove_rownames")
# These give several columns, which keep their own names.
_SPLICED = ("across", "pick", "tibble", "data.frame")
# In these, a bare column is passed by its name.
_KEYED = ("group_by", "count", "distinct", "arrange")
# How each function reads its dots, and the parameters that it does not evaluate as usual.
_DOTS: dict[str, Reader] = {
    **dict.fromkeys(("select", "rename", "relocate", "vars"), selection),
    **dict.fromkeys(("drop_na", "gather", "unite", "pivot_wider"), selection),
    **dict.fromkeys(("mutate", "transmute", "summarise", "summarize"), of_columns),
    **dict.fromkeys(("filter", "slice", *_KEYED), of_columns),
}
# These name a new column after its code.
_NAMING = ("mutate", "transmute", "summarise", "summarize", "group_by", "count", "distinct")
_PARAMETERS: dict[str, Reader] = {
    **dict.fromkeys((".by", ".before", ".after", ".cols", "cols", "id_cols"), selection),
    **dict.fromkeys(("names_from", "values_from"), selection),
    **dict.fromkeys((".f", ".fns", ".fn", "fn", ".funs", ".predicate"), as_function),
    **dict.fromkeys(("wt", "order_by"), of_columns),
}
_OWN_PARAMETERS: dict[str, dict[str, Reader]] = {
    "pull": {"var": selection, "name": selection},
    "unite": {"col": bare_name},
    "separate": {"col": selection},
    "gather": {"key": bare_name, "value": bare_name},
    "spread": {"key": selection, "value": selection},
    **{f"slice_{end}": {"by": selection} for end in ("head", "tail", "min", "max")},
}


def _read_arguments(site: CallSite) -> None:
    if site.r_function:
        site.parameters = site.r_function.methods.get("data.frame") or site.parameters
    for parameter, reader in (_PARAMETERS | _OWN_PARAMETERS.get(site.name, {})).items():
        if node := site.argument(parameter):
            site.supply(node, reader(site, node))
    for position, argument in enumerate(site.dots if site.name in _DOTS else ()):
        if (node := argument.value) is None or is_dots(node):
            continue
        if site.name in _KEYED and not argument.name and is_column(site, node):
            site.supply(node, Code(quoted(name_of(node) or "")))
            continue
        code = _DOTS[site.name](site, node)
        if site.name in _NAMING and not argument.name and is_call(node, "across"):
            code = _set_up_once(node, code)
        site.supply(node, code)
        if site.name in _NAMING and not (argument.name or is_call(node, *_SPLICED)):
            site.dots[position] = Argument(deparse(node), node)


def _set_up_once(across: Call, code: Code) -> Code:
    """Write ``lambda d: dplyr.across(...)`` as ``dplyr.Across(...)``, if alike in every group."""
    found = re.fullmatch(r"lambda (\w+): (\w+)\.across(\(.*\))", code.text, re.DOTALL)
    are_fixed = all(isinstance(value, Constant) for value in across.values[2:])
    if not (found and are_fixed) or found[1] in re.findall(r"\w+", found[3]):
        return code
    return Code(f"{found[2]}.Across{found[3]}")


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
        listed = python_strings(names)
        return f".drop(columns={listed})" if drops else f"[{listed}]"
    if site.name == "rename" and all(new_names) and not drops:
        pairs = {old: quoted(new or "") for old, new in zip(names, new_names, strict=True)}
        return f'.rename(columns={python_dict(pairs)}, errors="raise")'
    return None


@rule(*_VERBS, package="dplyr")
@rule(*_ROW_NAME_VERBS, package="tibble")
@rule("pivot_longer", "pivot_wider", "gather", "spread", package="tidyr")
@rule("drop_na", "unite", "separate", package="tidyr")
def verb(site: CallSite) -> Code | None:
    """Write ``verb(table, ...)`` as ``table.pipe(verb, ...)``."""
    first = next(iter(site.node.arguments), None)
    if first is None or first.value is None or is_dots(first.value) or site.implementation is None:
        return None
    table = None if first.name else site.translate(first.value)
    _read_arguments(site)
    if table is None:
        return site.runtime()
    if plain := _in_pandas(site, table):
        return Code(table.atom + plain, FRAME)
    return site.runtime(piped=True)


@rule("across", "if_any", "if_all", "where", "vars", package="dplyr")
@rule("map", "map_int", "map_dbl", "map_chr", "map_lgl", "walk", package="purrr")
@rule("map_df", "map_dfr", package="purrr")
def helper(site: CallSite) -> Code:
    _read_arguments(site)
    return site.runtime()


@rule("map2", "map2_int", "map2_dbl", "map2_chr", "map2_lgl", package="purrr")
def map2(site: CallSite) -> Code:
    """A formula here is a function of two arguments."""
    if is_call(node := site.argument(".f"), "~") and len(node.values) == 1:
        first = "." if "." in mentioned(node) else ".x"
        site.supply(node, site.translator.expression(function_of(node.values[0], first, ".y")))
    elif node:
        site.supply(node, as_function(site, node))
    return site.runtime()


@rule("pick", package="dplyr")
def pick(site: CallSite) -> Code:
    chosen = selection(site, replace(site.node, function=Symbol("vars", site.node.span)))
    return python_call(f"{site.translator.imports.use('dplyr')}.across", chosen)


@rule("tibble", "data_frame", "add_column", package="tibble")
@rule("tibble", "data_frame", package="dplyr")
@rule("tibble", package="tidyr")
def tibble(site: CallSite) -> Code:
    """A column may be computed from those before it, and is named by its code if need be."""
    earlier: set[str | None] = set()
    for position, argument in enumerate(site.dots):
        if (node := argument.value) is None or is_dots(node):
            continue
        if not earlier.isdisjoint(mentioned(node)):
            site.supply(node, of_columns(site, node))
        if not argument.name and site.translate(node).kind.shape != "frame":
            site.dots[position] = Argument(deparse(node), node)
        earlier.add(site.dots[position].name)
    return site.runtime()


@rule("case_when", package="dplyr")
def case_when(site: CallSite) -> Code:
    for node in (argument.value for argument in site.dots):
        if not is_call(node, "~") or len(node.values) != 2:
            return site.gap("each case must be spelt out as condition ~ value")
        condition, value = (site.translator.expression(side).exact for side in node.values)
        site.supply(node, Code(f"({condition}, {value})"))
    return site.runtime()


@rule("join_by", package="dplyr")
def join_by(site: CallSite) -> Code:
    keys = {}
    for node in site.node.values:
        names = [name_of(side) for side in (node.values if is_call(node, "==") else [node])]
        if not (names[0] and names[-1]):
            return site.gap("only equal keys are supported")
        keys[names[0]] = quoted(names[-1])
    return python_call("rt.c", keywords=keys)
