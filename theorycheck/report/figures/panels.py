"""Drawing the figures that claims describe."""

from __future__ import annotations

import math
import textwrap
from itertools import cycle

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from ...results import Figure, Panel, Series
from .. import wording
from .canvas import GREY, PALETTE, canvas, svg, threshold, ticks

# Inches. The layout is computed, since Matplotlib's own would draw everything twice.
_WIDTH, _HEIGHT = 3.3, 2.3
_LEFT, _RIGHT, _ABOVE, _BELOW = 0.85, 0.25, 0.45, 0.55
_LINE = 0.175
_CHARACTERS = 48
# The line of each style, and the most points that get a dot each.
_STYLES = {"line": ("-", 12), "dashed": ("--", 1), "points": ("", math.inf)}


def draw(figure: Figure) -> bytes:
    """The figure as SVG: its panels in a grid, each with its legend below it."""
    if not figure.panels:
        raise ValueError("it has no panels; give it at least one.")
    columns = min(len(figure.panels), 3 if len(figure.panels) % 3 == 0 else 2)
    rows = math.ceil(len(figure.panels) / columns)
    legend = _LINE * max(map(_legend_lines, figure.panels))
    across, down = _LEFT + _WIDTH + _RIGHT, _ABOVE + _HEIGHT + _BELOW + legend
    width, height = columns * across, rows * down
    with canvas(width, height) as sheet:
        for position, panel in enumerate(figure.panels):
            row, column = divmod(position, columns)
            left, bottom = column * across + _LEFT, height - row * down - _ABOVE - _HEIGHT
            box = (left / width, bottom / height, _WIDTH / width, _HEIGHT / height)
            _panel(sheet.add_axes(box), panel)
        return svg(sheet)


def _panel(axes: Axes, panel: Panel) -> None:
    if panel.xscale == "log":
        axes.set_xscale("log", nonpositive="mask")
    if panel.yscale == "log":
        axes.set_yscale("log", nonpositive="mask")
    elif panel.yscale == "symlog":
        axes.set_yscale("symlog", linthresh=threshold(y for s in panel.series for y in s.y))
        axes.axhline(0, color=GREY, linewidth=0.8)
    curves = [_curve(axes, s, colour) for s, colour in zip(panel.series, cycle(PALETTE))]
    low, high = axes.get_ylim()
    if panel.yscale == "log" and high < 10 * low:
        # Stretched over the whole axis, the noise in a constant would look like a trend.
        padding = math.sqrt(10 * low / high)
        axes.set_ylim(low / padding, high * padding)
    for label, x in panel.marks.items():
        axes.axvline(x, color=GREY, linestyle=":", linewidth=1)
        place = axes.get_xaxis_transform()
        label = wording.one_line(label)
        axes.text(x, 0.99, label, transform=place, rotation=90, ha="right", va="top", size=8)
    axes.set_title(_wrapped(panel.title))
    axes.set_xlabel(wording.one_line(panel.xlabel))
    axes.set_ylabel(_wrapped(panel.ylabel, 38))
    axes.xaxis.set_label_coords(0.5, -0.3 / _HEIGHT)
    axes.yaxis.set_label_coords(-0.52 / _WIDTH, 0.5)
    ticks(axes.xaxis, panel.xscale)
    ticks(axes.yaxis, panel.yscale)
    axes.grid()
    labelled = {c: _wrapped(s.label) for c, s in zip(curves, panel.series, strict=True) if s.label}
    if labelled:
        axes.legend(
            list(labelled),
            list(labelled.values()),
            loc="upper center",
            bbox_to_anchor=(0.5, -0.42 / _HEIGHT),
            ncols=_legend_columns(panel),
        )


def _curve(axes: Axes, series: Series, colour: str) -> Artist:
    x, y = np.array(series.x, dtype=float), np.array(series.y, dtype=float)
    if series.low is not None and series.high is not None:
        low, high = np.array(series.low, dtype=float), np.array(series.high, dtype=float)
        if axes.get_yscale() == "log":
            # An interval that reaches zero is drawn from the estimate, or from its upper end.
            low = np.where(low > 0, low, np.where(y > 0, y, high))
        if series.style == "points":
            axes.vlines(x, low, high, color=colour, linewidth=1)
        else:
            axes.fill_between(x, low, high, color=colour, alpha=0.18, linewidth=0)
    # Dots show where a sparse curve was measured, and a line through one point has no length.
    line, most_dotted = _STYLES[series.style]
    marker = "o" if len(x) <= most_dotted else ""
    return axes.plot(x, y, linestyle=line, marker=marker, color=colour)[0]


def _wrapped(label: str, width: int = _CHARACTERS) -> str:
    return textwrap.fill(wording.one_line(label), width, max_lines=2, placeholder=" …")


def _legend_columns(panel: Panel) -> int:
    longest = max((len(series.label) for series in panel.series), default=0)
    return min(3, max(1, 56 // (longest + 8)))


def _legend_lines(panel: Panel) -> int:
    lines = sum(len(_wrapped(series.label).splitlines()) for series in panel.series)
    return math.ceil(lines / _legend_columns(panel))
