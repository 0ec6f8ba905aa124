"""Lemma 5: the measurements concentrate uniformly over matrices of rank k

The preprint proves it as Lemma 13, with a factor √k. The journal's Lemma 10 has k, and is restated
as Lemma 18. The supremum is bounded from below by alternating maximisation, which can refute a
bound but only supports one.
"""

import theorycheck as tc

from .errata import OLD_MATRICES, ROOT_K, THRESHOLDS
from .experiments.deviations import norm_at_rank_k
from .experiments.supremum import LARGE, supremum
from .notation.concentration import (
    ANY_Z2,
    BIASED,
    C_2,
    COMPLEMENT,
    R,
    d,
    exponentially_rare,
    k,
    plenty,
    polynomially_rare,
    rate,
    small,
    z_1,
)
from .notation.editions import EDITIONS, JOURNAL, PREPRINT

_NO_CONSTANT = THRESHOLDS.here(
    "The order is right once n is large.",
    printed=tc.Math(r"\sqrt{d \log d / n}"),
    read=tc.Math(r"C \sqrt{d \log d / n}"),
    reading="C₂, which the lemma leaves open, is 10",
)

first_part = {
    edition: tc.TailBound(
        **edition.prints(
            "lemma5", preprint="Lemma 5, p. 11; Lemma 13, (37), p. 35", journal="Lemma 10, p. 14"
        ),
        event=supremum(edition) > rate * edition.pick(preprint=tc.sqrt(k), journal=k) * R,
        probability=polynomially_rare,
        given=[edition.sensing, k <= d],
        over=LARGE,
        trials=40,
        uses=edition.pick(preprint=["lemma12.eq35"], journal=["isotropy.journal"]),
        erratum=edition.pick(
            preprint=BIASED,
            journal=_NO_CONSTANT,
        ),
        gaps=edition.pick(preprint=[ROOT_K], journal=[]),
        note=f"{COMPLEMENT} The lemma leaves C₂ open, and we take the 10 of Lemma 12. It sets no "
        "lower limit on n; we keep n large, where it is meant to be used."
        + edition.pick(
            preprint="",
            journal=" At n = 1 the supremum is of order kd, so no C₂ > 0 suits every n and d.",
        ),
    )
    for edition in EDITIONS
}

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

restated = [
    tc.TailBound(
        f"lemma5.eq{number}.journal",
        event,
        tc.exp(-C_2 * exponent),
        given=[JOURNAL.sensing, k <= d],
        over=LARGE,
        trials=40,
        uses=["isotropy.journal"],
        cite={"journal": f"Lemma 18, ({number}), p. 42"},
        erratum=_NO_CONSTANT,
        gaps=[OLD_MATRICES],
        note=f"{COMPLEMENT} {note} We take C₂ = 10, a large n, and the matrices of Definition 2.",
    )
    for number, event, exponent, note in [
        (38, norm_at_rank_k > rate * tc.sqrt(k) * R, d, "U is fixed, of rank k."),
        (39, supremum(JOURNAL) > rate * k * R, k * d, "It is Lemma 10 with a smaller chance."),
    ]
]
