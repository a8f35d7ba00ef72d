"""Subscripts that a script spells out, such as ``2:5`` and ``c("a", "b")``."""

from pyside.port.reading.syntax import Constant, Node, is_call, text_of, unbracketed
from pyside.port.writing.code import python_list


def whole(node: Node) -> int | None:
    """Return the value of a literal whole number."""
    node = unbracketed(node)
    if is_call(node, "-") and len(node.values) == 1:
        inner = whole(node.values[0])
        return None if inner is None else -inner
    if isinstance(node, Constant) and node.mode in ("double", "integer") and node.value is not None:
        return int(float(node.value)) if float(node.value).is_integer() else None
    return None


def listed(node: Node | None) -> list[int] | list[str] | range | None:
    """Return the positions or names in a subscript that spells out two or more."""
    node = node and unbracketed(node)
    if not is_call(node, ":", "c") or any(a.name for a in node.arguments) or len(node.values) < 2:
        return None
    numbers = [number for value in node.values if (number := whole(value)) is not None]
    texts = [text for value in node.values if (text := text_of(value)) is not None]
    if node.name == ":":
        is_rising = len(numbers) == 2 and 0 < numbers[0] < numbers[1]
        return range(numbers[0], numbers[1] + 1) if is_rising else None
    return next((found for found in (numbers, texts) if len(found) == len(node.values)), None)


def takes_several(node: Node | None) -> bool:
    """Tell whether a subscript is sure to choose two or more, so that nothing is dropped."""
    chosen = listed(node)
    if isinstance(chosen, list):
        return all(isinstance(each, str) or each > 0 for each in chosen)
    return chosen is not None


def from_zero(node: Node | None) -> str | None:
    """Write a subscript for ``iloc`` or NumPy, if it spells out several different positions."""
    chosen = listed(node)
    if isinstance(chosen, range):
        # Past the last column a range is an error, as in R. A slice would just be shorter.
        start = f"{chosen.start - 1}, " if chosen.start > 1 else ""
        return f"range({start}{chosen.stop - 1})"
    positions = [each - 1 for each in chosen or () if isinstance(each, int)]
    is_plain = positions and takes_several(node) and len(set(positions)) == len(positions)
    return python_list(map(str, positions)) if is_plain else None
