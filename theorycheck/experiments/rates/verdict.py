"""From the trends along a claim's rays to its verdict."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cache

from ...results import Finding, Verdict
from ..confidence import FALSE_ALARM, margin
from ..parametric import Parametric
from ..points import Point, show
from .curves import Curve, Fit
from .exhibits import figure, fitted_exponent, table
from .rays import Ray
from .trends import Trend, follow


def judge(
    claim: Parametric,
    rays: Sequence[Ray],
    fit: Callable[[Point, int], Fit],
    *,
    most: float,
    name: str,
    logs: int = 0,
    lower: Sequence[bool] = (False,),
    order: Callable[[Point], float] | None = None,
) -> Finding:
    """Whether the constant called `name` stays bounded on every ray, in each sense in `lower`.

    A point gets up to `most` times its first trials. `order` is what the constant multiplies.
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

    def along(ray: Ray, may_hold: bool) -> Trend:
        fits = cache(lambda x, size: fit(ray.at(x), size))
        curves = (Curve(ray, fits, side, logs, claim.unmet) for side in lower)
        return max((follow(c, most, chance, may_hold=may_hold) for c in curves), key=_severity)

    trends: list[Trend] = []
    for ray in rays:
        trends.append(along(ray, all(trend.outcome == "bounded" for trend in trends)))
    worst = max(trends, key=_severity)
    verdict, reason = _conclusion(worst, trends, name, lower)
    return Finding(
        verdict=verdict,
        evidence="statistical",
        margin=margin(worst.growth.value, worst.allowed),
        reason=reason,
        tried=[
            f"Followed {ray.span}" + (f", with {ray.setting}." if ray.others else ".")
            for ray in rays
        ],
        tables=[table(trends, name, order)],
        figures=[figure(trends, name)],
    )


def _severity(trend: Trend) -> tuple[int, float]:
    rank = ("bounded", "unclear", "growing").index(trend.outcome)
    return rank, trend.growth.value / trend.allowed


def _conclusion(
    worst: Trend, trends: Sequence[Trend], name: str, lower: Sequence[bool]
) -> tuple[Verdict, str]:
    along = f"Along {worst.ray.span}, {name}"
    if worst.outcome == "growing":
        if worst.lower and worst.constants[-1] == 0:
            drift = "is zero at the end of the ray,"
        else:
            drift = (
                f"{'falls' if worst.lower else 'grows'} with exponent "
                f"{fitted_exponent(worst.ray.values, worst.constants)}, with no sign of "
                "flattening. Over the far half that is more than logarithms explain,"
            )
        return "refuted", (
            f"{along} {drift} with a false-alarm chance of at most {FALSE_ALARM:g}. "
            "That the trend goes on beyond the range is assumed."
        )
    if worst.outcome == "unclear" and worst.growth.high == math.inf and worst.growth.low == 0:
        return "inconclusive", (
            f"{along} is beyond the resolution of the run over the far half. Raise `trials`, or "
            "keep the ray where there is something to measure."
        )
    if worst.outcome == "unclear":
        low, value, high = worst.growth
        return "inconclusive", (
            f"{along} {'falls' if worst.lower else 'grows'} by a factor of {value:.3g} ({low:.3g} "
            f"to {high:.3g}) over the far half. It is neither seen to level off, nor to keep to a "
            "power law. Extend the ray, raise `trials`, or state a missing logarithm."
        )
    values = [value for trend in trends for value in trend.constants]
    limits = [f"at least {min(values):.3g}" if s else f"at most {max(values):.3g}" for s in lower]
    ranges = "; ".join(dict.fromkeys(trend.ray.span for trend in trends))
    resolution = max(1, *(trend.growth.high for trend in trends))
    return "held", (
        f"No lasting drift: {name} is {' and '.join(limits)} along {ranges}. The resolution is a "
        f"factor of {resolution:.3g} over the far half of a ray."
    )
