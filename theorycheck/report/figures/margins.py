"""The overview figure: how far each result is from failing, or from holding."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from ...results import Result
from .. import wording
from ..index import Index
from .axes import RULE, Axis, frame
from .sheet import BLUE, GREEN, GREY, LETTER, RED, Pen, Sheet, key_width

_PLOT, _ROW, _ABOVE, _BELOW = 238, 13.7, 54, 40
_MOST_IN_ONE_COLUMN = 24
_MOST_ROWS = 120
_LONGEST_ID = 34

_REPAIR, _READING = "its repair", "a reading"
_PENS = {
    "refuted (exact)": Pen(RED, "", "dot"),
    "refuted (statistical)": Pen(RED, "", "square"),
    _READING: Pen(GREY, "", "square"),
    "held": Pen(BLUE, "", "dot"),
    "held (statistical)": Pen(BLUE, "", "square"),
    "proved": Pen("black", "", "dot"),
    "inconclusive": Pen(GREY, "", "cross"),
    _REPAIR: Pen(GREEN, "", "diamond"),
}

Row = tuple[Result, list[float]]
"""A result, and the margins of its repairs."""


def draw_margins(results: Sequence[Result], index: Index) -> bytes:
    """A row for each result, the most violated first, with the margin of its repair."""
    shown = sorted(results, key=lambda result: result.margin or 0)[:_MOST_ROWS]
    repairs = [[r for r in index.repairs[result.id] if r.passed] for result in shown]
    margins = [[r.margin for r in group if r.margin is not None] for group in repairs]
    rows = list(zip(shown, margins, strict=True))
    values = [0.01, 2, *(m for result, repaired in rows for m in (result.margin or 0, *repaired))]
    values += [-value for value in values]
    kinds = {*map(_kind, shown), *([_REPAIR] if any(margins) else [])}
    legend = {kind: key_width(kind) for kind in _PENS if kind in kinds}

    columns = 1 if len(rows) <= _MOST_IN_ONE_COLUMN else 2
    length = math.ceil(len(rows) / columns)
    labels = LETTER * max(len(_name(result)) for result in shown) + 22
    width = max(columns * labels + 2 * _PLOT + 18, sum(legend.values()))
    across = (width - 18) / columns
    sheet = Sheet(width, _ABOVE + length * _ROW + _BELOW)
    y = Axis("linear", [], _ABOVE + length * _ROW, _ABOVE)
    for column in range(columns):
        x = Axis("symlog", values, column * across + labels, (column + 1) * across)
        _column(sheet, rows[column * length :][:length], x, y)

    part = f" (the lowest {len(shown)} of {len(results):,})" * (len(shown) < len(results))
    sheet.text((width / 2, 14), f"Worst relative margin of each result{part}", 12)
    left = (width - sum(legend.values())) / 2
    for kind, room in legend.items():
        sheet.key((left, 35), kind, _PENS[kind])
        left += room
    return bytes(sheet)


def _column(sheet: Sheet, rows: Sequence[Row], x: Axis, y: Axis) -> None:
    levels = {y.end + (number + 0.5) * _ROW: row for number, row in enumerate(rows)}
    frame(sheet, x, y, {level: _name(result) for level, (result, _) in levels.items()}, 8)
    zero = [(x(0), y.start), (x(0), y.end)]
    sheet.shade([*zero, (x.start, y.end), (x.start, y.start)], RED, 0.06)
    sheet.curve(zero, RULE)
    for level, (result, repaired) in levels.items():
        pen, margin = _PENS.get(_kind(result), _PENS["inconclusive"]), result.margin or 0
        # One that is too small for the axis still shows its sign.
        end = x(margin and math.copysign(max(abs(margin), x.threshold / 2), margin)), level
        sheet.curve([(x(0), level), end], replace(pen, line="solid", marker="", width=1.1))
        sheet.curve([end], pen)
        sheet.curve([(x(margin), level) for margin in repaired], _PENS[_REPAIR])
    sheet.text((x(0), y.start + 25), "← violated | room to spare →")


def _kind(result: Result) -> str:
    return _READING if wording.is_reading(result) else wording.verdict(result)


def _name(result: Result) -> str:
    return wording.shortened(result.id, _LONGEST_ID)
