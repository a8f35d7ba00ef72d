'''Test the runtime against live R, from a table with one line of R for each case.

    test_sums = agrees_with_r("""
        sum(vna, na.rm = TRUE)
        x <- nm; x[2, ] <- 0; rowSums(x)
        rowSums(v)  # error
    """)

R evaluates each line. So does the runtime: every call in R's parse tree goes to the function
that the registry has for it. Type, shape, labels, attributes and values have to agree, and the
arguments have to be left as they were. A line that ends in ``# error`` has to fail on both sides.

The variables are those of generated.R and of `setup`, drawn for each of `seeds`. With
``printed=True`` what is compared is the printed text, auto-printing included.
'''

import contextlib
import copy
import inspect
import io
import re
import warnings
from collections import ChainMap
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pyside import bridge
from pyside import runtime as rt
from pyside.errors import PysideError
from pyside.rtypes import is_frame, unpack
from pyside.runtime.base.coercion import strings
from pyside.runtime.registry import REGISTRY

HERE = Path(__file__).parent
CONSTANTS = {"T": True, "F": False, "pi": np.pi, "letters": rt.letters, "LETTERS": rt.LETTERS}
LAZY = {"expr", "finally_"}


def agrees_with_r(table, setup="", *, seeds=(1, 2, 3), rtol=1e-12, printed=False, ignore=()):
    """Return a test with one case for each line. `ignore` names attributes and fields to skip."""
    cases = [line for line in map(str.strip, table.splitlines()) if line and line[0] != "#"]

    @cache
    def from_r(seed):
        code = f"{(HERE / 'evaluation.R').read_text()}\nrun_cases(cases, setup, seed, printed)"
        inputs = {
            "cases": [case.removesuffix("# error") for case in cases],
            "setup": (HERE / "generated.R").read_text(encoding="utf-8") + setup,
            "seed": seed,
            "printed": printed,
        }
        return bridge.evaluate(code, inputs)

    @pytest.mark.parametrize("case", cases)
    def test(case):
        for seed in seeds:
            variables, outcomes = from_r(seed)
            expected = outcomes[cases.index(case)]
            assert ("error" in expected) == case.endswith("# error"), expected.get("error")
            used = {
                name: variables[name] for name in re.findall(r"[\w.]+", case) if name in variables
            }
            given, output = copy.deepcopy(used), io.StringIO()
            with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(output):
                if "error" in expected:
                    with pytest.raises(PysideError):
                        evaluate(expected["tree"], ChainMap({}, given))
                    continue
                actual = evaluate(expected["tree"], ChainMap({}, given))
                if printed and is_visible(expected["tree"]):
                    rt.show(actual)
            if printed:
                assert output.getvalue().splitlines() == expected["output"]
            else:
                assert_same(actual, expected["value"], rtol, ignore)
            assert_same(given, used, 0, place="the arguments")

    return test


def assert_same(actual, expected, rtol=1e-12, ignore=(), place="value"):
    """Assert that two values are the same in R's terms."""
    ours, theirs = unpack(actual), unpack(expected)
    assert describe(ours, ignore) == describe(theirs, ignore), (
        f"{place}: {actual!r} != {expected!r}"
    )
    if is_frame(expected):
        assert list(strings(ours.attributes["row.names"])) == list(
            strings(theirs.attributes["row.names"])
        ), f"{place}: row names"
    for name in theirs.attributes.keys() - {"row.names", *ignore}:
        assert_same(ours.attributes[name], theirs.attributes[name], rtol, ignore, f"{place}@{name}")
    if theirs.type == "list":
        for key, (a, b) in enumerate(zip(kept(ours, ignore), kept(theirs, ignore), strict=True)):
            assert_same(a, b, rtol, ignore, f"{place}[[{key + 1}]]")
    elif theirs.type == "character":
        assert ours.data.tolist() == theirs.data.tolist(), place
    elif theirs.data.dtype.kind != "O":
        sizes = np.abs(theirs.data[np.isfinite(theirs.data)] * 1.0)
        floor = rtol * sizes.max(initial=0)
        np.testing.assert_allclose(ours.data * 1.0, theirs.data * 1.0, rtol, floor, err_msg=place)


def kept(value, ignore):
    if value.names is None:
        return list(value.flat)
    return [x for name, x in zip(value.names, value.flat, strict=True) if name not in ignore]


def describe(value, ignore):
    labels = [
        None
        if side is None or not len(side)
        else (side.name or "", [None if pd.isna(x) else x for x in side if x not in ignore])
        for side in value.dimnames
    ]
    shape = len(kept(value, ignore)) if value.type == "list" else value.data.shape
    return value.type, shape, value.dim, labels, sorted(value.attributes.keys() - set(ignore))


def is_visible(tree):
    last = tree[3][-1]
    name = last[1][1] if last[0] == "call" and last[1][0] == "name" else None
    return name != "<-" and (name not in REGISTRY or REGISTRY[name].visible)


def evaluate(tree, scope):
    """Evaluate R's parse tree with the runtime's functions."""
    match tree:
        case ["value", value]:
            return value
        case ["name", ""]:
            return rt.ALL
        case ["name", name]:
            found = ChainMap(scope, CONSTANTS)
            return found[name] if name in found else REGISTRY[name].function
        case ["formula", text]:
            return rt.formula(text, dict(scope))
        case ["function", names, body]:
            return lambda *args, **named: evaluate(
                body, scope.new_child(dict(zip(names, args, strict=False)) | named)
            )
        case ["call", ["name", "{" | "("], _, body, _]:
            return [evaluate(statement, scope) for statement in body][-1]
        case ["call", ["name", "if"], _, [condition, yes, no], _]:
            return evaluate(yes if rt.truth(evaluate(condition, scope)) else no, scope)
        case ["call", ["name", "<-"], _, [target, value], _]:
            return assign(target, evaluate(value, scope), scope)
        case ["call", ["name", "::"], _, [_, name], _]:
            return evaluate(name, ChainMap())
        case ["call", ["name", "$"], _, [x, [_, name]], _]:
            return rt.field(evaluate(x, scope), name)
        case ["call", ["name", name], *rest] if not callable(scope.get(name)):
            return call(REGISTRY[name].function, *rest, scope)
        case ["call", function, *rest]:
            return call(evaluate(function, scope), *rest, scope)


def assign(target, value, scope):
    if target[0] == "name":
        scope[target[1]] = value
        return
    _, (_, name), tags, args, texts = target
    if name == "$":
        args = [args[0], ["value", args[1][1]]]
    setter = REGISTRY[f"{name}<-"].function
    changed = call(setter, [*tags, "value"], [*args, ["value", value]], [*texts, ""], scope)
    assign(args[0], changed, scope)


def call(function, tags, args, texts, scope):
    """Match arguments as R does: by name first, then by position, and the rest to the dots."""
    parameters = inspect.signature(function).parameters.values()
    kinds = {p.name: p.kind.name for p in parameters}
    by_name = {name.rstrip("_"): name for name, kind in kinds.items() if "KEYWORD" in kind}
    leading = [p for p in parameters if p.kind.name.startswith("POSITIONAL")]
    named, rest = {}, []
    for tag, arg, text in zip(tags, args, texts, strict=True):
        key = re.sub(r"(?<=[a-z])(?=[A-Z])|\.", "_", tag).lower().rstrip("_")
        if kinds.get(name := tag if tag in kinds else by_name.get(key), "VAR").startswith("VAR"):
            rest.append((tag, key, arg, text))
        else:
            named[name] = arg
    for parameter in leading:
        unnamed = next((entry for entry in rest if not entry[0]), None)
        if parameter.name not in named and unnamed:
            rest.remove(unnamed)
            named[parameter.name] = unnamed[2]
    lazy = LAZY if function.__module__.endswith(("conditions", "mapping")) else ()
    values = {
        name: (lambda arg=arg: evaluate(arg, scope)) if name in lazy else evaluate(arg, scope)
        for name, arg in named.items()
    }
    if "arg_names" in kinds:
        values["arg_names"] = texts[:2] if leading else [text for tag, *_, text in rest if not tag]
    positional = []
    while leading and leading[0].name in values:
        positional.append(values.pop(leading.pop(0).name))
    carries_data = not any(kind.startswith("POSITIONAL") for kind in kinds.values())
    for tag, key, arg, _ in rest:
        if not tag:
            positional.append(evaluate(arg, scope))
        elif carries_data or function in (rt.structure, rt.transform):
            positional.append(rt.named(tag, evaluate(arg, scope)))
        else:
            values[key] = evaluate(arg, scope)
    return function(*positional, **values)
