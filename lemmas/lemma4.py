"""Lemma 4: the averaged noise has norm of order σ√(d/n)

The preprint proves it as Lemma 10, and the journal as Lemma 15. The statement does not say what C
is, and the proof ends by taking any C > 1. Both readings are checked: some C, and every C > 1.
"""

import theorycheck as tc

from .errata import THRESHOLDS
from .experiments.deviations import affordable
from .experiments.noise import EVERY_C, NOISE_RAYS, averaged_noise
from .notation.concentration import d, n, sigma
from .notation.editions import EDITIONS, JOURNAL, PREPRINT

C = tc.scalar("C", 0)
rate = tc.sqrt(d * sigma**2 / n)

TYPICAL = {PREPRINT: "2", JOURNAL: "√2"}
_PLACES = {
    "preprint": "Lemma 4, p. 11; Lemma 10, p. 32",
    "journal": "Lemma 8, p. 14",
}

for_every_C = {
    edition: tc.TailBound(
        **edition.prints("lemma4", **_PLACES),
        event=averaged_noise(edition) >= C * rate,
        probability=tc.exp(-C),
        given=[edition.sensing, C > 1],
        over=EVERY_C,
        trials=affordable,
        uses=edition.pick(
            preprint=["lemma8", "lemma9", "lemma10.second_moment", "lemma10.bernstein"],
            journal=["lemma8", "lemma10.bernstein"],
        ),
        erratum=THRESHOLDS.here(
            f"The norm is typically {TYPICAL[edition]}·σ√(d/n) for large d, so C near 1 fails.",
            printed="C",
            read="a large enough C",
            reading="C is any number above 1, as in the proof",
        ),
        note="The range C > 1 is from the last display of the proof.",
    )
    for edition in EDITIONS
}

for_some_C = {
    edition: tc.TailOrder(
        **edition.prints("lemma4.someC", **_PLACES),
        event=averaged_noise(edition) >= C * rate,
        probability=tc.exp(-C),
        for_some=C,
        given=edition.sensing,
        rays=NOISE_RAYS,
        trials=affordable,
        uses=for_every_C[edition].uses,
        note="The least C rises with d at first, so the rays in d go on to 64.",
    )
    for edition in EDITIONS
}
