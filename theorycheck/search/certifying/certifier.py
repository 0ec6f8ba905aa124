"""From points that floats find suspicious to certified witnesses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import chain

import numpy as np
from flint import ctx

from ...claims.propositions import Proposition
from ...errors import NotCertified
from ...expr.graph import Rewriter
from ...expr.nodes import Expr, Relation
from ...expr.sizes import Dims
from ...kernel.certificates import PRECISIONS, certify, check_counterexample
from ...kernel.evaluator import Evaluator, Rows
from ...kernel.reals import Undefined
from ...numeric import Floats
from ...results import Witness
from ..screening.archive import Archive
from ..screening.space import Space
from ..searchers.mutation import rounded
from .simplify import Point, complexity, simplify

_HITS, _NEIGHBOURS = 6, 3


@dataclass(frozen=True)
class Counterexample:
    """A certified point, in the coordinates of a space."""

    space: Space
    link: int
    point: Point


class Certifier:
    """Checks an archive's hits and ties exactly, and counts the checks."""

    def __init__(self, claim: Proposition) -> None:
        self.claim = claim
        self.checks = 0

    def counterexamples(self, archive: Archive, link: int) -> Iterator[Counterexample]:
        """Those of the hits, or of their close neighbours, that certify."""
        hits = archive.hits[link].points
        # The worst hits are often the most extreme, so milder ones get their turn too.
        for hit in hits[:: max(len(hits) // _HITS, 1)]:
            if (point := self._certified_near(archive, link, hit)) is not None:
                yield Counterexample(archive.space, link, point)

    def broken_ties(self, archive: Archive, link: int, count: int) -> Iterator[Counterexample]:
        """Those of `count` ties that exact arithmetic sees broken, however slightly."""
        ties = archive.ties[link].points
        # A tiny discrepancy may vanish at special points, and a strict inequality fail only there.
        variety = np.argsort([-len(set(np.abs(tie))) for tie in ties], kind="stable")
        order = zip(variety, range(len(ties)), variety[::-1], strict=True)
        for index in list(dict.fromkeys(chain.from_iterable(order)))[:count]:
            if self._breaks(archive.space, link, exact := _rational(ties[index])):
                yield Counterexample(archive.space, link, exact)

    def breaks_irrationally(self, archive: Archive, link: int) -> bool:
        """Whether a hit seems to be a true counterexample that no rational point is near."""
        chart = archive.space.chart
        return any(
            self._possible(archive.space, hit, chart.built + chart.tested)
            and self._possible(archive.space, hit, [chart.links[link]]) is False
            for hit in archive.hits[link].points[:_HITS]
        )

    def admits(self, archive: Archive) -> bool:
        """Whether some point meets the hypotheses for a better reason than rounding."""
        hypotheses = archive.space.chart.built + archive.space.chart.tested
        return any(self._possible(archive.space, p, hypotheses) for p in archive.visited.points)

    def worst_margin(self, archives: list[Archive], link: int) -> float | None:
        """The exact margin of the worst hit that certifies."""
        hits = [
            (float(margin), archive, point)
            for archive in archives
            for point, margin in zip(
                archive.hits[link].points[::8], archive.hits[link].margins[::8], strict=True
            )
        ]
        for _, archive, hit in sorted(hits, key=lambda hit: hit[0])[: 3 * _HITS]:
            if (point := self._certified_near(archive, link, hit)) is not None:
                return self._certify(
                    archive.space.dims, archive.space.exact_variables(point), link
                ).margin
        return None

    def witness(self, found: list[Counterexample], plain: Space, simple: bool) -> Witness:
        """A witness from counterexamples of one size: with `simple`, the simplest within reach."""

        def simplified(space: Space, point: Point) -> Point:
            certified = partial(self._breaks, space, found[0].link)
            return simplify(space, found[0].link, point, certified) if simple else point

        points = []
        for example in found:
            values = example.space.exact_variables(simplified(example.space, example.point))
            points.append(simplified(plain, plain.layout.pack(values)))
        values = plain.layout.unpack(min(points, key=complexity))
        return self._certify(plain.dims, values, found[0].link)

    def _certify(self, dims: Dims, values: dict[Expr, Rows], link: int) -> Witness:
        named = {v.data.name: rows if v.shape else rows[0][0] for v, rows in values.items()}
        return certify(self.claim, dims, named, link)

    def _breaks(self, space: Space, link: int, point: Point) -> bool:
        self.checks += 1
        try:
            check_counterexample(self.claim, space.dims, space.exact_variables(point), link)
        except (NotCertified, Undefined):
            return False
        return True

    def _certified_near(self, archive: Archive, link: int, hit: Floats) -> Point | None:
        points = map(_rational, chain([hit], _deeper_inside(archive, link, hit)))
        return next((point for point in points if self._breaks(archive.space, link, point)), None)

    def _possible(self, space: Space, point: Floats, relations: list[Relation]) -> bool | None:
        """Whether no relation is seen to fail, or None if one is undefined.

        The chart's irrational values are kept as balls here, and not rounded.
        """
        self.checks += 1
        at = Evaluator(space.dims, space.layout.unpack(_rational(point)))
        charted = map(Rewriter(space.chart.values).relation, relations)
        with ctx.workprec(PRECISIONS[-1]):
            try:
                return all(at.holds(relation) is not False for relation in charted)
            except Undefined:
                return None


def _rational(point: Floats) -> Point:
    return [Fraction(repr(x)) for x in point.tolist()]


def _deeper_inside(archive: Archive, link: int, hit: Floats) -> Iterator[Floats]:
    """Close neighbours that still break the link, those furthest within the hypotheses first."""
    spread = np.logspace(-9, -2, 256)[:, None]
    neighbours = hit * (1 + spread * archive.rng.standard_normal((len(spread), len(hit))))
    # An equation that no rational map meets may yet hold at a point with few digits.
    for points in (neighbours, rounded(hit[None], (1, 2))):
        readings = archive.space.read(points)
        broken = np.flatnonzero(readings.admissible & (readings.slack[link] < 0))
        yield from points[
            broken[np.argsort(-readings.feasibility[broken], kind="stable")[:_NEIGHBOURS]]
        ]
