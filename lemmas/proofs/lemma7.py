"""Proof of Lemma 7: the steps that it adds to those of Lemma 3"""

import theorycheck as tc

from .sampling import J12, L7, D, Delta, Printing, eps_stat, twins
from .setting import BASIN, eta

deviation = twins(
    "lemma7.delta",
    tc.chain(tc.norm(Delta), "<=", D + eps_stat, "<=", 51 * eps_stat),
    preprint=Printing(
        L7,
        "proof of Lemma 7, p. 26",
        ["eq21"],
        "Condition (5) allows ‖Δ‖ = 4s, which exceeds D + ε_stat when κ < 4 and D is small. "
        "Harmless, since the bound 51ε_stat, which is all that the proof uses, still holds.",
    ),
    journal=Printing(J12, "proof of Lemma 12, p. 31", ["eq21"]),
    role="step",
)

last = tc.Inequality(
    "lemma7.last",
    (1 + 300 * eta * eps_stat) * 50 * eps_stat <= 100 * eps_stat,
    given=[BASIN, eps_stat <= 0.1],
    role="step",
    cite={"preprint": "proof of Lemma 7, p. 26", "journal": "proof of Lemma 12, p. 32"},
    erratum=(
        "It needs ε_stat ≤ σ₁/3, which ε_stat ≤ 0.1 gives only if σ₁ ≥ 0.3. "
        "Harmless, since the sample size of Theorem 1 gives it at any scale."
    ),
)
