"""What a command hands back to be printed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import RenderableType


class Status(IntEnum):
    """The exit status of every command."""

    DONE = 0
    DIFFERENT = 1
    COULD_NOT_RUN = 2
    INTERRUPTED = 130


@dataclass(frozen=True)
class Outcome:
    """A command's result. Only the form that was asked for is built."""

    status: Status
    as_json: Callable[[], Mapping[str, Any]]
    as_text: Callable[[], "RenderableType"]
