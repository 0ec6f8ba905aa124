"""The proof of Lemma 2(b)

The new cross block is split into three terms, L₁, L₂ and L₃. The bound on each is true, but
together they give a slower rate than the lemma states.
"""

import theorycheck as tc

from ..errata import SMALL_SIGNAL
from ..notation import spectrum
from ..notation.setting import BASIN, M_S, M_T, C, E, H, P, Q, d, eta, r, rho, sigma_r

tc.defaults(role="step")

L_1 = tc.named(
    "L_1",
    0.5 * (tc.eye(r) - 2 * eta * P + 2 * eta * E - 2 * eta**2 * E @ P + 2 * eta**2 * C @ C.T) @ C,
)
L_2 = tc.named("L_2", 0.5 * C @ (tc.eye(d - r) + 2 * eta * H - 2 * eta * Q - 2 * eta**2 * Q @ H))
L_3 = tc.named("L_3", eta**2 * E @ C @ H)

# The product ησ_r, in the steps that are only arithmetic.
x = spectrum.eta * spectrum.sigma_r


def first_factor(x: tc.Expr) -> tc.Expr:
    """The factor that the proof reaches for L₁, in terms of x = ησ_r."""
    return 1 - 1.8 * x + 0.2 * x + 0.0022 * x + 0.02 * x**2


second_factor = (
    tc.norm(tc.eye(d - r) - 2 * eta * Q) + 0.2 * eta * sigma_r + 2.2 * eta**2 * sigma_r**2
)

expansion = tc.Identity(
    "eq11",
    M_S @ M_T.T,
    L_1 + L_2 + L_3,
    cite={"preprint": "eq. (11), p. 14", "journal": "eq. (13), p. 19"},
)

first_by_terms = tc.Inequality(
    "eq11.bound1.step1",
    tc.chain(
        tc.norm(L_1),
        "<=",
        0.5
        * tc.norm(C)
        * (
            tc.norm(tc.eye(r) - 2 * eta * P)
            + 2 * eta * tc.norm(E)
            + 2 * eta**2 * tc.norm(E) * tc.norm(P)
            + 2 * eta**2 * tc.norm(C @ C.T)
        ),
        "<=",
        0.5 * tc.norm(C) * first_factor(eta * sigma_r),
    ),
    given=BASIN,
    uses=["init.bounds"],
    cite={"preprint": "A.1, p. 15", "journal": "A.1, p. 19"},
)

first_rounded = tc.Inequality(
    "eq11.bound1.step2",
    first_factor(x) <= 1 - 1.5 * x,
    given=spectrum.SPECTRUM,
    cite={"preprint": "A.1, p. 15", "journal": "A.1, p. 19"},
)

first = tc.Inequality(
    "eq11.bound1",
    tc.norm(L_1) <= 0.5 * tc.norm(C) * (1 - 1.5 * eta * sigma_r),
    given=BASIN,
    uses=[first_by_terms, first_rounded],
    cite={"preprint": "A.1, p. 15", "journal": "A.1, p. 19"},
)

second_by_terms = tc.Inequality(
    "eq11.bound2.step1",
    tc.norm(L_2) <= 0.5 * tc.norm(C) * second_factor,
    given=BASIN,
    uses=["init.bounds"],
    cite={"preprint": "A.1, p. 15", "journal": "A.1, p. 19"},
)

second_rounded = tc.Inequality(
    "eq11.bound2.step2",
    0.5 * tc.norm(C) * second_factor <= 0.5 * tc.norm(C) * (1 + 0.3 * eta * rho * sigma_r),
    given=BASIN,
    cite={"preprint": "A.1, p. 15", "journal": "A.1, p. 19"},
    erratum="0.2ησ_r is more than 0.3ηρσ_r; the step holds without the factor ρ.",
)

second = tc.Inequality(
    "eq11.bound2",
    tc.norm(L_2) <= 0.5 * tc.norm(C) * (1 + 0.3 * eta * rho * sigma_r),
    given=BASIN,
    uses=[second_by_terms, second_rounded],
    cite={"preprint": "A.1, p. 15", "journal": "A.1, p. 19"},
    note="This depends on our reading of a small D_T: it needs 2‖D_T‖ ≤ 0.3ρσ_r.",
)

third_by_terms = tc.Inequality(
    "eq11.bound3.step1",
    tc.norm(L_3) <= eta**2 * rho**2 * sigma_r**2 * tc.norm(C),
    given=BASIN,
    uses=["lemma1"],
    cite={"preprint": "A.1, p. 15", "journal": "A.1, p. 20"},
)

third_rounded = tc.Inequality(
    "eq11.bound3.step2",
    tc.Eq(rho**2 * x**2, x / 1000),
    given=spectrum.SPECTRUM,
    cite={"preprint": "A.1, p. 15", "journal": "A.1, p. 20"},
    erratum="The sign = should be ≤.",
)

third = tc.Inequality(
    "eq11.bound3",
    tc.norm(L_3) <= eta * sigma_r * tc.norm(C) / 1000,
    given=BASIN,
    uses=[third_by_terms, third_rounded],
    cite={"preprint": "A.1, p. 15", "journal": "A.1, p. 20"},
)

combine = tc.Inequality(
    "lemma2b.combine",
    0.5 * (1 - 1.5 * x) + 0.5 * (1 + 0.3 * rho * x) + x / 1000 <= 1 - x,
    given=spectrum.SPECTRUM,
    cite={"preprint": "A.1, p. 15", "journal": "A.1, p. 20"},
    note="Not displayed: this is the sum of the three bounds, set against the lemma.",
    erratum=SMALL_SIGNAL.here("The three bounds add up to 1 − 0.7385ησ_r, not to 1 − ησ_r."),
)
