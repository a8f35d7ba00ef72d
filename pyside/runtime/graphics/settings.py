"""The graphical parameters: those that are followed, and those that have no counterpart."""

from typing import Any


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TEXTS = {"axis": 1.0, "lab": 1.0, "main": 1.2, "sub": 1.0}

DEFAULTS: dict[str, Any] = {
    **{f"cex_{part}": size for part, size in _TEXTS.items()},
    **{f"col_{part}": "black" for part in _TEXTS},
    **{f"font_{part}": 2 if part == "main" else 1 for part in _TEXTS},
    "adj": 0.5,
    "ann": True,
    "bg": "transparent",
    "bty": "o",
    "cex": 1.0,
    "col": "black",
    "font": 1,
    "las": 0,
    "lty": "solid",
    "lwd": 1.0,
    "mar": (5.1, 4.1, 4.1, 2.1),
    "mgp": (3.0, 1.0, 0.0),
    "new": False,
    "oma": (0.0, 0.0, 0.0, 0.0),
    "pch": 1,
    "pty": "m",
    "srt": 0.0,
    "xaxs": "r",
    "xaxt": "s",
    "xpd": False,
    "yaxs": "r",
    "yaxt": "s",
}

# What ``par`` takes and gives back, though no figure follows it.
IDLE: dict[str, Any] = {
    "ask": False,
    "family": "",
    "fg": "black",
    "lab": (5, 5, 7),
    "lend": "round",
    "lheight": 1.0,
    "ljoin": "round",
    "lmitre": 10.0,
    "mex": 1.0,
    "ps": 12,
    "tck": float("nan"),
    "tcl": -0.5,
}

FOLLOWED = frozenset(DEFAULTS) | words(
    "arg_names asp axes frame_plot log main sub xlab xlim ylab ylim"
)
"""What any function that draws may be given beside its own arguments."""

COSMETIC = frozenset(IDLE) | words(
    # Of axes, text and fills.
    "xaxp yaxp vfont padj hadj gap_axis lwd_ticks col_ticks density angle fill_odd_even "
    "panel_first panel_last axis_lty inside check verbose warn_unused edges lcolor "
    # Of legends.
    "x_intersp y_intersp text_width text_font seg_len merge box_lwd box_lty box_col title_col "
    "title_adj title_cex title_font pt_lwd trace "
    # Of boxes and scatterplot matrices.
    "notch varwidth pars staplewex outwex outpch outcol outcex outbg medcol medlwd whisklty "
    "whiskcol staplecol boxcol boxlwd font_labels label_pos line_main "
    # Of devices.
    "pointsize antialias paper onefile fonts encoding version use_dingbats use_kerning "
    "compression quality colormodel restore_console record rescale xpos ypos no_rstudio_gd "
    "fallback_resolution pagecentre horizontal type title "
    # Of the packages' maps and of corrplot.
    "auto_lab shadowtext new_plot unselect ggoptions legend palette col_hab contrib "
    "outline addgrid_col addshade shade_lwd shade_col tl_offset cl_length cl_cex cl_ratio "
    "cl_align_text cl_align cl_offset number_font win_asp na_label na_label_col "
    "use_raster line_col hist_border pch_col pch_cex"
)
"""Arguments that change only looks. A function that does not list one as its own ignores it."""
