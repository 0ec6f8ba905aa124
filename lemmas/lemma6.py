"""Lemma 6: products of an updated block with an old one"""

import theorycheck as tc

from .errata import SMALL_SIGNAL, TAIL_TERMS
from .notation.setting import BASIN, D_S, M_S, M_T, S, T, eta, sigma_r

signal = tc.Inequality(
    "lemma6a",
    tc.norm(D_S - M_S @ S.T)
    <= (1 - eta * sigma_r) * tc.norm(D_S - S @ S.T) + eta * tc.norm(S @ T.T) ** 2,
    given=BASIN,
    uses=["lemma6a.identity", "lemma6a.proof"],
    cite={"preprint": "Lemma 6(a), p. 18", "journal": "Lemma 11(a), p. 23"},
    erratum=SMALL_SIGNAL.here(
        "The proof gives the rate 0.9ησ_r, and the statement drops the 0.9.",
        printed=tc.Math(r"1 - \eta \sigma_r"),
        read=tc.Math(r"1 - 0.93 \eta \sigma_r"),
    ),
)

cross_S = tc.Inequality(
    "lemma6b",
    tc.norm(M_S @ T.T) <= tc.norm(S @ T.T),
    given=BASIN,
    uses=["lemma6b.identity", "init.bounds"],
    cite={"preprint": "Lemma 6(b), p. 18", "journal": "Lemma 11(b), p. 23"},
    erratum=SMALL_SIGNAL.here(
        printed=tc.Math(r"\|ST^\top\|"), read=tc.Math(r"(1 + \eta \|D_S - SS^\top\|) \|ST^\top\|")
    ),
)

cross_T = tc.Inequality(
    "lemma6c",
    tc.norm(M_T @ S.T) <= tc.norm(S @ T.T),
    given=BASIN,
    uses=["lemma6c.identity", "init.bounds"],
    cite={"preprint": "Lemma 6(c), p. 18", "journal": "Lemma 11(c), p. 23"},
)

tail_size = tc.Inequality(
    "lemma6d",
    tc.norm(M_T @ T.T) <= tc.norm(T @ T.T) + eta * tc.norm(S @ T.T) ** 2,
    given=BASIN,
    uses=["lemma6d.identity", "init.bounds"],
    cite={"preprint": "Lemma 6(d), p. 18", "journal": "Lemma 11(d), p. 23"},
    erratum=TAIL_TERMS.here(
        "The bound is true when D_T = 0, but where TTᵀ is below D_T the step enlarges T.",
        printed=tc.Math(r"\|TT^\top\|"),
        read=tc.Math(r"(1 + \eta \|D_T\|) \|TT^\top\|"),
    ),
)
