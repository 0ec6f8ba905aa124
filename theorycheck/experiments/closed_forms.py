"""Deciding a tail bound from a formula for the tail: screened in mpmath, certified in Arb."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import mpmath
from flint import arb, ctx

from ..claims.propositions import Inequality
from ..errors import InputError, NotCertified
from ..expr.numbers import rational
from ..expr.operands import number
from ..kernel import reals
from ..kernel.certificates import certify
from ..kernel.evaluator import Evaluator
from ..operations.relations import Eq
from ..results import Finding, Witness
from ..settings import Settings
from .confidence import FALSE_ALARM
from .observations import Observation, figures, survey, table
from .points import Point, arguments, show
from .tail_claims import TailClaim

_BITS = 256
# Floats carry the threshold and the bound to the screening, so it cannot see less than this.
_NEAR = 1e-9


class _Balls:
    """Arb's functions, called as mpmath's are: `f.erfc(x)` and `f.pi`."""

    @property
    def pi(self) -> arb:
        return arb.pi()

    def __getattr__(self, name: str) -> Callable[..., arb]:
        method = getattr(arb, name)
        return lambda x: method(arb(x))


def decide_exactly(
    claim: TailClaim, tail: Callable[..., Any], points: Sequence[Point], settings: Settings
) -> Finding:
    """The verdict from the exact tail at every point, once the sampler has agreed with it."""
    sampled, draws = survey(claim, points, settings)
    seen = [_with_tail(claim, tail, one, FALSE_ALARM / (2 * len(points))) for one in sampled]
    seen.sort(key=lambda one: one.suspicion, reverse=True)
    worst, witness, failure = seen[0], None, None
    for one in (one for one in seen if one.margin < _NEAR):
        try:
            worst, witness = one, certify_tail(claim, tail, one.point)
            break
        except NotCertified as error:
            failure = failure or error
    found = Finding(
        verdict="held",
        evidence="search",
        margin=max(worst.margin, 0.0),
        points=len(points),
        reason=f"At {show(worst.point) or 'its one point'} the probability is {worst.exact:.4g}, "
        f"against a claimed bound of {worst.claimed:.4g}.",
        tried=[
            f"Evaluated the exact tail at {len(points):,} settings of the parameters.",
            f"Checked its formula against {draws:,} draws.",
        ],
        tables=[table("The worst settings", seen)],
        figures=figures(seen, worst.point),
    )
    if witness:
        return replace(
            found, verdict="refuted", evidence="exact", margin=witness.margin, witness=witness
        )
    if worst.margin < -_NEAR:
        reason = f"{found.reason} That could not be certified: {failure}. Try simpler values."
        return replace(found, verdict="inconclusive", margin=worst.margin, reason=reason)
    return found


def certify_tail(claim: TailClaim, tail: Callable[..., Any], point: Point) -> Witness:
    """The witness that the exact tail exceeds its bound at a point, or `NotCertified`."""
    threshold, bound = claim.formulas
    numbers = {name: rational(v) for name, v in point.items() if not isinstance(v, str)}

    def statement(least: Fraction) -> Inequality:
        # The second link only brings in the threshold's variables, whose ranges must be checked.
        links = [number(least) <= bound, Eq(threshold, threshold)]
        return Inequality(claim.id, links, given=claim.regions)

    outline = statement(Fraction(0))
    if any(numbers[dim.name] % 1 for dim in outline.dims):
        raise NotCertified("a dimension is not a whole number")
    dims = {dim.name: int(numbers[dim.name]) for dim in outline.dims}
    inputs = {v: [[numbers[v.data.name]]] for v in outline.variables}
    with ctx.workprec(_BITS):
        balls = {**point, **{name: arb(reals.from_fraction(v)) for name, v in numbers.items()}}
        try:
            x = arb(Evaluator(dims, inputs)(threshold))
            least, _ = reals.bounds(arb(tail(_Balls(), x, **arguments(tail, balls, skip=2))))
        except reals.Undefined as error:
            raise NotCertified(f"the tail has no value there: {error}") from None
    values = {v.data.name: numbers[v.data.name] for v in outline.variables}
    witness = certify(statement(reals.to_fraction(least)), dims, values)
    return replace(witness, values={n: str(v) for n, v in numbers.items() if n not in dims})


def _with_tail(
    claim: TailClaim, tail: Callable[..., Any], seen: Observation, chance: float
) -> Observation:
    with mpmath.workprec(_BITS):
        passed = {
            name: value if isinstance(value, str) else mpmath.mpf(value)
            for name, value in arguments(tail, seen.point, skip=2).items()
        }
        exact = float(tail(mpmath, mpmath.mpf(claim.sides(seen.point)[0]), **passed))
    low, high = seen.limits(chance)
    if not low <= exact <= high:
        raise InputError(
            f"The tail formula of {claim.statistic.label.text} gives {exact:.4g} at "
            f"{show(seen.point)}, but its sampler gave {seen.hits:,} events in {seen.trials:,} "
            "draws. Correct whichever is wrong."
        )
    return replace(seen, exact=exact)
