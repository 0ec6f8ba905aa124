"""Lemma 12: for a fixed U, the measurements concentrate around U

The journal states the first part as Lemma 9 and proves both as Lemma 17. The constants are only
said to exceed 10. A greater C₂ claims more, so we take 10, and we refute only with n of 10⁹ or
more, or where a greater constant could not help. Lemma 17 still describes the preprint's matrices,
but serves results about the journal's, so both ensembles are checked.
"""

import numpy as np

import theorycheck as tc
from theorycheck.sensing import sample_deviation, symmetric_norms

from .deviations import (
    ANY_Z2,
    BIASED,
    COMPLEMENT,
    ENOUGH,
    LARGE_N,
    deviation,
    exponentially_rare,
    fewest,
    plenty,
    polynomially_rare,
    rate,
    small,
    z_1,
)
from .editions import (
    DIRECTIONS,
    JOURNAL,
    PREPRINT,
    Array,
    Edition,
    affordable,
    direction,
    size_of_U,
)

CITES_35 = {
    PREPRINT: {"preprint": "Lemma 12, (35), p. 33", "journal": "Lemma 17, (36), p. 40"},
    JOURNAL: {"journal": "Lemma 9, p. 14"},
}
CITES_36 = {"preprint": "Lemma 12, (36), p. 33", "journal": "Lemma 17, (37), p. 40"}

LARGE = {"entries": "gaussian", "U": ["corner", "flat"], "d": [2, 8, 32], "n": LARGE_N}
ALL_SIZES = [
    {"entries": "gaussian", "U": DIRECTIONS, "d": d, "n": [fewest(d), 10**5, 10**12]}
    for d in (2, 3, 8, 20)
] + [
    {"entries": ["rademacher", "uniform"], "U": ["corner", "flat"], "d": d, "n": fewest(d)}
    for d in (2, 3, 4)
]
AT_THE_LIMIT = [
    {"entries": "gaussian", "U": ["corner", "swap", "flat"], "d": d, "k": k, "kappa": kappa}
    | {"n": fewest(d, k, kappa, power=0.5)}
    for d, k, kappa in [(2, 1, 1), (2, 2, 1), (2, 1, 10), (4, 1, 1), (8, 4, 2), (20, 4, 10)]
]


def norm_of_Z(edition: Edition, *, centred: bool = False) -> tc.Statistic:
    def sample(rng: np.random.Generator, size: int, d: int, n: int, U: str, entries: str) -> Array:
        ensemble, fixed = edition.ensemble(entries), direction(U, d)
        Z = sample_deviation(rng, ensemble, fixed, n=n, trials=size)
        return symmetric_norms(Z + fixed - ensemble.mean(fixed) if centred else Z)

    return tc.Statistic(deviation("‖Z(U)‖", r"\lVert Z(U) \rVert", centred=centred), sample)


def proof(edition: Edition) -> list[str]:
    return ["lemma8", *edition.ids("isotropy", "lemma11", "lemma12.variance")]


def first_part(edition: Edition, erratum: str, factor: float, note: str) -> list[tc.TailBound]:
    printed = tc.TailBound(
        edition.id("lemma12.eq35"),
        norm_of_Z(edition) > rate * size_of_U,
        polynomially_rare,
        over=LARGE,
        trials=affordable,
        given=[edition.sensing, ENOUGH],
        uses=proof(edition),
        cite=CITES_35[edition],
        revises=edition.revised("lemma12.eq35"),
        erratum=erratum,
        note=COMPLEMENT,
    )
    repaired = tc.TailBound(
        f"{printed.id}.repaired",
        norm_of_Z(edition, centred=edition is PREPRINT)
        > tc.constant("a", factor) * rate * size_of_U,
        polynomially_rare,
        over=ALL_SIZES,
        trials=affordable,
        given=[edition.sensing, ENOUGH],
        repairs=printed,
        note=f"{note} The factor a is set by d = 2 at the least n; larger sizes need less.",
    )
    return [printed, repaired]


preprint = first_part(PREPRINT, BIASED, 10.5, "Z is centred on its true mean.")
journal = first_part(
    JOURNAL,
    "Only a constant: the norm is about √(2d/n)·‖U‖_F, and log d makes up for it only at large d.",
    6.25,
    "The order is as printed.",
)


def second_part(edition: Edition, power: float, note: str, erratum: str | None) -> tc.TailBound:
    return tc.TailBound(
        edition.id("lemma12.eq36"),
        norm_of_Z(edition) > small * size_of_U,
        exponentially_rare(power),
        over=[*AT_THE_LIMIT, {**LARGE, "k": 1, "kappa": 1}],
        trials=affordable,
        given=[edition.sensing, plenty(z_1)],
        uses=proof(edition),
        cite=edition.cite(CITES_36),
        revises=edition.revised("lemma12.eq36"),
        erratum=erratum,
        note=note,
    )


second_preprint = second_part(PREPRINT, 0, ANY_Z2, BIASED)
second_journal = second_part(
    JOURNAL,
    0.2,
    "The lemma asks only that some z₁ exists, but the proof of the theorem calls z₁ universal. So "
    "we fix z₁ first and let the other constants depend on it. If they may not, the claim fails: "
    "see lemma12.eq36.anyz.journal.",
    None,
)

second_repaired = tc.TailBound(
    "lemma12.eq36.repaired",
    norm_of_Z(PREPRINT, centred=True) > tc.constant("a", 1.5) * small * size_of_U,
    exponentially_rare(0.2),
    over=AT_THE_LIMIT,
    trials=affordable,
    given=[PREPRINT.sensing, plenty(z_1)],
    repairs=second_preprint,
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
