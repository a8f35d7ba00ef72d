"""Each script in packages/ exercises an add-on package; R gives the expected text and marks."""

# ruff: noqa: F811
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

from pyside import bridge
from pyside import runtime as rt
from pyside.errors import PysideError
from pyside.port.proof import prove
from pyside.port.translate import Options, translate
from pyside.port.writing import files
from pyside.runtime import ggplot2 as gg
from pyside.runtime.ggpubr import ggarrange
from pyside.runtime.psych_screening import corr_test
from tests.port.running import body, translated
from tests.port.stepping import differences, r  # noqa: F401

SCRIPTS = Path(__file__).parent / "packages"


def script_in(folder, name):
    return translate(Path(shutil.copy(SCRIPTS / f"{name}.R", folder)))


@pytest.mark.parametrize(
    "name", ["dplyr", "tibble", "ggplot2", "ggfortify", "factoextra", "clusters"]
)
def test_the_port_prints_and_draws_what_r_does(name, differences, tmp_path):
    assert "\n".join(differences(script_in(tmp_path, name))) == ""


def test_wrong_data_in_any_layer_is_caught(differences, tmp_path):
    source = """library(ggplot2)
    d <- data.frame(a = c(1, 2, 4), b = c(3, 1, 2), name = c("p", "q", "r"),
      g = c(1, 1, 2), h = c(1, 2, 2), k = c("u", "u", "v"))
    ggplot(d, aes(a, b, colour = g, shape = k)) + geom_point() +
      geom_text(aes(label = name)) + geom_col(width = 0.5) +
      geom_segment(aes(xend = 7, yend = b)) + geom_hline(yintercept = 1.5) + facet_wrap(~g)"""
    changes = [
        ("geom_point()", 'geom_point(gg.aes(y="a"))'),
        ('label="name"', 'label="a"'),
        ("width=0.5", "width=0.5001"),
        ("xend=7", "xend=8"),
        ("yintercept=1.5", "yintercept=2.5"),
        ("~g", "~h"),
        ('shape="k"', 'shape="name"'),
        ('color="g"', 'color="h"'),
    ]
    (found,) = differences(translated(tmp_path, source), *changes)
    for kind in ("points", "text", "bars", "segments", "ablines", "panels", "groups", "shades"):
        assert re.search(rf"differs from R in \d+ of \d+ {kind}", found)


@pytest.mark.parametrize("joined", ["a / b / c", "(a | b) / c", "a + b + c & theme_bw()"])
def test_joined_plots_draw_what_r_draws_on_one_page(joined, differences, tmp_path):
    plots = """library(ggplot2)
    a <- ggplot(cars, aes(speed, dist)) + geom_point()
    b <- ggplot(cars, aes(dist, speed)) + geom_point()
    c <- ggplot(women, aes(height, weight)) + geom_line()
    """
    ours = body(translated(tmp_path, plots + joined)).split("\n")[-1]
    translation = translated(tmp_path, plots + "gridExtra::grid.arrange(a, b, c)")
    change = body(translation).split("\n")[-1], ours
    assert "\n".join(differences(translation, change)) == ""


def test_a_proof_covers_a_plot_and_notes_what_is_cosmetic(tmp_path):
    source = """library(ggplot2)
    p <- ggplot(data.frame(a = 1:3, b = c(2, 5, 3)), aes(a, b)) + geom_line(lineend = "round")
    p"""
    translation = translated(tmp_path, source)
    assert "`lineend` of geom_line() is cosmetic" in str(translation.notes[0])
    assert prove(translation, tmp_path / "analysis.py", timeout=120).ok


def test_a_name_that_factoextra_ignores_is_noted_and_one_that_it_uses_is_a_gap(tmp_path):
    source = """library(factoextra)
    p <- prcomp(cars)
    fviz_contrib(p, "var", cex = 0.2, width = 0.2, ysc = "log2")
    fviz_pca_ind(p, add.ellipses = TRUE, position = "jitter", scale.unit = 2, star.plot = TRUE)"""
    translation = translated(tmp_path, source)
    noted = [note.message.split("`")[1] for note in translation.notes if "R ignores" in str(note)]
    assert noted == ["cex", "add.ellipses"]
    refused = [gap.message.split("`")[1] for gap in translation.gaps]
    assert refused == ["width", "ysc", "position", "scale.unit", "star.plot"]


@pytest.mark.parametrize(
    ("call", "problem"),
    [
        ("ggplot(cars, aes(speed, dist)) + geom_smooth(span = 1, xseq = 1:9)", "`xseq`"),
        ("ggplot(cars, aes(speed, dist)) + scale_x_continuous(transform = 'log')", "`transform`"),
        ("ggplot(cars, aes(speed, dist)) + geom_violin()", "geom_violin"),
        ("mutate(cars, a = 1) %>% left_join(cars, multiple = 'first')", "`multiple`"),
    ],
)
def test_what_would_change_the_data_is_a_gap(call, problem, tmp_path):
    (gap,) = translated(tmp_path, f"library(tidyverse)\n{call}").gaps
    assert problem in gap.message


def test_verbs_come_out_as_a_method_chain(tmp_path):
    source = """library(dplyr)
    x <- read.csv(text = "a,b,c")
    e <- x %>% select(a, b) %>% rename(x = a) %>% arrange(b)
    f <- x %>% select(-c) %>% mutate(z = log(a))"""
    assert body(translated(tmp_path, source)).split("\n")[-2:] == [
        'e = x[["a", "b"]].rename(columns={"a": "x"}, errors="raise").pipe(dplyr.arrange, "b")',
        'f = x.drop(columns=["c"]).pipe(dplyr.mutate, z=lambda d: rt.log(d["a"]))',
    ]


def test_without_plotnine_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "plotnine", None)
    with pytest.raises(PysideError, match=r"pyside-rparity\[ggplot\]"):
        gg.ggplot()


def test_a_grouped_tibble_keeps_its_groups_through_a_statement_kept_in_r(tmp_path):
    (script := tmp_path / "analysis.R").write_text("""library(dplyr)
    grouped <- group_by(as_tibble(warpbreaks), wool, tension)
    ranked <- group_modify(grouped, function(d, key) head(d[order(d$breaks), ], 2))
    means <- summarise(ranked, low = mean(breaks), .groups = "drop")""")
    translation = translate(script, Options(keep_r=True))
    assert [each.kept_in_r for each in translation.statements][-3:] == [False, True, False]
    files.export_data_sets(translation, tmp_path, force=True)
    proof = prove(translation, tmp_path / "analysis.py", timeout=120)
    assert proof.ok, str(proof)


def test_a_script_that_times_itself_is_proved_and_reads_real_clocks(tmp_path):
    source = """started <- Sys.time(); before <- proc.time()
    system.time(fit <- svd(diag(2)))
    timed <- function(f) system.time({ for (i in 1:3) value <- f(diag(200)) })[["elapsed"]]
    times <- c(eigen = timed(eigen), svd = timed(svd))
    (proc.time() - before)[3]
    taken <- Sys.time() - started
    print(taken)
    round(difftime(started + 90, started - taken), 2)
    as.numeric(difftime(Sys.time(), started, units = "mins"))
    cat(paste("At", started - 60), format(started, "%H"), format(taken), fit$d, "\\n")
    print(started)"""
    translation = translated(tmp_path, source)
    assert "checks no time taken" in str(translation.notes[0])
    proof = prove(translation, tmp_path / "analysis.py", timeout=120)
    assert proof.ok, str(proof)
    exec(translation.python, variables := {})
    assert 0 < variables["times"].sum() < np.asarray(variables["taken"]).item() + 0.002


def test_corr_test_prints_what_r_does_but_for_the_call(capsys):
    for arguments in ("airquality[1:3]", "cars, adjust = 'none'", "trees[1], trees[2:3]"):
        theirs = bridge.evaluate(f"capture.output(print(psych::corr.test({arguments})))")
        tables = bridge.evaluate(f"list({arguments.partition(', adjust')[0]})")
        rt.show(corr_test(*tables, adjust="none" if "none" in arguments else "holm"))
        assert capsys.readouterr().out.splitlines() == list(theirs[1:])


def test_an_arrangement_that_r_would_draw_otherwise_is_refused():
    plot = gg.ggplot(None, gg.aes("a", "b"))
    with pytest.raises(PysideError, match="needs a seed"):
        ggarrange(plot + gg.geom_jitter())
    with pytest.raises(PysideError, match="do not fit on one page"):
        ggarrange(plot, plot, nrow=1, ncol=1)


def test_discriminants_of_a_computed_variable_are_proved(tmp_path):
    source = """fit <- MASS::lda(Species ~ Sepal.Length + log(Petal.Width), iris)
    coef(fit)
    table(predict(fit)$class)"""
    translation = translated(tmp_path, source)
    files.export_data_sets(translation, tmp_path, force=True)
    proof = prove(translation, tmp_path / "analysis.py", timeout=120)
    assert proof.ok, str(proof)
