"""From points that floats cannot pass to certified counterexamples, or to objections."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from flint import arb

from ...errors import NotCertified, RestsOnRounding
from ...expr.nodes import Relation
from ...kernel.certificates import certify
from ...kernel.existence import Box
from ...kernel.reals import Undefined
from ...results import Witness
from ..screening.atlas import Atlas
from ..screening.space import Point, Space
from .balls import Judge, truth_in_the_limit
from .costs import cost
from .naming import from_carriers
from .newton import Approach, approach
from .snapping import Truth
from .solutions import proposals

# The cost past which a point is shortened before it is checked, and one witness is enough.
_DEAR = 20_000
# For each link, the points near which a solution of the equations may be sought in vain, and
# how many of them a dear one counts as.
_MOST_MISSES, _DEAR_MISS = 8, 3
# Each pair of samples of an unknown function adds a wall, and past so many that is too slow.
_MOST_PAIRS = 500
# The bits to which equations are solved: at first, and where the link still fails there.
_SHALLOW, _DEEP = 90, 280
# Solving them counts as so many evaluations.
_NEWTON = 20
_MOST_SHOWN = 20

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
    """Checks points exactly, and counts the checks and their `work`, in the unit of `cost`.

    `objections` says, for a link, why it cannot be said to hold though no point was certified.
    """

    def __init__(self, atlas: Atlas) -> None:
        self.claim, self.atlas = atlas.claim, atlas
        self._misses = Counter[int]()
        self.cost = cache(cost)
        self.checks, self.work = 0, 0.0
        self.hits: dict[tuple[Space, int, bytes], Counterexample | None] = {}
        """What came of each hit that was checked."""
        self.objections: dict[int, str] = {}
        self.seen: dict[int, set[Truth]] = {link: set() for link in range(len(self.claim.links))}

    def is_dear(self, space: Space) -> bool:
        """Whether a check costs so much that few can be afforded."""
        return self.cost(space) > _DEAR

    def certified(
        self, space: Space, link: int, point: Point, box: Box | None = None
    ) -> Counterexample:
        """The point, or a box around it, as a counterexample, or else `NotCertified` is raised."""
        self.checks += 1
        try:
            variables = self.claim.instance(space.dims).variables
            values = from_carriers(variables, space.exact_variables(point))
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
            self.work += judge.evaluations * self.cost(space)
            suspect = found in (Truth.FAILS, Truth.UNKNOWN)
            # Only the kernel knows whether a link holds by a float's last digits.
            if not (suspect or self.claim.instance(space.dims).rounded):
                continue
            if self.is_dear(space) and not _are_met(judge, space.hypotheses):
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
        claim, plain = self.claim.instance(space.dims), self.atlas.plain(space.dims)
        with suppress(Undefined):
            for where, near, box in proposals(claim, space, plain, link, point):
                try:
                    yield self.certified(where, link, near, box)
                    return
                except RestsOnRounding as rounding:
                    self.objections[link] = str(rounding)
                except NotCertified:
                    pass
        self._misses[link] += _DEAR_MISS if self.is_dear(space) else 1

    def _broken_on_equations(
        self, space: Space, link: int, point: Point
    ) -> Iterator[Counterexample]:
        """Judge a projected point by the solution that it stands for, which it may flatter."""
        self.work += _NEWTON * self.cost(space)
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
        return _are_met(Judge(space, point), space.hypotheses)


def _are_met(judge: Judge, hypotheses: Iterable[Relation]) -> bool:
    """Whether balls leave open that they hold."""
    return all(
        (found := judge(relation)) in (Truth.HOLDS, Truth.UNKNOWN)
        or (found is Truth.SWAMPED and relation.kind != "<")
        for relation in hypotheses
    )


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
    parts, at = [f"{name} = {size}" for name, size in space.dims.items()], space.evaluator(point)
    scalars = [(v.data.name, value) for v, value in space.chart.values.items() if not v.shape]
    for name, value in scalars[:_MOST_SHOWN]:
        with suppress(Undefined):
            parts.append(f"{name} ≈ {float(arb(at(value))):.6g}")
    parts += ["…"] * (len(scalars) > _MOST_SHOWN)
    return f" at {', '.join(parts)}" if parts else " at some point"
