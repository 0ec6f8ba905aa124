"""Targets of full rank: why we think that Theorem 1(b) is false when D_T ≠ 0

Take X* = uuᵀ + D_T, with D_T = 0.99s·VVᵀ, k = 2, σ = 1 and n = d^1.6, which for large d meets the
hypotheses, and the journal's matrices. Here ε_stat = s. A step is F ↦ F − ηWF, with W = E + Z(FFᵀ −
uuᵀ) − Z(D_T) − b. Suppose that ‖E‖ = O(s) before it and after it.

Then FFᵀ − uuᵀ has rank at most 3 and norm O(s), so by Lemmas 4 and 5, with any constants, W is
−Z(D_T) + O(s). Both ‖Z(D_T)u‖ and ‖Z(D_T)‖ are of order s·d/√n, which is far above s
(residual.push) and still tends to 0. So the step moves FFᵀ by far more than s (residual.step), and
the error cannot be O(s) at two steps in a row, however late. That contradicts part (b). Part (a)
makes no claim on TTᵀ, so this argument shows only that its proof fails too.

The two claims are checked. The argument that joins them is model-written and is not, and the sizes
are far beyond any run. If ‖D_T‖_F ≤ σ, then Z(D_T) is at most of the order of the noise.
"""

import math
from typing import Any

from numpy.random import Generator

import theorycheck as tc

from ..errata import FULL_RANK
from ..notation.concentration import deviation
from ..notation.editions import JOURNAL
from ..notation.theorem import THEOREM_4B, eps_stat
from .runs import Case, ray


def cross_deviation(rng: Generator, d: float, n: float, size: float) -> float:
    """‖VᵀZ(U)u‖ for a fixed U = VVᵀUVVᵀ of Frobenius norm `size`, at any d and n.

    With the journal's Gaussian matrices, the d − 1 entries of VᵀA_iu have variance 1/2 and are
    independent of ⟨A_i, U⟩, so given those inner products their weighted mean is normal.
    """
    return size * math.sqrt(rng.chisquare(n) * rng.chisquare(d - 1) / 2) / n


def _push(rng: Generator, **parameters: Any) -> float:
    case = Case(**parameters)
    size = case.residual * case.scales.s * math.sqrt(case.d - 1)
    return cross_deviation(rng, case.d, case.n, size)


push = tc.Rate(
    "residual.push",
    _push,
    eps_stat,
    quantity=deviation("‖VᵀZ(D_T)u‖", r"\lVert V^\top Z(D_T) u \rVert", centred=False),
    rays=ray(
        JOURNAL, "d", [1e20, 1e25, 1e30, 1e35, 1e40], r=1, k=2, residual=0.99, n=lambda d: d**1.6
    ),
    given=THEOREM_4B,
    role="aside",
    erratum=FULL_RANK,
    note="Condition (5) needs this near the optimum, where E is −D_T up to a matrix of low rank. "
    "Its law is exact for the journal's Gaussian matrices, so it can be drawn at these sizes.",
)

side = tc.dim("d", 1, 6)
P, W, X = (tc.symmetric(name, side) for name in "PWX")
eta = tc.scalar("eta", 0)
following = tc.named("P_next", (tc.eye(side) - eta * W) @ P @ (tc.eye(side) - eta * W))

step = tc.Inequality(
    "residual.step",
    eta * tc.norm(W @ X + X @ W)
    <= tc.norm(following - P)
    + 2 * eta * tc.norm(W) * tc.norm(P - X)
    + eta**2 * tc.norm(W) ** 2 * tc.norm(P),
    by=[
        tc.Eq(
            eta * (W @ X + X @ W),
            (P - following) - eta * (W @ (P - X) + (P - X) @ W) + eta**2 * W @ P @ W,
        )
    ],
    role="aside",
    note="With P = FFᵀ and X = uuᵀ, the left side is at least η‖VᵀWu‖, and the last two terms are "
    "of smaller order.",
)
