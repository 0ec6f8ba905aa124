"""Lemma 9: one noise term εA has norm of order σ√d

Both editions state it for the preprint's sensing matrices. They write ε ~ N(0, σ), and use σ as
the standard deviation.
"""

import numpy as np

import theorycheck as tc
from theorycheck.sensing import ENTRIES, sample_noise, symmetric_norms

from .editions import PREPRINT, Array, affordable, d, sigma

t = tc.scalar("t", 0)
C_1, C_2 = tc.scalar("C_1", 0), tc.constant("C_2", 3)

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
    role="step",
    cite={"preprint": "proof of Lemma 9, p. 31", "journal": "proof of Lemma 14, p. 38"},
)


def one_term(rng: np.random.Generator, size: int, d: int, sigma: float, entries: str) -> Array:
    ensemble = PREPRINT.ensemble(entries)
    return symmetric_norms(sample_noise(rng, ensemble, d=d, n=1, sigma=sigma, trials=size))


term = tc.Statistic(tc.Label("‖εA‖", r"\lVert \varepsilon A \rVert"), one_term)

product = tc.TailOrder(
    "lemma9",
    term > C_1 * sigma * tc.sqrt(d),
    tc.exp(-C_2),
    for_some=C_1,
    rays=[
        *(tc.Ray("d", [2, 4, 8, 16, 32], sigma=1, entries=entries) for entries in ENTRIES),
        tc.Ray("sigma", [1, 100, 10_000], d=8, entries="gaussian"),
    ],
    trials=affordable,
    given=PREPRINT.sensing,
    uses=[scalar_tail],
    cite={"preprint": "Lemma 9, p. 31", "journal": "Lemma 14, p. 38"},
    note="Neither constant is given. We fix C₂ and fit C₁.",
)
