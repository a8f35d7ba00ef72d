"""Scripts that are broken, empty, huge or deeply nested."""

from collections import Counter

import pytest

from pyside.errors import PysideError
from pyside.port.engine.translator import Translator
from pyside.port.reading import parser
from tests.port.running import assert_prints_as_r, body, translated


def test_a_syntax_error_names_the_file_and_the_line(tmp_path):
    with pytest.raises(PysideError, match=r"(?s)analysis\.R.*line 2, column 8: unexpected"):
        translated(tmp_path, "x <- 1\ny <- 2 3\n")


@pytest.mark.parametrize("source", ["`for`(d)", "`[`()", "`if`(x)", "`<-`(x)", "switch()"])
def test_syntax_called_with_the_wrong_number_of_parts_is_refused(tmp_path, source):
    with pytest.raises(PysideError, match="wrong number of arguments"):
        translated(tmp_path, source)


@pytest.mark.parametrize("source", ["", "\n\n", "# only a comment", "NULL"])
def test_a_script_with_next_to_nothing_in_it(tmp_path, source):
    assert_prints_as_r(translated(tmp_path, source), tmp_path)


def test_a_long_text_is_read_whole(tmp_path):
    assert_prints_as_r(translated(tmp_path, f"nchar('{'é' * 3000}')"), tmp_path)


def test_a_script_past_the_size_limit_is_refused(tmp_path):
    with pytest.raises(PysideError, match="limit"):
        translated(tmp_path, "x <- 1\n" * (parser.MAX_CHARACTERS // 7 + 1))


def test_nesting_past_the_limit_is_refused(tmp_path):
    with pytest.raises(PysideError, match="nested more than"):
        translated(tmp_path, "1" + " + 1" * 5000)


def test_nesting_just_within_the_limit_is_ported(tmp_path):
    source = "f <- function(x) x\n1" + " + f(1)" * (parser.MAX_DEPTH - 5)
    assert_prints_as_r(translated(tmp_path, source), tmp_path)


def test_deeply_nested_loops_do_not_take_exponential_time(tmp_path):
    loops = "".join(f"for (i{k} in 1:1) {{ s <- c(s, {k}); " for k in range(15))
    translation = translated(tmp_path, f"s <- 0\n{loops}{'}' * 15}\ns")
    assert body(translation).count("for ") == 15
    assert_prints_as_r(translation, tmp_path)


@pytest.mark.parametrize(
    ("opening", "core", "closing"),
    [
        ("x > 0 && ({ y <- 1; y } && ", "TRUE", ")"),
        ("function(a) { if (a) return(invisible(1)); f <- ", "1", "; 2 }"),
        ("if ((", "unlist(x)", ") == x) x else x"),
    ],
)
def test_each_level_of_nesting_is_translated_only_a_few_times(
    tmp_path, monkeypatch, opening, core, closing
):
    depth, expression, seen = 14, Translator.expression, Counter()

    def counting(t, node):
        seen[node] += 1
        return expression(t, node)

    monkeypatch.setattr(Translator, "expression", counting)
    translated(tmp_path, f"x <- runif(1)\nz <- {opening * depth}{core}{closing * depth}")
    assert max(seen.values()) <= depth**2
