"""The remarks after Theorem 1: which errors fall geometrically, and which do not

The remarks are qualitative, so each is given a reading that a run can break. A curve is taken to
be sub-geometric if doubling t never divides it by more than 4. Any geometric curve fails that in
the end, and 1/t passes.
"""

from typing import Any

import numpy as np
from numpy.random import Generator

import theorycheck as tc
from theorycheck import sensing

from .editions import Array
from .runs import (
    E_TEX,
    HYP,
    M_TEX,
    ROUNDING,
    STARTS,
    Case,
    eps_stat,
    eta,
    in_edition,
    kappa,
    setting,
    sigma_r,
    t,
)

e, e_doubled, tail = (tc.scalar(name, 0) for name in ("e_t", "e_2t", "tau_t"))
M, M_doubled, M_population = (tc.scalar(name, 0) for name in ("M_t", "M_2t", "M*_t"))

_POPULATION = r"M^{\ast}_t = M_t \text{ when each step follows } \mathbb{E}[G^n_t]"
_HORIZON = 12_000


def _errors(rng: Generator, **parameters: Any) -> dict[str, Any]:
    case = Case(**parameters)
    runs = case.trace(rng, 2 * _HORIZON * case.kappa)
    error, tail = np.hstack([(run.error[:-1], run.tail_error[:-1]) for run in runs])
    half = len(error) // 2
    return {"e_t": error[:half], "e_2t": error[::2], "tau_t": tail[:half]}


def _M(case: Case, problem: sensing.Problem, F0: Array, steps: float) -> Array:
    runs = problem.trace(F0, step=case.eta, iterations=round(steps))
    return np.concatenate([run.M[:-1] for run in runs])


def _with_and_without_data(rng: Generator, **parameters: Any) -> dict[str, Any]:
    case = Case(**parameters)
    sample = case.problem(rng)
    population = sensing.Problem.population(sample.target, sample.ensemble)
    F0, steps = case.first_iterate(rng, sample.target), _HORIZON * case.kappa
    M = _M(case, sample, F0, 2 * steps)
    return {"M*_t": _M(case, population, F0, steps), "M_t": M[: len(M) // 2], "M_2t": M[::2]}


def _without_data(rng: Generator, **parameters: Any) -> dict[str, Any]:
    case = Case(**parameters)
    target = case.problem(rng).target
    population = sensing.Problem.population(target, sensing.Ensemble(case.ensemble))
    return {"M*_t": _M(case, population, case.first_iterate(rng, target), 2000 * case.kappa)}


def _geometric(rate: tc.Expr) -> tc.Expr:
    return tc.exp(t * tc.log(1 - rate))


def _slow_error(edition: str) -> tc.Trajectory:
    return tc.Trajectory(
        simulate=_errors,
        conclusion=[e <= 4 * e_doubled, e <= 2 * tail],
        when=[t >= 1000 * kappa, e_doubled > 50 * eps_stat],
        over=[
            setting(edition, n=[1e11, 1e18]),
            setting(edition, n=1e18, kappa=3),
            setting(edition, n=1e18, d=6, k=6),
        ],
        runs=5,
        given=HYP,
        where=[E_TEX, r"e_t = \lVert E_t \rVert", r"\tau_t = \lVert T_t T_t^\top - D_T \rVert"],
        note=(
            "The start is generic: one whose spare columns are zero converges geometrically. "
            "We read ≈ as within a factor of 2 (τ_t ≤ e_t always), once the linear phase is over. "
            "We read Ω(ε_stat) as where the slow phase is followed to, and not as a lower bound "
            "on the limit, which is smaller by a factor of κ."
        ),
        **in_edition(
            edition,
            "remark1.error",
            cite=("Remark (1), p. 7", "Remark (1), p. 8"),
            uses=["theorem1b"],
        ),
    )


def _discrepancy(edition: str) -> tc.Trajectory:
    return tc.Trajectory(
        simulate=_with_and_without_data,
        conclusion=[M_population <= _geometric(0.1 * eta * sigma_r) * sigma_r, M <= 4 * M_doubled],
        when=t >= 3000 * kappa,
        over=[
            setting(edition, sigma=0, start=["generic", "corner"]),
            setting(edition, sigma=0, kappa=2),
        ],
        runs=5,
        given=HYP,
        where=[M_TEX, _POPULATION],
        note=(
            "We ask for only a tenth of the rate in Lemma 2, and only after the linear phase. The "
            "population gradient is read as the mean of the sample gradient. The paper writes it "
            "as (FFᵀ − X*)F, which is that mean only for the journal's ensemble."
        ),
        **in_edition(
            edition,
            "remark2",
            cite=("Remark (2), p. 7", "Remark (2), p. 8"),
            uses=["isotropy"],
            errata=(
                "The order is wrong: the ensemble is not isotropic, so even its mean gradient ties "
                "M_t to ‖TTᵀ‖, and M_t falls as 1/t.",
                None,
            ),
        ),
    )


slow_error = [_slow_error(edition) for edition in sensing.EDITIONS]
discrepancy = [_discrepancy(edition) for edition in sensing.EDITIONS]

discrepancy_repaired = tc.Trajectory(
    "remark2.repaired",
    _without_data,
    M_population <= 0.08 * _geometric(eta * sigma_r) * sigma_r,
    over=[setting("journal", kappa=kappa, start=STARTS) for kappa in (1, 5)],
    runs=5,
    rounding=100 * ROUNDING,
    given=HYP,
    where=[M_TEX, _POPULATION],
    repairs=discrepancy[0],
    note=(
        "With the journal's ensemble M_t does fall geometrically. The margin from the cross start "
        "stays small over the whole run, so the rate 1 − ησ_r cannot be improved."
    ),
)
