"""Lemma 7: an iterate within the statistical error stays near it

The journal prints it as Lemma 12, under its own bound on Δ.
"""

import theorycheck as tc

from .notation.editions import EDITIONS
from .notation.finite_sample import LEMMA_7, D_next, eps_stat

stays = {
    edition: tc.Inequality(
        **edition.prints("lemma7", preprint="Lemma 7, p. 26", journal="Lemma 12, p. 31"),
        conclusion=D_next <= 100 * eps_stat,
        given=LEMMA_7[edition],
        uses=[
            *("b1.S.delta", "b1.ST.delta", "lemma2c", "lemma6c", "eq20.3", "eq22"),
            *(edition.id("lemma7.delta"), "lemma7.last"),
        ],
    )
    for edition in EDITIONS
}
