"""The order of text. R sorts as a dictionary does ("a" before "B"), and Python by code point."""

import locale
import os
import re
import unicodedata
from collections.abc import Callable

import numpy as np
import pandas as pd

from pyside.rtypes import Array

# Unicode's default order of the usual spaces, punctuation and symbols; all precede the digits.
_MARKS = (
    "\t\n\v\f\r _-‐–—〜・,、;:!?.。·'‘’\"“”()[]{}〈〉《》「」『』【】〔〕§¶@*/\\&#%〃※`^°→+±÷×<=>|~"
    "■□▲△○●★☆〒々ゝーヽ$£¥€"
)
# Any other character ranks by the first letter of its category, then by its code point.
_GROUPS = {"Z": "0", "P": "0", "C": "0", "S": "1", "N": "2"}
_ACUTE = "\u0301"
_SMALL_KANA = dict(zip("ぁぃぅぇぉっゃゅょゎゕゖ", "あいうえおつやゆよわかけ", strict=True))
# Letters that sort as others with an accent, though Unicode does not take them apart.
_COMPOUNDS = {"ø": "o\u0338", "ł": "l\u0335", "æ": "a\u0363e", "œ": "o\u0363e", "ß": "s\u0363s"}


class _Weights(dict[int, str]):
    """A table for `str.translate` that weighs each character when it first meets it."""

    def __init__(self, weigh: Callable[[str], str]) -> None:
        self.weigh = weigh

    def __missing__(self, code: int) -> str:
        self[code] = self.weigh(chr(code))
        return self[code]


def _parts(character: str) -> str:
    """Return the letters and the accents that a character is made of, in their usual width."""
    return unicodedata.normalize("NFKD", _COMPOUNDS.get(character.lower(), character))


def _is_katakana(letter: str) -> bool:
    return "ァ" <= letter <= "ヶ"


def _hiragana(letter: str) -> str:
    return chr(ord(letter) - ord("ァ") + ord("ぁ")) if _is_katakana(letter) else letter


def _letter_weight(letter: str) -> str:
    if letter in _MARKS:
        return "0" + chr(_MARKS.index(letter))
    letter = _hiragana(letter.casefold()[0])
    return _GROUPS.get(unicodedata.category(letter)[0], "3") + _SMALL_KANA.get(letter, letter)


@_Weights
def _letters(character: str) -> str:
    return "".join(_letter_weight(p) for p in _parts(character) if not unicodedata.combining(p))


@_Weights
def _accents(character: str) -> str:
    accents = "".join(part if unicodedata.combining(part) else "0" for part in _parts(character))
    # The acute accent comes before the grave, against the order of their code points.
    return accents.replace(_ACUTE, "1")


@_Weights
def _forms(character: str) -> str:
    """Lower case comes first, hiragana before katakana, small kana and the usual width first."""
    letter = _parts(character)[0]
    is_full_size = _hiragana(letter) not in _SMALL_KANA
    other_width = unicodedata.east_asian_width(character) in ("F", "H")
    return str(4 * (character.isupper() or _is_katakana(letter)) + 2 * is_full_size + other_width)


@_Weights
def _japanese_letters(character: str) -> str:
    """After the kana come the kanji of JIS X 0208 in its order, other kanji, and other scripts."""
    name, code = unicodedata.name(character, ""), character.encode("euc_jp", "ignore")
    if name.startswith("CJK UNIFIED"):
        is_in_jis = len(code) == 2 and code >= "亜".encode("euc_jp")
        return f"4{chr(int.from_bytes(code))}" if is_in_jis else f"5{character}"
    weight = character.translate(_letters)
    return f"6{weight}" if name.startswith(("GREEK", "CYRILLIC", "HANGUL")) else weight


def _lengthened(kana: re.Match[str]) -> str:
    """Spell ー as a small vowel: the one in which the kana before it ends."""
    vowel = unicodedata.name(kana[1])[-1]
    return kana[1] + dict(zip("AIUEO", "ぁぃぅぇぉ", strict=True)).get(vowel, "ー")


def _japanese_key(text: str) -> str:
    """Hiragana and katakana tie, as do the two widths."""
    spelt = re.sub("([ぁ-ゖァ-ヶｦ-ﾝ])ー", _lengthened, text)
    plain = "".join(map(_hiragana, unicodedata.normalize("NFKC", spelt)))
    return " ".join(plain.translate(level) for level in (_japanese_letters, _accents, _forms))


def is_japanese_locale() -> bool:
    """Tell whether R would collate by the Japanese rules here."""
    settings = map(os.environ.get, ("R_ICU_LOCALE", "LC_ALL", "LC_COLLATE", "LANG"))
    name = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    return name.lower().startswith("ja")


JAPANESE = is_japanese_locale()


def collation_key(text: str) -> str:
    """Order by letters first, then by accents, then by case and form."""
    if JAPANESE:
        return _japanese_key(text)
    return f"{text.translate(_letters)} {text.translate(_accents)} {text.translate(_forms)} {text}"


def text_ranks(texts: Array) -> Array:
    """Return numbers that sort as flat text does, with `nan` for NA."""
    codes, distinct = pd.factorize(texts)
    keys = [collation_key(text) for text in distinct]
    ranks = np.full(len(keys) + 1, np.nan)
    ranks[sorted(range(len(keys)), key=keys.__getitem__)] = np.arange(len(keys))
    return np.asarray(ranks[codes])
