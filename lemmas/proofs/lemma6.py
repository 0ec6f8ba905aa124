"""The proof of Lemma 6

Each product is expanded and regrouped, and then bounded with the initialization.
"""

import theorycheck as tc

from ..notation.setting import BASIN, D_S, D_T, M_S, M_T, C, E, P, Q, R, S, T, W, d, eta, r, sigma_r

tc.defaults(role="step")

one_S, one_T = tc.eye(r), tc.eye(d - r)

signal = tc.Identity(
    "lemma6a.identity",
    M_S @ S.T - D_S,
    (P - D_S) - eta * (P**2 + C @ C.T - D_S @ P),
    (P - D_S) @ (one_S - eta * P) - eta * C @ C.T,
    cite={"preprint": "A.2, p. 18", "journal": "A.2, p. 23"},
)

signal_bound = tc.Inequality(
    "lemma6a.proof",
    tc.norm(D_S - M_S @ S.T) <= (1 - 0.9 * eta * sigma_r) * tc.norm(E) + eta * tc.norm(C) ** 2,
    given=BASIN,
    uses=[signal, "init.bounds"],
    cite={"preprint": "A.2, p. 18", "journal": "A.2, p. 23"},
)

cross_S = tc.Identity(
    "lemma6b.identity",
    M_S @ T.T,
    C - eta * (P @ C + C @ Q - D_S @ C),
    (one_S / 2 - eta * (P - D_S)) @ C - C @ (one_T / 2 - eta * Q),
    given=BASIN,
    cite={"preprint": "A.2, p. 18", "journal": "A.2, p. 23"},
    erratum="The two halves should be added, not subtracted.",
)

cross_T = tc.Identity(
    "lemma6c.identity",
    M_T @ S.T,
    C.T - eta * (Q @ C.T + C.T @ P - D_T @ C.T),
    (one_T / 2 - eta * R) @ C.T - C.T @ (one_S / 2 - eta * P),
    given=BASIN,
    cite={"preprint": "A.2, p. 18", "journal": "A.2, p. 23"},
    erratum="The two halves should be added, not subtracted.",
)

tail_size = tc.Identity(
    "lemma6d.identity",
    M_T @ T.T,
    Q - eta * (Q**2 + W - D_T @ Q),
    (one_T - eta * R) @ Q - eta * W,
    cite={"preprint": "A.2, p. 18", "journal": "A.2, p. 23"},
)
