"""Lemma 5: the measurements concentrate uniformly over matrices of rank k

The preprint proves it as Lemma 13, with a factor √k. The journal's Lemma 10 has k. The supremum is
bounded from below by alternating maximisation, which can refute a bound but only supports one.
"""

import math
from collections.abc import Iterator

import numpy as np

import theorycheck as tc

from .deviations import (
    ANY_Z2,
    BIASED,
    COMPLEMENT,
    ENOUGH,
    LARGE_N,
    deviation,
    exponentially_rare,
    fewest,
    k,
    plenty,
    polynomially_rare,
    rate,
    small,
    z_1,
)
from .editions import JOURNAL, PREPRINT, Array, Edition, d, n
from .supremum import sample_suprema

# Both sides scale with R.
R = tc.named("R", 1)

SUP = (
    "sup ‖Z(U)‖",
    r"\sup_{\mathrm{rank}\, U = k,\ \lVert U \rVert \le R} \lVert Z(U) \rVert",
)
READING = (
    f"{COMPLEMENT} The lemma leaves C₂ open, and we take the 10 of Lemma 12. It sets no lower "
    "limit on n; we keep n large, where it is meant to be used."
)

LARGE = {"d": [4, 8, 16], "k": [1, 2, 4], "n": LARGE_N}
RANKS = [(2, 1), (2, 2), (4, 1), (4, 2), (4, 4), (8, 1), (8, 8), (16, 1), (16, 16)]


def supremum(edition: Edition, *, centred: bool = False) -> tc.Statistic:
    def sample(rng: np.random.Generator, size: int, d: int, n: int, k: int) -> Array:
        return sample_suprema(rng, size, edition.ensemble(), d=d, n=n, k=k, centred=centred)

    return tc.Statistic(deviation(*SUP, centred=centred), sample)


def growth_in_k(settings: tc.Settings) -> Iterator[tc.Table | tc.Figure]:
    """The supremum beside both editions' bounds, in the ensemble where it has no bias."""
    side, count, ranks = 40, 10**12, [1, 2, 4, 8, 16, 32]
    unit = math.sqrt(side * math.log(side) / count)
    draws = [
        sample_suprema(settings.rng("growth in k"), 3, JOURNAL.ensemble(), d=side, n=count, k=rank)
        for rank in ranks
    ]
    found = [float(np.median(suprema)) / unit for suprema in draws]
    title = f"The supremum against √k and k, at d = {side} and n = {count:.0e}"
    caption = (
        "Medians of three data sets from the journal's ensemble, in units of R√(d log d/n). For "
        "any one x the supremum is at least the sum of the k largest singular values of Z(xxᵀ), "
        "which is of order k√(d/n). The choice of x adds a part that grows more slowly."
    )
    yield tc.Table(
        title=title,
        columns=["k", "Supremum", "Over √k (preprint)", "Over k (journal)"],
        rows=[[j, s, s / math.sqrt(j), s / j] for j, s in zip(ranks, found, strict=True)],
        caption=caption,
    )
    x = [float(rank) for rank in ranks]
    series = [
        tc.Series(label="supremum", x=x, y=found),
        tc.Series(label="√k (preprint)", x=x, y=list(map(math.sqrt, x)), style="dashed"),
        tc.Series(label="k (journal)", x=x, y=x, style="dashed"),
    ]
    panel = tc.Panel(xlabel="k", ylabel="size", series=series, xscale="log", yscale="log")
    yield tc.Figure(title=title, panels=[panel], caption=caption)


preprint = tc.TailBound(
    "lemma5",
    supremum(PREPRINT) > rate * tc.sqrt(k) * R,
    polynomially_rare,
    over=LARGE,
    trials=40,
    given=[PREPRINT.sensing, k <= d],
    uses=["lemma12.eq35"],
    cite={"preprint": "Lemma 5, p. 11; Lemma 13, (37), p. 35"},
    erratum=BIASED,
    note=READING,
)

root_k = tc.TailBound(
    "lemma5.sqrtk.journal",
    supremum(JOURNAL) > rate * tc.sqrt(k) * R,
    polynomially_rare,
    over={"d": [4, 8, 16], "k": [1, 2, 4, 8, 16], "n": 10**12},
    trials=40,
    given=[JOURNAL.sensing, k <= d],
    role="aside",
    uses=["lemma12.eq35.journal"],
    erratum="The order in k is wrong: for one x, U can gain k eigenvalues of Z(xxᵀ), not √k.",
    note="Neither edition prints this. It asks whether the journal's ensemble alone would have "
    "saved the preprint's bound.",
    exhibits=[growth_in_k],
)

journal = tc.TailBound(
    "lemma5.journal",
    supremum(JOURNAL) > rate * k * R,
    polynomially_rare,
    over=LARGE,
    trials=40,
    given=[JOURNAL.sensing, k <= d],
    uses=["isotropy.journal"],
    cite={"journal": "Lemma 10, p. 14"},
    revises=preprint,
    erratum="Only a constant, once n is large: the order k√(d/n) is right, but √(log d) is too "
    "small a factor until d is large.",
    note=f"{READING} At n = 1 the supremum is of order kd, so no C₂ > 0 suits every n and d. "
    "Lemma 18, (39), p. 42 restates it with the smaller chance exp(−C₂kd).",
)

journal_order = tc.Rate(
    "lemma5.order.journal",
    lambda rng, d, n, k: sample_suprema(rng, 1, JOURNAL.ensemble(), d=d, n=n, k=k)[0],
    k * tc.sqrt(d / n) * R,
    rays=[
        tc.Ray("n", [10**4, 10**6, 10**8, 10**10, 10**12], d=8, k=2),
        tc.Ray("d", [4, 8, 16, 24], n=10**12, k=2),
        tc.Ray("k", [1, 2, 4, 8], d=20, n=10**12),
    ],
    quantity=deviation(*SUP, centred=False),
    trials=5,
    given=[JOURNAL.sensing, ENOUGH, k <= d],
    role="aside",
    note="The journal's bound with a free constant. It needs no logarithm.",
)


def affordable(d: int) -> int:
    return 8_000 if d == 2 else max(20, 40_000 // d**3)


def repair(edition: Edition, factor: float, note: str) -> tc.TailBound:
    return tc.TailBound(
        f"{edition.id('lemma5')}.repaired",
        supremum(edition, centred=edition is PREPRINT) > tc.constant("a", factor) * rate * k * R,
        polynomially_rare,
        over=[{"d": d, "k": k, "n": [fewest(d), 10**12]} for d, k in RANKS],
        trials=affordable,
        given=[edition.sensing, ENOUGH, k <= d],
        repairs=edition.id("lemma5"),
        note=f"{note} It takes Lemma 12's limit on n, and a factor a that d = 2 sets.",
    )


repaired = [
    repair(PREPRINT, 11, "Z is centred on its true mean, and √k becomes k."),
    repair(JOURNAL, 7.75, "The order is as printed."),
]

AT_THE_LIMIT = [
    {"d": d, "k": k, "kappa": kappa, "n": fewest(d, k, kappa, power=0.5)}
    for d, k in RANKS
    for kappa in (1, 10)
]

second_part = tc.TailBound(
    "lemma5.eq38",
    supremum(PREPRINT) > small * R,
    exponentially_rare(0),
    over={**LARGE, "n": 10**12, "kappa": 1},
    trials=50,
    given=[PREPRINT.sensing, plenty(z_1), k <= d],
    uses=["lemma12.eq36"],
    cite={"preprint": "Lemma 13, (38), p. 35"},
    erratum=BIASED,
    note=ANY_Z2,
)

second_repaired = tc.TailBound(
    "lemma5.eq38.repaired",
    supremum(PREPRINT, centred=True) > tc.constant("a", 1.9) * small * R,
    exponentially_rare(0.2),
    over=AT_THE_LIMIT,
    trials=lambda d: max(20, affordable(d) // 8),
    given=[PREPRINT.sensing, plenty(z_1), k <= d],
    repairs=second_part,
    note="Z is centred on its true mean, and the threshold gains a factor a. With z₁ = 1/2 the "
    "sample is large enough to absorb the factor k that the supremum costs; near z₁ = 1 it is not.",
)
