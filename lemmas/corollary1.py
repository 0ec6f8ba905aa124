"""Corollary 1: the contraction of Lemma 3, with a bound on Δ whose first term is free of n

The journal has no such corollary. It prints the first two conclusions as part of its Lemma 7.
"""

import theorycheck as tc

from .lemma3 import SUBLINEAR
from .sampling import C1, J7, D, Printing, next_cross, next_signal, s, twins
from .setting import C, E, eta, sigma_r

_DROPPED_TERM = (
    "The term in η‖STᵀ‖² of Lemma 2(a) is dropped. From SSᵀ = D_S the error rises to about "
    "2η‖STᵀ‖², which exceeds 0.1ησ_r·D once ‖STᵀ‖ passes about 0.05σ_r. "
    "Assumption 1 allows that; a radius ρ below 0.04 would avoid the failure."
)

signal = twins(
    "corollary1.S",
    next_signal <= (1 - 0.7 * eta * sigma_r) * tc.norm(E) + 0.1 * eta * sigma_r * D + 0.4 * s,
    preprint=Printing(C1, "Corollary 1, p. 25", ["b1.S.delta"], _DROPPED_TERM),
    journal=Printing(
        J7,
        "Lemma 7, eq. (7), p. 13, and eq. (26), p. 27",
        ["lemma3.eq6.journal", "eq21"],
        _DROPPED_TERM,
    ),
)

cross = twins(
    "corollary1.ST",
    next_cross <= (1 - eta * sigma_r) * tc.norm(C) + 0.1 * eta * sigma_r * D + 0.4 * s,
    preprint=Printing(C1, "Corollary 1, p. 25", ["b1.ST.delta"]),
    journal=Printing(
        J7, "Lemma 7, eq. (9), p. 13, and eq. (29), p. 29", ["lemma3.eq7.journal", "eq21"]
    ),
)

excess = tc.Inequality(
    "corollary1.eq29",
    SUBLINEAR,
    given=C1,
    cite={"preprint": "Corollary 1, eq. (29), p. 25"},
    uses=["eq25", "eq28", "b1.TT.final"],
)
