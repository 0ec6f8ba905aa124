"""Lemma 3: one finite-sample step contracts the error

The journal prints it as Lemma 7, with the same conclusions under a tighter bound on Δ.
"""

import theorycheck as tc

from .errata import CROSS_TERM, SMALL_SIGNAL
from .notation.editions import EDITIONS
from .notation.finite_sample import LEMMA_3, A, D, D_next, eps_stat, next_cross, next_signal, q, s
from .notation.setting import C, E, eta, sigma_r
from .repairs import one_step

signal = {
    edition: tc.Inequality(
        **edition.prints(
            "lemma3.eq6", preprint="Lemma 3, eq. (6), p. 10", journal="Lemma 7, eq. (6), p. 13"
        ),
        conclusion=next_signal <= (1 - 0.7 * eta * sigma_r) * tc.norm(E) + q * D + 0.4 * s,
        given=LEMMA_3[edition],
        uses=["b1.S.delta"],
        erratum=CROSS_TERM.here(
            "From SSᵀ = D_S the error rises to about 2η‖STᵀ‖².",
            printed=tc.Math(r"\sqrt{kd \log d / n} \, D_t"),
            read=tc.Math(r"\sqrt{kd \log d / n} \, D_t + 2 \eta \|S_t T_t^\top\|^2"),
        ),
    )
    for edition in EDITIONS
}

cross = {
    edition: tc.Inequality(
        **edition.prints(
            "lemma3.eq7", preprint="Lemma 3, eq. (7), p. 10", journal="Lemma 7, eq. (8), p. 13"
        ),
        conclusion=next_cross <= (1 - eta * sigma_r) * tc.norm(C) + q * D + 0.4 * s,
        given=LEMMA_3[edition],
        uses=["b1.ST.delta"],
        erratum=SMALL_SIGNAL.here(
            "For large n the terms in q and s do not cover the shortfall.",
            printed=tc.Math(r"1 - \eta \sigma_r"),
            read=tc.Math(r"1 - 0.86 \eta \sigma_r"),
        ),
    )
    for edition in EDITIONS
}

excess = {
    edition: tc.Inequality(
        **edition.prints(
            "lemma3.eq8", preprint="Lemma 3, eq. (8), p. 10", journal="Lemma 7, eq. (10), p. 13"
        ),
        conclusion=D_next - 50 * eps_stat <= (1 - eta * A / 2) * A,
        given=LEMMA_3[edition],
        uses=["eq25", "eq28", "b1.TT.final"],
        by=[*one_step.ABOVE, one_step.contraction],
    )
    for edition in EDITIONS
}
