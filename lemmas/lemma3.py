"""Lemma 3: one finite-sample step contracts the error

The journal prints it as Lemma 7, with the same conclusions under a tighter bound on Δ.
"""

import theorycheck as tc

from .sampling import J7, L3, A, D, D_next, Printing, eps_stat, next_cross, next_signal, q, s, twins
from .setting import C, E, eta, sigma_r

_DROPPED_TERM = (
    "The term in η‖STᵀ‖² of Lemma 2(a) is dropped. It does not vanish as n grows, "
    "so from SSᵀ = D_S the error rises to about 2η‖STᵀ‖²."
)
_FAST_RATE = (
    "It inherits the rate 1 − ησ_r of Lemma 2(b), which fails where SSᵀ is below D_S. "
    "For large n the terms in q and s do not cover the shortfall."
)

SUBLINEAR = D_next - 50 * eps_stat <= (1 - eta * A / 2) * A

signal = twins(
    "lemma3.eq6",
    next_signal <= (1 - 0.7 * eta * sigma_r) * tc.norm(E) + q * D + 0.4 * s,
    preprint=Printing(L3, "Lemma 3, eq. (6), p. 10", ["b1.S.delta"], _DROPPED_TERM),
    journal=Printing(J7, "Lemma 7, eq. (6), p. 13", ["b1.S.delta"], _DROPPED_TERM),
)

cross = twins(
    "lemma3.eq7",
    next_cross <= (1 - eta * sigma_r) * tc.norm(C) + q * D + 0.4 * s,
    preprint=Printing(L3, "Lemma 3, eq. (7), p. 10", ["b1.ST.delta"], _FAST_RATE),
    journal=Printing(J7, "Lemma 7, eq. (8), p. 13", ["b1.ST.delta"], _FAST_RATE),
)

excess = twins(
    "lemma3.eq8",
    SUBLINEAR,
    preprint=Printing(L3, "Lemma 3, eq. (8), p. 10", ["eq25", "eq28", "b1.TT.final"]),
    journal=Printing(J7, "Lemma 7, eq. (10), p. 13", ["eq25", "eq28", "b1.TT.final"]),
)
