"""Descent on the outer variables, with each inner problem cut down to the points that mattered.

That makes a plain claim, which is easier to break than the true one. The inner solutions at its
counterexamples are added, until one of those stands (Blankenship and Falk).
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...expr.graph import Rewriter
from ...expr.nodes import Expr
from ...expr.operands import as_expr, number
from ...numeric import Floats
from ...operations.blocks import block
from ...operations.piecewise import minimum
from ...operations.quantifiers import SUP_OVER
from ..screening.archive import Archive
from ..screening.measures import outputs
from ..screening.space import Space, as_point
from ..searchers.descent import descend, free_subspaces
from ..searchers.explorer import Explorer
from .games import Game, Round
from .problems import FLOOR, TOLERANCE, Landscape

_CUTS, _POINTS, _STEPS, _WIDEST = 12, 500, 15_000, 8
# A "for all" must hold by this share at its cuts, or it would fail between them.
_SPARE, _NEAR, _PENALTY, _TIE, _GLOBAL = 0.01, 20, 100, 1e-6, 2

Cut = tuple[Expr, Expr]
"""The value at one inner point, and its size, as expressions in the outer variables."""


def exchanged(game: Game, seen: Round, link: int, rounds: int) -> Round:
    """What was seen, and the counterexamples of some `rounds` of relaxations."""
    landscapes = [each for bound in game.columns for each in game.problems[bound].landscapes]
    # A few points cannot stand for a large set, or for the solutions of an equation.
    if any(
        each.equations or each.chart.unsolved or each.layout.width > _WIDEST for each in landscapes
    ):
        return seen
    # Nor for one whose solution is needed exactly, as it is where most points are ties.
    guides = seen.guides[:, link]
    if 2 * (abs(guides) < _TIE).sum() > len(guides):
        return seen
    cuts: dict[Expr, list[Cut]] = {bound: [] for bound in game.columns}
    drawn = game.rng.standard_normal((_POINTS, game.space.layout.width))
    points, spare, misses = game.usable(drawn, 2 * _CUTS), _SPARE, 0
    for turn in range(4 * rounds):
        if not len(points) or seen.margins[:, link].min(initial=0) < 0 or misses > 2:
            break
        for bound, minima in game.solved(points, 4).items():
            cuts[bound] += [_cut(*place) for place in minima.places]
        archive = Archive(_relaxation(game, cuts, spare), [link], game.rng)
        explorer = Explorer(archive)
        if turn < _GLOBAL or misses == 2:
            explorer.explore(_POINTS, _STEPS)
        else:
            # The cuts close in on one place only if the descents stay there.
            starts = np.repeat(points, 4, axis=0)
            subspaces = free_subspaces(game.space.layout, starts, game.rng, varied=False)
            descend(archive, link, subspaces, _STEPS)
            archive.record(np.concatenate([points, seen.points]))
        if archive.space.chart.walls and not archive.hits[link]:
            # Many cuts meet at the optimum, which only a long run behind a barrier gets to.
            explorer.descend_inside(link, 2 * _STEPS)
        if len(hits := archive.hits[link].points):
            points, spare = game.usable(hits[:: len(hits) // _CUTS + 1], _CUTS), 1.3 * spare
            seen, misses = seen + game.confirmed(points), 0
        elif 0 < archive.least(link) < _NEAR * spare:
            # The room to spare may be all that stood in the way.
            points = game.usable(archive.leads[link].points, _CUTS)
            spare, misses = spare / 4, misses + 1
        else:
            spare, misses = spare / 2, misses + 1 + (turn < _GLOBAL)
    return seen


def _cut(landscape: Landscape, place: Floats) -> Cut:
    """That of one inner point."""
    point = as_point(place[len(place) - landscape.layout.width :].round(6))
    values = {
        variable: block(rows) if variable.shape else as_expr(rows[0][0])
        for variable, rows in landscape.layout.unpack(point).items()
    }
    at = Rewriter(values | dict.fromkeys([TOLERANCE, FLOOR], number(0)))
    return at(landscape.value + _PENALTY * landscape.missed * landscape.size), at(landscape.size)


def _relaxation(game: Game, cuts: dict[Expr, list[Cut]], spare: float) -> Space:
    """The game's space with the least of its cuts for each bound, whose coordinate is left idle."""
    chart, obligations = game.space.chart, game.instance.obligations
    least = {
        bound: minimum(
            [
                x - round(spare, 4) * obligations[bound].op.logical * size
                for x, size in dict.fromkeys(each)
            ]
        )
        for bound, each in cuts.items()
    }
    put = Rewriter({b: -x if obligations[b].op is SUP_OVER else x for b, x in least.items()})
    tested, links = (list(map(put.relation, part)) for part in (chart.tested, chart.links))
    walls = [r for r in tested if r not in chart.tested and r.kind != "="]
    chart = replace(chart, tested=tested, links=links, walls=chart.walls + walls)
    return Space(chart, outputs(chart), game.space.dims)
