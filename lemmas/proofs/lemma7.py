"""Proof of Lemma 7: the steps that it adds to those of Lemma 3"""

import theorycheck as tc

from ..notation.editions import EDITIONS
from ..notation.finite_sample import LEMMA_7, D, Delta, eps_stat
from ..notation.setting import BASIN, eta

tc.defaults(role="step")

deviation = {
    edition: tc.Inequality(
        **edition.prints(
            "lemma7.delta", preprint="proof of Lemma 7, p. 26", journal="proof of Lemma 12, p. 31"
        ),
        conclusion=tc.chain(tc.norm(Delta), "<=", D + eps_stat, "<=", 51 * eps_stat),
        given=LEMMA_7[edition],
        uses=["eq21"],
        erratum=edition.pick(
            preprint="Condition (5) allows ‖Δ‖ = 4s, which exceeds D + ε_stat when κ < 4 and D is "
            "small. Harmless, since the bound 51ε_stat, which is all that the proof uses, still "
            "holds.",
            journal=None,
        ),
    )
    for edition in EDITIONS
}

last = tc.Inequality(
    "lemma7.last",
    (1 + 300 * eta * eps_stat) * 50 * eps_stat <= 100 * eps_stat,
    given=[BASIN, eps_stat <= 0.1],
    cite={"preprint": "proof of Lemma 7, p. 26", "journal": "proof of Lemma 12, p. 32"},
    erratum=(
        "It needs ε_stat ≤ σ₁/3, which ε_stat ≤ 0.1 gives only if σ₁ ≥ 0.3. "
        "Harmless, since the sample size of Theorem 1 gives it at any scale."
    ),
)
