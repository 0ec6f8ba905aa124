"""Looking again, with many digits, at the points where floats only nearly showed a link true."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, zip_longest

import numpy as np
from flint import arb, ctx

from ...expr.graph import walk
from ...expr.nodes import Expr
from ...expr.numbers import Rounded, radicand
from ...kernel import reals
from ...kernel.reals import Undefined, to_fraction
from ...numeric import Floats
from ...operations.quantifiers import INF_OVER
from ..screening.space import Point, as_point
from .games import MANY_STARTS, Game, Round
from .problems import Minima
from .refining import BITS, Refinement

# The second is for what is itself known only as well as a float is.
_TOLERANCE, _COARSE = 1e-40, 1e-10
_MOST_TIES, _NEAR, _CLOSE, _RESIDUE = 12, 1e-6, 1e-2, 1e-12


@dataclass
class Referee:
    """Judges a link at points of a game. `work` counts the operations that it evaluates."""

    game: Game
    link: int
    work: int = 0
    stood: int = 0
    unfinished: int = 0

    def __post_init__(self) -> None:
        instance, space = self.game.instance, self.game.space
        numbers = (node.data for node in walk(instance.obligations.values()))
        rounded = any(isinstance(x, Rounded) and not radicand(x) for x in numbers)
        self._coarse = rounded or instance.rounded or space.projection
        self._tolerance = _COARSE if self._coarse else _TOLERANCE
        self._tested = [space.charted.relation(r) for r in space.chart.tested]
        self._link = space.charted.relation(space.chart.links[self.link])

    def failures(self, seen: Round, work: int) -> Iterator[Point]:
        """The ties that do not stand, among the riskiest and the simplest, with their bounds."""
        # Longer searches thin out the ties that only a poor inner point made.
        seen = self.game.answered(self._ties(seen)[: 4 * _MOST_TIES], MANY_STARTS)
        return self._failures(self._ties(seen)[:_MOST_TIES], 0, work)

    def _ties(self, seen: Round) -> Floats:
        order = np.lexsort((guides := seen.guides[:, self.link], -seen.risks))
        ties = seen.points[order[guides[order] < _NEAR]]
        # What rounding left of a zero makes a valley that is too flat to follow.
        ties[abs(ties) < _RESIDUE] = 0
        free = np.delete(ties, [*self.game.columns.values()], axis=1)
        whole = ties[(free == free.round()).all(axis=1)]
        # The worst are also the slowest to settle, so an ordinary one goes first.
        turns = [
            p for p in chain(*zip_longest(ties[len(ties) // 2 :][:1], whole, ties)) if p is not None
        ]
        return np.array([*dict.fromkeys(map(tuple, turns))]).reshape(-1, ties.shape[1])

    def clears(self, suspects: Floats) -> bool:
        """Whether a few points at which floats showed a link false are all only ties."""
        return len(suspects) <= _MOST_TIES and not any(self._failures(suspects, _CLOSE))

    def _failures(self, points: Floats, reach: float, work: float = math.inf) -> Iterator[Point]:
        """Those at which no inner points show the link true, with each bound as low as it goes.

        A "for all" is looked at if its least margin is below `reach`.
        """
        solved = self.game.solved(points, MANY_STARTS) if len(points) else {}
        for row, point in enumerate(points):
            if self.work < work and self._judged(
                point, {b: m.at(row) for b, m in solved.items()}, reach
            ):
                again = self.game.solved(point[None], 4 * MANY_STARTS)
                if failure := self._judged(point, again, reach):
                    yield failure

    @ctx.workprec(BITS)
    def _judged(self, floats: Floats, solved: dict[Expr, Minima], reach: float) -> Point | None:
        game, point = self.game, as_point(floats)
        at, refinements, falling = game.space.evaluator(point), [], {}
        try:
            outer = {v: reals.rows(at(value)) for v, value in game.space.chart.values.items()}
        except Undefined:
            return None
        for bound, minima in solved.items():
            ((harsh,), (lenient,)), column = game.values(bound, minima), game.columns[bound]
            refinement = Refinement(outer, *minima.places[0], minima.typical[0])
            refinements.append(refinement)
            op = game.instance.obligations[bound].op
            if op is INF_OVER:
                falling[column] = self._eased(bound, refinement, minima.typical[0])
            elif op.logical and lenient < reach and harsh >= 0 and not self._coarse:
                lenient = -1.0 if refinement.breaks(self._tolerance) else harsh
            point[column] = Fraction(np.nan_to_num(harsh if op is INF_OVER else lenient))
        stands = not falling and self.holds(point)
        started: dict[int, Fraction] = {}
        for values in zip_longest(*falling.values()):
            started |= {c: x for c, x in zip(falling, values, strict=True) if x is not None}
            point = [started.get(column, x) for column, x in enumerate(point)]
            if stands := len(started) == len(falling) and self.holds(point):
                break
        self.work += sum(refinement.work for refinement in refinements)
        # An iteration that was cut short speaks neither way.
        spent = not stands and any(refinement.is_spent for refinement in refinements)
        self.stood, self.unfinished = self.stood + stands, self.unfinished + spent
        return None if stands or (spent and not reach) else point

    def _eased(self, bound: Expr, refinement: Refinement, size: float) -> Iterator[Fraction]:
        for value in refinement.values(self._tolerance):
            leeway = self._tolerance * (abs(value) + arb(size))
            yield to_fraction(value + self.game.lean(bound) * leeway)

    def holds(self, point: Point) -> bool:
        """Whether a point, with its bounds, is not plainly a counterexample."""
        at = self.game.space.evaluator(point)
        with ctx.workprec(BITS), suppress(Undefined):
            tested = (r for r in self._tested if r.kind != "=")
            return at.holds(self._link) is not False or any(at.holds(r) is False for r in tested)
        return True
