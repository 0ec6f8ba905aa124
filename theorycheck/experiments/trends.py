"""From the trends along a claim's rays to its verdict, table and figure."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from ..errors import InputError
from ..results import Figure, Finding, Panel, Series, Table, Verdict
from .confidence import FALSE_ALARM, Estimate, exponent, margin
from .growth import Gauge, Trend, follow
from .parametric import Parametric
from .points import Point, Ray, show


def checked_rays(id: str, rays: Ray | Sequence[Ray]) -> tuple[Ray, ...]:
    """One ray or several, as a tuple."""
    listed = tuple(rays) if isinstance(rays, Sequence) else (rays,)
    if not listed or not all(isinstance(ray, Ray) for ray in listed):
        raise InputError(f"Claim {id} needs rays, as in rays=[tc.Ray('n', [100, 1000, 10000])].")
    return listed


def judge(
    claim: Parametric,
    rays: Sequence[Ray],
    gauge: Gauge,
    *,
    name: str,
    logs: int = 0,
    lower: Sequence[bool] = (False,),
    order: Callable[[Point], float] | None = None,
) -> Finding:
    """Whether the constant called `name` stays bounded on every ray, in each sense in `lower`.

    With `order`, the table also gives the exponents of the order and of the quantity itself.
    """
    for ray in rays:
        for point in ray.points:
            if unmet := claim.unmet(point):
                reason = (
                    f"The ray in {ray.parameter} leaves the hypotheses: {unmet} fails at "
                    f"{show(point)}. Shorten it, or tie another parameter to {ray.parameter}."
                )
                return Finding(verdict="inconclusive", evidence="statistical", reason=reason)
    chance = FALSE_ALARM / (len(rays) * len(lower))
    by_ray = [
        [follow(ray, gauge, logs=logs, lower=side, chance=chance) for side in lower] for ray in rays
    ]
    trends = [max(sides, key=_severity) for sides in by_ray]
    worst = max(trends, key=_severity)
    verdict, reason = _conclusion(worst, trends, name, lower)
    return Finding(
        verdict=verdict,
        evidence="statistical",
        margin=margin(worst.growth, worst.allowed),
        reason=reason,
        tried=[
            f"Followed {_range(ray)}" + (f", with {ray.setting}." if ray.others else ".")
            for ray in rays
        ],
        tables=[_table(trends, name, order)],
        figures=[Figure(title=f"{name} along each ray", panels=[_panel(t, name) for t in trends])],
    )


def _severity(trend: Trend) -> tuple[int, float]:
    return ("bounded", "unclear", "growing").index(trend.outcome), trend.growth / trend.allowed


def _range(ray: Ray) -> str:
    return f"{ray.parameter} from {ray.values[0]:.3g} to {ray.values[-1]:.3g}"


def _values(trend: Trend) -> list[float]:
    return [constant.value for constant in trend.constants]


def _interval(fit: Estimate | None) -> str:
    if fit is None:
        return "none"
    low, value, high = (round(x, 2) + 0.0 for x in fit)
    return f"{value:.2f} ({low:.2f} to {high:.2f})"


def _conclusion(
    worst: Trend, trends: Sequence[Trend], name: str, lower: Sequence[bool]
) -> tuple[Verdict, str]:
    fit = _interval(exponent(worst.ray.values, _values(worst)))
    drift = f"Along {_range(worst.ray)}, {name} {'falls' if worst.lower else 'grows'}"
    if worst.outcome == "growing":
        return "refuted", (
            f"{drift} with exponent {fit}. Fresh samples show more than logarithms explain on "
            f"both halves of that range, with a false-alarm chance of at most {FALSE_ALARM:g}. "
            "That the trend goes on beyond the range is assumed."
        )
    if worst.outcome == "unclear":
        return "inconclusive", (
            f"{drift} by a factor of {worst.growth:.3g} over the far half, but not as a sustained "
            "power law clear of the noise. Extend the ray, start it later, or raise `trials`."
        )
    values = [value for trend in trends for value in _values(trend)]
    limits = [f"at least {min(values):.3g}" if s else f"at most {max(values):.3g}" for s in lower]
    ranges = "; ".join(dict.fromkeys(_range(trend.ray) for trend in trends))
    return "held", f"No power-law drift: {name} is {' and '.join(limits)} along {ranges}."


def _table(trends: Sequence[Trend], name: str, order: Callable[[Point], float] | None) -> Table:
    rows: list[dict[str, Any]] = []
    for trend in trends:
        ray, values = trend.ray, _values(trend)
        row: dict[str, Any] = {"Ray": _range(ray), "With": ray.setting}
        if order:
            orders = [order(point) for point in ray.points]
            claimed = exponent(ray.values, orders)
            measured = exponent(ray.values, [c * o for c, o in zip(values, orders, strict=True)])
            row["Claimed exponent"] = claimed and round(claimed.value, 2) + 0.0
            row["Measured exponent"] = _interval(measured)
        rows.append(
            row
            | {
                f"Range of {name}": f"{min(values):.3g} to {max(values):.3g}",
                f"Exponent of {name}": _interval(exponent(ray.values, values)),
                "Resolution": round(trend.resolution, 2),
                "Trend": "falling" if trend.lower and trend.outcome == "growing" else trend.outcome,
            }
        )
    return Table(
        title="Growth along rays",
        columns=list(rows[0]),
        rows=[list(row.values()) for row in rows],
        caption="Exponents are least-squares slopes on logarithmic axes, with 95% intervals. The "
        "resolution is the least exponent that the ray could tell from a logarithm.",
    )


def _panel(trend: Trend, name: str) -> Panel:
    shown = [
        (float(x), constant.value)
        for x, constant in zip(trend.ray.values, trend.constants, strict=True)
        if 0 < constant.value < math.inf
    ]
    return Panel(
        title=trend.ray.setting,
        xlabel=trend.ray.parameter,
        ylabel=name,
        series=[Series(label=name, x=[x for x, _ in shown], y=[y for _, y in shown])],
        xscale="log",
        yscale="log",
    )
