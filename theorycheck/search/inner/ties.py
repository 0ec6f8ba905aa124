"""Looking again, with many digits, at the points where floats only nearly showed a link true."""

from __future__ import annotations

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
from ...kernel.reals import Undefined, to_fraction
from ...numeric import Floats
from ...operations.quantifiers import INF_OVER
from ..screening.space import Point, as_point
from .games import MANY_STARTS, Game, Round
from .refining import BITS, Refinement

# The second is for what is itself known only as well as a float is.
_TOLERANCE, _COARSE = 1e-40, 1e-10
_MOST_TIES, _NEAR, _CLOSE = 12, 1e-6, 1e-2


@dataclass
class Referee:
    """Judges a link at points of a game. `work` counts its evaluations of inner problems."""

    game: Game
    link: int
    work: int = 0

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
        for point in self._ties(seen)[:_MOST_TIES]:
            if self.work < work and (failure := self._failure(point)):
                yield failure

    def _ties(self, seen: Round) -> Floats:
        order = np.lexsort((guides := seen.guides[:, self.link], -seen.risks))
        ties = seen.points[order[guides[order] < _NEAR]]
        free = np.delete(ties, [*self.game.columns.values()], axis=1)
        whole = ties[(free == free.round()).all(axis=1)]
        turns = [p for p in chain(*zip_longest(whole, ties)) if p is not None]
        return np.array([*dict.fromkeys(map(tuple, turns))]).reshape(-1, ties.shape[1])

    def clears(self, suspects: Floats) -> bool:
        """Whether a few points at which floats showed a link false are all only ties."""
        return len(suspects) <= _MOST_TIES and not any(self._failure(p, _CLOSE) for p in suspects)

    def _failure(self, point: Floats, reach: float = 0) -> Point | None:
        """The point with each bound as low as it goes, unless inner points show the link true.

        A "for all" is looked at if its least margin is below `reach`.
        """
        with ctx.workprec(BITS), suppress(Undefined):
            return self._judged(point, 8, reach) and self._judged(point, 4 * MANY_STARTS, reach)
        return None

    def _judged(self, floats: Floats, starts: int, reach: float) -> Point | None:
        game, point = self.game, as_point(floats)
        at, refinements, falling = game.space.evaluator(point), [], {}
        outer = {variable: at(value) for variable, value in game.space.chart.values.items()}
        for bound, minima in game.solved(floats[None], starts).items():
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
        self.work += sum(refinement.evaluations for refinement in refinements)
        return None if stands else point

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
