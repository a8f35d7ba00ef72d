import pytest

from tests.port.programs import program
from tests.port.running import assert_prints_as_r, translated


@pytest.mark.parametrize("seed", range(3))
def test_a_random_program_prints_what_r_prints(seed, tmp_path):
    source = program(seed, size=240)
    assert source.count("\n") > 60
    assert_prints_as_r(translated(tmp_path, source), tmp_path)
