"""Corollary 5 of the journal: the noiseless setting

It restates the main theorem for σ = 0 and D_T = 0. The preprint has no counterpart.
"""

import theorycheck as tc

from .errata import FIXED_MATRIX, STEP_COUNT
from .experiments.measurements import after_printed_steps, at_accuracy
from .experiments.rays import SAMPLE_SIZES, SLOW_TRIALS, noiseless_rays
from .experiments.runs import ray
from .notation.editions import JOURNAL, PREPRINT
from .notation.theorem import AT_THE_PRINTED_STEP, E_TEX, THEOREM_1, THEOREM_4B, eps_comp

linear = tc.Rate(
    "corollary5a.journal",
    after_printed_steps,
    eps_comp[PREPRINT],  # With σ = 0, the journal's ε_comp is the preprint's.
    quantity=AT_THE_PRINTED_STEP,
    rays=ray(JOURNAL, "n", SAMPLE_SIZES, sigma=0, start="signal"),
    given=THEOREM_1,
    cite={"journal": "Corollary 5(a), p. 9"},
    uses=["theorem1a.journal"],
    erratum=STEP_COUNT,
    gaps=[FIXED_MATRIX],
)


sublinear = tc.Rate(
    "corollary5b.journal",
    at_accuracy,
    tc.scalar("epsilon", 0),
    quantity=tc.Label(
        "sup ‖E_t‖ over t ≥ σ₁/ε", r"\sup_{t \ge \sigma_1 / \epsilon} \lVert E_t \rVert", [E_TEX]
    ),
    rays=noiseless_rays(),
    trials=SLOW_TRIALS,
    given=THEOREM_4B,
    cite={"journal": "Corollary 5(b), p. 9"},
    uses=["theorem1b.journal"],
    note="We take the constant in Θ(σ₁/ε) to be 1. The three block errors are at most ‖E_t‖.",
)
