"""The built-in cases against live R, and the shipped recordings of them."""

import warnings

import pytest

import pyside as ps
from pyside.parity.cases import built_in_cases
from pyside.parity.cases.case import RECORD_AGAIN, RECORDINGS
from pyside.parity.recording.oracle import Mode, Oracle

CASES = built_in_cases()


@pytest.fixture(scope="module")
def live():
    oracle = Oracle(Mode.LIVE)
    yield oracle
    oracle.close()


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.group}: {case.name}")
def test_python_and_the_recording_both_agree_with_live_r(case, live):
    results = case.run(live)
    assert results
    assert not [f"{result.title}: {result.account}" for result in results if not result.ok]

    replay = Oracle(Mode.REPLAY, RECORD_AGAIN)
    with warnings.catch_warnings(action="ignore", category=ps.PysideWarning):
        table = replay.answer(*case.table_question)
        ps.assert_parity(table, live.answer(*case.table_question), strict=True)
        recorded, fresh = (oracle.answer(*case.question(table)) for oracle in (replay, live))
    ps.assert_parity(recorded, fresh, **case.options)


def test_each_shipped_recording_belongs_to_one_case_and_they_stay_small():
    replay = Oracle(Mode.REPLAY, RECORD_AGAIN)
    tables = {case.table_question[1]: replay.answer(*case.table_question) for case in CASES}
    answers = [case.question(tables[case.table_question[1]])[1] for case in CASES]
    shipped = sorted(RECORDINGS.rglob("*.json"))
    assert shipped == sorted([*tables, *answers])
    assert sum(path.stat().st_size for path in shipped) < 1_500_000
