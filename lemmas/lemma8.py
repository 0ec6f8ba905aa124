"""Lemma 8: the matrix Bernstein inequality

The paper quotes it from Tropp (2012). It is tried on four families of bounded summands, scaled to
σ = 1. The diagonal ones come nearest to the bound, since their d eigenvalues are independent.
It is also attacked over every law of the summands, at smaller sizes.
"""

import theorycheck as tc

from .experiments.bernstein import SUMS, largest

d, t, R = tc.integer("d", 1), tc.scalar("t", 0), tc.scalar("R", 0)
sigma = tc.named("sigma", 1)
CITE = {"preprint": "Lemma 8, (33), p. 31", "journal": "Lemma 13, (34), p. 37"}

bernstein = tc.TailBound(
    "lemma8",
    largest >= t,
    d * tc.exp(-(t**2 / 2) / (sigma**2 + R * t / 3)),
    over=SUMS,
    trials=lambda family: 20_000 if family in ("diagonal signs", "rare spikes") else 5_000,
    given=tc.Region(
        "Bounded summands",
        [],
        note="The X_k are independent symmetric d×d matrices of mean 0, with λmax(X_k) ≤ R.",
    ),
    cite=CITE,
)

side, n = tc.dim("d", 1, 3), tc.dim("n", 1, 30)
X, k = tc.family(tc.random(tc.symmetric("X", side)), n), tc.index("k", n)
variance = tc.named("sigma2", tc.norm(tc.sum(tc.E(X[k] @ X[k]), over=k)), tex=r"\sigma^2")

every_law = tc.Inequality(
    "lemma8.laws",
    tc.P(tc.eigmax(tc.sum(X[k], over=k)) >= t)
    <= side * tc.exp(-(t**2 / 2) / (variance + R * t / 3)),
    given=tc.forall([tc.Eq(tc.E(X[k]), 0), tc.eigmax(X[k]) <= R], over=k),
    role="aside",
    cite=CITE,
    note="The paper's matrices are real, so self-adjoint means symmetric.",
)
