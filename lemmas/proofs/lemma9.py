"""Proof of Lemma 9: the tail of the scalar noise"""

import numpy as np

import theorycheck as tc

from ..notation.concentration import sigma

tc.defaults(role="step")

t = tc.scalar("t", 0)

noise = tc.Statistic(
    tc.Label("|ε|", r"\lvert \varepsilon \rvert", [r"\varepsilon \sim N(0, \sigma^2)"]),
    lambda rng, size, sigma: np.abs(rng.normal(0, sigma, size)),
    tail=lambda f, x, sigma: f.erfc(x / (sigma * f.sqrt(2))),
)

scalar_tail = tc.TailBound(
    "lemma9.tail",
    noise > t * sigma,
    2 * tc.exp(-t / 2),
    over={"t": [0.1, 0.5, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 6, 10], "sigma": [0.01, 1]},
    given=t > 0,
    cite={"preprint": "proof of Lemma 9, p. 31", "journal": "proof of Lemma 14, p. 38"},
)
