from string import Formatter

import pytest

import pyside as ps
from pyside.wording import LANGUAGES, Words, phrases


def test_every_phrase_has_the_same_fields_in_every_language():
    for key, phrase in phrases().items():
        assert set(phrase) == set(LANGUAGES), key
        english, japanese = (
            {field for _, field, *_ in Formatter().parse(phrase[lang]) if field}
            for lang in LANGUAGES
        )
        assert english == japanese, key


def test_a_cut_list_counts_the_rest():
    assert Words("en").listed(["a", "{b}"], 1002) == "a, {b} and 1,000 more"
    assert Words("ja").listed(["a", "b"], 2) == "a、b"


def test_an_unknown_language_is_refused():
    with pytest.raises(ps.PysideError, match="no language 'fr'"):
        Words("fr")
