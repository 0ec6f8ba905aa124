"""Theorem 1(a) and Corollary 5(a), repaired

The linear phase takes 100κ times the logarithm, where the paper has 2. The preprint also needs the
journal's ensemble, and its term in σ.
"""

import theorycheck as tc

from ..experiments.measurements import after_enough_steps, limit
from ..experiments.rays import SAMPLE_SIZES, limit_rays, linear_rays
from ..experiments.runs import ray
from ..experiments.step_counts import step_counts
from ..notation.editions import EDITIONS, JOURNAL, PREPRINT
from ..notation.theorem import AFTER_ENOUGH_STEPS, IN_THE_LIMIT, THEOREM_1, eps_comp

linear = {
    edition: tc.Rate(
        f"{edition.id('theorem1a')}.repaired",
        quantity=AFTER_ENOUGH_STEPS,
        order=eps_comp[JOURNAL],
        given=THEOREM_1,
        measure=after_enough_steps,
        read=lambda errors: errors.M,
        rays=[
            *linear_rays(sigma=1),
            ray(JOURNAL, "sigma", [1, 1e3, 1e6], start="corner"),
            ray(JOURNAL, "n", SAMPLE_SIZES, start="corner", residual=0.99),
        ],
        repairs=edition.id("theorem1a"),
        note=edition.pick(
            preprint="Three changes, each needed: 100κ·log(σ_r/ε_comp) steps, the journal's term "
            "in σ, and the journal's ensemble. Under the preprint's, M_t follows ‖TTᵀ‖ and falls "
            "only as 1/t.",
            journal="Only the count of steps changes. ‖STᵀ‖ contracts by 1 − 1/(100κ) at each "
            "step, so no factor below 100κ will do.",
        ),
        restriction="with d² far below n",
        exhibits=[step_counts],
    )
    for edition in EDITIONS
}

in_the_limit = tc.Rate(
    "theorem1a.limit.repaired",
    limit,
    eps_comp[JOURNAL],
    read=lambda errors: errors.M,
    quantity=IN_THE_LIMIT,
    rays=list(limit_rays(PREPRINT).values()),
    given=THEOREM_1,
    repairs="theorem1a.limit",
    note=(
        "The journal's ε_comp, with the preprint's ensemble. The new term is sharp in σ and n, and "
        "in d up to its logarithm. Its factor κ is to spare: the fitted constant falls as 1/κ."
    ),
)


noiseless = tc.Rate(
    "corollary5a.journal.repaired",
    after_enough_steps,
    eps_comp[PREPRINT],
    read=lambda errors: errors.M,
    quantity=AFTER_ENOUGH_STEPS,
    rays=linear_rays(sigma=0),
    given=THEOREM_1,
    repairs="corollary5a.journal",
    note="Only the count of steps changes, from 2 to 100κ times the logarithm.",
    exhibits=[step_counts],
)
