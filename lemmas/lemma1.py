"""Lemma 1: a start near the target is near it in each block"""

import theorycheck as tc

from .setting import D_S, D_T, S, T, basin, rho, sigma_r

INNER_BASIN = basin("The hypothesis of Lemma 1", 0.7 * rho)

blocks = tc.Inequality(
    "lemma1",
    tc.max(tc.norm(D_T - T @ T.T), tc.norm(D_S - S @ S.T), tc.norm(S @ T.T)) <= rho * sigma_r,
    given=INNER_BASIN,
    cite={"preprint": "Lemma 1, p. 6", "journal": "Lemma 3, p. 7"},
)
