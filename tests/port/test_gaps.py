"""What cannot be translated is all listed at once, and raises an error in its place."""

import ast

import pytest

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


def test_a_number_that_is_called_is_a_gap_but_a_quoted_name_is_not(tmp_path):
    assert places(translated(tmp_path, 'x <- "sum"(1, 2)\ny <- 2(x + 1)')) == [(2, 6, None)]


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
    source = """as.matrix(1:2, sep = ',')
    c(rep(1:2, len = 3, ncol = 2), rep(3, length_out = 2), mean(c(1, NA), na_rm = TRUE))
    predict(lm(y ~ x, list(x = 1:3, y = c(1, 3, 8))), cv = TRUE)"""
    translation = translated(tmp_path, source)
    noted = [note.message.split("`")[1] for note in translation.notes if "R ignores" in str(note)]
    assert noted == ["sep", "ncol", "length_out", "na_rm", "cv"]
    assert_prints_as_r(translation, tmp_path)


def test_an_argument_that_r_may_use_is_not_ignored(tmp_path):
    source = """ggplot2::aes(a, b, ticks.at = 1, z = 1, mine = g)
    predict(lm(dist ~ speed, cars), pred.var = 2)"""
    translation = translated(tmp_path, source)
    assert [note.message.split("`")[1] for note in translation.notes] == ["ticks.at"]
    assert [gap.message.split("`")[1] for gap in translation.gaps] == ["z", "mine", "pred.var"]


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


def test_a_gap_is_quoted_above_its_statement_and_not_in_a_handler(tmp_path):
    source = 'x <- tryCatch(mystery(1), error = function(e) { cat("no"); 0 })'
    lines = body(translated(tmp_path, source)).split("\n")
    assert [line for line in lines if "#" in line] == [lines[0]] == ["# Not translated: mystery(1)"]
