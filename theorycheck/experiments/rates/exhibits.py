"""The table and the figure that show the trends along a claim's rays."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from ...results import Figure, Panel, Series, Table
from ..confidence import exponent
from ..points import Point
from .trends import Trend


def fitted_exponent(x: Sequence[float], y: Sequence[float]) -> str:
    """The p in y ∝ x^p with its interval, in words."""
    if (fit := exponent(x, y)) is None:
        return "none"
    low, value, high = (round(limit, 2) + 0.0 for limit in fit)
    return f"{value:.2f} ({low:.2f} to {high:.2f})"


def table(trends: Sequence[Trend], name: str, order: Callable[[Point], float] | None) -> Table:
    """One row for each ray. With `order`, also its exponent and that of the quantity itself."""
    rows: list[dict[str, Any]] = []
    for trend in trends:
        ray, values = trend.ray, trend.constants
        row: dict[str, Any] = {"Ray": ray.span, "With": ray.setting}
        if order:
            orders = [order(point) for point in ray.points]
            claimed = exponent(ray.values, orders)
            measured = [c * o for c, o in zip(values, orders, strict=True)]
            row["Claimed exponent"] = claimed and round(claimed.value, 2) + 0.0
            row["Measured exponent"] = fitted_exponent(ray.values, measured)
        rows.append(
            row
            | {
                f"Range of {name}": f"{min(values):.3g} to {max(values):.3g}",
                f"Exponent of {name}": fitted_exponent(ray.values, values),
                "Resolution": f"{trend.growth.high:.3g}",
                "Trend": "falling" if trend.lower and trend.outcome == "growing" else trend.outcome,
            }
        )
    return Table(
        title="Growth along rays",
        columns=list(rows[0]),
        rows=[list(row.values()) for row in rows],
        caption="Exponents are least-squares slopes on logarithmic axes, with 95% intervals. The "
        "resolution is the greatest factor of drift over the far half that the trials leave open.",
    )


def figure(trends: Sequence[Trend], name: str) -> Figure:
    """The constant against the parameter, one panel for each ray."""
    return Figure(title=f"{name} along each ray", panels=[_panel(t, name) for t in trends])


def _panel(trend: Trend, name: str) -> Panel:
    shown = [
        (float(x), constant)
        for x, constant in zip(trend.ray.values, trend.constants, strict=True)
        if 0 < constant < math.inf
    ]
    return Panel(
        title=trend.ray.setting,
        xlabel=trend.ray.parameter,
        ylabel=name,
        series=[Series(label=name, x=[x for x, _ in shown], y=[y for _, y in shown])],
        xscale="log",
        yscale="log",
    )
