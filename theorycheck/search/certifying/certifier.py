"""From points that floats cannot pass to certified counterexamples, or to objections."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import chain

import numpy as np
from flint import arb

from ...claims.propositions import Proposition
from ...errors import NotCertified, RestsOnRounding
from ...expr.sizes import Dims
from ...kernel.certificates import certify
from ...kernel.existence import Box
from ...kernel.reals import Undefined
from ...lowering.real_form import carrier, uncarried
from ...numeric import Floats
from ...results import Witness
from ..screening.archive import Archive
from ..screening.space import Point, Space, as_floats, as_point
from ..screening.units import block_sizes
from .balls import Judge, truth_in_the_limit
from .costs import DEAR, cost
from .decimals import DIGITS, as_decimals, to_digits
from .newton import Approach, approach
from .refinement import Refinement
from .rounding import rounded
from .snapping import Truth
from .solutions import proposals

_HITS, _NEIGHBOURS, _DEAR_PROJECTION = 6, 3, 200
# The work that each of a count of points is allowed, and how many are checked whatever they cost.
_ALLOWANCE, _ALWAYS = 20_000, 2
# For each link, the points near which a solution of the equations may be sought in vain.
_MOST_MISSES = 8
# Each pair of samples of an unknown function adds a wall, and past so many that is too slow.
_MOST_PAIRS = 500
# The bits to which equations are solved: at first, and where the link still fails there.
_SHALLOW, _DEEP = 90, 280
# Solving them counts as so many evaluations.
_NEWTON = 20

_UNCERTIFIED = (
    "The conclusion seems to fail{at}, but no point is certain to break it and meet the "
    "hypotheses: {why}. If that rests on irrational numbers being equal, leave a gap between them."
)
_UNKNOWN = (
    "The claim could not be evaluated{at}, in floats or in ball arithmetic. Bound the variables, "
    "or write it without the very large terms."
)
_IN_THE_LIMIT = (
    "The two sides seem to be equal{at}, though that could not be proved. "
    "The inequality may hold with <= in place of <."
)


@dataclass(frozen=True)
class Counterexample:
    """A certified point, in the coordinates of a space."""

    space: Space
    point: Point
    witness: Witness


class Certifier:
    """Checks points exactly, and counts the checks.

    `objections` says, for a link, why it cannot be said to hold though no point was certified.
    """

    def __init__(self, claim: Proposition, plain_space: Callable[[Dims], Space]) -> None:
        self.claim, self.plain_space = claim, plain_space
        self._misses = Counter[int]()
        self._near: dict[tuple[Archive, int, bytes], Counterexample | None] = {}
        self.cost = cache(cost)
        self.checks, self._work = 0, 0.0
        self.objections: dict[int, str] = {}
        self.seen: dict[int, set[Truth]] = {link: set() for link in range(len(claim.links))}

    def certified(
        self, space: Space, link: int, point: Point, box: Box | None = None
    ) -> Counterexample:
        """The point, or a box around it, as a counterexample, or else `NotCertified` is raised."""
        self.checks += 1
        try:
            carriers, variables = (
                space.exact_variables(point),
                self.claim.instance(space.dims).variables,
            )
            rows = {v: uncarried(v, carriers[carrier(v)]) for v in variables}
            values = {v.data.name: x if v.shape else x[0][0] for v, x in rows.items()}
            cells: dict[str, list[list[int]]] = {}
            for variable, *cell in box.unknowns if box else ():
                cells.setdefault(variable.data.name, []).append(cell)
            radius = box.radius if box else Fraction(0)
            witness = certify(self.claim, space.dims, values, link, radius, cells)
            return Counterexample(space, point, witness)
        except Undefined as error:
            raise NotCertified(error) from None

    def broken(self, space: Space, link: int, points: Iterable[Point]) -> Iterator[Counterexample]:
        """The counterexamples among `points`. One that is left open raises an objection."""
        for point in points:
            self.checks += 1
            if space.projection and not _solves(space, point):
                yield from self._broken_on_equations(space, link, point)
                continue
            judge = Judge(space, point)
            self.seen[link].add(found := judge(space.chart.links[link]))
            self._work += judge.evaluations * self.cost(space)
            suspect = found in (Truth.FAILS, Truth.UNKNOWN)
            # Only the kernel knows whether a link holds by a float's last digits.
            if not (suspect or self.claim.instance(space.dims).rounded):
                continue
            try:
                yield self.certified(space, link, point)
            except RestsOnRounding as rounding:
                self.objections[link] = str(rounding)
            except NotCertified as why:
                open_ = link not in self.objections or self._misses[link] < _MOST_MISSES
                if suspect and open_ and self.admits(space, point):
                    template = _UNCERTIFIED if found is Truth.FAILS else _UNKNOWN
                    self.objections.setdefault(
                        link, template.format(at=_where(space, point), why=why)
                    )
                    yield from self.broken_nearby(space, link, point)

    def broken_nearby(self, space: Space, link: int, point: Point) -> Iterator[Counterexample]:
        """A counterexample that meets exactly the equations which `point` nearly meets."""
        pairs = sum(len(data.pairs) for data in self.claim.instance(space.dims).data)
        if self._misses[link] >= _MOST_MISSES or pairs > _MOST_PAIRS:
            return
        claim, plain = self.claim.instance(space.dims), self.plain_space(space.dims)
        with suppress(Undefined):
            for where, near, box in proposals(claim, space, plain, link, point):
                try:
                    yield self.certified(where, link, near, box)
                    return
                except RestsOnRounding as rounding:
                    self.objections[link] = str(rounding)
                except NotCertified:
                    pass
        self._misses[link] += 1

    def _broken_on_equations(
        self, space: Space, link: int, point: Point
    ) -> Iterator[Counterexample]:
        """Judge a projected point by the solution that it stands for, which it may flatter."""
        self._work += _NEWTON * self.cost(space)
        relation = space.chart.links[link]
        others = [r for r in space.hypotheses if r not in space.chart.unsolved]
        with suppress(Undefined):
            near = _approached(space, point)
            if near and near.truth(relation) is Truth.FAILS:
                # A term far below the others may yet turn out to matter.
                near = _approached(space, near.point, _DEEP)
            if not near:
                return
            self.seen[link].add(found := near.truth(relation))
            if found is not Truth.FAILS or not near.meets([r for r in others if r.kind == "<"]):
                return
            if (
                (near.regular or relation.kind != "<")
                and near.meets(others)
                and not any(map(near.neglects, space.chart.unsolved))
            ):
                at, why = _where(space, point), "no exact solution of the equations was found"
                self.objections.setdefault(link, _UNCERTIFIED.format(at=at, why=why))
            yield from self.broken_nearby(space, link, near.point)

    def broken_hits(self, archive: Archive, link: int) -> Iterator[Counterexample]:
        """Those of the hits, or of their close neighbours, that certify."""
        hits = archive.hits[link].points
        # The worst hits are often the most extreme, so milder ones get their turn too.
        for hit in hits[:: max(len(hits) // _HITS, 1)]:
            if example := self.broken_near(archive, link, hit):
                yield example
                # On a large claim, a choice of witnesses is not worth the work on each of them.
                if archive.space.worth > _DEAR_PROJECTION or self.cost(archive.space) > DEAR:
                    return

    def broken_near(self, archive: Archive, link: int, hit: Floats) -> Counterexample | None:
        """A hit that certifies, or else a close neighbour that does."""
        if (key := (archive, link, hit.tobytes())) not in self._near:
            self._near[key] = self._broken_near(archive, link, hit)
        return self._near[key]

    def _broken_near(self, archive: Archive, link: int, hit: Floats) -> Counterexample | None:
        space, dear = archive.space, self.cost(archive.space) > DEAR
        point = _shortened_hit(space, link, hit) if dear else as_point(hit)
        if example := next(self.broken(space, link, [point]), None):
            return example
        # Neighbours are further within the hypotheses, which is no use to a hit that rounding made.
        if dear and Judge(space, point)(space.chart.links[link]) is Truth.HOLDS:
            return None
        for point in _deeper_inside(archive, link, hit):
            with suppress(NotCertified):
                return self.certified(space, link, point)
        return None

    def broken_ties(self, archive: Archive, link: int, count: int) -> Iterator[Counterexample]:
        """Those of `count` ties that exact arithmetic sees broken, however slightly."""
        ties = archive.ties[link].points
        # A tiny discrepancy may vanish at special points, and a strict inequality fail only there.
        variety = np.argsort([-len(set(np.abs(tie))) for tie in ties], kind="stable")
        order = zip(variety, range(len(ties)), variety[::-1], strict=True)
        chosen = list(dict.fromkeys(chain.from_iterable(order)))[:count]
        space, dear = archive.space, self.cost(archive.space) > DEAR
        points = (_shortened_tie(space, link, t) if dear else as_point(t) for t in ties[chosen])
        return self.broken(space, link, self._afforded(points, count))

    def broken_unevaluated(
        self, archive: Archive, link: int, count: int
    ) -> Iterator[Counterexample]:
        """Counterexamples at or near `count` of the points that were beyond the floats."""
        space, points = archive.space, [*map(as_point, archive.unevaluated(count))]
        yield from self.broken(space, link, self._afforded(points, count))
        # No float descent reaches these points, so the moderate ones get one in balls.
        refinement = Refinement(space, link, depth=60, evaluations=count // 2)
        if space.chart.links[link].kind != "=":
            for point in points:
                if refinement.evaluations > 8 * len(point):
                    reached, value = refinement.run(point, None, range(len(point)))
                    yield from self.broken(space, link, [reached] * (value < 0))

    def fails_in_the_limit(
        self, space: Space, link: int, point: Point, neighbour: Point, resolution: int
    ) -> bool:
        """Whether a link fails at a limit that meets the hypotheses, which raises an objection."""
        relations = [space.chart.links[link], *space.hypotheses]
        truths = truth_in_the_limit(space, relations, point, neighbour, resolution)
        fails = next(truths) is Truth.FAILS and all(found is Truth.HOLDS for found in truths)
        if fails:
            self.objections.setdefault(link, _IN_THE_LIMIT.format(at=_where(space, point)))
        return fails

    def admits(self, space: Space, point: Point) -> bool:
        """Whether a point may meet the hypotheses for a better reason than rounding."""
        self.checks += 1
        if space.projection and not _solves(space, point):
            with suppress(Undefined):
                near = _approached(space, point)
                return near is not None and near.meets(space.hypotheses)
            return False
        judge = Judge(space, point)
        return all(
            (found := judge(relation)) in (Truth.HOLDS, Truth.UNKNOWN)
            or (found is Truth.SWAMPED and relation.kind != "<")
            for relation in space.hypotheses
        )

    def _afforded(self, points: Iterable[Point], count: int) -> Iterator[Point]:
        """The points, until their checks have taken the work that is allowed for `count`."""
        limit = self._work + count * _ALLOWANCE
        for checked, point in enumerate(points):
            if checked >= _ALWAYS and self._work > limit:
                return
            yield point


def _shortened_hit(space: Space, link: int, hit: Floats) -> Point:
    """With the fewest digits that leave the margin about as it is."""
    likes = (block_sizes(space.layout, hit[None]), hit)
    points = np.vstack([*(to_digits(hit, DIGITS, like) for like in likes), hit])
    readings = space.read(points)
    margins = readings.slack[link] / readings.scale[link]
    same = np.flatnonzero((readings.admissible & (margins < (1 - 1e-5) * margins[-1]))[:-1])
    return as_decimals(points[same[0]]) if len(same) else as_point(hit)


def _shortened_tie(space: Space, link: int, tie: Floats) -> Point:
    """With three digits, if it is then still a tie, as it is where the sides always agree."""
    readings = space.read(short := to_digits(tie, 3)[None])
    level = readings.admissible & (abs(readings.slack[link]) < 1e-13 * readings.scale[link])
    return as_decimals(short[0]) if level[0] else as_point(tie)


def _solves(space: Space, point: Point) -> bool:
    """Whether a point meets the unsolved equations exactly."""
    at = space.evaluator(point)
    with suppress(Undefined):
        return all(at.holds(space.charted.relation(r)) for r in space.chart.unsolved)
    return False


def _approached(space: Space, point: Point, bits: int = _SHALLOW) -> Approach | None:
    assert space.projection
    return approach(space, space.projection.gaps, point, range(len(point)), bits)


def _where(space: Space, point: Point) -> str:
    """The sizes and scalars at a point, for a message."""
    parts = [f"{name} = {size}" for name, size in space.dims.items()]
    at = space.evaluator(point)
    parts += [
        f"{variable.data.name} ≈ {float(arb(at(value))):.6g}"
        for variable, value in space.chart.values.items()
        if not variable.shape
    ]
    return f" at {', '.join(parts)}" if parts else " at some point"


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
