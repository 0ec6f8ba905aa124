"""Corollary 1: the contraction of Lemma 3, with a bound on Δ whose first term is free of n

The journal has no such corollary. It prints the first two conclusions as part of its Lemma 7.
"""

import theorycheck as tc

from .errata import CROSS_TERM
from .notation.editions import EDITIONS, JOURNAL
from .notation.finite_sample import (
    COROLLARY_1,
    LEMMA_3,
    A,
    D,
    D_next,
    eps_stat,
    next_cross,
    next_signal,
    s,
)
from .notation.setting import C, E, eta, sigma_r
from .repairs import one_step

signal = {
    edition: tc.Inequality(
        **edition.prints(
            "corollary1.S",
            preprint="Corollary 1, p. 25",
            journal="Lemma 7, eq. (7), p. 13, and eq. (26), p. 27",
        ),
        conclusion=next_signal
        <= (1 - 0.7 * eta * sigma_r) * tc.norm(E) + 0.1 * eta * sigma_r * D + 0.4 * s,
        given=edition.pick(preprint=COROLLARY_1, journal=LEMMA_3[JOURNAL]),
        uses=edition.pick(preprint=["b1.S.delta"], journal=["lemma3.eq6.journal", "eq21"]),
        erratum=CROSS_TERM.here(
            "The term exceeds 0.1ησ_r·D once ‖STᵀ‖ passes about 0.05σ_r. Assumption 1 allows "
            "that; a radius ρ below 0.04 would avoid the failure.",
            printed=tc.Math(r"0.1 \eta \sigma_r D_t"),
            read=tc.Math(rf"{edition.pick(preprint=0.16, journal=0.15)} \eta \sigma_r D_t"),
        ),
    )
    for edition in EDITIONS
}

cross = {
    edition: tc.Inequality(
        **edition.prints(
            "corollary1.ST",
            preprint="Corollary 1, p. 25",
            journal="Lemma 7, eq. (9), p. 13, and eq. (29), p. 29",
        ),
        conclusion=next_cross
        <= (1 - eta * sigma_r) * tc.norm(C) + 0.1 * eta * sigma_r * D + 0.4 * s,
        given=edition.pick(preprint=COROLLARY_1, journal=LEMMA_3[JOURNAL]),
        uses=edition.pick(preprint=["b1.ST.delta"], journal=["lemma3.eq7.journal", "eq21"]),
    )
    for edition in EDITIONS
}

excess = tc.Inequality(
    "corollary1.eq29",
    D_next - 50 * eps_stat <= (1 - eta * A / 2) * A,
    given=COROLLARY_1,
    cite={"preprint": "Corollary 1, eq. (29), p. 25"},
    uses=["eq25", "eq28", "b1.TT.final"],
    by=[*one_step.ABOVE, one_step.contraction],
)
