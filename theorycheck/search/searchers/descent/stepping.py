"""The steps of a run: a line search by Wolfe's weak conditions, and when to give up."""

from typing import Any

import numpy as np

from ....compiling import compiled, subroutine
from ....numeric import Floats
from .curvature import aim, dot, forget, learn
from .state import IDLE, Goal, Runs, Subspaces

_DECREASE, _FLATTENING = 1e-4, 0.8
_MOST_TRIES, _MOST_FAILURES = 10, 2
_FADE, _LAST_BARRIER = 0.3, 1e-8
_HEAVIEST, _TIGHTEN_EVERY = 1e4, 80
_EQUALITY, _CLEAR = 1e-13, -1e-4
# Progress is looked at after so many passes, and must lead to a record within so many more looks.
_LOOK, _HORIZON = 16, 25


@compiled()
def advance(runs: Runs, goal: Goal, subspaces: Subspaces) -> bool:
    """Take in each run's trial, and give it the next. Tells whether any run is under way."""
    tally, busy = runs.tally[0], False
    for i in range(len(runs.states)):
        run = runs.states[i]
        if run.start != IDLE:
            _keep(run, runs.trials[i], runs.kept[run.start], tally)
            if run.rate:
                _anneal(runs, i, goal.annealing)
            elif not (_take_in(runs, i) and _goes_on(run, max(tally.record, 0.0), subspaces.size)):
                run.start = IDLE
            elif goal.loose and run.passes % _TIGHTEN_EVERY == 0:
                _stiffen(run)
        if run.start == IDLE and tally.started < len(subspaces.starts):
            _begin(run, goal, tally.started)
            _copy(runs.points[i], subspaces.starts[run.start])
            tally.started += 1
        if run.start != IDLE:
            busy, point, trial, direction = True, runs.points[i], runs.trials[i], runs.directions[i]
            weights, parameters = subspaces.weights[run.start], subspaces.parameters[run.start]
            step = run.step
            for k in range(len(point)):
                trial[k] = point[k] + weights[k] * (step * direction[np.uintp(parameters[k])])
            if not step:
                _copy(trial, point)
                for slot in range(3 if run.passes == 0 else 0):
                    _copy(runs.kept[run.start, slot], point)
    return busy


@subroutine()
def _begin(run: Any, goal: Goal, start: int) -> None:
    run.start, run.unit, run.blur, weight = start, 1.0, 0.0, goal.weights[start]
    run.barrier, run.penalty = (weight, 0.0) if goal.interior else (0.0, weight)
    run.passes, run.moves, run.failures, run.step = 0, 0, 0, 0.0
    run.rate, run.least, run.earlier = goal.rates[start], np.inf, np.inf
    run.stay = goal.stay


@subroutine()
def _keep(run: Any, trial: Floats, kept: Floats, tally: Any) -> None:
    run.passes += 1
    tally.steps += 1
    tally.finite += run.finite
    tally.admissible += run.admissible
    if run.admissible and run.reading < run.least:
        _copy(kept[1], trial)
        if run.least > _CLEAR:
            _copy(kept[2], trial)
        run.least, tally.record = run.reading, min(tally.record, run.reading)


@subroutine("contract")
def _anneal(runs: Runs, i: int, length: int) -> None:
    """One of Adam's steps, at a falling rate. It jumps over the kinks and dips that stop BFGS."""
    run, gradient, direction = runs.states[i], runs.trial_gradients[i], runs.directions[i]
    if run.tried == np.inf:
        run.step *= 0.3
    else:
        _copy(runs.points[i], runs.trials[i])
        mean, square = runs.memories[i, 0], runs.memories[i, 1]
        fast, slow = max(0.1, 1 / (run.moves + 1)), max(0.02, 1 / (run.moves + 1))
        for k in range(len(gradient)):
            mean[k] = fast * gradient[k] + ((1 - fast) * mean[k] if run.moves else 0.0)
            square[k] = slow * gradient[k] ** 2 + ((1 - slow) * square[k] if run.moves else 0.0)
            direction[k] = -mean[k] / (np.sqrt(square[k]) + 1e-150)
        run.moves, run.step = run.moves + 1, run.rate * (1 - run.passes / length) ** 2
    if run.passes >= length or not run.step:
        run.rate, run.moves, run.step = 0.0, 0, 0.0
    run.blur = min(2 * run.rate, 0.4) * 0.01 ** (run.passes / length)


@subroutine()
def _take_in(runs: Runs, i: int) -> bool:
    """Move to the trial or choose another step. Tells whether there is still a way down."""
    run, memory, direction = runs.states[i], runs.memories[i], runs.directions[i]
    gradient, new = runs.gradients[i], runs.trial_gradients[i]
    if run.step:
        lower = run.tried < run.value + _DECREASE * run.step * run.slope
        if lower and (run.tries >= _MOST_TRIES or dot(new, direction) > _FLATTENING * run.slope):
            for k in range(len(new)):
                direction[k] *= run.step
                gradient[k] = new[k] - gradient[k]
            learn(run, memory, direction, gradient)
            _copy(runs.points[i], runs.trials[i])
            _copy(runs.kept[run.start, 0], runs.trials[i])
            run.moves, run.failures = run.moves + 1, 0
            if run.moves % run.stay == 0 and _fade(run):
                return True
        elif _retry(run, lower):
            return True
        else:
            run.failures, run.step = run.failures + 1, 0.0
            return run.failures < _MOST_FAILURES or _fade(run) or _stiffen(run)
    run.value = run.tried
    _copy(gradient, new)
    if run.moves and not run.failures:
        aim(run, memory, gradient, direction)
    if run.failures or not run.moves or not dot(gradient, direction) < 0:
        forget(run, memory, 0.3 * 0.02**run.failures / np.sqrt(dot(gradient, gradient)))
        aim(run, memory, gradient, direction)
    run.slope = dot(gradient, direction)
    run.step, run.low, run.high, run.tries = 1.0, 0.0, np.inf, 0
    return bool(run.value < np.inf and run.slope < 0)


@subroutine()
def _retry(run: Any, lower: bool) -> bool:
    """Choose the next step along the line, if any is left to try."""
    if lower:
        run.low = run.step
    else:
        run.high = run.step
    # Between a good step and a bad one there is often a wall, which is not worth closing in on.
    run.tries += 3 if run.low and run.high < np.inf else 1
    if run.high == np.inf:
        run.step *= 4
    elif run.low:
        run.step = 0.5 * (run.low + run.high) if run.tries < _MOST_TRIES else run.low
    else:
        # The minimum of a parabola, but within limits.
        share = -0.5 * run.slope * run.step / (run.tried - run.value - run.slope * run.step)
        run.step *= min(share, 0.5) if share > 0.15 else 0.15
    return bool(run.tries < _MOST_TRIES + (4 if lower or (run.low and run.high > run.low) else 0))


@subroutine()
def _fade(run: Any) -> bool:
    """Lower the barrier, if there is one, and have the point measured again."""
    if run.barrier < _LAST_BARRIER:
        return False
    run.barrier, run.step, run.earlier = run.barrier * _FADE, 0.0, np.inf
    return True


@subroutine()
def _stiffen(run: Any) -> bool:
    """Raise the penalty of a run that has settled outside the hypotheses, and gains by it."""
    if run.admissible or not 0 < run.penalty < _HEAVIEST or run.value > run.least:
        return False
    run.penalty, run.step, run.earlier, run.failures = 10 * run.penalty, 0.0, np.inf, 0
    return True


@subroutine()
def _goes_on(run: Any, record: float, parameters: int) -> bool:
    """Whether a run has not reached equality, and at its present pace would set a record."""
    if abs(run.value) < _EQUALITY:
        return False
    if run.passes % (_LOOK + min(parameters // 4, _LOOK)):
        return True
    gain, run.earlier = run.earlier - run.value, run.value
    if gain < 1e-8 * abs(run.value):
        return run.value < record and _stiffen(run)
    return bool(run.value - _HORIZON * gain < record)


@subroutine(inline=True)
def _copy(target: Floats, source: Floats) -> None:
    for k in range(len(target)):
        target[k] = source[k]
