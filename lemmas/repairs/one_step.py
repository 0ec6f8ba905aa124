"""One finite-sample step, block by block

The paper's proofs of Lemma 3, Corollary 1 and Lemma 7 pass through false steps. These bounds take
their place: each block moves as in the population step, and Δ adds a little.
"""

import theorycheck as tc

from ..notation.finite_sample import (
    D,
    D_next,
    Delta,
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
    d,
    eta,
    k,
    r,
    sigma_1,
    sigma_r,
)

tc.defaults(role="aside")

x = eta * sigma_r
delta, e, c, u, t = (tc.norm(each) for each in (Delta, E, C, Q, D_T))
SMALL = tc.Region("A small deviation", delta <= 0.01 * sigma_r)

BLOCKS = tc.Region(
    "The blocks of Assumption 1",
    [
        *(r < k, k <= d, sigma_r > 0, t <= 0.01 * sigma_r),
        *(e <= 0.07 * sigma_r, c <= 0.07 * sigma_r, u <= 0.08 * sigma_r),
    ],
    parametrisation=dict(BASIN.parametrisation),
    where=BASIN.where,
    note="Assumption 1 gives these bounds. Unlike it, they are kept by a finite-sample step.",
)

sizes = tc.Inequality("step.sizes", BLOCKS.given[-3:], given=BASIN)

spectrum = tc.Inequality(
    "step.spectrum",
    [
        tc.norm(P) <= 1.07 * sigma_1,
        tc.eigmin(P) >= 0.93 * sigma_r,
        tc.norm(F) ** 2 <= 1.15 * sigma_1,
    ],
    given=BLOCKS,
)

_m, _n, _p, _k = (tc.dim(name, 1, 3) for name in "mnpk")
_A, _B, _G = tc.matrix("A", _m, _k), tc.matrix("B", _p, _k), tc.matrix("G", _n, _k)
_Y, _W = tc.matrix("Y", _m, _n), tc.matrix("W", _p, _n)
_Z, _y = tc.matrix("Z", _m, _p), tc.scalar("y", 0)

product = tc.Inequality(
    "step.product",
    tc.norm((_A - _Y @ _G) @ (_B - _W @ _G).T - _Z)
    <= tc.norm(_A @ _B.T - _Z)
    + _y * (tc.norm(_A @ _G.T) + tc.norm(_B @ _G.T))
    + _y**2 * tc.norm(_G) ** 2,
    given=[tc.norm(_Y) <= _y, tc.norm(_W) <= _y],
    note="S₊ is M_S − ηUᵀΔF, and T₊ is M_T − ηVᵀΔF, so this bounds what Δ adds to each block.",
)


def _perturbed(A: tc.Expr, B: tc.Expr, target: tc.Expr) -> tc.Claim:
    Y, W = (eta * (U if block is M_S else V).T @ Delta for block in (A, B))
    return product.at(A=A, B=B, G=F, Y=Y, W=W, Z=target, y=eta * delta)


tail_factor = tc.Inequality(
    "step.tail.factor",
    tc.norm(M_T @ F.T) <= 2.02 * D,
    given=BLOCKS,
    by=[
        spectrum,
        tc.norm(M_T @ F.T)
        <= (1 + eta * tc.norm(H)) * tc.norm(T @ F.T) + eta * c * tc.norm(S @ F.T),
        tc.Eq(T @ F.T, tc.block([[C.T, Q]])),
        tc.norm(T @ F.T) <= c + u,
        tc.norm(S @ F.T) <= 1.15 * sigma_1,
        tc.norm(H) <= 0.09 * sigma_r,
    ],
)

signal_factor = tc.Inequality(
    "step.signal.factor",
    tc.norm(M_S @ F.T) <= 1.152 * sigma_1,
    given=BLOCKS,
    by=[
        spectrum,
        tc.norm(M_S) <= (1 + eta * e) * tc.norm(S) + eta * c * tc.norm(T),
        tc.norm(M_S) <= 1.0014 * tc.norm(F),
        tc.norm(M_S @ F.T) <= 1.0014 * tc.norm(F) ** 2,
    ],
)

signal = tc.Inequality(
    "step.signal",
    next_signal <= (1 - 1.8 * x) * e + 2 * eta * c**2 + 0.0232 * delta,
    given=[BLOCKS, SMALL],
    by=[
        tc.norm(2 * eta * C @ C.T - eta**2 * C @ Q @ C.T) <= 2 * eta * c**2,
        spectrum,
        tc.norm(D_S - M_S @ M_S.T) <= (1 - 1.8 * x) * e + 2 * eta * c**2,
        signal_factor,
        _perturbed(M_S, M_S, D_S),
    ],
)

_L = tc.named("L", C - eta * P @ C + eta * C @ (D_T - 2 * Q))

cross = tc.Inequality(
    "step.cross",
    next_cross <= (1 - 0.86 * x + 1.01 * eta * t) * c + 0.0232 * delta,
    given=[BLOCKS, SMALL],
    by=[
        spectrum,
        tc.Eq(M_S @ M_T.T, _L + eta * E @ _L + eta**2 * (E @ C @ Q - C @ Q @ H + C @ C.T @ C)),
        tc.norm(_L) <= (1 - 0.93 * x + eta * t) * c,
        tc.norm(M_S @ M_T.T) <= (1 - 0.86 * x + 1.01 * eta * t) * c,
        signal_factor,
        tail_factor,
        _perturbed(M_S, M_T, tc.zeros(r, d - r)),
    ],
)

_TB = tc.named("T_B", T - eta * T @ F.T @ F)

population_tail = tc.Inequality(
    "step.population",
    tc.norm(M_T @ M_T.T) <= D - eta * D**2 + 2.01 * eta * D * t,
    given=BLOCKS,
    by=[
        spectrum,
        tc.loewner(_TB @ _TB.T, Q - eta * Q @ Q),
        tc.loewner(Q - eta * Q @ Q, u * (1 - eta * u) * tc.eye(d - r)),
        tc.norm(_TB) ** 2 <= u * (1 - eta * u),
        tc.norm(M_T) <= tc.norm(_TB) + eta * t * tc.norm(T),
        tc.Eq(tc.norm(T) ** 2, u),
        tc.norm(_TB) * tc.norm(T) <= u,
        tc.norm(M_T) ** 2 <= u - eta * u**2 + 2.01 * eta * u * t,
        u - eta * u**2 + 2.01 * eta * u * t <= D - eta * D**2 + 2.01 * eta * D * t,
    ],
)

tail = tc.Inequality(
    "step.tail",
    next_tail <= D - eta * D**2 + eta * D * (2.01 * t + 4.04 * delta) + 0.0115 * eta * delta**2,
    given=BLOCKS,
    by=[
        spectrum,
        population_tail,
        tail_factor,
        _perturbed(M_T, M_T, tc.zeros(d - r, d - r)),
    ],
)

contraction = tc.Inequality(
    "step.contraction",
    D_next <= D - 0.59 * eta * D**2,
    given=[BLOCKS, SMALL, t <= 0.02 * D, delta <= 0.09 * D, delta <= 9 * x * D],
    by=[
        spectrum,
        D <= 0.08 * sigma_r,
        signal,
        next_signal <= D - 0.59 * eta * D**2,
        cross,
        tail,
        next_tail <= D - 0.59 * eta * D**2,
    ],
)

ABOVE: list[tc.Relation | tc.Inequality] = [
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
