"""``abbreviate``: names shortened so that they stay distinct."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from pyside.rtypes import Value, labels_from, objects, pack
from pyside.runtime.base.coercion import integer, strings
from pyside.runtime.registry import implements


def _abbreviation(name: str, length: int) -> str:
    """Drop small vowels, then small letters, then anything, from the end; never an initial."""
    chars = list(name.strip())

    def ends_word(position: int) -> bool:
        return position + 1 == len(chars) or chars[position + 1].isspace()

    rules: list[Callable[[int], bool]] = [
        lambda i: chars[i] in "aeiou" and ends_word(i),
        lambda i: chars[i] in "aeiou",
        lambda i: chars[i].islower() and ends_word(i),
        lambda i: chars[i].islower(),
        lambda i: not chars[i].isspace(),
    ]
    spaces = sum(char.isspace() for char in chars)
    for droppable in rules:
        for position in range(len(chars) - 1, 0, -1):
            if len(chars) - spaces <= length:
                break
            if droppable(position) and not chars[position - 1].isspace():
                del chars[position]
    for position in range(len(chars) - 1, 0, -1):
        if len(chars) > length and chars[position].isspace():
            del chars[position]
    return "".join(chars)


@implements("abbreviate", kind="vector")
def abbreviate(
    names_arg: Any,
    minlength: float = 4,
    *,
    dot: bool = False,
    strict: bool = False,
    named: bool = True,
) -> Any:
    """Shorten names to `minlength`, or to as much more as keeps distinct names distinct."""
    names, length = strings(names_arg), integer(minlength)
    short = {name: _abbreviation(name, length) for name in names if name is not None}
    while not strict and length < max(map(len, short), default=0):
        counts = Counter(short.values())
        length += 1
        short |= {n: _abbreviation(n, length) for n, text in short.items() if counts[text] > 1}
    if dot:
        short = {name: text + "." * (text != name.strip()) for name, text in short.items()}
    labels = (labels_from(names),) if named else ()
    return pack(Value(objects(map(short.get, names)), "character", labels))
