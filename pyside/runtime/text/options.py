"""``options`` and ``getOption``."""

from typing import Any

from pyside.errors import PysideError
from pyside.runtime.base.arguments import dots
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
    before = {name: OPTIONS.get(name) for name in [*changes, *asked]}
    OPTIONS.update({name: _checked(name, setting) for name, setting in changes.items()})
    return invisible(before) if changes else before or dict(OPTIONS)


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
    return OPTIONS.get(x, default)
