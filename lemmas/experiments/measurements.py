"""What is measured of a run for the claims about rates, and the rays along which they are tested.

A function here runs one trial. Claims that name the same function share its trials.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import theorycheck as tc
from theorycheck import sensing

from .editions import Array
from .runs import Case, ray


@dataclass(frozen=True)
class Errors:
    """The largest M_t, ‖E_t‖ and ‖E_t‖_F² over some steps."""

    M: float
    spectral: float
    frobenius: float

    @classmethod
    def largest(cls, runs: Sequence[sensing.Curves]) -> "Errors":
        """Over every iterate that the runs kept."""
        return cls(
            max(run.M.max() for run in runs),
            max(run.error.max() for run in runs),
            max(run.frobenius_error.max() for run in runs) ** 2,
        )


def errors_after(rng: Generator, case: Case, steps: float) -> Errors:
    """The errors of a fresh run from this step on."""
    return Errors.largest(case.onward(case.run(rng, steps, points=2)))


def limit(rng: Generator, **parameters: Any) -> Errors:
    """The errors as t → ∞."""
    case = Case(**parameters)
    return Errors.largest([case.problem(rng).minimiser(case.k)])


def limit_rays(ensemble: str) -> dict[str, tc.Ray]:
    """A ray in each parameter. The limit costs the same at any n and κ, so these go far."""
    return {
        "n": ray(ensemble, "n", [1e9, 1e12, 1e15, 1e18, 1e21], d=6),
        "sigma": ray(ensemble, "sigma", [1, 1e2, 1e4, 1e6, 1e8], d=6),
        "kappa": ray(ensemble, "kappa", [1, 1e2, 1e4], d=6),
        "d": ray(ensemble, "d", [5, 10, 20]),
        "k": ray(ensemble, "k", [3, 6, 12], d=12, r=1),
    }


def epoch_starts(D: Array, floor: float) -> list[int]:
    """Where each epoch starts, and then where the last one ends.

    An epoch lasts until D has halved, and the last until it is down to the floor.
    """
    starts = [0]
    while D[starts[-1]] > floor:
        ended = D[starts[-1] :] <= max(D[starts[-1]] / 2, floor)
        if not ended.any():
            raise ArithmeticError(f"The run ended at D = {D[-1]:.3g}, above {floor:.3g}.")
        starts.append(starts[-1] + int(ended.argmax()))
    return starts


@dataclass(frozen=True)
class Descent:
    """The epochs and the steps that take D_t down to 50ε_stat, and the errors from σ₁/ε_stat on."""

    epochs: int
    steps: int
    errors: Errors


def descent(rng: Generator, **parameters: Any) -> Descent:
    """A run through the sub-linear phase."""
    case = Case(**parameters)
    run = case.run(rng, case.kappa / case.eps_stat, points=400)
    later, end = case.onward(run)
    times = np.concatenate([run.times, run.times[-1] + later.times])
    starts = epoch_starts(np.concatenate([run.D, later.D]), 50 * case.eps_stat)
    return Descent(len(starts) - 1, int(times[starts[-1]]), Errors.largest([later, end]))


def slow_rays(ensemble: str, power: int = 1) -> dict[str, tc.Ray]:
    """A ray in each parameter, for runs of about √n steps from the slowest start.

    The preprint's ensemble is up to twice as fast when k is well below d. So k = d, the slowest
    case, wherever that is possible: a ray that only drifted towards it would look like growth.
    """
    slow = partial(ray, ensemble, power=power, start="tail")
    return {
        "n": slow("n", [1e8, 1e9, 1e10, 1e11, 1e12], d=3, r=1),
        "sigma": slow("sigma", [1, 0.1, 0.01], d=3, r=1),
        "kappa": slow("kappa", [1, 8, 64], k=4),
        "d": slow("d", [4, 8, 16]),
        "k": slow("k", [4, 8, 16], d=lambda k: k, r=1),
    }


def eps_comp(case: Case, *, with_noise: bool = True) -> float:
    """The journal's ε_comp, or without its term in σ, the preprint's."""
    return case.kappa * case.q + with_noise * case.eps_stat


def linear_steps(factor: float, accuracy: float) -> int:
    """The first t above ⌈factor·log(σ_r/accuracy)⌉."""
    return math.ceil(factor * math.log(1 / accuracy)) + 1


def after_printed_steps(rng: Generator, **parameters: Any) -> float:
    """M_t at the first t that Theorem 1(a) speaks of, in the edition of the ensemble."""
    case = Case(**parameters)
    accuracy = eps_comp(case, with_noise=case.ensemble == "journal")
    return float(case.run(rng, linear_steps(2, accuracy), points=2).M[-1])


def after_enough_steps(rng: Generator, **parameters: Any) -> Errors:
    """The errors from t = 100κ·log(σ_r/ε_comp) on."""
    case = Case(**parameters)
    return errors_after(rng, case, linear_steps(100 * case.kappa, eps_comp(case)))
