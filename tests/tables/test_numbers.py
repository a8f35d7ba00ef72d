import gzip
import re

import numpy as np
import pandas as pd
import pytest

from pyside import PysideError, PysideWarning, bridge
from pyside.tables.reading import read_numbers, read_table

CLEAN = "氏名,組,身長,収入\n太郎,a,170.5,12500\n花子,b,158.25,-8300\n次郎,a,181,450\n桜,b,165,7\n"
VALUES = [[170.5, 12500], [158.25, -8300], [181, 450], [165, 7]]
HEADER, ROWS = CLEAN.split("\n", 1)
AS_SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "cp932 crlf": CLEAN.replace("\n", "\r\n").encode("cp932"),
    "cr": ("測定結果\n\n" + "".join(f",{x}\n" for x in CLEAN.splitlines())).replace("\n", "\r"),
    "padded": CLEAN.replace(",", " , ").replace("12500", '"12,500"').replace("\n", ", \n"),
    "declared delimiter": "sep=|\n" + CLEAN.replace(",", "|"),
    "aligned": "".join(f"  {x}  \n" for x in CLEAN.replace(",", " \t ").splitlines()),
    "full-width spaces": CLEAN.replace(",", "\u3000").encode("cp932"),
    "spaces of both widths": CLEAN.replace(",", " ").replace(" a ", "\u3000a\u3000 "),
    "full-width spaces, cr": CLEAN.replace(",", "\u3000").replace("\n", "\r"),
    "decimal comma": CLEAN.replace(",", ";").replace(".", ","),
    "thousands": CLEAN.replace("12500", '"12,500"').replace("-8300", '"▲8,300"'),
    "full width": CLEAN.replace("170.5", "１７０．５").replace("-", "−"),
    "title": "測定結果\nDate:,2024-01-01\n\n" + CLEAN,
    "margins": "".join(f",{line},\n,,,,,\n" for line in CLEAN.splitlines()),
    "write.table": CLEAN.removeprefix("氏名,").replace(",", " "),
    "units row": f"{HEADER}\n,,cm,円\n{ROWS}",
    "dashes for units": f"{HEADER}\n,,-,-\n{ROWS}",
    "totals and footnote": CLEAN + "合計,,674.75,4657\n平均,,168.7,1164\n\n出典: made up\n",
    "unlabelled totals": CLEAN + ",,674.75,4657\n",
    "identifier": "".join(f"{i or 'No'},{x}\n" for i, x in enumerate(CLEAN.splitlines())),
}


@pytest.mark.parametrize("content", AS_SAVED.values(), ids=AS_SAVED)
def test_as_people_save_it(saved, content):
    chosen = read_numbers(saved(content))
    assert chosen.table.to_numpy().tolist() == VALUES
    assert list(chosen.table.columns) == ["身長", "収入"]
    assert list(chosen.table.index) == ["太郎", "花子", "次郎", "桜"]
    assert list(chosen.groups["組"]) == list("abab")


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "parquet", "csv.gz", "rds", "RData"])
def test_formats(saved, tmp_path, suffix):
    expected, path = read_table(saved(CLEAN)), tmp_path / f"other.{suffix}"
    if suffix == "parquet":
        expected.to_parquet(path)
    elif suffix == "csv.gz":
        path.write_bytes(gzip.compress(CLEAN.encode()))
    elif suffix in ("xlsx", "ods"):
        # Only from a str does pandas choose the format by the suffix.
        expected.to_excel(str(path), startrow=2, startcol=1)
    else:
        save = "saveRDS" if suffix == "rds" else "save"
        bridge.evaluate(f"{save}(x, file = path); 0", {"x": expected, "path": str(path)})
    pd.testing.assert_frame_equal(read_table(path), expected, check_names=False)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (CLEAN.replace("181", "tall"), {}, 'row 4, column "身長": "tall" is not a number'),
        (CLEAN.replace("181", "NA"), {}, 'missing: row 4, column "身長"'),
        (CLEAN.replace("12500", "12,500"), {}, "row 2 has 5 cells"),
        (CLEAN.replace("花子", '"花子'), {}, "row 3 has a quote"),
        ('"n","a\n"p",1\n"q",2\n', {}, "row 1 has a quote"),
        (CLEAN.replace("花子", '"花子').replace("次郎", '"次郎'), {}, "row 3 has a quote"),
        (CLEAN.replace(",b,158", ',",158').replace(",a,181", ',",181'), {}, "row 3 has a quote"),
        (CLEAN.replace(",", " ").replace("181", ""), {}, "row 4 has fewer cells"),
        (CLEAN + "Total,a,1,2\n", {}, 'totals="keep"'),
        ("a;b\n1.234;5\n7;8\n", {}, 'decimal=","'),
        (CLEAN, {"columns": "3:9"}, "no column 9"),
        ("a,b\n", {}, "no rows"),
        ("n,a,b\np,○,\nq,,○\n", {}, "(?s)no column of numbers.*quant3 for marks"),
        ("a," * 200_001, {}, "limit is 200,000"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
    ],
    ids=range(15),
)
def test_refusals_name_the_cause(saved, content, options, message):
    with pytest.raises(PysideError, match=message):
        read_numbers(saved(content), **options)


def test_a_full_width_space_may_be_part_of_a_name(saved):
    path = saved(
        HEADER.replace(",", " ") + "\n" + re.sub("(?m)^(?=.)", "森\u3000", ROWS.replace(",", " "))
    )
    assert read_table(path).index[0] == "森\u3000太郎"


@pytest.mark.parametrize("sep", [",", " "])
def test_prose_of_several_lines_is_one_cell(saved, sep):
    table = pd.DataFrame(
        {"a": [1.5, 2, 4], "memo": ["slow, tired, sore\nbut, well, 2 laps", "x", "x"]}
    )
    pd.testing.assert_frame_equal(
        read_table(saved(table.to_csv(sep=sep, index=False))).reset_index(drop=True), table
    )


def test_a_workbook_s_text_may_have_thousands_points(tmp_path):
    pd.DataFrame({"a": ["2.430", "250"], "b": [7, 9]}).to_excel(path := tmp_path / "t.xlsx")
    with pytest.raises(PysideError, match="decimal mark or a thousands separator"):
        read_numbers(path)
    assert read_numbers(path, decimal=",").table["a"].tolist() == [2430, 250]


def test_choosing_columns_and_omitting_rows(saved):
    chosen = read_numbers(saved(CLEAN.replace("181", "")), columns="4:3", na="omit")
    assert chosen.table.to_numpy().tolist() == [[12500, 170.5], [-8300, 158.25], [7, 165]]
    assert list(chosen.groups["組"]) == list("abb")
    assert "Left out for missing values: row 4." in chosen.account.lines()


def test_read_table_warns_of_totals(saved):
    with pytest.warns(PysideWarning, match="row 6"):
        table = read_table(saved(CLEAN + "合計,,674.75,4657\n"))
    assert table.shape == (4, 3)
    assert np.array_equal(table.iloc[:, 1:], VALUES)
