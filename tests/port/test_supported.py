from pathlib import Path

from pyside.port.supported import page


def test_the_page_of_supported_functions_is_current():
    written = Path(__file__).parents[2] / "docs" / "supported.md"
    advice = "Run: python -m pyside.port.supported > docs/supported.md"
    assert written.read_text(encoding="utf-8") == page(), advice
