"""The sublinear recursion: the excess error falls like 1/t

If A₊ ≤ (1 − ηA/2)A at every step, the paper concludes that A_t ≤ 4/(ηt + 4/A₀) for every t.
"""

import theorycheck as tc

from ..notation.scales import excess_bound
from ..notation.setting import BASIN, eta, sigma_r

tc.defaults(role="step")

t = tc.integer("t", 0)
A_0, A_t, A_next = tc.scalar("A_0"), tc.scalar("A_t"), tc.scalar("A_next")
u = tc.named("u", t + 4 / (eta * A_0))

_START = [A_0 > 0, A_0 <= sigma_r]
_PAGES = {"preprint": "pp. 12 and 29", "journal": "p. 35"}

monotone = tc.Inequality(
    "recursion.step1",
    tc.chain(
        (1 - eta * A_t / 2) * A_t,
        "<=",
        (1 - 2 / u) * excess_bound(eta, t, A_0),
        "=",
        (u - 2) / u * (4 / (eta * u)),
    ),
    given=[BASIN, _START, A_t <= 4 / (eta * u)],
    cite={edition: f"step (1), {pages}" for edition, pages in _PAGES.items()},
)

shift = tc.Inequality(
    "recursion.step2",
    (u - 2) / u**2 <= 1 / (u + 1),
    given=[BASIN, A_0 > 0],
    cite={edition: f"step (2), {pages}" for edition, pages in _PAGES.items()},
)

induction = tc.Inequality(
    "recursion",
    [A_0 <= excess_bound(eta, 0, A_0), A_next <= excess_bound(eta, t + 1, A_0)],
    given=[BASIN, _START, A_t <= excess_bound(eta, t, A_0), A_next <= (1 - eta * A_t / 2) * A_t],
    cite={"preprint": "p. 12, and after eq. (31), p. 29", "journal": "after eq. (32), p. 35"},
    uses=[monotone, shift],
    note=(
        "The claim is for every t, so it is stated as its induction: the base, then the step. The "
        "range 0 < A₀ ≤ σ_r is not printed there; it follows from the hypotheses of Lemma 3."
    ),
)
