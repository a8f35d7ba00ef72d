import pytest

from pyside.runtime.graphics import devices, output


@pytest.fixture
def screen(monkeypatch, tmp_path):
    """Start with no device, and collect the pages that would be shown."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(devices, "_open", {})
    monkeypatch.setattr(output, "_waiting", waiting := [])
    return waiting
