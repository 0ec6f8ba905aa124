"""Lemma 1: a start near the target is near it in each block"""

import theorycheck as tc

from .notation.setting import D_S, D_T, S, T, basin, rho, sigma_r

shrinkage = tc.constant("c_init", 0.7, inline=True)
INNER_BASIN = basin("The hypothesis of Lemma 1", shrinkage * rho)

blocks = tc.Inequality(
    "lemma1",
    tc.max(tc.norm(D_T - T @ T.T), tc.norm(D_S - S @ S.T), tc.norm(S @ T.T)) <= rho * sigma_r,
    given=INNER_BASIN,
    uses=["lemma1.T", "lemma1.S", "lemma1.twice", "lemma1.sum"],
    cite={"preprint": "Lemma 1, p. 6", "journal": "Lemma 3, p. 7"},
    note="No block of a matrix has a greater norm than the whole, so the factor 0.7 is not needed.",
)
