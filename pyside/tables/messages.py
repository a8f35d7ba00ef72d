"""Small pieces of messages."""

import json
import shlex
from collections.abc import Sequence

from pyside.errors import PysideError


def refusal(problem: str, fix: str, *settings: tuple[str, str | int]) -> PysideError:
    """Make an error whose `fix` has a ``{}`` for each of `settings`, spelt for either interface."""
    keywords = (f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in settings)
    flags = (f"--{name} {shlex.quote(str(value))}" for name, value in settings)
    return PysideError(problem, fix.format(*keywords), fix.format(*flags))


def quoted(text: str, longest: int = 40) -> str:
    """Show a user's text on one short line, with control characters made visible."""
    shown = text if len(text) <= longest else f"{text[: longest - 1]}…"
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown) + '"'


def listed(items: Sequence[object], total: int | None = None, most: int = 8) -> str:
    """Join the first few of `items`, which may themselves be only the first of `total`."""
    total = len(items) if total is None else total
    shown = ", ".join(map(str, items[:most]))
    return shown if total <= most else f"{shown}, … (+{total - most:,})"
