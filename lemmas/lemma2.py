"""Lemma 2: one population step contracts each block"""

import theorycheck as tc

from .errata import SMALL_SIGNAL, TAIL_TERMS
from .notation.setting import BASIN, D_S, D_T, M_S, M_T, S, T, d, eta, r, sigma_r

rate, coupling = tc.constant("alpha_2a", 1, inline=True), tc.constant("c_2a", 3, inline=True)

signal = tc.Inequality(
    "lemma2a",
    tc.norm(D_S - M_S @ M_S.T)
    <= (1 - rate * eta * sigma_r) * tc.norm(D_S - S @ S.T) + coupling * eta * tc.norm(S @ T.T) ** 2,
    given=BASIN,
    uses=["lemma2a.expansion", "lemma2a.I", "eq9", "eq10"],
    cite={"preprint": "Lemma 2(a), p. 9", "journal": "Lemma 6(a), p. 12"},
)

cross = tc.Inequality(
    "lemma2b",
    tc.norm(M_S @ M_T.T) <= tc.norm(S @ T.T) * (1 - eta * sigma_r),
    given=BASIN,
    uses=["eq11", "eq11.bound1", "eq11.bound2", "eq11.bound3", "lemma2b.combine"],
    cite={"preprint": "Lemma 2(b), p. 9", "journal": "Lemma 6(b), p. 12"},
    erratum=SMALL_SIGNAL.here(
        "It happens even with D_T = 0, and also where D_T is positive.",
        printed=tc.Math(r"1 - \eta \sigma_r"),
        read=tc.Math(r"1 - 0.85 \eta \sigma_r"),
    ),
)

tail_size = tc.Inequality(
    "lemma2c",
    tc.norm(M_T @ M_T.T)
    <= tc.norm(T @ T.T) * (1 - eta * tc.norm(T @ T.T) + 2 * eta * tc.norm(D_T)),
    given=BASIN,
    uses=["lemma2c.expansion", "eq12", "eq13", "lemma2c.III", "eq14", "lemma2c.combine"],
    cite={"preprint": "Lemma 2(c), p. 9", "journal": "Lemma 6(c), p. 12"},
    erratum=TAIL_TERMS.here(
        "It matters only when D_T ≠ 0 and TTᵀ is far smaller than D_T. The bound is true for "
        "‖TTᵀ‖ ≥ ‖D_T‖, which covers the case that the proof says it has in mind.",
        printed=tc.Math(r"2 \eta \|D_T\|"),
        read=tc.Math(r"2 \eta \|D_T\| + \eta^2 \|D_T\|^2"),
    ),
)

tail_error = tc.Inequality(
    "lemma2d",
    tc.norm(M_T @ M_T.T - D_T)
    <= tc.norm(T @ T.T - D_T) * tc.norm(tc.eye(d - r) - 2 * eta * T @ T.T)
    + 3 * eta * tc.norm(S @ T.T) ** 2,
    given=BASIN,
    uses=["lemma2d.expansion", "lemma2d.VII", "lemma2d.rewrite", "lemma2d.half"],
    cite={"preprint": "Lemma 2(d), p. 9", "journal": "Lemma 6(d), p. 12"},
    erratum=TAIL_TERMS.here(
        "This one is missing even when D_T = 0.",
        printed=tc.Math(r"3 \eta \|ST^\top\|^2"),
        read=tc.Math(r"3 \eta \|ST^\top\|^2 + \eta^2 \|TT^\top - D_T\|^2 \|TT^\top\|"),
    ),
)
