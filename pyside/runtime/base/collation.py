"""The order of text. R sorts as a dictionary does ("a" before "B"), and Python by code point."""

import unicodedata
from functools import cache

import numpy as np
import pandas as pd

from pyside.rtypes import Array

# Unicode's default order of ASCII's spaces, punctuation and symbols; all come before the digits.
_MARKS = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"
_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
_SMALL_KANA = str.maketrans("ぁぃぅぇぉっゃゅょゎ", "あいうえおつやゆよわ")
_LETTER_VARIANTS = str.maketrans({"ø": "o\u0338", "ł": "l\u0335", "æ": "ae", "œ": "oe"})


@cache
def _letter_weight(character: str) -> tuple[int, int]:
    if character in _MARKS:
        return 0, _MARKS.index(character)
    group = {"Z": 0, "P": 0, "S": 1, "N": 2}.get(unicodedata.category(character)[0], 3)
    return group, ord(character)


def collation_key(text: str) -> tuple[object, ...]:
    """Order by letters first, then by accents, then with lower case before upper."""
    split = unicodedata.normalize("NFKD", text)
    folded = split.casefold().translate(_KATAKANA_TO_HIRAGANA).translate(_SMALL_KANA)
    folded = folded.translate(_LETTER_VARIANTS)
    accents = [ord(c) if unicodedata.combining(c) else 0 for c in folded]
    letters = [_letter_weight(c) for c, accent in zip(folded, accents, strict=True) if not accent]
    # The acute accent comes before the grave, against the order of their code points.
    accents = [1 if accent == 0x301 else accent for accent in accents]
    return letters, accents, [c.isupper() for c in split], text


def text_ranks(texts: Array) -> Array:
    """Return numbers that sort as flat text does, with `nan` for NA."""
    codes, distinct = pd.factorize(texts)
    keys = [collation_key(text) for text in distinct]
    ranks = np.full(len(keys) + 1, np.nan)
    ranks[sorted(range(len(keys)), key=keys.__getitem__)] = np.arange(len(keys))
    return np.asarray(ranks[codes])
