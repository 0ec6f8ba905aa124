"""Which of an archive's points go to exact arithmetic: hits, ties, and those beyond the floats."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

import numpy as np

from ...errors import NotCertified
from ...numeric import Floats
from ..screening.archive import Archive
from ..screening.space import Point, Space, as_floats, as_point
from ..screening.units import block_sizes
from .balls import Judge
from .certifier import Certifier, Counterexample
from .decimals import DIGITS, as_decimals, exponents, to_digits
from .refinement import Refinement
from .rounding import rounded
from .snapping import Truth

_HITS, _NEIGHBOURS, _DEAR_PROJECTION = 7, 3, 200
# The work that each of a count of points is allowed, and how many are checked whatever they cost.
_ALLOWANCE, _ALWAYS = 20_000, 2
# Past this power of ten, an entry makes exact arithmetic slow.
_WILD, _TAME = 40, 1e8


def broken_hits(certifier: Certifier, archive: Archive, link: int) -> Iterator[Counterexample]:
    """Those of the hits, or of their close neighbours, that certify."""
    hits = archive.hits[link].points
    # The worst hits are often the most extreme, so milder ones get their turn too.
    for hit in hits[np.linspace(0, len(hits) - 1, min(len(hits), _HITS), dtype=int)]:
        if example := broken_near(certifier, archive, link, hit):
            yield example
            # On a large claim, a choice of witnesses is not worth the work on each of them.
            if archive.space.worth > _DEAR_PROJECTION or certifier.is_dear(archive.space):
                return


def broken_near(
    certifier: Certifier, archive: Archive, link: int, hit: Floats
) -> Counterexample | None:
    """A hit that certifies, or else a close neighbour that does."""
    if (key := (archive.space, link, hit.tobytes())) not in certifier.hits:
        certifier.hits[key] = _broken_near(certifier, archive, link, hit)
    return certifier.hits[key]


def broken_ties(
    certifier: Certifier, archive: Archive, link: int, count: int
) -> Iterator[Counterexample]:
    """Those of `count` ties that exact arithmetic sees broken, however slightly."""
    space, ties = archive.space, archive.ties[link].points
    # A tiny discrepancy may vanish at special points, and a strict inequality fail only there.
    variety = np.argsort([-len(np.unique(abs(tie))) for tie in ties], kind="stable")
    order = zip(variety, range(len(ties)), variety[::-1], strict=True)
    chosen = ties[list(dict.fromkeys(chain.from_iterable(order)))[:count]]
    points = (
        _shortened_tie(space, link, tie) if certifier.is_dear(space) else as_point(tie)
        for tie in chosen
    )
    return certifier.broken(space, link, _afforded(certifier, points, count))


def broken_unevaluated(
    certifier: Certifier, archive: Archive, link: int, count: int
) -> Iterator[Counterexample]:
    """Counterexamples at or near `count` of the points that were beyond the floats."""
    space, lost = archive.space, archive.unevaluated(count)
    yield from certifier.broken(space, link, _afforded(certifier, map(as_point, lost), count))
    # No float descent reaches these points, so the moderate ones get one in balls.
    refinement = Refinement(space, link, depth=60, evaluations=count // 2)
    for point in map(as_point, lost) if space.chart.links[link].kind != "=" else ():
        if refinement.evaluations <= 8 * len(point):
            return
        reached, value = refinement.run(point, None, range(len(point)))
        yield from certifier.broken(space, link, [reached] * (value < 0))


def _afforded(certifier: Certifier, points: Iterable[Point], count: int) -> Iterator[Point]:
    """The points, until their checks have taken the work that is allowed for `count`."""
    limit = certifier.work + count * _ALLOWANCE
    for checked, point in enumerate(points):
        if checked >= _ALWAYS and certifier.work > limit:
            return
        yield point


def _broken_near(
    certifier: Certifier, archive: Archive, link: int, hit: Floats
) -> Counterexample | None:
    space, dear = archive.space, certifier.is_dear(archive.space)
    long = dear or abs(exponents(hit)).max(initial=0) > _WILD
    points = [*(_shortened_hit(space, link, hit) if long else ()), as_point(hit)]
    # On a large claim, balls keep from the kernel the hits that rounding made.
    screened = dear and not space.projection

    def may_fail(point: Point) -> bool:
        return Judge(space, point)(space.chart.links[link]) in (Truth.FAILS, Truth.UNKNOWN)

    if screened and not may_fail(points[0]):
        return None
    if example := next(certifier.broken(space, link, points), None):
        return example
    for near in _deeper_inside(archive, link, hit):
        if not screened or (certifier.admits(space, near) and may_fail(near)):
            with suppress(NotCertified):
                return certifier.certified(space, link, near)
    return None


def _shortened_hit(space: Space, link: int, hit: Floats) -> list[Point]:
    """With the fewest digits that leave the margin about as it is, if any do.

    Descent may have taken a block whose size does not matter to 1e200, so that is undone first.
    """
    sizes = block_sizes(space.layout, hit[None])
    tame = np.clip(sizes, 1 / _TAME, _TAME)
    forms = ((hit * (tame / sizes), tame), (hit, sizes), (hit, hit))
    points = np.vstack([*(to_digits(form, DIGITS, like) for form, like in forms), hit])
    readings = space.read(points)
    margins = readings.slack[link] / readings.scale[link]
    same = np.flatnonzero((readings.admissible & (margins < (1 - 1e-5) * margins[-1]))[:-1])
    return [*map(as_decimals, points[same[:1]])]


def _shortened_tie(space: Space, link: int, tie: Floats) -> Point:
    """With three digits, if it is then still a tie, as it is where the sides always agree."""
    readings = space.read(short := to_digits(tie, 3)[None])
    level = readings.admissible & (abs(readings.slack[link]) < 1e-13 * readings.scale[link])
    return as_decimals(short[0]) if level[0] else as_point(tie)


def _deeper_inside(archive: Archive, link: int, hit: Floats) -> Iterator[Point]:
    """Close neighbours that still break the link, those furthest within the hypotheses first."""
    spread = np.logspace(-9, -2, 256)[:, None]
    neighbours = hit * (1 + spread * archive.rng.standard_normal((len(spread), len(hit))))
    # An equation that no rational map meets may yet hold at a point with few digits.
    short = [as_floats(rounded(archive.space.layout, as_point(hit), most)) for most in (1, 10)]
    for points in (neighbours, np.array(short)):
        readings = archive.space.read(points)
        broken = np.flatnonzero(readings.admissible & (readings.slack[link] < 0))
        deepest = broken[np.argsort(-readings.feasibility[broken], kind="stable")[:_NEIGHBOURS]]
        yield from map(as_point, points[deepest])
