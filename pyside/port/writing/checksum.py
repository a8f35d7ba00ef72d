"""The mark by which it shows that a port has been edited."""

import hashlib
import re

_MARK = "# Written by pyside port. Checksum: "
_NAMES_AN_ENCODING = re.compile(r"#.*coding[:=]")


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def marked(source: str) -> str:
    """Put the checksum on the first line, in place of any earlier one."""
    source = source.partition("\n")[2] if source.startswith(_MARK) else source
    # On the second line, Python would obey a comment that names an encoding.
    source = f"\n{source}" if _NAMES_AN_ENCODING.match(source) else source
    return f"{_MARK}{checksum(source)}\n{source}"


def is_unedited(text: str) -> bool:
    """Tell whether `text` is a port just as it was written."""
    return text == marked(text)
