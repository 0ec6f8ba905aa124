"""The objective and its gradient at each run's trial, in a loop with the steps."""

from typing import Any

import numpy as np

from ....compiling import compiled, subroutine
from ....numeric import Floats
from ....numeric.machine import FIRST_INPUT, LANES, Recording, allocated, pull_back, push
from .state import IDLE, Goal, Runs, Subspaces
from .stepping import advance


@compiled()
def take_steps(
    tape: Recording, runs: Runs, goal: Goal, subspaces: Subspaces, steps: int, onward: bool
) -> None:
    """Measure the trials. If `onward`, go on until so many `steps` have been taken in all."""
    memory, adjoints, counting = allocated(tape, True)
    values, seeds, blurs = np.empty((3, len(runs.trials))), np.zeros((3, LANES)), np.empty(LANES)
    while True:
        for first in range(0, len(runs.trials), LANES):
            push(tape, memory, runs.trials, first, seeds[0, :0], values)
            for lane in range(LANES):
                _weigh(runs.states[first + lane], goal, values[:, first + lane], seeds[:, lane])
                blurs[lane] = runs.states[first + lane].blur
            pull_back(tape, memory, adjoints, counting, seeds, blurs)
            for lane in range(LANES):
                _gather(
                    runs, first + lane, subspaces, adjoints[FIRST_INPUT * LANES + lane :: LANES]
                )
        if not (onward and advance(runs, goal, subspaces) and runs.tally[0].steps < steps):
            return


@subroutine()
def _weigh(run: Any, goal: Goal, values: Floats, seeds: Floats) -> None:
    """Find the trial's objective from the tape's `values`, and its derivatives by those."""
    feasibility, reading, excess = values[0], values[1], values[2]
    run.finite = finite = np.isfinite(feasibility + reading + excess)
    if goal.relative and not run.passes:
        run.unit = abs(reading)
    run.admissible, run.reading = finite and feasibility >= 0 and not goal.loose, reading / run.unit
    seeds[1], seeds[2] = 1 / run.unit, run.barrier + run.penalty
    objective = run.reading + seeds[2] * excess
    finite &= feasibility >= 0 or not goal.confined
    run.tried = objective if finite and np.isfinite(objective) else np.inf


@subroutine()
def _gather(runs: Runs, i: int, subspaces: Subspaces, slopes: Floats) -> None:
    """Turn the `slopes` along a trial's entries into those along its parameters."""
    start, gradient = runs.states[i].start, runs.trial_gradients[i]
    if start != IDLE:
        weights, parameters = subspaces.weights[start], subspaces.parameters[start]
        for k in range(len(gradient)):
            gradient[k] = 0.0
        for k in range(len(weights)):
            slope = weights[k] * slopes[k]
            gradient[np.uintp(parameters[k])] += slope if np.isfinite(slope) else 0.0
