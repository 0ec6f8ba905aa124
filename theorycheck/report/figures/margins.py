"""The overview figure: how far each result is from failing, or from holding."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ...results import Result
from .. import wording
from ..index import Index
from .canvas import BLUE, GREEN, GREY, RED, canvas, svg, threshold, ticks

# Inches.
_PLOT, _ROW, _LETTER, _ABOVE, _BELOW = 3.0, 0.19, 0.06, 0.75, 0.6
_MOST_IN_ONE_COLUMN = 24
_MOST_ROWS = 120
_LONGEST_ID = 34

_REPAIR, _READING = "its repair", "a reading"
_LOOKS: dict[str, dict[str, Any]] = {
    "refuted (exact)": {"color": RED, "marker": "o"},
    "refuted (statistical)": {"color": RED, "marker": "s", "markerfacecolor": "white"},
    _READING: {"color": GREY, "marker": "s", "markerfacecolor": "white"},
    "held": {"color": BLUE, "marker": "o"},
    "held (statistical)": {"color": BLUE, "marker": "s", "markerfacecolor": "white"},
    "proved": {"color": "black", "marker": "o"},
    "inconclusive": {"color": GREY, "marker": "x"},
    _REPAIR: {"color": GREEN, "marker": "D"},
}


def draw_margins(results: Sequence[Result], index: Index) -> bytes:
    """A row for each result, the most violated first, with the margin of its repair."""
    shown = sorted(results, key=lambda result: result.margin or 0)[:_MOST_ROWS]
    repairs = [[r for r in index.repairs[result.id] if r.passed] for result in shown]
    margins = [[r.margin for r in group if r.margin is not None] for group in repairs]
    rows = list(zip(shown, margins, strict=True))
    values = [0.01, 2, *(m for result, repaired in rows for m in (result.margin or 0, *repaired))]
    length = len(rows) if len(rows) <= _MOST_IN_ONE_COLUMN else math.ceil(len(rows) / 2)
    columns = [rows[start : start + length] for start in range(0, len(rows), length)]
    labels = _LETTER * max(len(_name(result)) for result in shown) + 0.3
    plot = _PLOT * (2 if len(columns) == 1 else 1.1)
    width, height = len(columns) * (labels + plot) + 0.25, _ABOVE + length * _ROW + _BELOW
    with canvas(width, height) as sheet:
        for number, column in enumerate(columns):
            left = number * (labels + plot) + labels
            box = (left / width, _BELOW / height, plot / width, length * _ROW / height)
            _column(sheet.add_axes(box), column, length, values)
        kinds = {*map(_kind, shown), *([_REPAIR] if any(margins) else [])}
        keys = [Line2D([], [], ls="", label=k, **look) for k, look in _LOOKS.items() if k in kinds]
        part = f" (the lowest {len(shown)} of {len(results):,})" * (len(shown) < len(results))
        title = f"Worst relative margin of each result{part}"
        sheet.suptitle(title, y=1 - 0.1 / height, size=11, weight="bold")
        sheet.legend(
            handles=keys,
            loc="upper center",
            bbox_to_anchor=(0.5, 1 - 0.32 / height),
            ncols=len(keys),
            handletextpad=0,
            columnspacing=1,
        )
        return svg(sheet)


def _column(
    axes: Axes, rows: Sequence[tuple[Result, list[float]]], length: int, values: Sequence[float]
) -> None:
    edge, least = 3 * max(map(abs, values)), threshold(values)
    stride = math.ceil(-math.log10(least) / 3)
    axes.set_xscale("symlog", linthresh=least, linscale=stride / 2)
    axes.axvspan(-edge, 0, color=RED, alpha=0.06, linewidth=0)
    axes.axvline(0, color=GREY, linewidth=0.8)
    for row, (result, repaired) in enumerate(rows):
        look = _LOOKS.get(_kind(result), _LOOKS["inconclusive"])
        margin = result.margin or 0
        # One that is too small for the axis still shows its sign.
        ends = [0, margin and math.copysign(max(abs(margin), least / 2), margin)]
        axes.plot(ends, [row, row], markevery=[1], markersize=5, linewidth=1.1, **look)
        axes.plot(repaired, [row] * len(repaired), ls="", **_LOOKS[_REPAIR])
    axes.set_xlim(-edge, edge)
    axes.set_ylim(length - 0.4, -0.6)
    ticks(axes.xaxis, "symlog")
    axes.set_xticks([0, *(sign / 10 ** (k * stride) for sign in (-1, 1) for k in range(3))])
    axes.tick_params(axis="x", labelsize=7.5)
    axes.set_yticks(range(len(rows)), [_name(result) for result, _ in rows], size=8)
    axes.set_xlabel("← violated  |  room to spare →", color=GREY)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid()


def _kind(result: Result) -> str:
    return _READING if wording.is_reading(result) else wording.verdict(result)


def _name(result: Result) -> str:
    return wording.shortened(result.id, _LONGEST_ID)
