"""Settling the minima at which floats cannot tell the slack from zero.

A strict inequality may fail at one point alone, and any may fail by less than a float can hold.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

import numpy as np
from flint import arb, fmpq

from ...expr.graph import sides, walk
from ...expr.sizes import Dims
from ...kernel.evaluator import Evaluator
from ...kernel.reals import Undefined
from ...lowering.instances import Instance
from ...lowering.real_form import carrier
from ..screening.archive import Archive
from ..screening.space import Point, Space, as_floats, as_point
from .certifier import Certifier, Counterexample
from .refinement import Refinement
from .rounding import largest_entries, rounded, roundings
from .snapping import order

_STARTS, _ROUNDINGS = 8, 4
# Rounding a point counts as so many evaluations for each entry.
_ROUNDING = 3
# Bits: of numbers that floats handle well, and of a slack that is zero for a claim with only those.
_SHORT, _NEGLIGIBLE, _DEEPEST = 30, 133, 900
# The extra work for a link that is strict or has long numbers, where such failures are likely.
_DELICATE = 40
# Up to this cost of an evaluation, their count is not cut back.
_CHEAP = 150
_NEIGHBOUR = 1e-8


def broken_optima(
    certifier: Certifier,
    link: int,
    work: Iterable[tuple[Archive, float]],
) -> Iterator[Counterexample]:
    """A counterexample at a minimum of one of the archives, each of which has its share of work."""
    bits = None
    for archive, share in work:
        space, strict = archive.space, archive.space.chart.links[link].kind == "<"
        if bits is None:
            bits = _longest_number(certifier.claim.instance(space.dims), space.dims)
        factor = _DELICATE if strict or bits > _SHORT else 1
        if factor * share <= _ROUNDING * space.layout.width:
            continue
        evaluations = int(factor * share / max(certifier.cost(space) / _CHEAP, 1) ** 1.2)
        if evaluations > _ROUNDING * space.layout.width and (strict or not space.projection):
            resolution = min(_NEGLIGIBLE + bits, _DEEPEST)
            plain = certifier.atlas.plain(space.dims)
            for example in _settled(certifier, link, archive, plain, resolution, evaluations):
                yield example
                return


def _settled(
    certifier: Certifier,
    link: int,
    archive: Archive,
    plain: Space,
    resolution: int,
    evaluations: int,
) -> Iterator[Counterexample]:
    """Round each minimum, refine it, and round it again. A slack below 2^-`resolution` is zero."""
    space, strict = archive.space, archive.space.chart.links[link].kind == "<"
    refinement = Refinement(space, link, resolution + 60, evaluations)
    for start, rise in islice(archive.minima(link), _STARTS):
        if refinement.evaluations <= 0:
            return
        refinement.evaluations -= _ROUNDING * len(start)
        yield from _near(certifier, space, plain, link, point := as_point(start))
        point, value = refinement.run(point, arb(rise), range(len(point)))
        if value > 2.0**-resolution:
            continue
        yield from _near(certifier, space, plain, link, point)
        yield from certifier.broken(space, link, [point])
        noise = as_point(_NEIGHBOUR * archive.rng.uniform(1, 2, len(point)))
        sizes = largest_entries(space.layout, point, 0)
        neighbour = [x + size * step for x, size, step in zip(point, sizes, noise, strict=True)]
        if strict and certifier.fails_in_the_limit(space, link, point, neighbour, resolution):
            pinning = Refinement(plain, link, resolution, 4 * evaluations)
            for pinned in _pinned(pinning, plain, _in_plain(space, plain, point), arb(rise)):
                yield from _near(certifier, plain, plain, link, pinned)
            yield from certifier.broken_nearby(space, link, point)
            return


def _near(
    certifier: Certifier, space: Space, plain: Space, link: int, point: Point
) -> Iterator[Counterexample]:
    """Counterexamples among the roundings of the variables, and then of the coordinates."""
    with suppress(Undefined):
        for where, start in {plain: _in_plain(space, plain, point), space: point}.items():
            points = [*map(list, dict.fromkeys(map(tuple, roundings(where.layout, start))))]
            floats = np.array([*map(as_floats, points)])
            readings = where.read(floats)
            errors = where.errors(floats, readings.slack, readings.scale, 2)[link]
            close = (readings.feasibility > -1e-12) & (readings.slack[link] <= errors)
            close &= ~readings.astray
            chosen = np.flatnonzero(close)[: None if len(start) == 1 else _ROUNDINGS]
            yield from certifier.broken(where, link, [points[i] for i in chosen])


def _pinned(refinement: Refinement, space: Space, point: Point, unit: arb) -> Iterator[Point]:
    """Zeros of the slack with ever more simple entries.

    Rounding every entry at once would leave a curve or surface of zeros. So they are rounded one
    at a time, and the others move to make up for it.
    """
    free = sorted(range(len(point)), key=lambda place: -abs(point[place]))
    for place in list(free):
        others = [other for other in free if other != place]
        for simple in dict.fromkeys(rounded(space.layout, point, n)[place] for n in (1, 12)):
            trial = [*point[:place], simple, *point[place + 1 :]]
            trial, value = refinement.run(trial, unit, others)
            if value < 2.0**-_NEGLIGIBLE:
                yield (point := trial)
                free = others
                break


def _in_plain(space: Space, plain: Space, point: Point) -> Point:
    return plain.layout.pack(space.exact_variables(point))


def _longest_number(claim: Instance, dims: Dims) -> int:
    """The bits of the longest fraction, or the most extreme irrational, that a claim mentions.

    Whole numbers count only in the conclusion, as a large bound on a variable makes no fine gap.
    """
    at, varying, bits = Evaluator(dims, {}), set(map(carrier, claim.variables)), [0]
    links, conditions = (
        sides(map(claim.real.relation, r)) for r in (claim.links, claim.conditions)
    )
    concluded = set(walk(links))
    for node in walk([*links, *conditions]):
        if varying.intersection([node, *node.args]):
            varying.add(node)
        elif not node.shape:
            with suppress(Undefined):
                if not isinstance(value := at(node), fmpq):
                    bits.append(abs(order(value) or 0))
                elif value.q > 1 or node in concluded:
                    bits.append(value.height_bits())
    return max(bits)
