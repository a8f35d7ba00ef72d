import pytest

from pyside import PysideError, memory


def test_a_container_limit_counts(tmp_path, monkeypatch):
    limit = tmp_path / "memory.max"
    monkeypatch.setattr(memory, "_CONTAINER_LIMIT", limit)
    limit.write_text("max\n")
    assert memory.has_room(20_000_000)
    limit.write_text("150000000\n")
    with pytest.raises(PysideError, match=r"The job needs about 0\.2 GB"):
        memory.require_memory(20_000_000, "The job", "Use less.")
