"""What is recorded at each step of a run, for the claims about trajectories."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from theorycheck import sensing

from . import Array
from .runs import Case

_MOST_STEPS = 20_000
_HORIZON = 12_000


def above_the_floor(rng: Generator, **parameters: Any) -> Iterator[dict[str, Any]]:
    """Each step of a run until D_t is down to 50ε_stat, or for as long as is affordable."""
    case = Case(**parameters)
    first: Array | None = None
    for run in case.trace(rng, min(1.25 * case.horizon, _MOST_STEPS)):
        first = run.D[:1] if first is None else first
        now = {"t": run.times, "D_t": run.D, "delta_t": run.delta_norm}
        yield {name: curve[:-1] for name, curve in now.items()} | {"D_t+1": run.D[1:], "D_0": first}
        if run.D[-1] <= case.floor:
            return


def doubled_errors(rng: Generator, **parameters: Any) -> dict[str, Any]:
    """‖E_t‖ beside ‖E_2t‖ and the error of the tail block."""
    case = Case(**parameters)
    runs = case.trace(rng, 2 * _HORIZON * case.kappa)
    error, tail = np.hstack([(run.error[:-1], run.tail_error[:-1]) for run in runs])
    half = len(error) // 2
    return {"e_t": error[:half], "e_2t": error[::2], "tau_t": tail[:half]}


def with_and_without_data(rng: Generator, **parameters: Any) -> dict[str, Any]:
    """M_t and M_2t, beside M_t of a population run from the same start."""
    case = Case(**parameters)
    sample = case.problem(rng)
    population = sensing.Problem.population(sample.target, sample.ensemble)
    F0, steps = case.first_iterate(rng, sample.target), _HORIZON * case.kappa
    M = _M(case, sample, F0, 2 * steps)
    return {"M*_t": _M(case, population, F0, steps), "M_t": M[: len(M) // 2], "M_2t": M[::2]}


def without_data(rng: Generator, **parameters: Any) -> dict[str, Any]:
    """M_t of a population run."""
    case = Case(**parameters)
    target = case.problem(rng).target
    population = sensing.Problem.population(target, sensing.Ensemble(case.ensemble))
    return {"M*_t": _M(case, population, case.first_iterate(rng, target), 2000 * case.kappa)}


def _M(case: Case, problem: sensing.Problem, F0: Array, steps: float) -> Array:
    runs = problem.trace(F0, step=case.eta, iterations=round(steps))
    return np.concatenate([run.M[:-1] for run in runs])
