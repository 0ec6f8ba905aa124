"""Matplotlib, set up so that equal figures give equal bytes whatever the user's settings are."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from matplotlib import style
from matplotlib.figure import Figure

# Okabe and Ito's palette, which readers with a colour deficiency can tell apart.
BLUE, RED, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#666666"
PALETTE = (BLUE, RED, GREEN, "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999")

_STYLE = {
    "svg.hashsalt": "theorycheck",
    # Text stays text: the file is small, and the browser has glyphs that Matplotlib's font lacks.
    "svg.fonttype": "none",
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "text.parse_math": False,
    "font.size": 9,
    "axes.titlesize": 9.5,
    # A given height spares Matplotlib from measuring every tick to place the title.
    "axes.titley": 1.0,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "grid.color": "#e8e8e8",
    "legend.frameon": False,
    "legend.fontsize": 8,
    "lines.linewidth": 1.4,
    "lines.markersize": 4,
}
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@contextmanager
def canvas(width: float, height: float) -> Iterator[Figure]:
    """An empty figure of this size in inches. Draw on it and call `svg` inside the block."""
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        # Missing glyphs and empty logarithmic axes are drawn well enough without a warning.
        warnings.simplefilter("ignore", UserWarning)
        yield Figure(figsize=(width, height))


def svg(figure: Figure) -> bytes:
    """The figure's file, without the date or the library's version."""
    file = io.BytesIO()
    figure.savefig(
        file, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"])
    )
    return file.getvalue()


def power_of_ten(exponent: int) -> str:
    """`10⁻³`, in plain text because typesetting tick labels takes longer than all the rest."""
    return "10" + str(exponent).translate(_SUPERSCRIPTS) if exponent else "1"
