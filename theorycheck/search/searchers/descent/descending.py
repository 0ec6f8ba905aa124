"""Running descents for an archive."""

from __future__ import annotations

import numpy as np

from ....numeric import Floats
from ....numeric.machine import LANES, Recording
from ...screening.archive import Archive
from ...screening.projection import TOLERANCE
from ...screening.space import Space
from .curvature import memory_rows
from .measuring import take_steps
from .state import IDLE, Goal, Runs, Subspaces, idle_runs
from .stepping import advance

_PENALTIES = (0.03, 1.0, 30.0)
_ANNEALED, _RATES = 0.4, (0.03, 0.1, 0.3)
_BARRIERS, _SHORTEST_STAY = (0.05, 2.0), 6
_MOST_ENDS, _MOST_PROJECTED = 24, 16


def step_cost(space: Space) -> int:
    """What one step of a descent costs, in the units of `Space.cost`."""
    width = space.layout.width
    return 3000 + 4 * space.cost + width * (150 + 6 * memory_rows(width))


def descend(
    archive: Archive,
    link: int,
    subspaces: Subspaces,
    steps: int,
    *,
    interior: bool = False,
    absolute: bool = False,
    loose: bool = False,
) -> None:
    """Lower a link's margin from one start after another, for about so many `steps` in all.

    `interior` runs stay inside the chart's walls, behind a barrier that fades as they go. That
    reaches corners where many hypotheses are tight at once, which a penalty does not.
    `absolute` runs lower the slack itself, and so find where both sides vanish together.
    `loose` runs meet the equations by a growing penalty, and only their best ends are projected.
    """
    space, count = archive.space, len(subspaces.starts)
    if not count:
        return
    projecting = bool(space.projection) and not loose
    weights = archive.rng.choice(_BARRIERS if interior else _PENALTIES, count)
    annealed = archive.rng.random(count) < (0 if interior or projecting else _ANNEALED)
    goal = Goal(
        relative=absolute,
        weights=weights * bool(space.chart.tested and not projecting),
        interior=interior,
        # A barrier that fades before BFGS has learnt its curvature leaves the run jammed at a wall.
        stay=_SHORTEST_STAY + min(2 * subspaces.size, steps // (40 * LANES)),
        confined=interior or not space.chart.tested,
        loose=loose,
        rates=annealed * archive.rng.choice(_RATES, size=count),
        annealing=min(steps // LANES * 2 // 3, 40 + 2 * subspaces.size, 400) + 2,
    )
    record = np.inf if absolute else archive.least(link)
    # A projection costs little more for a larger batch, if there are steps enough for it.
    batches = min(steps // (40 * LANES) + 1, 3) if projecting else 1
    runs = idle_runs(LANES * batches, subspaces, float(record))
    tape = space.objective(link, absolute=absolute, interior=interior, wary=archive.leaks)
    advance(runs, goal, subspaces)
    if projecting:
        while _step_on_the_set(space, tape, runs, goal, subspaces) and runs.tally["steps"] < steps:
            pass
    else:
        take_steps(tape, runs, goal, subspaces, steps, True)
    started, taken, finite, admissible, _ = runs.tally[0].item()
    last, best, first = runs.kept[:started].swapaxes(0, 1)
    if loose:
        archive.count_descents(started, taken)
        archive.record(last[np.argsort(space.penalised(last, link))[:_MOST_PROJECTED]])
        return
    points = np.concatenate([best, *(p[(p != best).any(axis=1)] for p in (first, last))])
    readings = space.read(points)
    # The steps may not have tested every hypothesis, so they count as far as their ends bear out.
    share = readings.admissible[readings.tested >= 0].sum() / max((readings.tested >= 0).sum(), 1)
    admissible = admissible if archive.leaks else int(share * admissible)
    archive.count_descents(started, taken)
    archive.count(taken, admissible, 0 if interior else taken - finite)
    archive.ends[link].append(best[:_MOST_ENDS].copy())
    archive.keep(points, readings)


def _step_on_the_set(
    space: Space, tape: Recording, runs: Runs, goal: Goal, subspaces: Subspaces
) -> bool:
    """Bring each trial back onto the equations, and keep its gradient to their tangent space."""
    assert space.projection
    live = np.flatnonzero(runs.states["start"] != IDLE)
    runs.trials[live] = trials = space.projection(runs.trials[live], patience=2)
    take_steps(tape, runs, goal, subspaces, 0, False)
    readings, starts = space.read(trials), runs.states["start"][live]
    outside = live[readings.astray | ~(readings.feasibility > -TOLERANCE)]
    runs.states["tried"][outside], runs.states["admissible"][outside] = np.inf, False
    fresh = live[runs.states["step"][live] == 0]
    runs.points[fresh] = runs.trials[fresh]

    def by_parameters(slopes: Floats) -> Floats:
        weighted: Floats = slopes * subspaces.weights[starts, :, None]
        if subspaces.size < trials.shape[1]:
            weighted = np.eye(subspaces.size)[subspaces.parameters[starts]].mT @ weighted
        return weighted

    gradients = runs.trial_gradients[live]
    runs.trial_gradients[live] = space.projection.tangential(trials, gradients, by_parameters)
    return advance(runs, goal, subspaces)
