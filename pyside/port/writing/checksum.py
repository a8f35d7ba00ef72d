"""The mark by which it shows that a port has been edited."""

import hashlib

_MARK = "# Written by pyside port. Checksum: "


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def marked(source: str) -> str:
    """Put the checksum on the first line, in place of any earlier one."""
    source = source.partition("\n")[2] if source.startswith(_MARK) else source
    return f"{_MARK}{checksum(source)}\n{source}"


def is_unedited(text: str) -> bool:
    """Tell whether `text` is a port just as it was written."""
    return text == marked(text)
