"""Lemma 6: products of an updated block with an old one"""

import theorycheck as tc

from .setting import BASIN, D_S, M_S, M_T, S, T, eta, sigma_r

signal = tc.Inequality(
    "lemma6a",
    tc.norm(D_S - M_S @ S.T)
    <= (1 - eta * sigma_r) * tc.norm(D_S - S @ S.T) + eta * tc.norm(S @ T.T) ** 2,
    given=BASIN,
    cite={"preprint": "Lemma 6(a), p. 18", "journal": "Lemma 11(a), p. 22"},
)

cross_S = tc.Inequality(
    "lemma6b",
    tc.norm(M_S @ T.T) <= tc.norm(S @ T.T),
    given=BASIN,
    cite={"preprint": "Lemma 6(b), p. 18", "journal": "Lemma 11(b), p. 22"},
)

cross_T = tc.Inequality(
    "lemma6c",
    tc.norm(M_T @ S.T) <= tc.norm(S @ T.T),
    given=BASIN,
    cite={"preprint": "Lemma 6(c), p. 18", "journal": "Lemma 11(c), p. 22"},
)

tail_size = tc.Inequality(
    "lemma6d",
    tc.norm(M_T @ T.T) <= tc.norm(T @ T.T) + eta * tc.norm(S @ T.T) ** 2,
    given=BASIN,
    cite={"preprint": "Lemma 6(d), p. 18", "journal": "Lemma 11(d), p. 22"},
)
