"""Matrices that depend on the data: the step that gives Theorem 1(a) its sample size

The proof bounds Z(F_tF_tᵀ − X*) by a lemma for a fixed matrix. Assumption 1 lets even F₀ depend on
the data, and for such an F the bound is wrong by a factor of √k. That breaks the argument, and not
the statement: whether iterates from an independent start ever line up with the data is open. The
proof of part (a) also takes D_t ≤ σ_r from part (b) (journal p. 32), which asks for k² samples.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

import theorycheck as tc
from theorycheck import sensing

from ..errata import FIXED_MATRIX
from ..notation.concentration import deviation
from ..notation.editions import JOURNAL
from ..notation.theorem import THEOREM_1, q, sigma_r
from .runs import Case, ray

RANKS = tc.Ray("k", [4, 8, 16, 32, 64], d=lambda k: 2 * k, n=10**15)


def best_reply(rng: Generator, d: int, k: int, n: float) -> float:
    """A lower bound on ‖Z(U)‖, for a projection U of rank k that is chosen from the data.

    Take a unit vector u, the rest V of a basis, and the k leading eigenvectors of VᵀZ(uuᵀ)V. If U
    projects on those, then uᵀZ(U)u = ⟨U, Z(uuᵀ)⟩ is the sum of their eigenvalues.
    """
    (Z,) = sensing.sample_deviation(rng, JOURNAL.ensemble(), np.diag(np.eye(d)[0]), n=n, trials=1)
    return abs(float(np.linalg.eigvalsh(Z[1:, 1:])[-k:].sum()))


def _lined_up(rng: Generator, d: int, r: int, k: int, n: float) -> float:
    return sensing.BASIN_RADIUS * best_reply(rng, d, k - r, n)


def few_samples(audit: tc.Settings) -> Iterator[tc.Table]:
    """Real iterates beside a matrix chosen from the data, with n in proportion to kd."""
    rows: list[list[Any]] = []
    for k in (3, 6, 12, 18):
        d, rng = 2 * k, audit.rng("few samples", k)
        n = 8 * k * d
        case = Case(ensemble="journal", d=d, r=1, k=k, kappa=1, sigma=0, n=n, start="tail")
        run, unit = case.run(rng, 2000, points=30), math.sqrt(d / n)
        shares = run.delta_norm / (unit * run.frobenius_error)
        chosen = np.median([best_reply(rng, d, k - 1, n) for _ in range(9)])
        row = [k, d, n, shares[0], shares.max(), chosen / (unit * math.sqrt(k - 1))]
        rows.append([*row, run.error[-1] / run.error[0]])
    yield tc.Table(
        title="Runs on 8kd samples, far below the theorem's sample size",
        columns=[
            "k",
            "d",
            "n",
            "At F₀",
            "Greatest on the run",
            "Chosen from the data",
            "Error left",
        ],
        rows=rows,
        caption=(
            "‖Z(E)‖ in units of ‖E‖_F√(d/n): at a start that ignores the data, along one noiseless "
            "run of 2,000 steps from it, and (a lower bound) for an E chosen from the data. The "
            "last column is ‖E_t‖/‖E_0‖ at the end. These k are too small to tell k from k²."
        ),
    )


from_the_data = tc.Rate(
    "dependence.journal",
    _lined_up,
    q * tc.named("D", sensing.BASIN_RADIUS * sigma_r),
    quantity=deviation("‖Z(FFᵀ − X*)‖", r"\lVert Z(F F^\top - X^\ast) \rVert", centred=False),
    rays=ray(JOURNAL, "k", [4, 8, 16, 32, 64], d=lambda k: 2 * k, r=1, sigma=0, n=1e15),
    given=THEOREM_1,
    role="aside",
    erratum=FIXED_MATRIX,
    note="The bound of journal p. 14, with a free constant, at a point of Assumption 1 that is "
    "chosen from the data: SSᵀ = D_S, STᵀ = 0, and TTᵀ is D times the projection on the k − 1 "
    "leading eigenvectors of VᵀZ(uuᵀ)V, where X* = uuᵀ. We measure uᵀZ(FFᵀ − X*)u, a lower bound.",
    exhibits=[few_samples],
)
