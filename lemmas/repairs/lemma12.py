"""Lemma 12, repaired

The preprint's deviation must be centred on its true mean, and each threshold needs a constant
factor. The second part cannot be read as uniform in z₁.
"""

import theorycheck as tc

from ..experiments.deviations import ALL_SIZES, AT_THE_LIMIT, affordable, fewest, norm_of_Z
from ..notation.concentration import (
    ANY_Z2,
    ENOUGH,
    exponentially_rare,
    plenty,
    polynomially_rare,
    rate,
    size_of_U,
    small,
    z_1,
)
from ..notation.editions import JOURNAL, PREPRINT

first_part = {
    edition: tc.TailBound(
        f"{edition.id('lemma12.eq35')}.repaired",
        norm_of_Z(edition, centred=edition is PREPRINT)
        > tc.constant("a", factor) * rate * size_of_U,
        polynomially_rare,
        over=ALL_SIZES,
        trials=affordable,
        given=[edition.sensing, ENOUGH],
        repairs=edition.id("lemma12.eq35"),
        note=f"{change} The factor a is set by d = 2 at the least n; larger sizes need less.",
    )
    for edition, factor, change in [
        (PREPRINT, 10.5, "Z is centred on its true mean."),
        (JOURNAL, 6.25, "The order is as printed."),
    ]
}

second_part = tc.TailBound(
    "lemma12.eq36.repaired",
    norm_of_Z(PREPRINT, centred=True) > tc.constant("a", 1.5) * small * size_of_U,
    exponentially_rare(0.2),
    over=AT_THE_LIMIT,
    trials=affordable,
    given=[PREPRINT.sensing, plenty(z_1)],
    repairs="lemma12.eq36",
    note="Z is centred on its true mean, and the factor a allows for the larger variances.",
)

any_z_1 = tc.TailBound(
    "lemma12.eq36.anyz.journal",
    norm_of_Z(JOURNAL) > small * size_of_U,
    exponentially_rare(0),
    over=[
        {"entries": "gaussian", "U": "flat", "d": 2, "k": 1, "kappa": kappa}
        | {"n": fewest(2, kappa=kappa, power=0.999)}
        for kappa in (10, 1_000)
    ],
    trials=affordable,
    given=[JOURNAL.sensing, plenty(tc.constant("z_1", 0.999))],
    role="aside",
    erratum="The order of the probability is wrong: as z₁ nears 1 the threshold becomes the first "
    "part's, and at a fixed d the chance of passing that does not fall with n.",
    note="The second part, read with one C₂ and z₂ for every z₁. A greater C₂ acts as a greater κ. "
    + ANY_Z2,
)
