"""Drawing the figures that claims describe."""

from __future__ import annotations

import math
import textwrap
from itertools import cycle

from ...results import Figure, Panel, Series
from .. import wording
from .axes import RULE, Axis, frame
from .sheet import GREY, LINE, PALETTE, Pen, Sheet, key_width

_WIDTH, _HEIGHT = 238, 166
_LEFT, _RIGHT, _ABOVE, _BELOW = 72, 18, 32, 40
_CHARACTERS = 48
# The line of each style, and the most points that get a dot each.
_STYLES = {"line": ("solid", 12), "dashed": ("dashed", 1), "points": ("", math.inf)}


def draw(figure: Figure) -> bytes:
    """The figure as SVG: its panels in a grid, each with its legend below it."""
    if not figure.panels:
        raise ValueError("it has no panels; give it at least one.")
    columns = min(len(figure.panels), 3 if len(figure.panels) % 3 == 0 else 2)
    legend = max((y for panel in figure.panels for _, y in _legend(panel).values()), default=0)
    across, down = _LEFT + _WIDTH + _RIGHT, _ABOVE + _HEIGHT + _BELOW + legend + 2 * LINE
    sheet = Sheet(columns * across, math.ceil(len(figure.panels) / columns) * down)
    for position, panel in enumerate(figure.panels):
        row, column = divmod(position, columns)
        _panel(sheet, panel, column * across + _LEFT, row * down + _ABOVE)
    return bytes(sheet)


def _panel(sheet: Sheet, panel: Panel, left: float, top: float) -> None:
    xs = [*panel.marks.values(), *(v for series in panel.series for v in series.x)]
    ys = [v for s in panel.series for values in (s.y, s.low, s.high) for v in values or ()]
    x = Axis(panel.xscale, xs, left, left + _WIDTH)
    y = Axis(panel.yscale, [*ys, 0] if panel.yscale == "symlog" else ys, top + _HEIGHT, top)
    frame(sheet, x, y, y.ticks())
    if panel.yscale == "symlog":
        sheet.curve([(x.start, y(0)), (x.end, y(0))], RULE)
    middle, legend = left + _WIDTH / 2, _legend(panel)
    for number, (series, colour) in enumerate(zip(panel.series, cycle(PALETTE))):
        pen = _series(sheet, series, colour, x, y)
        if number in legend:
            across, down = legend[number]
            sheet.key((middle + across, y.start + _BELOW + down), _wrapped(series.label), pen)
    for label, value in panel.marks.items():
        if math.isfinite(place := x(value)):
            sheet.curve([(place, y.start), (place, y.end)], Pen(GREY, "dotted", width=1))
            sheet.text((place - 5, top + 2), wording.one_line(label), 8, "end", turn=-90)
    sheet.text((middle, top - 9), _wrapped(panel.title), 9.5)
    sheet.text((middle, y.start + 25), wording.one_line(panel.xlabel))
    sheet.text((left - 52, top + _HEIGHT / 2), _wrapped(panel.ylabel, 38), turn=-90)


def _series(sheet: Sheet, series: Series, colour: str, x: Axis, y: Axis) -> Pen:
    lengths = {len(v) for v in (series.x, series.y, series.low, series.high) if v is not None}
    if len(lengths) > 1:
        raise ValueError("x and y must have same length in each series, and so must its band.")
    if series.low is not None and series.high is not None:
        # An interval that reaches zero on a logarithmic axis is drawn from the estimate.
        lows = [
            v if math.isnan(y(low)) else low for low, v in zip(series.low, series.y, strict=True)
        ]
        below, above = (
            [(x(u), y(v)) for u, v in zip(series.x, ends, strict=True)]
            for ends in (lows, series.high)
        )
        if series.style == "points":
            for interval in zip(below, above, strict=True):
                sheet.curve(interval, Pen(colour, width=1))
        else:
            sheet.shade(below + above[::-1], colour, 0.18)
    # Dots show where a sparse curve was measured, and a line through one point has no length.
    line, most_dotted = _STYLES[series.style]
    pen = Pen(colour, line, "dot" if len(series.x) <= most_dotted else "")
    sheet.curve([(x(u), y(v)) for u, v in zip(series.x, series.y, strict=True)], pen)
    return pen


def _legend(panel: Panel) -> dict[int, tuple[float, float]]:
    """The place of each labelled series, by its number, from the middle of the legend's top."""
    labels = {n: label for n, s in enumerate(panel.series) if (label := _wrapped(s.label))}
    if not labels:
        return {}
    width = max(map(key_width, labels.values()))
    height = LINE * max(len(label.splitlines()) for label in labels.values())
    columns = max(1, min(len(labels), int((_WIDTH + _LEFT) // width)))
    return {
        number: ((place % columns - columns / 2) * width, place // columns * height)
        for place, number in enumerate(labels)
    }


def _wrapped(label: str, width: int = _CHARACTERS) -> str:
    return textwrap.fill(wording.one_line(label), width, max_lines=2, placeholder=" …")
