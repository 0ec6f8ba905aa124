"""Lemma 2, repaired

Part (b) holds with a slower rate. Parts (c) and (d) each need one term of second order in η.
"""

import theorycheck as tc

from .. import lemma2
from ..notation.setting import D_T, M_S, M_T, C, E, H, P, Q, R, d, eta, r, rho, sigma_r, tail
from .sharpness import repair

L = tc.named("L", C - eta * P @ C + eta * C @ (D_T - 2 * Q))

cross = repair(
    lemma2.cross,
    tc.norm(M_S @ M_T.T) <= tc.norm(C) * (1 - tc.constant("alpha_2b", 0.85) * eta * sigma_r),
    printed=1,
    by=[
        tc.Eq(M_S @ M_T.T, L + eta * E @ L + eta**2 * (E @ C @ Q - C @ Q @ H + C @ C.T @ C)),
        tc.norm(L) <= (1 - (1 - rho - tail) * eta * sigma_r) * tc.norm(C),
    ],
    note=(
        "The rate is 1 − 2ρ − τ. Up to smaller terms, M_S M_Tᵀ is "
        "(𝟙 + ηE)(C − ηPC + ηC(D_T − 2Q)), "
        "where ‖E‖ ≤ ρσ_r, P ⪰ (1 − ρ)σ_r𝟙 and D_T − 2Q ⪯ τσ_r𝟙."
    ),
)

tail_size = repair(
    lemma2.tail_size,
    tc.norm(M_T @ M_T.T)
    <= tc.norm(Q)
    * (
        1
        - eta * tc.norm(Q)
        + 2 * eta * tc.norm(D_T)
        + tc.constant("c_2c", 1) * eta**2 * tc.norm(D_T) ** 2
    ),
    printed=0,
    note=(
        "M_T = TB + ηD_T T with B = 𝟙 − ηFᵀF. As B² ⪯ B ⪯ 𝟙 − ηTᵀT, we have "
        "‖TB‖² ≤ ‖Q‖(1 − η‖Q‖). Add the two norms and square."
    ),
)

tail_error = repair(
    lemma2.tail_error,
    tc.norm(M_T @ M_T.T - D_T)
    <= tc.norm(R) * tc.norm(tc.eye(d - r) - 2 * eta * Q)
    + 3 * eta * tc.norm(C) ** 2
    + tc.constant("c_2d", 1) * eta**2 * tc.norm(R) ** 2 * tc.norm(Q),
    printed=0,
    note=(
        "The term VI of the proof is ½R(𝟙 − 2ηQ) + ½(𝟙 − 2ηQ)R + η²RQR. Bound each part by the "
        "norms of its factors, and VII as printed."
    ),
)
