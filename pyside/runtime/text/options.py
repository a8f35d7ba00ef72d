"""``options`` and ``getOption``."""

import re
from typing import Any

from pyside.errors import PysideError
from pyside.rtypes import objects
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import integer, strings
from pyside.runtime.registry import implements
from pyside.runtime.text.settings import OPTIONS
from pyside.runtime.text.visibility import invisible

_LIMITS = {
    "digits": (0, 22),
    "width": (10, 10_000),
    "scipen": (-9, 9999),
    "max.print": (1, 2**31 - 1),
}

# What Rscript starts with on any machine, besides the options that printing follows.
_DEFAULTS: dict[str, Any] = {
    **dict.fromkeys(("add.smooth", "show.coef.Pvalues", "show.error.messages"), True),
    **dict.fromkeys(("show.signif.stars", "useFancyQuotes"), True),
    **dict.fromkeys(("check.bounds", "echo", "keep.source", "verbose"), False),
    **dict.fromkeys((f"warnPartialMatch{what}" for what in ("Args", "Attr", "Dollar")), False),
    "OutDec": ".",
    "encoding": "native.enc",
    "matprod": "default",
    "na.action": "na.omit",
    "continue": "+ ",
    "prompt": "> ",
    "ts.eps": 1e-5,
    "deparse.cutoff": 60,
    "timeout": 60,
    "expressions": 5000,
    "nwarnings": 50,
    "warn": 0,
    "warning.length": 1000,
    "contrasts": vector(objects(["contr.treatment", "contr.poly"]), ("unordered", "ordered")),
    "repos": vector(objects(["@CRAN@"]), ["CRAN"]),
}
# R sets these too, for its installation or for tools that a port does not have.
_OF_R_ITSELF = re.compile(
    r"(PCRE_|help\.|keep\.(parse|source)\.|str\.dendrogram).*|(demo|example)\.ask|"
    r"show(Error|N|Warn)Calls|bitmapType|browser(NLdisabled)?|catch\.script\.errors|CBoundsCheck|"
    r"citation\.bibtex\.max|defaultPackages|device(\.ask\.default)?|dvipscmd|editor|HTTPUserAgent|"
    r"internet\.info|locatorBell|mailer|max\.contour\.segments|menu\.graphics|pager|papersize|"
    r"pdfviewer|pkgType|printcmd|rl_word_breaks|str|texi2dvi|ts\.S\.compat|unzip"
)


@implements("options", kind="list", visible=False)
def options(*args: Any, **named: Any) -> dict[str, Any]:
    """Set options and return their old values, or return the options named."""
    changes, asked = {}, []
    for name, argument in dots(args, named):
        if name:
            changes["max.print" if name == "max_print" else name] = argument
        elif isinstance(argument, dict):
            changes |= argument
        else:
            asked += list(strings(argument))
    current = _DEFAULTS | OPTIONS
    before = {name: current.get(name) for name in changes} | {n: get_option(n) for n in asked}
    OPTIONS.update({name: _checked(name, setting) for name, setting in changes.items()})
    return invisible(before) if changes else before or current


def _checked(name: str, setting: Any) -> Any:
    if name == "OutDec" and setting != ".":
        raise PysideError("the option OutDec is not supported.", "Use format(decimal_mark=).")
    if name not in _LIMITS:
        return setting
    least, most = _LIMITS[name]
    if name == "scipen":
        return min(max(integer(setting), least), most)
    if not least <= integer(setting) <= most:
        raise PysideError(f"the option {name} must be from {least} to {most}, not {setting}.")
    return integer(setting)


@implements("getOption")
def get_option(x: str, default: Any = None) -> Any:
    """Return one option."""
    if x not in OPTIONS and _OF_R_ITSELF.fullmatch(x):
        # Not a PysideError, which a ported tryCatch() would swallow.
        raise NotImplementedError(f'A port has no option "{x}". Set it with options() first.')
    setting = OPTIONS.get(x, _DEFAULTS.get(x))
    return default if setting is None else setting
