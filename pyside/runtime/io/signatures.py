"""Signatures for functions that hand their other arguments on."""

import inspect
from collections.abc import Callable, Container
from typing import Any

from pyside.runtime.registry import Function


def passing_on(wrapper: Function, target: Callable[..., Any], but: Container[str] = ()) -> Function:
    """Spell out the ``**others`` that `wrapper` hands to `target`, for help and for the porter."""
    signature = inspect.signature(wrapper)
    own = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
    others = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for name, parameter in inspect.signature(target).parameters.items()
        if name not in signature.parameters and name not in but
    ]
    vars(wrapper)["__signature__"] = signature.replace(parameters=own + others)
    return wrapper
