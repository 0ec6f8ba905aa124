"""What the proofs of Lemmas 2 and 6 take from the initialization

These bounds on the blocks of FFᵀ are quoted in several places as consequences of Assumption 1.
"""

import theorycheck as tc

from ..errata import LARGE_SIGNAL
from ..notation.setting import BASIN, E, P, Q, r, rho, sigma_1, sigma_r

tc.defaults(role="step")

initial = tc.Inequality(
    "init.bounds",
    [
        *tc.chain(0.9 * sigma_r * tc.eye(r), "<=", P, "<=", (sigma_1 + 0.1 * sigma_r) * tc.eye(r)),
        tc.norm(E) <= 0.1 * sigma_r,
        tc.norm(Q) <= 1.1 * sigma_r,
    ],
    given=BASIN,
    uses=["lemma1"],
    cite={"preprint": "A.1, pp. 14-15", "journal": "A.1, pp. 18-19"},
)

signal_size = tc.Inequality(
    "norm.P",
    tc.norm(P) <= sigma_1,
    given=BASIN,
    cite={"preprint": "A.1, p. 17", "journal": "A.1, p. 22"},
    erratum=LARGE_SIGNAL,
)

tail_size = tc.Inequality(
    "norm.Q",
    tc.norm(Q) <= rho * sigma_r,
    given=BASIN,
    uses=["lemma1"],
    cite={"preprint": "A.1, pp. 16-17", "journal": "A.1, pp. 21-22"},
    erratum=(
        "True when D_T = 0. Assumption 1 bounds Q − D_T, not Q, so in general the bound is ρσ_r + "
        "‖D_T‖. Harmless: the same proof also quotes (1 + ρ)σ_r, which is true."
    ),
)
