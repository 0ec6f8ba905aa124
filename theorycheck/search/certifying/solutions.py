"""From a point that nearly meets some equations to those that the kernel may certify."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

import numpy as np
from flint import ctx

from ...expr.nodes import Expr
from ...kernel.entries import Unknown
from ...kernel.existence import Box, BoxEvaluator
from ...kernel.reals import Undefined
from ...lowering.instances import Instance
from ..screening.space import Point, Space, as_floats, as_point
from .jacobians import count_entries
from .newton import approach, pivots
from .pinning import pinned
from .rounding import largest_entries, power_of_ten

Proposal = tuple[Space, Point, Box | None]

# As shares of the entries: a box that holds what floats cannot tell apart, and one for a witness.
_WIDE, _NARROW = Fraction(1, 10**11), Fraction(1, 10**36)
_LONGEST_DENOMINATOR = 10**40
# Of equations. The kernel could not find the identities among more.
_MOST_ENTRIES = 150
# Past so many unknowns, it can take minutes to look for identities among tight comparisons.
_FEW_UNKNOWNS = 6


def proposals(
    claim: Instance, space: Space, plain: Space, link: int, point: Point
) -> Iterator[Proposal]:
    """Exact points and boxes near a point of `space`, the simplest first."""
    start = plain.layout.pack(space.exact_variables(point))
    if not np.isfinite(as_floats(start)).all():
        return
    gaps = [r.lhs for r in plain.hypotheses if r.kind == "="]
    few = count_entries(plain, gaps) <= _MOST_ENTRIES
    if start and gaps and few:
        yield from _solved(
            claim, plain, link, *pinned(plain, plain.hypotheses, link, as_floats(start))
        )
    if space.projection and count_entries(space, space.projection.gaps) <= _MOST_ENTRIES:
        # Only the chart's coordinates keep a rank down, or a matrix on the edge of a cone.
        simple, free = pinned(space, space.chart.tested, link, as_floats(point))
        if solution := _solution(space, space.projection.gaps, simple, free):
            yield space, _recognised(space, *solution), None
    if few:
        # Simple entries can make a root multiple, which at a general point it is not.
        yield from _solved(claim, plain, link, as_point(as_floats(start)), range(len(start)))


def _solved(
    claim: Instance, plain: Space, link: int, point: Point, free: Sequence[int]
) -> Iterator[Proposal]:
    """Solutions of the hypotheses' equations, and then also of the comparisons that are tight."""
    if not free:
        yield plain, point, None
        return
    with ctx.workprec(128):
        wide = _box(plain, free, _WIDE * max(largest_entries(plain.layout, point)[i] for i in free))
        at = BoxEvaluator(plain.dims, plain.layout.unpack(point), wide)
        for statement in [*claim.conditions, claim.links[link]]:
            at.assuming(statement, claim.real)
    given = [hypothesis for hypothesis in plain.hypotheses if hypothesis.kind == "="]
    for equations in filter(None, dict.fromkeys([tuple(given), tuple(at.equations)])):
        gaps = [equation.rhs - equation.lhs for equation in equations]
        if not (found := _solution(plain, gaps, point, free)):
            continue
        solution, places = found
        yield plain, (exact := _recognised(plain, solution, places)), None
        # An entry with a short fraction is taken to be that, so that walls through it are decided.
        places = [i for i in places if exact[i].denominator > _LONGEST_DENOMINATOR // 10**15]
        if places and not _FEW_UNKNOWNS < len(places) < len(equations) - len(given):
            radius = _NARROW * power_of_ten(min(abs(exact[i]) for i in places))
            grain = radius / 1000
            centre = [round(x / grain) * grain if i in places else x for i, x in enumerate(exact)]
            yield plain, centre, _box(plain, places, radius)


def _solution(
    space: Space, gaps: Sequence[Expr], point: Point, free: Sequence[int]
) -> tuple[Point, list[int]] | None:
    """A point far closer to the equations, and the few places in which it differs."""
    with suppress(Undefined):
        places = pivots(space, gaps, point, free)
        if found := approach(space, gaps, point, places, bits=160):
            return found.point, places
    return None


def _recognised(space: Space, point: Point, places: Sequence[int]) -> Point:
    """With the shortest fractions at `places` that agree with their entries to many digits."""
    units = map(power_of_ten, largest_entries(space.layout, point))
    return [
        (x / unit).limit_denominator(_LONGEST_DENOMINATOR) * unit if place in places else x
        for place, (x, unit) in enumerate(zip(point, units, strict=True))
    ]


def _box(plain: Space, places: Sequence[int], radius: Fraction) -> Box:
    variables, entries = list(plain.layout.places), plain.layout.entries[list(places)].tolist()
    return Box([Unknown(variables[owner], row, column) for owner, row, column in entries], radius)
