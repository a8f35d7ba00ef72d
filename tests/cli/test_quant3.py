import numpy as np
import pandas as pd
import pytest

from pyside import bridge
from pyside.cli import report_options
from pyside.cli.main import main
from tests.cli.test_pca import Page, frame, run_json

# Made up: three people who like curries, three who like noodles, and one who likes both.
SURVEY = """\
氏名,年代,カレー,そば,キーマ,うどん,ナン
青木,20代,○,,○,,○
馬場,60代,,○,,○,
千葉,20代,○,,○,,
土井,60代,,○,,○,
江藤,20代,○,,○,,○
藤井,60代,,○,,,
後藤,60代,○,,,○,
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "survey.csv").write_text(SURVEY, encoding="utf-8")
    return tmp_path / "survey.csv"


@pytest.fixture
def marks(file):
    return pd.read_csv(file, index_col=0).drop(columns="年代").notna().astype(float)


@pytest.mark.parametrize(
    ("scaling", "factor"),
    [("standard", "c(1, 1)"), ("principal", "fit$cor"), ("unit", "rep(sum(x)^-0.5, 2)")],
)
def test_scores_are_those_of_r_in_each_scaling(capsys, file, marks, scaling, factor):
    result = run_json(capsys, "quant3", file, "--scaling", scaling, "--axes", 2)
    categories, samples = frame(result, "category_scores"), frame(result, "sample_scores")
    in_r = bridge.evaluate(
        f"""
        fit <- MASS::corresp(x, nf = 2)
        by <- diag(sign(colSums(fit$cscore * ours)) * {factor})
        list(cor = fit$cor, categories = fit$cscore %*% by, samples = fit$rscore %*% by)
        """,
        {"x": marks.to_numpy(), "ours": categories.to_numpy()},
    )
    np.testing.assert_allclose(np.sqrt(result["eigenvalues"]), in_r["cor"], rtol=1e-12)
    np.testing.assert_allclose(categories, in_r["categories"], atol=1e-12)
    np.testing.assert_allclose(samples, in_r["samples"], atol=1e-12)
    young = samples.loc[["青木", "千葉", "江藤"]].mean()
    np.testing.assert_allclose(frame(result, "centroids").loc["20代"], [3, *young])


def test_the_two_tastes_are_found(capsys, file):
    result = run_json(capsys, "quant3", file, "--clusters", 2)
    cluster = frame(result, "cluster_members")["cluster"]
    assert (
        cluster["青木"] == cluster["千葉"] == cluster["江藤"] != cluster["馬場"] == cluster["藤井"]
    )
    assert frame(result, "cluster_profiles").loc["カレー", f"cluster {cluster['青木']}"] == 1
    assert frame(result, "sample_neighbours").loc["青木"].tolist()[:3] == ["江藤", 0, "千葉"]
    assert frame(result, "category_neighbours").loc["ナン", "neighbour 1"] == "キーマ"
    order = ["ナン", "キーマ", "カレー", "うどん", "そば"]
    assert list(frame(result, "reordered")) in (order, order[::-1])


def test_distances_on_all_axes_are_chi_square_distances(capsys, file, marks):
    result = run_json(capsys, "quant3", file, "--threshold", 1, "--scaling", "unit")
    profiles = marks.div(marks.sum(axis=1), axis=0) / np.sqrt(marks.sum() / marks.values.sum())
    for name, row in frame(result, "sample_neighbours").iterrows():
        expected = np.linalg.norm(profiles.loc[name] - profiles.loc[row["neighbour 2"]])
        assert row["distance 2"] == pytest.approx(expected)


def test_axes_that_fall_short_of_the_threshold_say_so(capsys, file):
    assert main(["quant3", str(file), "--axes", "1", "--threshold", "99"]) == 0
    assert "short of 99%" in capsys.readouterr().out


@pytest.mark.filterwarnings("error")
def test_a_verified_report_in_japanese(capsys, file, tmp_path):
    words = ("--out", tmp_path / "out", "--lang", "ja", "--verify", "--clusters", 2)
    result = run_json(capsys, "quant3", file, *words)
    texts = Page(tmp_path / "out" / "quant3-report.html").texts
    assert {"数量化3類: survey.csv", "固有値", "相関係数", "寄与率", "累積寄与率"} <= set(texts)
    assert f"結果は {result['verification']['reference']} と一致しました。" in texts
    assert texts.count("○") == SURVEY.count("○")
    header = (tmp_path / "out" / "quant3-sample-scores.csv").read_text("utf-8").splitlines()[0]
    assert header.startswith('\ufeff"氏名","第1軸"')


def test_a_streamed_file_gives_the_same_tables(capsys, file, tmp_path, monkeypatch):
    words = ("quant3", file, "--clusters", 2, "--scaling", "principal")
    whole = run_json(capsys, *words)
    monkeypatch.setattr(report_options, "streaming", lambda _: True)
    streamed = run_json(capsys, *words, "--out", tmp_path / "out")
    assert list(streamed["tables"]) == list(whole["tables"])
    for name in streamed["tables"]:
        pd.testing.assert_frame_equal(frame(streamed, name), frame(whole, name), atol=1e-11)


@pytest.mark.parametrize(
    ("limit", "names"),
    [
        ("MOST_HELD_BYTES", "Reordered table"),
        ("MOST_HELD_ROWS", "Nearest samples, Reordered table"),
    ],
)
def test_what_is_too_large_to_hold_is_named(capsys, file, monkeypatch, limit, names):
    monkeypatch.setattr(report_options, "streaming", lambda _: True)
    monkeypatch.setattr(f"pyside.report.quant3.{limit}", 5)
    assert main(["quant3", str(file)]) == 0
    assert f"need every row in memory: {names}." in capsys.readouterr().out
