import json
import subprocess
import sys
from html.parser import HTMLParser

import numpy as np
import openpyxl
import pandas as pd
import pytest
from rich.cells import cell_len

from pyside import bridge
from pyside.cli import report_options
from pyside.cli.main import main
from pyside.methods import pca
from pyside.report import folder, spreadsheets

AWKWARD = ["=1+1", "<b>x</b>", "{=A1}", "@SUM(1)", "[red]$a_$", "http://example.invalid", "-x"]


def made_up(rows=24):
    random = np.random.default_rng(0)
    values = random.normal(size=(rows, 4)) @ random.normal(size=(4, 4)) + 30
    names = pd.Index([f"患者{i}" for i in range(rows)], name="氏名")
    return pd.DataFrame(values.round(2), names, ["握力", "歩行速度", "TUG", "reach"])


@pytest.fixture
def table():
    return made_up()


@pytest.fixture
def file(table, tmp_path):
    table.assign(性別=["男", "女"] * 12).to_csv(tmp_path / "data.csv")
    return tmp_path / "data.csv"


@pytest.fixture
def no_figures(monkeypatch):
    monkeypatch.setattr(folder, "png", lambda figure: b"")


def run_json(capsys, *words, status=0):
    assert main([*map(str, words), "--json"]) == status
    return json.loads(capsys.readouterr().out)


def frame(result, name):
    return pd.DataFrame(**result["tables"][name])


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts, self.links = set(), [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data.strip())


@pytest.mark.parametrize("scale", [True, False])
def test_every_table_has_the_numbers_of_r(capsys, file, table, scale):
    result = run_json(capsys, "pca", file, *([] if scale else ["--no-scale"]))
    in_r = bridge.evaluate(
        """
        fit <- prcomp(x, scale. = scaled)
        flip <- diag(sign(colSums(fit$rotation * vectors)))
        scores <- fit$x %*% flip
        rotation <- fit$rotation %*% flip
        list(eigenvalues = fit$sdev^2, eigenvectors = rotation, scores = scores,
             loadings = rotation %*% diag(fit$sdev), variable_contributions = rotation^2,
             variable_cos2 = cor(x, scores)^2, sample_cos2 = prop.table(scores^2, 1),
             sample_contributions = prop.table(scores^2, 2), correlation_matrix = cor(x),
             means = cbind(colMeans(x), apply(x, 2, sd)),
             centroids = cbind(12, rowsum(scores, rep(2:1, 12)) / 12))
        """,
        {"x": table.to_numpy(), "scaled": scale, "vectors": frame(result, "eigenvectors").values},
    )
    np.testing.assert_allclose(result["eigenvalues"], in_r["eigenvalues"], rtol=1e-12)
    result["tables"]["centroids"] = frame(result, "centroids").loc[["女", "男"]].to_dict("split")
    for name in set(in_r) - {"eigenvalues"}:
        np.testing.assert_allclose(frame(result, name), in_r[name], atol=1e-11, err_msg=name)
    assert list(frame(result, "scores").index) == list(table.index)


@pytest.mark.parametrize("threshold", ["0.6", "60", "60%", "1"])
def test_the_threshold_picks_the_fewest_components_that_reach_it(capsys, file, threshold):
    result = run_json(capsys, "pca", file, "--threshold", threshold)
    assert result["threshold"] == (1 if threshold == "1" else 0.6)
    short = [share for share in result["cumulative"][:-1] if share < result["threshold"]]
    assert result["components"] == len(short) + 1


def test_json_is_the_same_in_both_languages(capsys, file):
    english, japanese = (
        run_json(capsys, "pca", file, "--clusters", 2, "--lang", lang) for lang in ("en", "ja")
    )
    assert english == japanese


def test_the_terminal_aligns_japanese(capsys, file):
    assert main(["pca", str(file), "--lang", "ja"]) == 0
    lines = capsys.readouterr().out.splitlines()
    start = lines.index("主成分負荷量") + 1
    assert [line.split()[0] for line in lines[start + 2 : start + 6]] == list(made_up())
    assert len({cell_len(line) for line in lines[start : start + 6]}) == 1


def test_the_terminal_stays_short_on_a_wide_table(capsys, tmp_path):
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 300))).add_prefix("v")
    wide.to_csv(tmp_path / "wide.csv", index=False)
    assert main(["pca", str(tmp_path / "wide.csv")]) == 0
    printed = capsys.readouterr().out
    assert len(printed.splitlines()) < 60
    assert "The 12 most prominent of 300 rows." in printed


def test_the_findings_name_the_variables_and_their_directions(capsys, tmp_path):
    (tmp_path / "t.csv").write_text("a,b,c\n1.1,9,2.5\n2.5,7,3.9\n3.2,6,5.1\n4.9,1,8.8\n")
    main(["pca", str(tmp_path / "t.csv")])
    (finding,) = (
        line for line in capsys.readouterr().out.splitlines() if "PC1 (" in line and "rises" in line
    )
    sides = [
        set(side.strip(" .").split(", "))
        for side in finding.split("rises with")[1].split(", and falls with")
    ]
    assert sorted(sides, key=len) == [{"b"}, {"a", "c"}]


@pytest.mark.filterwarnings("error")
def test_the_folder_holds_one_set_of_numbers_and_labels_stay_text(capsys, table, tmp_path):
    table.index = pd.Index([*AWKWARD, *table.index[len(AWKWARD) :]], name="=name")
    table.columns = AWKWARD[:4]
    table.assign(**{"<i>/group": ["=2", "<u>"] * 12}).to_csv(tmp_path / "data.csv")
    out = tmp_path / "out"
    result = run_json(capsys, "pca", tmp_path / "data.csv", "--out", out, "--clusters", 3)
    assert sorted(result["files"]) == sorted(map(str, out.iterdir()))
    scores = frame(result, "scores")

    written = pd.read_csv(out / "pca-scores.csv", index_col=0)
    np.testing.assert_array_equal(written, scores)
    assert list(written.index[:4]) == ["'=1+1", "<b>x</b>", "{=A1}", "'@SUM(1)"]
    for path in out.glob("*.csv"):
        cells = pd.read_csv(path, header=None, dtype=str).stack().dropna()
        assert not cells.str.match(r"[=@+]|-[a-z]").any(), path

    book = openpyxl.load_workbook(out / "pca-report.xlsx")
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    (sheet,) = (sheet for sheet in book if sheet.title.endswith(" Scores"))
    labels, *columns = zip(*sheet.iter_rows(min_row=4, values_only=True), strict=True)
    assert list(labels) == list(table.index)
    np.testing.assert_allclose(np.transpose(columns), scores, rtol=1e-15)

    page = Page(out / "pca-report.html")
    assert not page.tags & {"b", "i", "u", "script", "link"}
    assert {*AWKWARD, f"{scores.iloc[0, 0]:.3f}"} <= set(page.texts)
    assert len(page.links) == len(list(out.glob("*.png"))) >= 5
    assert all(link.startswith("data:image/png;base64,iVBOR") for link in page.links)


def test_a_label_cannot_control_the_terminal(capsys, table, tmp_path):
    table.rename(columns={"TUG": "\x1b[2J[bold]x"}).to_parquet(tmp_path / "t.parquet")
    assert main(["pca", str(tmp_path / "t.parquet")]) == 0
    printed = capsys.readouterr().out
    assert "[2J[bold]x" in printed
    assert "\x1b" not in printed


@pytest.mark.usefixtures("no_figures")
def test_a_cut_sheet_says_so_and_its_csv_is_whole(capsys, file, tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheets, "MOST_SHEET_CELLS", 50)
    monkeypatch.setattr(spreadsheets, "_CELLS_OF_A_CUT_SHEET", 20)
    run_json(capsys, "pca", file, "--out", tmp_path)
    book = openpyxl.load_workbook(tmp_path / "pca-report.xlsx")
    (sheet,) = (sheet for sheet in book if sheet.title.endswith(" Scores"))
    assert sheet["A2"].value == "The first 5 of 24 rows. The whole table is in pca-scores.csv."
    assert len(pd.read_csv(tmp_path / "pca-scores.csv")) == 24


def test_an_input_is_never_replaced(capsys, file, tmp_path):
    content, file = file.read_bytes(), file.rename(tmp_path / "pca-scores.csv")
    assert "is an input" in run_json(capsys, "pca", file, "--out", tmp_path, status=2)["error"]
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() == content


def test_a_failed_run_leaves_the_earlier_report_whole(
    capsys, file, tmp_path, monkeypatch, no_figures
):
    out = tmp_path / "out"
    run_json(capsys, "pca", file, "--out", out)
    before = {path: path.read_bytes() for path in out.iterdir()}

    def fill_the_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(folder, "write_workbook", fill_the_disk)
    failed = run_json(capsys, "pca", file, "--out", out, "--no-scale", status=2)
    assert f"could not be written in {out}: No space left" in failed["error"]
    assert {path: path.read_bytes() for path in out.iterdir()} == before


@pytest.mark.usefixtures("no_figures")
def test_an_interrupted_workbook_leaves_no_scratch_files(file, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(spreadsheets, "_write_table", interrupt)
    assert main(["pca", str(file), "--out", str(tmp_path)]) == 130
    assert list(tmp_path.iterdir()) == [file]


def test_a_summary_of_many_rows_is_the_same_without_their_scores(capsys, file, monkeypatch):
    main(["pca", str(file)])
    expected = capsys.readouterr().out
    monkeypatch.setattr("pyside.cli.pca.MANY_ROWS_PER_COLUMN", 1)
    main(["pca", str(file)])
    assert capsys.readouterr().out == expected


@pytest.mark.usefixtures("no_figures")
def test_files_of_an_earlier_report_are_pointed_out(capsys, file, tmp_path):
    run_json(capsys, "pca", file, "--out", tmp_path, "--clusters", 2)
    main(["pca", str(file), "--out", str(tmp_path)])
    assert "pca-cluster-members.csv" in capsys.readouterr().err


@pytest.mark.usefixtures("no_figures")
def test_a_streamed_file_gives_the_same_report(capsys, file, tmp_path, monkeypatch):
    words = ("pca", file, "--clusters", 3, "--out")
    whole = run_json(capsys, *words, tmp_path / "whole")
    monkeypatch.setattr(report_options, "streaming", lambda _: True)
    streamed = run_json(capsys, *words, tmp_path / "streamed")
    assert list(streamed["tables"]) == list(whole["tables"])
    for name in streamed["tables"]:
        pd.testing.assert_frame_equal(frame(streamed, name), frame(whole, name), atol=1e-11)
    assert len(pd.read_csv(tmp_path / "streamed" / "pca-scores.csv")) == 24


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("a\n1.5\n2.5\n7\n", []),
        ("a,b,c\n1.5,2.5,9\n2.5,1.5,3\n", ["--clusters", 2]),
        ("a,b,c\n1.5,2.5,9\n2.5,1.5,9\n0.5,4,9\n", ["--no-scale"]),
        ("a,b,c\n1.5,2.5,9\n2.5,1.5,3\n0.5,4,1\n3,3,3\n", ["--rank", 1, "--threshold", 1]),
    ],
    ids=["one column", "two rows", "a constant column", "one component kept"],
)
@pytest.mark.filterwarnings("error", "ignore:.*is constant")
def test_degenerate_tables_get_a_report(capsys, tmp_path, content, options):
    (tmp_path / "t.csv").write_text(content)
    result = run_json(capsys, "pca", tmp_path / "t.csv", "--out", tmp_path / "out", *options)
    assert result["cumulative"][-1] == pytest.approx(1)
    assert "nan" not in Page(tmp_path / "out" / "pca-report.html").texts


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--threshold", "120"], "120 is not a share"),
        (["--threshold", "nan"], "nan is not a share"),
        (["--clusters", "1"], "from 2 up"),
        (["--clusters", "25"], "25 clusters cannot be formed"),
        (["--rank", "0"], "from 1 up"),
    ],
)
def test_bad_options_are_explained(capsys, file, options, message):
    assert message in run_json(capsys, "pca", file, *options, status=2)["error"]


def test_a_table_without_variance_is_refused(capsys, tmp_path):
    (tmp_path / "t.csv").write_text("a,b\n1.5,2\n1.5,2\n1.5,2\n")
    result = run_json(capsys, "pca", tmp_path / "t.csv", "--no-scale", status=2)
    assert "Every row is the same" in result["error"]


@pytest.mark.usefixtures("no_figures")
def test_the_verdict_of_r_is_in_the_report(capsys, file, tmp_path):
    result = run_json(capsys, "pca", file, "--verify", "--out", tmp_path)
    assert result["verification"]["ok"]
    verdict = f"The results agree with {result['verification']['reference']}."
    assert verdict in Page(tmp_path / "pca-report.html").texts


def test_verification_catches_a_wrong_fit(capsys, file, monkeypatch):
    right = pca.prcomp
    monkeypatch.setattr(pca, "prcomp", lambda x, **options: right(x**1.0001, **options))
    assert main(["pca", str(file), "--verify"]) == 1
    assert "The results DIFFER from R" in capsys.readouterr().out


def test_a_summary_loads_nothing_heavy(file):
    script = f"""
import sys
from pyside.cli.main import main
main(["pca", {str(file)!r}])
heavy = {{"matplotlib", "scipy", "jinja2", "xlsxwriter", "rpy2"}}
sys.exit(" ".join(heavy & set(sys.modules)) or 0)
"""
    finished = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (finished.returncode, finished.stderr) == (0, "")
