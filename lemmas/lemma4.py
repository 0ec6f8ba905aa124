"""Lemma 4: the averaged noise has norm of order σ√(d/n)

The preprint proves it as Lemma 10, and the journal as Lemma 15. The statement does not say what C
is, and the proof ends by taking any C > 1. Both readings are checked: some C, and every C > 1.
"""

import numpy as np

import theorycheck as tc
from theorycheck.sensing import sample_noise, symmetric_norms

from .editions import JOURNAL, PREPRINT, A, Array, Edition, affordable, d, n, side, sigma

C = tc.scalar("C", 0)
rate = tc.sqrt(d * sigma**2 / n)

g = tc.scalar("g")
epsilon = tc.named("varepsilon", sigma * g)

second_moment = tc.Moment(
    "lemma10.second_moment",
    lambda E: [
        tc.Eq(E(A**2), side * tc.eye(side)),
        tc.Eq(E((epsilon * A) ** 2), sigma**2 * side * tc.eye(side)),
    ],
    laws={A: PREPRINT.law(), g: tc.Law("gaussian")},
    given=PREPRINT.sensing,
    role="step",
    cite={"preprint": "proof of Lemma 10, p. 32", "journal": "proof of Lemma 15, p. 38"},
)

CITES = {
    PREPRINT: {"preprint": "Lemma 4, p. 11; Lemma 10, p. 32", "journal": "Lemma 15, p. 38"},
    JOURNAL: {"journal": "Lemma 8, p. 14"},
}
USES = {PREPRINT: ["lemma8", "lemma9", second_moment.id], JOURNAL: ["lemma8"]}

LEVELS = [1.01, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 6]
SETTINGS: list[dict[str, object]] = [
    {"entries": "gaussian", "d": [2, 8, 32, 64], "n": [1, 10, 10**3, 10**12]},
    {"entries": ["rademacher", "uniform"], "d": [2, 8], "n": [1, 10, 100]},
]
EVERY_C = [{**setting, "sigma": 1, "C": LEVELS} for setting in SETTINGS]


def noise(edition: Edition) -> tc.Statistic:
    def sample(
        rng: np.random.Generator, size: int, d: int, n: int, sigma: float, entries: str
    ) -> Array:
        ensemble = edition.ensemble(entries)
        return symmetric_norms(sample_noise(rng, ensemble, d=d, n=n, sigma=sigma, trials=size))

    where = [r"b = \frac{1}{n} \sum_i \varepsilon_i A_i", r"\varepsilon_i \sim N(0, \sigma^2)"]
    return tc.Statistic(tc.Label("‖b‖", r"\lVert b \rVert", where), sample)


def for_every_C(edition: Edition, typical: str, factor: float) -> list[tc.TailBound]:
    printed = tc.TailBound(
        edition.id("lemma4"),
        noise(edition) >= C * rate,
        tc.exp(-C),
        over=EVERY_C,
        trials=affordable,
        given=[edition.sensing, C > 1],
        uses=USES[edition],
        cite=CITES[edition],
        revises=edition.revised("lemma4"),
        erratum=f"Only a constant: the norm is typically {typical}·σ√(d/n) for large d, "
        "so C near 1 fails.",
        note="The range C > 1 is from the last display of the proof.",
    )
    repaired = tc.TailBound(
        f"{printed.id}.repaired",
        noise(edition) >= tc.constant("a", factor) * C * rate,
        tc.exp(-C),
        over=EVERY_C,
        trials=affordable,
        given=[edition.sensing, C > 1],
        repairs=printed,
        note=f"The threshold gains the factor a, which cannot be less than {typical}.",
    )
    return [printed, repaired]


def for_some_C(edition: Edition) -> tc.TailOrder:
    return tc.TailOrder(
        edition.id("lemma4.someC"),
        noise(edition) >= C * rate,
        tc.exp(-C),
        for_some=C,
        rays=[
            tc.Ray("n", [10, 10**3, 10**6, 10**9, 10**12], d=8, sigma=1, entries="gaussian"),
            tc.Ray("d", [4, 8, 16, 32, 64], n=10**9, sigma=1, entries="gaussian"),
            tc.Ray("d", [4, 8, 16], n=20, sigma=1, entries="rademacher"),
            tc.Ray("sigma", [1, 100, 10_000], d=8, n=10**9, entries="gaussian"),
        ],
        trials=affordable,
        given=edition.sensing,
        uses=USES[edition],
        cite=CITES[edition],
        revises=edition.revised("lemma4.someC"),
    )


preprint = [*for_every_C(PREPRINT, "2", 2.1), for_some_C(PREPRINT)]
journal = [*for_every_C(JOURNAL, "√2", 1.5), for_some_C(JOURNAL)]
