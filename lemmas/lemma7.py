"""Lemma 7: an iterate within the statistical error stays near it

The journal prints it as Lemma 12, under its own bound on Δ.
"""

import theorycheck as tc

from .notation.editions import EDITIONS
from .notation.finite_sample import (
    LEMMA_7,
    D_next,
    Delta,
    eps_stat,
    next_cross,
    next_signal,
    next_tail,
    s,
)
from .notation.setting import d, kappa, sigma_r
from .repairs import one_step

stays = {
    edition: tc.Inequality(
        **edition.prints("lemma7", preprint="Lemma 7, p. 26", journal="Lemma 12, p. 31"),
        conclusion=D_next <= 100 * eps_stat,
        given=LEMMA_7[edition],
        uses=[
            *("b1.S.delta", "b1.ST.delta", "lemma2c", "lemma6c", "eq20.3", "eq22"),
            *(edition.id("lemma7.delta"), "lemma7.last"),
        ],
        by=[
            one_step.sizes,
            tc.log(d) ** 2 >= 0.48,
            s <= 0.002 * sigma_r / kappa,
            tc.norm(Delta) <= 4.5 * s,
            tc.norm(Delta) <= 0.01 * sigma_r,
            *(one_step.signal, one_step.cross, one_step.tail),
            *(block <= 100 * eps_stat for block in (next_signal, next_cross, next_tail)),
        ],
    )
    for edition in EDITIONS
}
