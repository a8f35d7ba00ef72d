"""Scripts and data as people really keep them."""

import pytest

from pyside.errors import PysideError
from pyside.port.translate import translate
from pyside.port.writing.checksum import is_unedited
from tests.port.running import assert_prints_as_r, body, run_python, translated

TABLE = "name,score\nAki,1.5\nBen,2.5\n"
JAPANESE = """\
# 主成分分析の得点を表示する
得点 <- c(国語 = 1, 数学 = 2)
cat("合計は", sum(得点), "です")
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_encoding_gives_the_same_port(tmp_path, encoding, line_end):
    clean = translated(tmp_path, JAPANESE)
    clean.script.write_bytes(JAPANESE.replace("\n", line_end).encode(encoding))
    assert translate(clean.script).python == clean.python


def test_hooks_of_knitr_are_left_out(tmp_path):
    translation = translated(tmp_path, "knitr::knit_hooks$set(inline = function(x) x)\n1")
    assert not translation.gaps
    assert run_python(translation, tmp_path)[0] == "[1] 1\n"


def test_r_markdown_keeps_its_line_numbers_and_prose(tmp_path):
    document = tmp_path / "report.Rmd"
    document.write_text(
        "Some *prose*.\n```{r setup}\nknitr::opts_chunk$set(echo = TRUE)\nx <- 1\n```\n"
        "```{r, eval=FALSE}\nx <- 2\n```\n```{r}\n#| eval: false\nx <- 3\n```\n"
        "```{python}\nx = 4\n```\n```{r}\nx\n```\n"
    )
    translation = translate(document)
    assert [statement.line for statement in translation.statements] == [3, 4, 17]
    assert "#' Some *prose*." in translation.python
    assert run_python(translation, tmp_path)[0] == "[1] 1\n"


@pytest.mark.parametrize(
    "source",
    [
        'dat <- read.csv("C:\\\\Users\\\\aki\\\\Marks.csv")',
        'setwd("/Users/aki/study")\ndat <- read.csv("marks.csv")',
        'folder <- "D:/study"\ndat <- read.csv(file.path(folder, "marks.csv"))',
        'dat <- read.csv(file = "https://example.org/marks.csv?raw=1")',
    ],
)
def test_data_finds_a_file_named_by_another_machines_path(tmp_path, source):
    (tmp_path / "kept" / "here").mkdir(parents=True)
    (tmp_path / "kept" / "here" / "marks.csv").write_text(TABLE)
    translation = translated(tmp_path, f"{source}\ndat", data=[tmp_path / "kept"])
    assert list(translation.files) == ["kept/here/marks.csv"]
    assert_prints_as_r(translation, tmp_path)


def test_two_files_that_fit_equally_are_not_guessed_between(tmp_path):
    for year in ("2024", "2025"):
        (tmp_path / year).mkdir()
        (tmp_path / year / "marks.csv").write_text(TABLE)
    assert translated(tmp_path, 'read.csv("C:/2025/marks.csv")', data=[tmp_path]).files
    with pytest.raises(PysideError, match="could be"):
        translated(tmp_path, 'read.csv("C:/marks.csv")', data=[tmp_path])


def test_setwd_to_a_folder_that_exists_is_followed(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "marks.csv").write_text(TABLE)
    (tmp_path / "marks.csv").write_text("other\n0\n")
    translation = translated(tmp_path, 'setwd("sub")\nnames(read.csv("marks.csv"))')
    assert "score" in run_python(translation, tmp_path)[0]


def test_a_table_in_a_local_encoding_is_read_by_both_sides(tmp_path):
    table = "名前,国語の得点\n佐藤さん,1\n鈴木さん,2\n"
    (tmp_path / "marks.csv").write_bytes(table.encode("cp932"))
    assert_prints_as_r(translated(tmp_path, 'read.csv("marks.csv")'), tmp_path)


@pytest.mark.parametrize("start", ["rm(list = ls())", "dat <- read.csv(file.choose())"])
def test_input_supplies_a_variable(tmp_path, start):
    (tmp_path / "marks.csv").write_text(TABLE)
    inputs = {"dat": tmp_path / "marks.csv"}
    translation = translated(tmp_path, f"{start}\nsum(dat$score)", inputs=inputs)
    assert run_python(translation, tmp_path)[0] == "[1] 4\n"
    assert_prints_as_r(translation, tmp_path)


@pytest.mark.parametrize(
    "table",
    [
        "name;score\nAki;1,5\nBen;2,5\n",
        TABLE.replace(",", "\t"),
        TABLE.replace(",", "  "),
        f"sep=,\n{TABLE}",
        f"Spring term,\n,\n{TABLE}",
        TABLE.replace("\nBen", "\n   \nBen"),
    ],
)
def test_an_input_is_read_with_the_layout_that_it_has(tmp_path, table):
    (tmp_path / "marks.csv").write_text(table)
    translation = translated(tmp_path, "sum(dat$score)", inputs={"dat": tmp_path / "marks.csv"})
    assert run_python(translation, tmp_path)[0] == "[1] 4\n"


def test_an_input_without_a_header_keeps_its_first_row(tmp_path):
    (tmp_path / "marks.dat").write_text("1.5 2.25\n2.5 1.75\n4.5 3.25\n")
    translation = translated(tmp_path, "sum(dat$V1)", inputs={"dat": tmp_path / "marks.dat"})
    assert run_python(translation, tmp_path)[0] == "[1] 8.5\n"
    assert_prints_as_r(translation, tmp_path)


def test_an_input_that_the_script_would_replace_is_refused(tmp_path):
    (tmp_path / "marks.csv").write_text(TABLE)
    with pytest.raises(PysideError, match="line 1 sets dat"):
        translated(tmp_path, "dat <- iris\ndat", inputs={"dat": tmp_path / "marks.csv"})


def test_a_computed_path_after_setwd_is_not_guessed_at(tmp_path):
    (tmp_path / "sub").mkdir()
    (gap,) = translated(tmp_path, 'setwd("sub")\nfor (f in c("a", "b")) read.csv(f)').gaps
    assert "setwd" in gap.message


def test_a_file_is_not_written_at_another_machines_path(tmp_path):
    translation = translated(tmp_path, 'write.csv(1:2, "C:/out/a.csv")\nread.csv("C:/out/a.csv")')
    assert "C:/out" not in body(translation)
    assert_prints_as_r(translation, tmp_path)


def test_a_sourced_file_is_inlined_and_prints_only_when_told_to(tmp_path):
    (tmp_path / "helpers.R").write_text("twice = function(x) 2 * x\n'unseen'\nprint('seen')\n")
    translation = translated(tmp_path, 'source("helpers.R")\ntwice(2)')
    assert run_python(translation, tmp_path)[0] == '[1] "seen"\n[1] 4\n'
    assert_prints_as_r(translation, tmp_path)


def test_a_sourced_path_may_be_put_together_but_not_changed_by_a_branch(tmp_path):
    (tmp_path / "R").mkdir()
    (tmp_path / "R" / "helpers.R").write_text("twice <- function(x) 2 * x\n")
    source = 'home <- "R"\n{}source(file.path(home, "helpers.R"))\ntwice(2)'
    assert_prints_as_r(translated(tmp_path, source.format("")), tmp_path)
    (gap,) = translated(tmp_path, source.format('if (runif(1) > 0) home <- "S"\n')).gaps
    assert gap.function == "source"


def test_a_script_that_sources_itself_is_refused(tmp_path):
    with pytest.raises(PysideError, match="sources itself"):
        translated(tmp_path, 'source("analysis.R")')


def test_a_saved_workspace_gives_its_variables(tmp_path):
    from pyside import bridge

    bridge.evaluate("a.b <- 1:2; z <- 3; save(a.b, z, file = path)", {"path": f"{tmp_path}/w.rda"})
    assert_prints_as_r(translated(tmp_path, 'load("w.rda")\na.b * z'), tmp_path)


def test_what_installs_or_browses_is_run_by_neither_side(tmp_path):
    source = """
    install.packages("MASS")
    if (!require(MASS)) { install.packages("MASS"); library(MASS) }
    wanted <- c("stats", "ca")
    new <- wanted[!wanted %in% installed.packages()]
    if (length(new)) install.packages(new)
    lapply(wanted, library, character.only = TRUE)
    dim(smoke)
    f <- function() devtools::install_github("a/b")
    View(caith); ?caith; corresp
    knitr::include_graphics("logo.png")
    dim(caith)
    """
    translation = translated(tmp_path, source)
    assert not any("install" in s.r_code or "View" in s.r_code for s in translation.statements)
    assert '# Not needed in Python: install.packages("MASS")' in translation.python
    assert_prints_as_r(translation, tmp_path)


def test_a_name_that_was_cleared_means_the_data_set_or_the_column_again(tmp_path):
    source = "cars <- 1; speed <- 2\nrm(list = ls(all = TRUE))\ndim(cars)\nwith(cars, max(speed))"
    translation = translated(tmp_path, f"{source}\nattach(cars)\nmin(speed)")
    assert run_python(translation, tmp_path)[0] == "[1] 50  2\n[1] 25\n[1] 4\n"
    assert_prints_as_r(translation, tmp_path)


def test_a_comment_about_the_scripts_encoding_does_not_become_the_ports(tmp_path):
    port = translated(tmp_path, '# encoding: cp932\ntitle <- "得点"').python
    variables = {}
    exec(port.encode(), variables)
    assert variables["title"] == "得点"
    assert is_unedited(port)
