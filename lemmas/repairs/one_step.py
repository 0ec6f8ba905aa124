"""One finite-sample step, block by block

The paper's proofs of Lemma 3, Corollary 1 and Lemma 7 pass through false steps. These bounds take
their place: each block moves as in the population step, and Δ adds a little.
"""

import theorycheck as tc

from ..notation.finite_sample import (
    D,
    D_next,
    Delta,
    S_next,
    T_next,
    U,
    V,
    next_cross,
    next_signal,
    next_tail,
    s,
)
from ..notation.setting import (
    BASIN,
    D_S,
    D_T,
    M_S,
    M_T,
    C,
    E,
    F,
    H,
    P,
    Q,
    S,
    T,
    eta,
    sigma_1,
    sigma_r,
)

tc.defaults(role="aside")

x = eta * sigma_r
delta, e, c, u, t = (tc.norm(each) for each in (Delta, E, C, Q, D_T))
SMALL = tc.Region("A small deviation", delta <= 0.01 * sigma_r)

sizes = tc.Inequality(
    "step.sizes",
    [
        e <= 0.07 * sigma_r,
        c <= 0.07 * sigma_r,
        u <= 0.08 * sigma_r,
        tc.norm(F) ** 2 <= 1.07 * sigma_1,
    ],
    given=BASIN,
)

_m, _n, _p, _k = (tc.dim(name, 1, 3) for name in "mnpk")
_A, _B, _G = tc.matrix("A", _m, _k), tc.matrix("B", _p, _k), tc.matrix("G", _n, _k)
_Y, _W = tc.matrix("Y", _m, _n), tc.matrix("W", _p, _n)
_y = tc.scalar("y", 0)

product = tc.Inequality(
    "step.product",
    tc.norm((_A - _Y @ _G) @ (_B - _W @ _G).T - _A @ _B.T)
    <= _y * (tc.norm(_A @ _G.T) + tc.norm(_B @ _G.T)) + _y**2 * tc.norm(_G) ** 2,
    given=[tc.norm(_Y) <= _y, tc.norm(_W) <= _y],
    note="S₊ is M_S − ηUᵀΔF, and T₊ is M_T − ηVᵀΔF, so this bounds what Δ adds to each block.",
)


def _perturbed(A: tc.Expr, left: tc.Expr, B: tc.Expr, right: tc.Expr) -> tc.Inequality:
    return product.at(A=A, B=B, G=F, Y=eta * left.T @ Delta, W=eta * right.T @ Delta, y=eta * delta)


factor = tc.Inequality(
    "step.factor",
    tc.norm(M_T @ F.T) <= 2.02 * D,
    given=BASIN,
    by=[
        tc.norm(M_T @ F.T)
        <= (1 + eta * tc.norm(H)) * tc.norm(T @ F.T) + eta * c * tc.norm(S @ F.T),
        tc.Eq(T @ F.T, tc.block([[C.T, Q]])),
        tc.norm(T @ F.T) <= c + u,
        tc.norm(S @ F.T) <= 1.07 * sigma_1,
        tc.norm(H) <= 0.07 * sigma_r,
    ],
)

signal = tc.Inequality(
    "step.signal",
    next_signal <= (1 - 1.8 * x) * e + 2 * eta * c**2 + 0.0215 * delta,
    given=[BASIN, SMALL],
    by=[
        sizes,
        tc.norm(2 * eta * C @ C.T - eta**2 * C @ Q @ C.T) <= 2 * eta * c**2,
        tc.norm(D_S - M_S @ M_S.T) <= (1 - 1.8 * x) * e + 2 * eta * c**2,
        _perturbed(M_S, U, M_S, U),
        tc.norm(S_next @ S_next.T - M_S @ M_S.T) <= 0.0215 * delta,
    ],
)

_L = tc.named("L", C - eta * P @ C + eta * C @ (D_T - 2 * Q))

cross = tc.Inequality(
    "step.cross",
    next_cross <= (1 - 0.86 * x + 1.01 * eta * t) * c + 0.0215 * delta,
    given=[BASIN, SMALL],
    by=[
        sizes,
        tc.Eq(M_S @ M_T.T, _L + eta * E @ _L + eta**2 * (E @ C @ Q - C @ Q @ H + C @ C.T @ C)),
        tc.norm(_L) <= (1 - 0.93 * x + eta * t) * c,
        tc.norm(M_S @ M_T.T) <= (1 - 0.86 * x + 1.01 * eta * t) * c,
        _perturbed(M_S, U, M_T, V),
        tc.norm(S_next @ T_next.T - M_S @ M_T.T) <= 0.0215 * delta,
    ],
)

tail = tc.Inequality(
    "step.tail",
    next_tail <= D - eta * D**2 + eta * D * (2.01 * t + 4.04 * delta) + 0.0107 * eta * delta**2,
    given=BASIN,
    by=[
        sizes,
        "lemma2c.repaired",
        tc.norm(M_T @ M_T.T) <= D - eta * D**2 + 2.01 * eta * D * t,
        factor,
        _perturbed(M_T, V, M_T, V),
        tc.norm(T_next @ T_next.T - M_T @ M_T.T) <= eta * delta * (4.04 * D + 0.0107 * delta),
    ],
)

contraction = tc.Inequality(
    "step.contraction",
    D_next <= D - 0.59 * eta * D**2,
    given=[BASIN, SMALL, t <= 0.02 * D, delta <= 0.09 * D, delta <= 9 * x * D],
    by=[
        sizes,
        D <= 0.08 * sigma_r,
        signal,
        next_signal <= D - 0.59 * eta * D**2,
        cross,
        tail,
        next_tail <= D - 0.59 * eta * D**2,
    ],
)

ABOVE = [
    sizes,
    D <= 0.08 * sigma_r,
    delta <= x * D + 4 * s,
    s <= 2 * x * D,
    t <= 0.02 * D,
    delta <= 9 * x * D,
    delta <= 0.09 * D,
    delta <= 0.01 * sigma_r,
]
"""The first lines of each proof above the statistical error, after which the bounds here apply."""
