"""Lemma 12: for a fixed U, the measurements concentrate around U

The journal states the first part as Lemma 9 and proves both as Lemma 17. The constants are only
said to exceed 10. A greater C₂ claims more, so we take 10, and we refute only with n of 10⁹ or
more, or where a greater constant could not help. Lemma 17 still describes the preprint's matrices,
but serves results about the journal's, so we check it with those.
"""

import theorycheck as tc

from .errata import OLD_MATRICES, THRESHOLDS
from .experiments.deviations import AT_THE_LIMIT, LARGE, affordable, norm_of_Z
from .notation.concentration import (
    ANY_Z2,
    BIASED,
    COMPLEMENT,
    ENOUGH,
    exponentially_rare,
    plenty,
    polynomially_rare,
    rate,
    size_of_U,
    small,
    z_1,
)
from .notation.editions import EDITIONS

first_part = {
    edition: tc.TailBound(
        **edition.prints(
            "lemma12.eq35",
            preprint="Lemma 12, (35), p. 33",
            journal="Lemma 9, p. 14",
        ),
        event=norm_of_Z(edition) > rate * size_of_U,
        probability=polynomially_rare,
        given=[edition.sensing, ENOUGH],
        over=LARGE,
        trials=affordable,
        uses=["lemma8", *edition.ids("isotropy", "lemma11", "lemma12.variance")],
        erratum=edition.pick(
            preprint=BIASED,
            journal=THRESHOLDS.here(
                "The norm is about √(2d/n)·‖U‖_F.",
                printed=tc.Math(r"\sqrt{d \log d / n}"),
                read=tc.Math(r"C \sqrt{d \log d / n}"),
            ),
        ),
        note=COMPLEMENT,
    )
    for edition in EDITIONS
}

second_part = {
    edition: tc.TailBound(
        **edition.prints(
            "lemma12.eq36",
            preprint="Lemma 12, (36), p. 33",
            journal="Lemma 17, (37), p. 40",
        ),
        event=norm_of_Z(edition) > small * size_of_U,
        probability=exponentially_rare(edition.pick(preprint=0, journal=0.2)),
        given=[edition.sensing, plenty(z_1)],
        over=[*AT_THE_LIMIT, {**LARGE, "k": 1, "kappa": 1}],
        trials=affordable,
        uses=first_part[edition].uses,
        erratum=edition.pick(preprint=BIASED, journal=None),
        gaps=edition.pick(preprint=[], journal=[OLD_MATRICES]),
        restriction=edition.pick(preprint=None, journal="with the matrices of Definition 2"),
        note=edition.pick(
            preprint=ANY_Z2,
            journal="The lemma asks only that some z₁ exists, but the proof of the theorem calls "
            "z₁ universal. So we fix z₁ first and let the other constants depend on it. If they "
            "may not, the claim fails: see lemma12.eq36.anyz.journal.",
        ),
    )
    for edition in EDITIONS
}
