"""The notation and the hypotheses of the finite-sample analysis.

The sample gradient is Gⁿ = G + ΔF. The one-step lemmas assume of Δ only a bound on its norm, so
here it is any symmetric matrix inside that bound, and n and σ are free within the hypotheses.
"""

import theorycheck as tc
from theorycheck.sensing import descend, population_gradient

from .editions import EDITIONS
from .scales import C_1, deviation_bound, scales
from .setting import BASIN, D_S, D_T, C, E, F, Q, X, d, eta, k, kappa, r, rho, sigma_r

_MOST_SAMPLES = 10**18

n, sigma = tc.integer("n", 1, _MOST_SAMPLES), tc.scalar("sigma", 0)
Delta = tc.symmetric("Delta", d)

q, s, eps_stat = scales(d, k, n, kappa, sigma)
D = tc.named("D", tc.max(tc.norm(E), tc.norm(Q), tc.norm(C)))
A = tc.named("A", D - 50 * eps_stat)

# In the eigenbasis of X*, U and V are the two column blocks of the identity.
U = tc.named("U", tc.block([[tc.eye(r)], [tc.zeros(d - r, r)]]))
V = tc.named("V", tc.block([[tc.zeros(r, d - r)], [tc.eye(d - r)]]))
G = tc.named("G", population_gradient(F, X))
G_n = tc.named("G_n", G + Delta @ F, tex="G^{n}")
F_next = tc.named("F+", descend(F, G_n, eta), tex="F_{+}")
S_next = tc.named("S+", U.T @ F_next, tex="S_{+}")
T_next = tc.named("T+", V.T @ F_next, tex="T_{+}")

next_signal = tc.norm(S_next @ S_next.T - D_S)
next_cross = tc.norm(S_next @ T_next.T)
next_tail = tc.norm(T_next @ T_next.T)
D_next = tc.named("D+", tc.max(next_signal, next_tail, next_cross), tex="D_{+}")


_sampling = [q <= 0.1 * eta * sigma_r, tc.norm(D_T) < s]

# The constant of Corollary 1 is approached only with n, σ and κ all at their limits, which the
# search needs help to reach. So n is spread evenly in the logarithm, and s between its two bounds.
_tail = tc.diagonal("tail_shape", d - r)
_fewest = k * d * tc.log(d) * (1000 * kappa) ** 2
_surplus = (_MOST_SAMPLES / _fewest) ** tc.scalar("surplus", 0, 1)
_noise = tc.norm(D_T) + tc.scalar("noise", 0, 1) * (D / (50 * kappa) - tc.norm(D_T))

_ABOVE_THE_FLOOR = tc.Region(
    "Above the statistical error",
    [*_sampling, D > 50 * eps_stat],
    parametrisation={
        # ‖D_T‖ < D/(50κ) and D ≤ ρσ_r + ‖D_T‖, so no larger D_T leaves room for s.
        D_T: rho * sigma_r / (49 * kappa) * _tail,
        n: tc.min(tc.floor(_fewest * _surplus) + 1, _MOST_SAMPLES),
        sigma: _noise / tc.sqrt(d * tc.log(d) / n),
    },
    where=tc.norm(_tail) <= 1,
    note=(
        "Lemma 3 inherits the sample size of Theorem 1, whose constant is unspecified. We assume "
        "what its proof draws from that, q ≤ 0.1ησ_r, and search n up to 10¹⁸. "
        "Δ is any symmetric matrix within the stated bound, since the proof uses nothing more."
    ),
)

SAMPLE_SIZE = tc.Region(
    "Sample size of Theorem 1",
    n > C_1 * k * kappa**2 * d * tc.log(d) ** 3 * tc.max(1, sigma**2 / sigma_r**2),
    note="Theorem 1 leaves C₁ unspecified. We take 1000², the least that its proof allows.",
)

_AT_THE_FLOOR = tc.Region("Within the statistical error", [*_sampling, D <= 50 * eps_stat])

_CONDITION_5 = {
    edition: tc.Region(
        f"Condition (5), {edition.name}", tc.norm(Delta) <= deviation_bound(edition, q, D, s)
    )
    for edition in EDITIONS
}

ABOVE_THE_FLOOR = (BASIN, _ABOVE_THE_FLOOR)
LEMMA_3 = {edition: (*ABOVE_THE_FLOOR, _CONDITION_5[edition]) for edition in EDITIONS}
LEMMA_7 = {
    edition: (BASIN, SAMPLE_SIZE, _AT_THE_FLOOR, _CONDITION_5[edition]) for edition in EDITIONS
}
COROLLARY_1 = (
    *ABOVE_THE_FLOOR,
    tc.Region("Condition of Corollary 1", tc.norm(Delta) <= eta * sigma_r * D + 4 * s),
)
