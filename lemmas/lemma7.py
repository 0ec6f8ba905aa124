"""Lemma 7: an iterate within the statistical error stays near it

The journal prints it as Lemma 12, under its own bound on Δ.
"""

from .sampling import J12, L7, D_next, Printing, eps_stat, twins

_STEPS = ["b1.S.delta", "b1.ST.delta", "lemma2c", "lemma6c", "eq20.3", "eq22"]

stays = twins(
    "lemma7",
    D_next <= 100 * eps_stat,
    preprint=Printing(L7, "Lemma 7, p. 26", [*_STEPS, "lemma7.delta", "lemma7.last"]),
    journal=Printing(J12, "Lemma 12, p. 31", [*_STEPS, "lemma7.delta.journal", "lemma7.last"]),
)
