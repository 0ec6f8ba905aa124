"""Matplotlib, set up so that equal figures give equal bytes whatever the user's settings are."""

from __future__ import annotations

import io
import math
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from matplotlib import style
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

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


def threshold(values: Iterable[float]) -> float:
    """Where a signed logarithmic axis turns linear: at the smallest value, within reason."""
    sizes = [abs(value) for value in values if value and math.isfinite(value)] or [1]
    return 10.0 ** math.floor(math.log10(max(min(sizes), 1e-12 * max(sizes))))


def ticks(axis: Axis, scale: str) -> None:
    """Label an axis in plain text, since typesetting ticks takes longer than all the rest."""
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(lambda value, _: _tick(value, scale))
    if scale == "linear":
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    elif scale == "symlog":
        axis.get_major_locator().set_params(numticks=9)  # type: ignore[call-arg]
    else:
        low, high = axis.get_view_interval()
        subs = (1, 2, 5) if high < 200 * low else (1,)
        axis.set_major_locator(LogLocator(subs=subs, numticks=7))


def _tick(value: float, scale: str) -> str:
    sign, size = "−" * bool(value < 0), abs(value)
    if size == 0 or 1e-2 <= size < 1e4 or (scale == "linear" and 1e-3 <= size < 1e5):
        return f"{sign}{size:g}"
    digits, _, exponent = f"{size:e}".partition("e")
    factor = "" if float(digits) == 1 else f"{float(digits):g}·"
    return f"{sign}{factor}10" + str(int(exponent)).translate(_SUPERSCRIPTS)
