"""Axes: where a value lies on the sheet, and which values are marked."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping

from .sheet import GREY, Pen, Sheet

RULE = Pen(GREY, width=0.8)

_GRID = Pen("#e8e8e8", width=0.8)
_MOST_TICKS, _PADDING = 6, 0.05
# Values that differ by less than this share of their size are shown as a constant.
_FLAT = 1e-5
# Larger values would overflow in the arithmetic of an axis, and smaller ones underflow.
_HUGE = 1e300
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Axis:
    """A `linear`, `log` or `symlog` scale that shows `values` between two places on the sheet.

    A `symlog` scale is linear up to `threshold`, which is at the smallest value, within reason.
    """

    def __init__(self, scale: str, values: Iterable[float], start: float, end: float) -> None:
        self.scale, self.start, self.end = scale, start, end
        shown = [v for v in values if abs(v) < _HUGE and (v > 0 or scale != "log")] or [1]
        sizes = [abs(v) for v in shown if abs(v) > 1 / _HUGE] or [1]
        self.threshold = 10.0 ** math.floor(math.log10(max(min(sizes), 1e-12 * max(sizes))))
        self._decades = math.floor(math.log10(max(sizes) / self.threshold))
        self._linear = max(1, self._decades / _MOST_TICKS)
        low, high = self._scaled(min(shown)), self._scaled(max(shown))
        padding = _PADDING * (high - low)
        if scale == "log":
            # Stretched over the whole axis, the noise in a constant would look like a trend.
            padding = max(padding, (1 - high + low) / 2)
        elif high - low <= _FLAT * max(-low, high) + 1 / _HUGE:
            padding = _PADDING * max(sizes) if scale == "linear" else 1
        self._low, self._high = low - padding, high + padding

    def __call__(self, value: float) -> float:
        """Its place on the sheet; NaN if the axis does not show it."""
        share = (self._scaled(value) - self._low) / (self._high - self._low)
        return self.start + share * (self.end - self.start) if 0 <= share <= 1 else math.nan

    def ticks(self) -> dict[float, str]:
        """Round values with their labels, by their places."""
        values = self._steps() if self.scale == "linear" else self._powers()
        return {self(value): _label(value) for value in values if math.isfinite(self(value))}

    def _scaled(self, value: float) -> float:
        if self.scale == "linear":
            return value
        if self.scale == "log":
            return math.log10(value) if value > 0 else math.nan
        size = abs(value) / self.threshold
        return math.copysign(self._linear * min(size, 1) + math.log10(max(size, 1)), value)

    def _steps(self) -> list[float]:
        least = (self._high - self._low) / _MOST_TICKS
        unit = 10.0 ** math.floor(math.log10(least))
        step = next(m * unit for m in (1, 2, 5, 10) if m * unit >= least)
        return [n * step for n in range(int(self._low // step), int(self._high // step) + 1)]

    def _powers(self) -> list[float]:
        span = self._high - self._low
        stride, digits = math.ceil(span / _MOST_TICKS), (1, 2, 5) if span < 2.3 else (1,)
        if self.scale == "log":
            powers = range(math.floor(self._low / stride) * stride, math.ceil(self._high), stride)
            return [float(f"{digit}e{power}") for power in powers for digit in digits]
        # They run down from the greatest, and leave room beside zero.
        powers = range(self._decades, math.ceil(max(stride - self._linear, 0)) - 1, -stride)
        sizes = [digit * self.threshold * 10**power for power in powers for digit in digits]
        return [0, *sizes, *(-size for size in sizes)]


def frame(sheet: Sheet, x: Axis, y: Axis, rows: Mapping[float, str], size: float = 9) -> None:
    """The grid and the two axes, with the ticks of `x`, and the labels in `rows` beside `y`."""
    for place, label in x.ticks().items():
        sheet.curve([(place, y.start + 3), (place, y.end)], _GRID)
        sheet.text((place, y.start + 11), label, size)
    for place, label in rows.items():
        sheet.curve([(x.start - 3, place), (x.end, place)], _GRID)
        sheet.text((x.start - 6, place), label, size, "end")
    sheet.curve([(x.start, y.end), (x.start, y.start), (x.end, y.start)], RULE)


def _label(value: float) -> str:
    sign, size = "−" * (value < 0), abs(value)
    digits, _, exponent = f"{size:e}".partition("e")
    if -3 < int(exponent) < 4:
        return f"{sign}{size:.7g}"
    factor = "" if float(digits) == 1 else f"{float(digits):.7g}·"
    return f"{sign}{factor}10" + str(int(exponent)).translate(_SUPERSCRIPTS)
