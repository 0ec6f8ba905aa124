"""Deciding a tail bound from a formula for the tail, in ball arithmetic."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Literal

from flint import arb, ctx

from ...errors import InputError, NotCertified
from ...expr.graph import dimensions, walk
from ...expr.numbers import Rounded, as_text, rational
from ...kernel import reals
from ...kernel.rounding import rounding_advice
from ...operations.leaves import unnamed
from ...results import Finding, Witness
from ...settings import Settings
from ..confidence import FALSE_ALARM, proportion
from ..points import Point, arguments, show
from .claim import TailClaim
from .enclosures import Enclosure, Functions
from .exhibits import figures, table
from .observations import VACUOUS, Observation, survey

Tail = Callable[..., Any]

_WORST_FIRST = ("exceeded", "undecided", "met")
_PRECISIONS = (256, 2048, 16384)
# Balls cannot prove that two numbers are equal. Those that agree to this many bits count as equal.
_EQUAL = 1000
_DIGITS = 10


@dataclass(frozen=True)
class ExactTail:
    """The exact tail at a point against its bound. `obstacle` is why it is undecided."""

    outcome: Literal["exceeded", "undecided", "met"]
    tail: arb
    bound: arb
    obstacle: str = ""

    @property
    def margin(self) -> float:
        """The relative slack, which floats can hold even where they cannot hold the sides."""
        slack = (self.bound - self.tail) / self.bound.max(self.tail)
        return float(slack) if slack > 0 or slack < 0 else 0.0


def decide_exactly(
    claim: TailClaim, tail: Tail, points: Sequence[Point], settings: Settings
) -> Finding:
    """The verdict from the exact tail at every point, once the sampler has agreed with it."""
    sampled, draws = survey(claim, points, settings)
    compared = [(_compare(claim, tail, seen.point), seen) for seen in sampled]
    compared.sort(
        key=lambda pair: (_WORST_FIRST.index(pair[0].outcome), pair[1].vacuous, pair[0].margin)
    )
    seen = [_with_tail(claim, *pair, FALSE_ALARM / (2 * len(points))) for pair in compared]
    found = Finding(
        verdict="inconclusive",
        evidence="search",
        margin=compared[0][0].margin,
        points=len(points),
        tried=[
            f"Evaluated the exact tail at {len(points):,} settings of the parameters.",
            f"Checked its formula against {draws:,} draws.",
        ],
        tables=[table("The worst settings", seen)],
        figures=figures(seen, seen[0].point),
    )
    obstacle = compared[0][0].obstacle
    for comparison, one in compared:
        if comparison.outcome != "exceeded":
            break
        try:
            witness = certify_tail(claim, tail, one.point)
        except NotCertified as error:
            obstacle = obstacle or str(error)
        else:
            refuted = replace(found, verdict="refuted", evidence="exact", witness=witness)
            return replace(refuted, margin=witness.margin, reason=_sides(comparison, one.point))
    reason = _sides(compared[0][0], seen[0].point)
    if obstacle:
        return replace(found, reason=f"{reason} {obstacle}")
    if seen[0].vacuous:
        return replace(found, reason=VACUOUS)
    return replace(found, verdict="held", reason=reason)


def certify_tail(claim: TailClaim, tail: Tail, point: Point) -> Witness:
    """The witness that the exact tail exceeds its bound at a point, or `NotCertified`."""
    if unmet := claim.unmet(point, surely=True):
        raise NotCertified(f"The hypothesis {unmet} is not certain to hold there.")
    found = _compare(claim, tail, point, blurred=True)
    if found.outcome != "exceeded":
        raise NotCertified(found.obstacle or "The bound holds there.")
    dims = {dim.name: int(point[dim.name]) for dim in dimensions(claim.roots)}
    numbers = {n: v for n, v in point.items() if not (isinstance(v, str) or n in dims)}
    lhs, rhs = _decimals(found)
    values = {name: as_text(rational(value)) for name, value in numbers.items()}
    return Witness(dims=dims, values=dict(values), lhs=lhs, rhs=rhs, margin=found.margin)


def _compare(claim: TailClaim, tail: Tail, point: Point, blurred: bool = False) -> ExactTail:
    """With `blurred`, a rounded float stands for all that may have been meant by it."""
    for bits in _PRECISIONS:
        at, obstacle = claim.exactly(point, blurred), "The two cannot be told apart."
        f, read = Functions(at), reals.meant if blurred else reals.from_fraction
        with ctx.workprec(bits):
            try:
                threshold, bound = claim.exact_sides(at, point)
                passed = {
                    name: v if isinstance(v, str) else Enclosure(read(rational(v)), f)
                    for name, v in arguments(tail, point, skip=2).items()
                }
                exact = f.read(tail(f, Enclosure(threshold, f), **passed))
            except (reals.Undefined, ZeroDivisionError, OverflowError) as error:
                exact = bound = arb("nan")
                obstacle = f"The tail could not be evaluated there: {error}."
            sign, sides = reals.sign(bound - exact), (arb(exact), arb(bound))
        if sign is not None or min(side.rel_accuracy_bits() for side in sides) > _EQUAL:
            return ExactTail("exceeded" if sign == -1 else "met", *sides)
    listed = (rational(v) for v in point.values() if isinstance(v, float))
    stated = (unnamed(node).data for node in walk(claim.formulas))
    floats = [x for x in (*f.rounded, *listed, *stated) if isinstance(x, Rounded)]
    if blurred and floats:
        obstacle = rounding_advice(floats)
    return ExactTail("undecided", *sides, obstacle)


def _with_tail(
    claim: TailClaim, comparison: ExactTail, seen: Observation, chance: float
) -> Observation:
    low, _, high = proportion(seen.hits, seen.trials, chance)
    if comparison.tail < low or comparison.tail > high:
        raise InputError(
            f"The tail formula of {claim.statistic.label.text} gives {float(comparison.tail):.4g} "
            f"at {show(seen.point)}, but its sampler gave {seen.hits:,} events in {seen.trials:,} "
            "draws. Correct whichever is wrong."
        )
    return replace(seen, exact=float(comparison.tail) if comparison.tail.is_finite() else None)


def _sides(found: ExactTail, point: Point) -> str:
    tail, bound = (_decimal(side, 4) for side in (found.tail, found.bound))
    where = show(point) or "its one point"
    return f"At {where} the probability is {tail}, against a claimed bound of {bound}."


def _decimals(found: ExactTail) -> list[str]:
    """Both sides, with enough digits to show where they part."""
    parting = 4 - Decimal(found.margin).adjusted()
    return [_decimal(side, max(_DIGITS, parting)) for side in (found.tail, found.bound)]


def _decimal(value: arb, digits: int) -> str:
    return re.sub(r"(\.\d*?)0*(?=e|$)", lambda m: m[1].rstrip("."), value.str(digits, radius=False))
