"""Lemma 6, repaired

Part (a) holds with a slower rate. Parts (b) and (d) must allow for a block that is still growing
towards its target. Part (c) needs no repair, and has room to spare.
"""

import theorycheck as tc

from .. import lemma6
from ..notation.setting import BASIN, D_S, D_T, M_S, M_T, C, E, Q, S, T, eta, sigma_r
from .sharpness import repair

signal = repair(
    lemma6.signal,
    tc.norm(D_S - M_S @ S.T)
    <= (1 - tc.constant("alpha_6a", 0.93) * eta * sigma_r) * tc.norm(E) + eta * tc.norm(C) ** 2,
    printed=1,
    note="The rate is 1 − ρ, as D_S − M_S Sᵀ = E(𝟙 − ηP) + ηCCᵀ and P ⪰ (1 − ρ)σ_r𝟙.",
)

cross_S = repair(
    lemma6.cross_S,
    tc.norm(M_S @ T.T) <= tc.norm(C) * (1 + tc.constant("c_6b", 1) * eta * tc.norm(E)),
    printed=0,
    note="M_S Tᵀ = C(𝟙 − ηQ) + ηEC, and ‖𝟙 − ηQ‖ ≤ 1.",
)

tail_size = repair(
    lemma6.tail_size,
    tc.norm(M_T @ T.T)
    <= tc.norm(Q) * (1 + tc.constant("c_6d", 1) * eta * tc.norm(D_T)) + eta * tc.norm(C) ** 2,
    printed=0,
    note="M_T Tᵀ = (𝟙 − ηQ)Q + ηD_T Q − ηCᵀC, and ‖𝟙 − ηQ‖ ≤ 1.",
)

cross_T = tc.Inequality(
    "lemma6c.rate",
    tc.norm(M_T @ S.T) <= tc.norm(C) * (1 - tc.constant("alpha_6c", 0.92) * eta * sigma_r),
    given=BASIN,
    role="aside",
    note=(
        "Lemma 6(c) is the case of rate 0. The rate is 1 − ρ − τ, as "
        "M_T Sᵀ = (½𝟙 + ηH)Cᵀ + Cᵀ(½𝟙 − ηP), where H ⪯ τσ_r𝟙 and P ⪰ (1 − ρ)σ_r𝟙."
    ),
)
