"""Subscripts that a script spells out, such as ``2:5`` and ``c("a", "b")``."""

from pyside.port.reading.syntax import Constant, Node, is_call, text_of, unbracketed

# So few read better as [1, 2, 3] than as a range, and can be counted at a glance.
_SHORT_RANGE = 3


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
    if not is_call(node, ":", "c") or not node.is_positional or not node.values:
        return None
    if len(node.values) == 1:
        return listed(node.first) if node.name == "c" else None
    numbers = [number for value in node.values if (number := whole(value)) is not None]
    texts = [text for value in node.values if (text := text_of(value)) is not None]
    if node.name == "c":
        return next((found for found in (numbers, texts) if len(found) == len(node.values)), None)
    if len(numbers) != 2 or not 0 < numbers[0] < numbers[1]:
        return None
    positions = range(numbers[0], numbers[1] + 1)
    return list(positions) if numbers[1] - numbers[0] < _SHORT_RANGE else positions


def takes_several(node: Node | None) -> bool:
    """Tell whether a subscript is sure to choose two or more, so that nothing is dropped."""
    chosen = listed(node)
    if isinstance(chosen, list):
        return all(isinstance(each, str) or each > 0 for each in chosen)
    return chosen is not None
