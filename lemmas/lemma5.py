"""Lemma 5: the measurements concentrate uniformly over matrices of rank k

The preprint proves it as Lemma 13, with a factor √k. The journal's Lemma 10 has k. The supremum is
bounded from below by alternating maximisation, which can refute a bound but only supports one.
"""

import theorycheck as tc

from .errata import THRESHOLDS
from .experiments.supremum import LARGE, supremum
from .notation.concentration import (
    ANY_Z2,
    BIASED,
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
from .notation.editions import EDITIONS, PREPRINT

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
            journal=THRESHOLDS.here(
                "The order k√(d/n) is right once n is large.",
                printed=tc.Math(r"\sqrt{d \log d / n}"),
                read=tc.Math(r"C \sqrt{d \log d / n}"),
                reading="C₂, which the lemma leaves open, is 10",
            ),
        ),
        note=f"{COMPLEMENT} The lemma leaves C₂ open, and we take the 10 of Lemma 12. It sets no "
        "lower limit on n; we keep n large, where it is meant to be used."
        + edition.pick(
            preprint="",
            journal=" At n = 1 the supremum is of order kd, so no C₂ > 0 suits every n and d. "
            "Lemma 18, (39), p. 42 restates it with the smaller chance exp(−C₂kd).",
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
