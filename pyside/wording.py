"""What reports say, in English or Japanese."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pyside.errors import PysideError

LANGUAGES = ("en", "ja")


@cache
def phrases() -> dict[str, dict[str, str]]:
    """Return every phrase by key and then by language."""
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Words:
    """Fills in a phrase of ``wording.toml``: ``words("table", number=1)``."""

    lang: str

    def __post_init__(self) -> None:
        if self.lang not in LANGUAGES:
            raise PysideError(f"There is no language {self.lang!r}.", 'Use "en" or "ja".')

    def __call__(self, key: str, /, **fields: object) -> str:
        return phrases()[key][self.lang].format(**fields)

    def listed(self, names: Sequence[object], count: int | None = None) -> str:
        """Join `names`, and say how many more there are if they are the first of `count`."""
        joined = self("list_separator").join(map(str, names))
        more = (count or 0) - len(names)
        return self("and_more", names=joined, count=more) if more > 0 else joined

    def paragraph(self, *sentences: str) -> str:
        """Join the sentences that are not empty."""
        return self("sentence_separator").join(filter(None, sentences))


class Note:
    """A phrase that is chosen before its language is known. `str` gives it in English."""

    def __init__(self, key: str, /, **fields: object) -> None:
        self.key = key
        self.fields = fields

    def said(self, words: Words) -> str:
        return words(self.key, **self.fields)

    def __str__(self) -> str:
        return self.said(Words("en"))

    def __repr__(self) -> str:
        return repr(str(self))

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other)
