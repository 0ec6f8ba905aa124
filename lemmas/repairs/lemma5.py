"""Lemma 5, repaired

The supremum grows as k, not as √k. The preprint's deviation must also be centred on its true mean,
and each threshold needs a constant factor.
"""

import theorycheck as tc

from ..errata import ROOT_K
from ..experiments.dependence import RANKS, best_reply
from ..experiments.supremum import (
    ALL_SIZES,
    AT_THE_LIMIT,
    affordable,
    growth_in_k,
    sample_suprema,
    supremum,
)
from ..lemma5 import restated
from ..notation.concentration import (
    ENOUGH,
    R,
    d,
    exponentially_rare,
    k,
    n,
    plenty,
    polynomially_rare,
    rate,
    small,
    z_1,
)
from ..notation.editions import JOURNAL, PREPRINT

first_part = {
    edition: tc.TailBound(
        f"{edition.id('lemma5')}.repaired",
        supremum(edition, centred=edition is PREPRINT) > tc.constant("a", factor) * rate * k * R,
        polynomially_rare,
        over=ALL_SIZES,
        trials=affordable,
        given=[edition.sensing, ENOUGH, k <= d],
        repairs=edition.id("lemma5"),
        note=f"{change} It takes Lemma 12's limit on n, and a factor a that d = 2 sets.",
    )
    for edition, factor, change in [
        (PREPRINT, 11, "Z is centred on its true mean, and √k becomes k."),
        (JOURNAL, 7.75, "The order is as printed."),
    ]
}

second_part = tc.TailBound(
    "lemma5.eq38.repaired",
    supremum(PREPRINT, centred=True) > tc.constant("a", 1.9) * small * R,
    exponentially_rare(0.2),
    over=AT_THE_LIMIT,
    trials=lambda d: max(20, affordable(d) // 8),
    given=[PREPRINT.sensing, plenty(z_1), k <= d],
    repairs="lemma5.eq38",
    note="Z is centred on its true mean, and the threshold gains a factor a. With z₁ = 1/2 the "
    "sample is large enough to absorb the factor k that the supremum costs; near z₁ = 1 it is not.",
)

restated_parts = [
    tc.TailBound(
        f"{printed.id}.repaired",
        printed.statistic > tc.constant("a", factor) * printed.formulas[0],
        tc.exp(-exponent),
        over=ALL_SIZES,
        trials=lambda d: max(20, affordable(d) // 8),
        given=[JOURNAL.sensing, ENOUGH, k <= d],
        repairs=printed,
        note="It takes Lemma 12's limit on n, C₂ = 1, and a factor a, which is not the least.",
    )
    for printed, factor, exponent in zip(restated, (3, 4), (d, k * d), strict=True)
]

root_k = tc.TailBound(
    "lemma5.sqrtk.journal",
    supremum(JOURNAL) > rate * tc.sqrt(k) * R,
    polynomially_rare,
    over={"d": [4, 8, 16], "k": [1, 2, 4, 8, 16], "n": 10**12},
    trials=40,
    given=[JOURNAL.sensing, k <= d],
    role="aside",
    uses=["lemma12.eq35.journal"],
    erratum=ROOT_K,
    note="Neither edition prints this. It asks whether the journal's ensemble alone would have "
    "saved the preprint's bound.",
    exhibits=[growth_in_k],
)

root_k_order = tc.Rate(
    "lemma5.sqrtk.order.journal",
    best_reply,
    rate * tc.sqrt(k) * R,
    rays=RANKS,
    quantity=supremum(JOURNAL).label,
    given=[JOURNAL.sensing, ENOUGH, k <= d],
    role="aside",
    erratum=ROOT_K,
    note="No constant would have saved it either. The supremum is bounded from below by the sum of "
    "the k greatest eigenvalues of Z(xxᵀ), for a fixed unit vector x.",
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
    quantity=supremum(JOURNAL).label,
    trials=5,
    given=[JOURNAL.sensing, ENOUGH, k <= d],
    role="aside",
    note="The journal's bound with a free constant. It needs no logarithm.",
)
