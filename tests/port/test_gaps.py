"""What cannot be translated is all listed at once, and raises an error in its place."""

import ast
from collections import Counter

import pytest

from pyside.errors import PysideError
from pyside.port.engine.translator import Translator
from pyside.port.reading import parser
from tests.port.running import assert_prints_as_r, body, run_python, translated


def places(translation):
    return [(gap.line, gap.column, gap.function) for gap in translation.gaps]


def test_every_gap_is_listed_with_its_line_and_column(tmp_path):
    source = "x <- 1:3\n得点 <- sum(mystery(x, riddle(x)))\n\ty <- optimHess(x)\n"
    assert sorted(places(translated(tmp_path, source))) == [
        (2, 11, "mystery"),
        (2, 22, "riddle"),
        (3, 7, "optimHess"),
    ]


def test_the_port_runs_up_to_a_gap_and_keeps_its_source(tmp_path):
    translation = translated(tmp_path, "x <- 1\nfit <- mystery(x,\n  2)\ny <- x + 1\n")
    assert "# Not translated: fit <- mystery(x,\n#   2)\n" in translation.python
    assert "y = x + 1" in translation.python
    with pytest.raises(NotImplementedError, match=r"analysis\.R:2:8: mystery\(\)"):
        run_python(translation, tmp_path)


def test_a_gap_is_not_swallowed_by_the_scripts_own_error_handling(tmp_path):
    translation = translated(tmp_path, "x <- tryCatch(mystery(), error = function(e) 0)")
    with pytest.raises(NotImplementedError):
        run_python(translation, tmp_path)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("read.csv('a.csv', allowEscapes = TRUE)", "`allowEscapes` is not supported"),
        ("matrix(1:4, n = 2)", "`n` could mean nrow or ncol"),
        ("nrow(1, rows = 2)", "no argument `rows`"),
        ("scale(dat)", "--input dat=FILE"),
        ("read.csv(file.choose())", "--input"),
        ("1i", "complex"),
        ("data(no_such_set)", "no_such_set"),
        ("source('absent.R')", "--data"),
        ("for (i in 1) " * 25 + "NULL", "Python cannot express"),
        ("within()", "a table and"),
        ("break", "outside any loop"),
        ("sapply(1:3, 'if')", "wrong number of arguments"),
        ("f <- function(x, n = 1) { x; UseMethod('f') }; f.a <- function(x, n) n", "stand alone"),
    ],
)
def test_a_gap_says_what_is_wrong(tmp_path, source, message):
    (gap,) = translated(tmp_path, source).gaps
    assert message in gap.message


def test_an_argument_that_r_itself_ignores_is_noted(tmp_path):
    translation = translated(tmp_path, "as.matrix(1:2, sep = ',')")
    assert "R ignores it" in translation.notes[0].message
    assert_prints_as_r(translation, tmp_path)


def test_the_scripts_text_stays_text(tmp_path):
    source = r"""
    # coding: rot13 " ''' \N{nothing}
    # fmt: off
    x <- c('"); import os #', "back\\slash\n\t", r"(raw "\d")", "{braces} \u2028 𠮷")
    `a"); b = ("` <- 1
    cat(x, `a"); b = ("`, "\n")
    names(list(`it's` = 1, `class` = 2))
    """
    translation = translated(tmp_path, source)
    imports = [n for n in ast.walk(ast.parse(translation.python)) if isinstance(n, ast.Import)]
    assert all(alias.name != "os" for node in imports for alias in node.names)
    assert "\n# fmt: off" not in translation.python
    assert_prints_as_r(translation, tmp_path)


def test_a_long_text_is_read_whole(tmp_path):
    assert_prints_as_r(translated(tmp_path, f"nchar('{'é' * 3000}')"), tmp_path)


@pytest.mark.parametrize("source", ["", "\n\n", "# only a comment", "NULL"])
def test_a_script_with_next_to_nothing_in_it(tmp_path, source):
    assert_prints_as_r(translated(tmp_path, source), tmp_path)


def test_a_syntax_error_names_the_file_and_the_line(tmp_path):
    with pytest.raises(PysideError, match=r"(?s)analysis\.R.*line 2, column 8: unexpected"):
        translated(tmp_path, "x <- 1\ny <- 2 3\n")


@pytest.mark.parametrize("source", ["`for`(d)", "`[`()", "`if`(x)", "`<-`(x)", "switch()"])
def test_syntax_called_with_the_wrong_number_of_parts_is_refused(tmp_path, source):
    with pytest.raises(PysideError, match="wrong number of arguments"):
        translated(tmp_path, source)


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


def test_a_gap_is_quoted_above_its_statement_and_not_in_a_handler(tmp_path):
    source = 'x <- tryCatch(mystery(1), error = function(e) { cat("no"); 0 })'
    lines = body(translated(tmp_path, source)).split("\n")
    assert [line for line in lines if "#" in line] == [lines[0]] == ["# Not translated: mystery(1)"]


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
