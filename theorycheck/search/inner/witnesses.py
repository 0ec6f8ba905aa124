"""From a point at which a link seems to fail to a witness, with its inner problems settled."""

from __future__ import annotations

import math
from bisect import bisect
from contextlib import suppress
from fractions import Fraction

import numpy as np

from ...claims.propositions import Proposition
from ...errors import NotCertified
from ...expr.nodes import Expr
from ...kernel.certificates import certify
from ...kernel.evaluator import Rows
from ...kernel.obligations import as_claim, owed
from ...kernel.proofs.records import Record
from ...kernel.reals import Undefined
from ...lowering.instances import Instance
from ...numeric import Floats
from ...results import Witness
from ..certifying.naming import from_carriers
from ..screening.space import Point, as_point
from .descent import ROUNDING
from .games import MANY_STARTS, Game
from .ties import Referee


def simplified(game: Game, suspects: Floats, link: int) -> list[Point]:
    """Points with few digits near some suspects, at which the link still seems to fail."""
    short = np.concatenate([np.round(suspects * k) / k for k in (1, 2, 10, 1000)] + [suspects])
    seen = game.answered(game.usable(short, 60), MANY_STARTS)
    # The wider the margin, the easier the proof, but among wide ones the simplest is best.
    margins = seen.margins[:, link]
    order = np.argsort(margins > min(margins.min(initial=0) / 3, -10 * ROUNDING), kind="stable")
    return [*map(as_point, seen.points[order[margins[order] < 0]])]


def certified(claim: Proposition, referee: Referee, point: Point) -> Witness | None:
    """The witness at a point, if proofs or balls settle its inner problems."""
    space, instance, link = referee.game.space, referee.game.instance, referee.link
    with suppress(NotCertified, Undefined):
        exact = space.exact_variables(_relaxed(referee, point))
        values = from_carriers(instance.variables, exact)
        return certify(claim, space.dims, values, link, proofs=_proofs(instance, exact, link))
    return None


def _relaxed(referee: Referee, point: Point) -> Point:
    """The point with each bound a short number, well below the infimum where there is room."""
    point, columns = list(point), referee.game.columns
    for done, (bound, column) in enumerate(reversed(columns.items())):
        value = point[column]
        if referee.game.instance.obligations[bound].op.logical:
            point[column] = -Fraction(value < 0)
        elif room := _room(referee, point, column) / (len(columns) - done):
            point[column] = round(value - room * 4 / 5, 1 - math.floor(math.log10(room)))
        else:
            point[column] = round(value, 6)
    return point


def _room(referee: Referee, point: Point, column: int) -> Fraction:
    """How far a bound can be lowered with the link still false, to within a factor of 2."""
    drops = [(abs(point[column]) + 1) * Fraction(2) ** power for power in range(-140, 4)]

    def mends(drop: Fraction) -> bool:
        return referee.holds([*point[:column], point[column] - drop, *point[column + 1 :]])

    return [Fraction(0), *drops][bisect(drops, False, key=mends)]


def _proofs(claim: Instance, point: dict[Expr, Rows], link: int) -> dict[str, Record]:
    """Those that the provers find for the obligations at a point."""
    # Here, since the provers are steered by a search.
    from ...provers.driver import attempt

    outcomes = {
        name: attempt(as_claim(problem, point)) for name, problem in owed(claim, point, link)
    }
    return {name: outcome.records[0] for name, outcome in outcomes.items() if outcome.proved}
