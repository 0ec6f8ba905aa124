"""Theorem 1: a linear phase, and then a sub-linear one down to the statistical error

The journal prints it as Theorem 4, with a term in σ added to ε_comp and a larger sample in (b).
A claim about all t from some step on is measured from that step to a quarter beyond it, and at
the limit t → ∞, which is taken to be the factor of least loss. The theorem states no probability,
though its proof has one, so we judge the median run.
"""

import theorycheck as tc

from .errata import FIXED_MATRIX, FULL_RANK, NOISE_TERM, ROOT_K, STEP_COUNT
from .experiments.measurements import after_printed_steps, descent, limit
from .experiments.rays import SAMPLE_SIZES, SLOW_TRIALS, limit_rays, slow_rays
from .experiments.runs import ray
from .notation.editions import EDITIONS
from .notation.theorem import (
    AT_THE_PRINTED_STEP,
    E_TEX,
    IN_THE_LIMIT,
    THEOREM_1,
    THEOREM_4B,
    eps_comp,
    eps_stat,
)

linear = {
    edition: tc.Rate(
        **edition.prints("theorem1a", preprint="Theorem 1(a), p. 6", journal="Theorem 4(a), p. 8"),
        quantity=AT_THE_PRINTED_STEP,
        order=eps_comp[edition],
        given=THEOREM_1,
        measure=after_printed_steps,
        rays=ray(edition, "n", SAMPLE_SIZES, start="signal"),
        main=True,
        uses=[
            *edition.ids("condition5", "lemma4", "lemma12.eq35", "lemma12.eq36"),
            *edition.ids("lemma3.eq6", "lemma3.eq7"),
            "b2.log",
        ],
        erratum=STEP_COUNT,
        gaps=[FIXED_MATRIX, FULL_RANK],
        note="The count of steps is printed with no hidden constant, and we take it as printed.",
    )
    for edition in EDITIONS
}

in_the_limit = {
    edition: tc.Rate(
        **edition.prints(
            "theorem1a.limit", preprint="Theorem 1(a), p. 6", journal="Theorem 4(a), p. 8"
        ),
        quantity=IN_THE_LIMIT,
        order=eps_comp[edition],
        given=THEOREM_1,
        measure=limit,
        read=lambda errors: errors.M,
        rays=list(limit_rays(edition).values()),
        uses=edition.ids("condition5", "lemma4"),
        erratum=edition.pick(preprint=NOISE_TERM, journal=None),
        restriction="with D_T = 0 only",
        note="This is part (a) with as many steps as one likes, and D_T = 0.",
    )
    for edition in EDITIONS
}

sublinear = {
    edition: tc.Rate(
        **edition.prints("theorem1b", preprint="Theorem 1(b), p. 6", journal="Theorem 4(b), p. 8"),
        quantity=tc.Label(
            "sup ‖E_t‖ over t ≥ σ₁/ε_stat",
            r"\sup_{t \ge \sigma_1 / \epsilon_{\mathrm{stat}}} \lVert E_t \rVert",
            [E_TEX],
        ),
        order=eps_stat,
        given=edition.pick(preprint=THEOREM_1, journal=THEOREM_4B),
        measure=descent,
        read=lambda run: run.errors.spectral,
        rays=list(slow_rays(edition, power=edition.pick(preprint=1, journal=2)).values()),
        trials=SLOW_TRIALS,
        main=True,
        uses=[
            *edition.ids("condition5", "lemma4", "lemma5", "lemma7"),
            *edition.ids("epochs.monotone", "epochs.envelope", "epochs.count"),
            *edition.pick(preprint=["epochs.steps"], journal=[]),
        ],
        gaps=[FULL_RANK, *edition.pick(preprint=[ROOT_K], journal=[])],
        restriction="with D_T = 0 only",
        note=(
            "We take the constant in Θ(σ₁/ε_stat) to be 1, and D_T = 0. The three block errors "
            "are at most ‖E_t‖, so the bound on it carries the bound on them."
        ),
    )
    for edition in EDITIONS
}

approximate_rank = tc.NotChecked(
    "Theorem 1(b), and the repairs of Theorem 1(a), with D_T ≠ 0 for very large d.",
    "We argue that (b) is false there, and check two parts of the argument: residual.push and "
    "residual.step. We doubt (a) too. No run confirms either, since inside the hypotheses d² "
    "passes n only beyond d = 10¹⁰.",
)

sample_size = tc.NotChecked(
    "Whether the sample size of Theorem 1 needs the factor k or k².",
    "Every run inside the hypotheses has n far above both k²d and d². It falls below k²d only "
    "where k is above 10⁶·log³d, which takes d beyond 10¹⁰. The page of dependence.journal has "
    "runs on far fewer samples, which decide nothing about the theorem.",
)
