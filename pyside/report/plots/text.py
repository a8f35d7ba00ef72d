"""Text in figures: Japanese needs no set-up, and a user's label is never read as TeX."""

from functools import cache
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager

LONGEST_LABEL = 32


@cache
def japanese_font() -> str:
    """Register the bundled Japanese font with matplotlib, and return its family name."""
    # The import makes its font the default, which would restyle the user's other figures.
    with mpl.rc_context():
        import matplotlib_fontja

    return font_manager.FontProperties(fname=matplotlib_fontja.get_font_ttf_path()).get_name()


def font_families() -> list[str]:
    """Return the current font, followed by the one that supplies what it lacks."""
    return [*mpl.rcParams["font.family"], japanese_font()]


def literal() -> dict[str, Any]:
    """Return the `Text` properties with which any string is drawn as it stands."""
    return {"fontfamily": font_families(), "parse_math": False, "usetex": False}


def shortened(label: object) -> str:
    """Return `label` on one line, without its middle if it is long."""
    text = " ".join(str(label).split())
    half = LONGEST_LABEL // 2
    # Long survey items often differ only at the end.
    return text if len(text) <= LONGEST_LABEL else f"{text[:half]}…{text[1 - half :]}"
