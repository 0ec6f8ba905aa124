"""What is measured of a run for the claims about rates.

A function here runs one trial. Claims that name the same function share its trials.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from theorycheck import sensing

from . import Array
from .runs import Case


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
    """The errors as t → ∞: those of the factor of least loss, which is about √n steps away."""
    case = Case(**parameters)
    return Errors.largest([case.problem(rng).minimiser(case.k)])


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
    run = case.run(rng, case.horizon, points=400)
    later, end = case.onward(run)
    times = np.concatenate([run.times, run.times[-1] + later.times])
    starts = epoch_starts(np.concatenate([run.D, later.D]), case.floor)
    return Descent(len(starts) - 1, int(times[starts[-1]]), Errors.largest([later, end]))


def linear_steps(factor: float, accuracy: float) -> int:
    """The first t above ⌈factor·log(σ_r/accuracy)⌉."""
    return math.ceil(factor * math.log(1 / accuracy)) + 1


def after_printed_steps(rng: Generator, **parameters: Any) -> float:
    """M_t at the first t that Theorem 1(a) speaks of, in the edition of the ensemble."""
    case = Case(**parameters)
    accuracy = case.eps_comp if case.ensemble == "journal" else case.kappa * case.scales.q
    return float(case.run(rng, linear_steps(2, accuracy), points=2).M[-1])


def after_enough_steps(rng: Generator, **parameters: Any) -> Errors:
    """The errors from t = 100κ·log(σ_r/ε_comp) on."""
    case = Case(**parameters)
    return errors_after(rng, case, linear_steps(100 * case.kappa, case.eps_comp))


def at_accuracy(rng: Generator, epsilon: float, **parameters: Any) -> float:
    """‖E_t‖ from t = σ₁/ε on."""
    case = Case(**parameters)
    return errors_after(rng, case, case.kappa / epsilon).spectral


def frobenius_after(rng: Generator, case: Case, factor: float) -> float:
    """‖E_t‖_F² from `factor` times the abstract's count of steps on."""
    return errors_after(rng, case, factor * math.sqrt(case.n / case.d) / case.sigma).frobenius


def after_the_abstracts_steps(rng: Generator, **parameters: Any) -> float:
    """‖E_t‖_F² from t = (σ_r/σ)√(n/d) on."""
    return frobenius_after(rng, Case(**parameters), 1)


def after_kappa_times_as_many(rng: Generator, **parameters: Any) -> float:
    """‖E_t‖_F² from t = (σ₁/σ)√(n/d) on."""
    return frobenius_after(rng, Case(**parameters), parameters["kappa"])
