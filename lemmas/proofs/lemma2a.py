"""The proof of Lemma 2(a)

The new error of the signal block is split into a part I that is a multiple of the old error, and
a part II that comes from the cross block.
"""

import theorycheck as tc

from ..errata import SMALL_SIGNAL
from ..notation import spectrum
from ..notation.setting import BASIN, D_S, M_S, C, E, P, Q, S, eta, r, sigma_1, sigma_r

tc.defaults(role="step")

K = tc.named("K", tc.eye(r) - 2 * eta * P - eta**2 * P @ E + 2 * eta**2 * C @ C.T)
term_I = tc.named(
    "I",
    E
    - eta * E @ P
    - eta * P @ E
    - eta**2 * E @ P @ E
    + eta**2 * E @ C @ C.T
    + eta**2 * C @ C.T @ E,
    tex=r"\mathrm{I}",
)
term_II = tc.named("II", 2 * eta * C @ C.T - eta**2 * C @ Q @ C.T)

# A matrix of one orthonormal column is a unit vector.
z = tc.orthonormal("z", r, 1)
form_bound = (
    1
    - 2 * eta * tc.norm(S.T @ z) ** 2
    + eta**2 * tc.norm(P) * tc.norm(E)
    + 2 * eta**2 * tc.norm(Q) * tc.norm(S.T @ z) ** 2
)
TRANSPOSED = "The printed Sz has mismatched sizes. We read it as Sᵀz."

expansion = tc.Identity(
    "lemma2a.expansion",
    D_S - M_S @ M_S.T,
    term_I + term_II,
    cite={"preprint": "A.1, p. 13", "journal": "A.1, p. 18"},
)

factored = tc.Inequality(
    "lemma2a.I",
    tc.norm(term_I) <= tc.norm(E) * tc.norm(K),
    given=BASIN,
    cite={"preprint": "A.1, p. 14", "journal": "A.1, p. 18"},
)

form = tc.Inequality(
    "eq9.step1",
    tc.inner(z, K @ z) <= form_bound,
    given=BASIN,
    by=[
        -tc.inner(z, P @ E @ z) <= tc.norm(P) * tc.norm(E),
        tc.norm(C.T @ z) ** 2 <= tc.norm(Q) * tc.norm(S.T @ z) ** 2,
    ],
    cite={"preprint": "A.1, p. 14", "journal": "A.1, p. 18"},
    note=TRANSPOSED,
)

form_in_basin = tc.Inequality(
    "eq9.step2",
    form_bound <= 1 - 2 * eta * sigma_r + 3 * eta**2 * sigma_r * sigma_1,
    given=BASIN,
    uses=["init.bounds"],
    cite={"preprint": "A.1, step (i), p. 14", "journal": "A.1, step (i), p. 18"},
    note=TRANSPOSED,
    erratum=SMALL_SIGNAL.here(
        "The step needs ‖Sᵀz‖² ≥ σ_r, but the quoted bound is 0.9σ_r.",
        printed=tc.Math(r"2 \eta \sigma_r"),
        read=tc.Math(r"1.8 \eta \sigma_r"),
    ),
)

step_size = tc.Inequality(
    "eq9.step3",
    1
    - 2 * spectrum.eta * spectrum.sigma_r
    + 3 * spectrum.eta**2 * spectrum.sigma_r * spectrum.sigma_1
    <= 1 - spectrum.eta * spectrum.sigma_r,
    given=spectrum.SPECTRUM,
    cite={"preprint": "A.1, step (ii), p. 14", "journal": "A.1, step (ii), p. 18"},
)

contraction = tc.Inequality(
    "eq9",
    tc.norm(K) <= 1 - eta * sigma_r,
    given=BASIN,
    uses=[form, form_in_basin, step_size],
    cite={"preprint": "eq. (9), p. 14", "journal": "eq. (11), p. 18"},
    note=(
        "The proof bounds zᵀKz, which gives ‖K‖ only if K is symmetric, and K is not unless P and "
        "E commute. The norm itself is checked here."
    ),
)

coupling = tc.Inequality(
    "eq10",
    tc.chain(
        tc.norm(term_II),
        "<=",
        tc.norm(2 * eta * C @ C.T) + tc.norm(eta**2 * C @ Q @ C.T),
        "<=",
        3 * eta * tc.norm(C @ C.T),
    ),
    given=BASIN,
    uses=["init.bounds"],
    cite={"preprint": "eq. (10), p. 14", "journal": "eq. (12), p. 19"},
)
