"""Recordings keep every value exactly, open in later releases, and never pass when damaged."""

import json
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import pyside as ps
from pyside import bridge
from pyside.parity.recording import files
from pyside.parity.recording.files import RecordingError, digest, read_recording
from pyside.parity.recording.oracle import Mode, Oracle, Question

# Written by release 0.1.0. It stands for users' recordings, so it is never regenerated.
FORMAT_1 = Path(__file__).with_name("fixtures") / "format-1.json"
CODE = """list(
  doubles = c(0.1, 1 / 3, 5e-324, -0, NA, NaN, Inf, -Inf), integers = c(a = 1L, b = NA),
  logicals = c(TRUE, NA), text = c("身長", NA, "NA"), complex = 1 + 2i, raw = as.raw(0:1),
  nothing = NULL, matrix = matrix(1:4 / 2, 2, dimnames = list(NULL, c("p", "q"))),
  frame = data.frame(f = factor(c("u", NA)), d = as.Date("2024-02-29") + 0:1, x = x),
  classed = structure(list(1, call = quote(f(y))), class = "mine")
)"""
INPUTS = {"x": np.array([0.5, np.nan])}
fuzzing = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=300,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def question(code=CODE, inputs=INPUTS, folder=None):
    return Question(code, inputs, lambda session: session.capture(code, inputs), folder=folder)


def ask(mode, *arguments):
    oracle = Oracle(mode)
    try:
        return oracle.answer(*arguments)
    finally:
        oracle.close()


def test_a_replay_gives_r_the_very_value_that_it_gave(tmp_path):
    path = tmp_path / "answer.json"
    ask(Mode.RECORD, question(), path)
    replayed = ask(Mode.REPLAY, question(), path)
    test = f"identical(replayed, {CODE}, num.eq = FALSE)"
    assert bridge.evaluate(test, {"replayed": replayed, **INPUTS}) is True
    assert {"R", "BLAS", "LAPACK"} <= read_recording(path).versions.keys()
    assert [entry.name for entry in tmp_path.iterdir()] == ["answer.json"]


def test_a_recording_of_format_1_still_replays():
    value = ask(Mode.REPLAY, question(), FORMAT_1)
    assert value["doubles"][:3].tolist() == [0.1, 1 / 3, 5e-324]
    ps.assert_parity(value, bridge.evaluate(CODE, INPUTS), strict=True, rtol=0)


def test_warnings_and_package_versions_are_recorded(tmp_path):
    asked = question('warning("careful"); MASS::ginv(1)')
    for mode in (Mode.RECORD, Mode.REPLAY):
        with pytest.warns(bridge.RWarning, match="careful"):
            ask(mode, asked, tmp_path / "a.json")
    assert "MASS" in read_recording(tmp_path / "a.json").versions


@pytest.mark.parametrize(
    "changed",
    [
        question(CODE + " "),
        question(inputs={"x": np.array([np.nextafter(0.5, 1), np.nan])}),
        question(inputs={"y": INPUTS["x"]}),
        question(inputs={"x": pd.Series(INPUTS["x"], index=["a", "b"])}),
    ],
)
def test_other_code_or_inputs_make_it_stale(changed):
    with pytest.raises(RecordingError, match="stale"):
        ask(Mode.REPLAY, changed, FORMAT_1)


def test_a_file_that_the_code_reads_makes_it_stale_and_one_that_it_writes_does_not(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Path("read.R").write_text('scan("in.txt", quiet = TRUE)\n')
    Path("in.txt").write_text("1\n")
    Path("out.txt").write_text("old\n")
    asked = question('cat("old\\n", file = "out.txt"); source("read.R")$value', folder=tmp_path)
    ask(Mode.RECORD, asked, Path("a.json"))
    Path("out.txt").unlink()
    Path("in.txt").write_bytes(b"1\r\n")
    assert ask(Mode.REPLAY, asked, Path("a.json")) == 1
    Path("in.txt").write_text("2\n")
    with pytest.raises(RecordingError, match=r"stale: in\.txt"):
        ask(Mode.REPLAY, asked, Path("a.json"))


def test_layout_line_ends_and_a_byte_order_mark_do_no_harm(tmp_path):
    text = json.dumps(json.loads(FORMAT_1.read_bytes()), indent=4, sort_keys=True)
    (tmp_path / "a.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read_recording(tmp_path / "a.json").key == read_recording(FORMAT_1).key


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text.replace("0.1,", "0.2,"), "checksum"),
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: f"<<<<<<< HEAD\n{text}", "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "Upgrade"),
    ],
)
def test_damage_is_named(tmp_path, edit, message):
    (tmp_path / "a.json").write_text(edit(FORMAT_1.read_text("utf-8")), "utf-8")
    with pytest.raises(RecordingError, match=message):
        read_recording(tmp_path / "a.json")


def test_a_missing_or_oversized_recording_is_refused(tmp_path, monkeypatch):
    with pytest.raises(RecordingError, match="not been recorded"):
        read_recording(tmp_path / "a.json")
    monkeypatch.setattr(files, "LARGEST_FILE", 100)
    with pytest.raises(RecordingError, match="larger than"):
        read_recording(FORMAT_1)
    with pytest.raises(RecordingError, match="larger than"):
        ask(Mode.RECORD, question(), tmp_path / "a.json")
    assert not list(tmp_path.iterdir())


@fuzzing
@given(st.integers(0, FORMAT_1.stat().st_size), st.integers(0, 8), st.binary(max_size=4))
def test_changed_bytes_give_the_same_value_or_an_error(tmp_path, start, length, junk):
    content = FORMAT_1.read_bytes()
    (tmp_path / "a.json").write_bytes(content[:start] + junk + content[start + length :])
    try:
        recording = read_recording(tmp_path / "a.json")
    except RecordingError:
        return
    ps.assert_parity(recording.value, read_recording(FORMAT_1).value, strict=True, rtol=0)


def slots(content):
    for key in content if isinstance(content, dict) else range(len(content)):
        yield content, key
        if isinstance(content[key], dict | list):
            yield from slots(content[key])


WORDS = st.sampled_from(["double", "integer", "list", "attributes", "dim", "names", "class", "NaN"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e308, 1e308) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


@fuzzing
@given(st.integers(0, 10_000), JSON)
def test_nonsense_under_a_valid_checksum_raises_no_other_error(tmp_path, place, nonsense):
    content = json.loads(FORMAT_1.read_bytes())
    del content["checksum"]
    places = list(slots(content))
    holder, key = places[place % len(places)]
    holder[key] = nonsense
    (tmp_path / "a.json").write_text(json.dumps({**content, "checksum": digest(content)}))
    try:
        outcome = read_recording(tmp_path / "a.json").key
    except RecordingError as error:
        outcome = error.problem
    assert outcome == content["key"] or outcome.startswith(str(tmp_path))


@pytest.mark.parametrize("code", ['scan(file.path("sub", "in.txt"))', "scan(path)"])
def test_a_file_whose_path_is_computed_makes_it_stale(tmp_path, monkeypatch, code):
    monkeypatch.chdir(tmp_path)
    Path("sub").mkdir()
    Path("sub/in.txt").write_text("1\n")
    asked = question(code, {"path": "sub/in.txt"}, tmp_path)
    ask(Mode.RECORD, asked, Path("a.json"))
    assert list(read_recording(Path("a.json")).files) == ["sub/in.txt"]
    Path("sub/in.txt").write_text("2\n")
    with pytest.raises(RecordingError, match=r"stale: sub/in\.txt"):
        ask(Mode.REPLAY, asked, Path("a.json"))


def test_a_file_that_an_earlier_call_wrote_is_no_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(Oracle(Mode.RECORD)) as oracle:
        for code in ('saveRDS(1, "out.rds")', 'readRDS("out.rds")'):
            oracle.answer(question(code, folder=tmp_path), Path("a.json"))
    assert not read_recording(Path("a.json")).files
