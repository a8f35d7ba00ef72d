"""Text in figures: Japanese needs no set-up, and a user's label is never read as TeX."""

from functools import cache
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager
from rich.cells import cell_len, chop_cells

# A Japanese character counts as two.
WIDEST_LABEL = 30
# Usual system fonts with the Chinese and Korean characters that the bundled font lacks.
_SYSTEM_FONTS = (
    "Noto Sans CJK JP",
    "Microsoft YaHei",
    "Malgun Gothic",
    "Hiragino Sans GB",
    "Apple SD Gothic Neo",
)


@cache
def japanese_font() -> str:
    """Register the bundled Japanese font with matplotlib, and return its family name."""
    # The import makes its font the default, which would restyle the user's other figures.
    with mpl.rc_context():
        import matplotlib_fontja

    return font_manager.FontProperties(fname=matplotlib_fontja.get_font_ttf_path()).get_name()


@cache
def _fallback_fonts() -> list[str]:
    installed = font_manager.get_font_names()
    return [japanese_font(), *(name for name in _SYSTEM_FONTS if name in installed)]


def font_families() -> list[str]:
    """Return the current font, followed by those that supply what it lacks."""
    return [*mpl.rcParams["font.family"], *_fallback_fonts()]


def literal() -> dict[str, Any]:
    """Return the `Text` properties with which any string is drawn as it stands."""
    return {"fontfamily": font_families(), "parse_math": False, "usetex": False}


def shortened(label: object) -> str:
    """Return `label` on one line, without its middle if it is long."""
    text = " ".join(str(label).split())
    if cell_len(text) <= WIDEST_LABEL:
        return text
    # Long survey items often differ only at the end.
    start, end = (chop_cells(side, WIDEST_LABEL // 2 - 1)[0] for side in (text, text[::-1]))
    return f"{start}…{end[::-1]}"
