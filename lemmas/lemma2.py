"""Lemma 2: one population step contracts each block"""

import theorycheck as tc

from .setting import BASIN, D_S, D_T, M_S, M_T, S, T, d, eta, r, sigma_r

signal = tc.Inequality(
    "lemma2a",
    tc.norm(D_S - M_S @ M_S.T)
    <= (1 - eta * sigma_r) * tc.norm(D_S - S @ S.T) + 3 * eta * tc.norm(S @ T.T) ** 2,
    given=BASIN,
    cite={"preprint": "Lemma 2(a), p. 9", "journal": "Lemma 6(a), p. 12"},
)

cross = tc.Inequality(
    "lemma2b",
    tc.norm(M_S @ M_T.T) <= tc.norm(S @ T.T) * (1 - eta * sigma_r),
    given=BASIN,
    cite={"preprint": "Lemma 2(b), p. 9", "journal": "Lemma 6(b), p. 12"},
)

tail_size = tc.Inequality(
    "lemma2c",
    tc.norm(M_T @ M_T.T)
    <= tc.norm(T @ T.T) * (1 - eta * tc.norm(T @ T.T) + 2 * eta * tc.norm(D_T)),
    given=BASIN,
    cite={"preprint": "Lemma 2(c), p. 9", "journal": "Lemma 6(c), p. 12"},
)

tail_error = tc.Inequality(
    "lemma2d",
    tc.norm(M_T @ M_T.T - D_T)
    <= tc.norm(T @ T.T - D_T) * tc.norm(tc.eye(d - r) - 2 * eta * T @ T.T)
    + 3 * eta * tc.norm(S @ T.T) ** 2,
    given=BASIN,
    cite={"preprint": "Lemma 2(d), p. 9", "journal": "Lemma 6(d), p. 12"},
)
