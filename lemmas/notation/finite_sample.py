"""The notation and the hypotheses of the finite-sample analysis.

The sample gradient is Gⁿ = G + ΔF. The one-step lemmas assume of Δ only a bound on its norm, so
here it is any symmetric matrix inside that bound, and n and σ are free within the hypotheses.
"""

import theorycheck as tc
from theorycheck.sensing import descend, population_gradient

from .editions import EDITIONS
from .scales import C_1, deviation_bound, scales
from .setting import BASIN, D_S, D_T, C, E, F, Q, S, T, X, basin, d, eta, k, kappa, r, rho, sigma_r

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


def _samples(least: tc.Expr) -> tc.Expr:
    """Any whole number above `least`, spread evenly in the logarithm."""
    growth = tc.exp(tc.scalar("surplus", 0, 1) * tc.log(_MOST_SAMPLES / least))
    return tc.min(tc.floor(least * growth) + 1, _MOST_SAMPLES)


def _noise(low: tc.Expr, high: tc.Expr) -> tc.Expr:
    """The noise levels σ at which s is between `low` and `high`."""
    return (low + tc.scalar("noise", 0, 1) * (high - low)) / tc.sqrt(d * tc.log(d) / n)


_tail = tc.diagonal("tail_shape", d - r)
_sampling = [q <= 0.1 * eta * sigma_r, tc.norm(D_T) < s]
_fewest = k * d * tc.log(d) * (1000 * kappa) ** 2

_ABOVE_THE_FLOOR = tc.Region(
    "Above the statistical error",
    [*_sampling, D > 50 * eps_stat],
    parametrisation={
        # ‖D_T‖ < D/(50κ) and D ≤ ρσ_r + ‖D_T‖, so no larger D_T leaves room for s.
        D_T: rho * sigma_r / (49 * kappa) * _tail,
        n: _samples(_fewest),
        sigma: _noise(tc.norm(D_T), D / (50 * kappa)),
    },
    where=tc.norm(_tail) <= 1,
    note=(
        "Lemma 3 inherits the sample size of Theorem 1, whose constant is unspecified. We assume "
        "what its proof draws from that, q ≤ 0.1ησ_r, and search n up to 10¹⁸. "
        "Δ is any symmetric matrix within the stated bound, since the proof uses nothing more."
    ),
)

_required = C_1 * k * kappa**2 * d * tc.log(d) ** 3
SAMPLE_SIZE = tc.Region(
    "Sample size of Theorem 1",
    n > _required * tc.max(1, sigma**2 / sigma_r**2),
    note="Theorem 1 leaves C₁ unspecified. We take 1000², the least that its proof allows.",
)

# The bound that the sample size puts on s, whatever n is.
_loudest = sigma_r * tc.sqrt(d * tc.log(d) / _required)
_near = dict(basin("", tc.min(rho, 101 * kappa * _loudest / sigma_r)).parametrisation)

_AT_THE_FLOOR = tc.Region(
    "Within the statistical error",
    [*_sampling, D <= 50 * eps_stat],
    parametrisation={
        # ‖Z‖ ≤ 2D + ‖D_T‖ < 101ε_stat, which for most sizes is far inside the basin.
        S: _near[S],
        T: _near[T],
        D_T: _loudest * _tail,
        n: _samples(tc.max(_fewest, _required)),
        sigma: _noise(tc.max(tc.norm(D_T), D / (50 * kappa)), _loudest),
    },
    where=tc.norm(_tail) <= 1,
)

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
