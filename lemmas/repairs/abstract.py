"""The abstract, repaired

The count of steps grows with σ₁, not with σ_r.
"""

import theorycheck as tc

from .. import abstract
from ..experiments.measurements import after_kappa_times_as_many
from ..experiments.rays import SLOW_TRIALS
from ..experiments.runs import ray
from ..experiments.step_counts import powers_of_kappa
from ..notation.editions import JOURNAL
from ..notation.theorem import THEOREM_1, frobenius_error_from

conditioning = tc.Rate(
    "abstract.iterations.kappa.journal.repaired",
    after_kappa_times_as_many,
    abstract.rate,
    notation="Theta",
    quantity=frobenius_error_from("σ₁", r"\sigma_1"),
    rays=[
        ray(JOURNAL, "kappa", [1, 4, 16], start="tail"),
        ray(JOURNAL, "n", [2e8, 2e9, 2e10], kappa=2, start="tail"),
        ray(JOURNAL, "sigma", [1, 0.2, 0.04], kappa=2, start="corner"),
        ray(JOURNAL, "d", [4, 8, 16], kappa=2, start="corner"),
    ],
    trials=SLOW_TRIALS,
    given=THEOREM_1,
    repairs=abstract.conditioning,
    note=(
        "σ₁ replaces σ_r in the count of steps. It is stated with Θ, from the slowest starts, to "
        "show that no power of κ is to spare."
    ),
    exhibits=[powers_of_kappa],
)
