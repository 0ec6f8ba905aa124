"""Corollary 5 of the journal: the noiseless setting

It restates the main theorem for σ = 0 and D_T = 0. The preprint has no counterpart.
"""

from typing import Any

from numpy.random import Generator

import theorycheck as tc

from .measurements import after_enough_steps, after_printed_steps, errors_after
from .runs import E_TEX, HYP, HYP_SQUARED, Case, ray
from .theorem1 import (
    AFTER_ENOUGH_STEPS,
    AT_THE_PRINTED_STEP,
    NOISELESS,
    SAMPLE_SIZES,
    TOO_FEW_STEPS,
    linear_rays,
    step_counts,
)

eps_comp = tc.named("epsilon_comp", NOISELESS)

linear = tc.Rate(
    "corollary5a.journal",
    after_printed_steps,
    eps_comp,
    quantity=AT_THE_PRINTED_STEP,
    rays=ray("journal", "n", SAMPLE_SIZES, sigma=0, start="signal"),
    given=HYP,
    cite={"journal": "Corollary 5(a), p. 9"},
    uses=["theorem1a.journal"],
    erratum=TOO_FEW_STEPS,
)

linear_repaired = tc.Rate(
    "corollary5a.journal.repaired",
    after_enough_steps,
    eps_comp,
    read=lambda errors: errors.M,
    quantity=AFTER_ENOUGH_STEPS,
    rays=linear_rays(sigma=0),
    given=HYP,
    repairs=linear,
    note="Only the count of steps changes, from 2 to 100κ times the logarithm.",
    exhibits=[step_counts],
)


def _error(rng: Generator, epsilon: float, **parameters: Any) -> float:
    case = Case(**parameters)
    return errors_after(rng, case, case.kappa / epsilon).spectral


_SLOWEST: dict[str, Any] = {"sigma": 0, "start": "tail", "power": 2}

sublinear = tc.Rate(
    "corollary5b.journal",
    _error,
    tc.scalar("epsilon", 0),
    quantity=tc.Label(
        "sup ‖E_t‖ over t ≥ σ₁/ε", r"\sup_{t \ge \sigma_1 / \epsilon} \lVert E_t \rVert", [E_TEX]
    ),
    rays=[
        ray("journal", "epsilon", [1e-2, 1e-3, 1e-4, 1e-5, 1e-6], **_SLOWEST),
        ray("journal", "kappa", [1, 8, 64], epsilon=1e-3, **_SLOWEST),
        ray("journal", "d", [4, 8, 16], epsilon=1e-3, **_SLOWEST),
        ray("journal", "k", [3, 6, 12], d=12, r=1, epsilon=1e-3, **_SLOWEST),
    ],
    given=HYP_SQUARED,
    cite={"journal": "Corollary 5(b), p. 9"},
    uses=["theorem1b.journal"],
    note="We take the constant in Θ(σ₁/ε) to be 1. The three block errors are at most ‖E_t‖.",
)
