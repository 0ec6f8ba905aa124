"""The proof of Lemma 2(d)

The new error of the tail block is split into a part VI that is a multiple of the old error, and a
part VII that comes from the cross block.
"""

import theorycheck as tc

from ..errata import TAIL_TERMS
from ..notation.setting import BASIN, D_T, M_T, C, P, Q, R, W, d, eta, r

tc.defaults(role="step")

one = tc.eye(d - r)
damping = one - eta / 2 * R
term_VI = tc.named("VI", R - eta * (R @ Q + Q @ R) + eta**2 * R @ Q @ R)
term_VII = tc.named("VII", eta**2 * R @ W + eta**2 * W @ R - 2 * eta * W + eta**2 * C.T @ P @ C)

expansion = tc.Identity(
    "lemma2d.expansion",
    M_T @ M_T.T - D_T,
    term_VI + term_VII,
    cite={"preprint": "A.1, p. 17", "journal": "A.1, pp. 21-22"},
)

products = tc.Inequality(
    "lemma2d.VII.terms",
    [
        eta**2 * tc.norm(R @ W) <= eta * tc.norm(W) / 10,
        eta**2 * tc.norm(C.T @ P @ C) <= eta * tc.norm(W) / 10,
    ],
    given=BASIN,
    uses=["lemma1", "norm.P"],
    cite={"preprint": "A.1, p. 17", "journal": "A.1, p. 22"},
)

coupling = tc.Inequality(
    "lemma2d.VII",
    tc.norm(term_VII) <= 3 * eta * tc.norm(C) ** 2,
    given=BASIN,
    uses=[products],
    cite={"preprint": "A.1, p. 17", "journal": "A.1, p. 22"},
)

rewrite = tc.Identity(
    "lemma2d.rewrite",
    term_VI,
    R - eta * R @ Q @ damping - eta * damping @ Q @ R,
    R @ (one / 2 - eta * Q @ damping) + (one / 2 - eta * damping @ Q) @ R,
    cite={"preprint": "A.1, p. 17", "journal": "A.1, p. 22"},
)

half = tc.Inequality(
    "lemma2d.half",
    tc.norm(one / 2 - eta * Q @ damping) <= tc.norm(one / 2 - eta * Q),
    given=BASIN,
    uses=["norm.Q", "lemma1"],
    cite={"preprint": "A.1, p. 17", "journal": "A.1, p. 22"},
    erratum=TAIL_TERMS.here("The dropped term ½η²QR raises the norm where R is positive."),
)
