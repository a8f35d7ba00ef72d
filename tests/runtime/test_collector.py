import gc

import pytest

from pyside.runtime.collector import collector_paused


def test_the_collector_runs_again_after_a_pause_that_fails():
    with collector_paused():
        assert not gc.isenabled()
    with pytest.raises(ZeroDivisionError), collector_paused():
        1 / 0  # noqa: B018
    assert gc.isenabled()
