"""In a Japanese locale R sorts text by other rules, and so orders levels otherwise."""

import numpy as np
import pytest

from pyside import bridge
from pyside import runtime as rt
from pyside.runtime.base import collation

WORDS = """
words <- function(alphabet) {
  characters <- strsplit(alphabet, "")[[1]]
  replicate(400, paste(sample(characters, sample(4, 1), replace = TRUE), collapse = ""))
}
set.seed(1)
x <- c(words("あアいイかカがきケこコっツゃャーーン"), intToUtf8(0x4E00:0x5200, multiple = TRUE),
       words("男女大学高校亜一髙佐々木あaAＡ1１_（α"))
x <- x[!is.na(iconv(x, "UTF-8", "CP932"))]
icuSetCollate(locale = "ja")
list(x, levels(factor(x)))
"""


def test_levels_are_in_rs_japanese_order(monkeypatch):
    monkeypatch.setattr(collation, "JAPANESE", True)
    with bridge.Session() as r:
        words, expected = r.evaluate(WORDS)
    np.testing.assert_array_equal(rt.levels(rt.factor(words)), expected)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "ja_JP.UTF-8"}, True),
        ({"LANG": "ja_JP.UTF-8", "LC_COLLATE": "en_US.UTF-8"}, False),
        ({"LC_ALL": "C.UTF-8", "R_ICU_LOCALE": "ja"}, True),
        ({"LC_ALL": "", "LANG": "en_GB.UTF-8"}, False),
    ],
)
def test_the_locale_is_read_from_the_environment(monkeypatch, variables, expected):
    monkeypatch.setattr(collation.os, "environ", variables)
    assert collation.is_japanese_locale() is expected
