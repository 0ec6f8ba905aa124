"""The proof of Lemma 2(c)

The new tail block is split into a part III in Q alone, a part IV that comes from D_T, and a part
V that comes from the cross block and is meant to be negative.
"""

import theorycheck as tc

from ..notation import spectrum
from ..notation.setting import BASIN, D_T, M_T, C, H, P, Q, W, eta, rho, sigma_1, sigma_r

tc.defaults(role="step")

term_III = tc.named("III", Q - 2 * eta * Q**2 + eta**2 * Q**3)
term_IV = tc.named(
    "IV",
    eta * (D_T @ Q + Q @ D_T)
    - (eta**2 * D_T @ Q**2 + eta**2 * Q**2 @ D_T)
    + eta**2 * D_T @ Q @ D_T,
)
term_V = tc.named(
    "V", -2 * eta * W - eta**2 * W @ H.T - eta**2 * H @ W + eta**2 * C.T @ P @ C, tex=r"\mathrm{V}"
)

expansion = tc.Identity(
    "lemma2c.expansion",
    M_T @ M_T.T,
    Q
    + eta * Q @ H
    - eta * W
    + eta * H @ Q
    + eta**2 * H @ Q @ H
    - eta**2 * H @ W
    - eta * W
    - eta**2 * W @ H.T
    + eta**2 * C.T @ P @ C,
    term_III + term_IV + term_V,
    cite={"preprint": "A.1, pp. 15-16", "journal": "A.1, p. 20"},
)

products = tc.Inequality(
    "eq12.terms",
    [
        tc.norm(D_T @ Q) <= tc.norm(D_T) * tc.norm(Q),
        tc.norm(D_T @ Q**2) <= sigma_r * tc.norm(D_T) * tc.norm(Q),
        tc.norm(D_T @ Q @ D_T) <= sigma_r * tc.norm(D_T) * tc.norm(Q),
    ],
    given=BASIN,
    uses=["init.bounds"],
    cite={"preprint": "A.1, p. 16", "journal": "A.1, p. 20"},
)

growth = tc.Inequality(
    "eq12",
    tc.norm(term_IV) <= (eta + 3 * eta**2 * sigma_r) * tc.norm(D_T) * tc.norm(Q),
    given=BASIN,
    uses=[products],
    cite={"preprint": "eq. (12), p. 16", "journal": "eq. (14), p. 21"},
    erratum=(
        "D_T Q + Q D_T is two terms, so the leading η should be 2η. This matters only when D_T ≠ "
        "0, as IV vanishes otherwise."
    ),
)

coupling = tc.Inequality(
    "eq13",
    tc.chain(term_V, "<=", (-2 * eta + 2 * eta**2 * rho * sigma_r + eta**2 * sigma_1) * W, "<=", 0),
    given=BASIN,
    uses=["lemma1", "norm.P"],
    cite={"preprint": "eq. (13), p. 16", "journal": "eq. (15), p. 21"},
    erratum="‖P‖ may exceed σ₁, and −(WH + HW) ⪯ 2‖H‖W can fail when H and W do not commute.",
)

negative = tc.Inequality(
    "eq13.nsd",
    tc.loewner(term_V, 0),
    given=BASIN,
    uses=[coupling],
    cite={"preprint": "eq. (13), p. 16", "journal": "eq. (15), p. 21"},
    erratum=(
        "True for 1×1 blocks, but V has a small positive eigenvalue when W is singular and H does "
        "not preserve its kernel."
    ),
)

cubic = tc.Inequality(
    "lemma2c.III",
    tc.loewner(Q - 2 * eta * Q**2 + eta**2 * Q**3, Q - eta * Q**2),
    given=BASIN,
    uses=["norm.Q"],
    cite={"preprint": "A.1, p. 16", "journal": "A.1, p. 21"},
)

quadratic = tc.Inequality(
    "eq14",
    tc.norm(Q - eta * Q**2) <= tc.norm(Q) * (1 - eta * tc.norm(Q)),
    given=BASIN,
    uses=["norm.Q"],
    cite={"preprint": "eq. (14), p. 16", "journal": "eq. (16), p. 21"},
)

combine = tc.Inequality(
    "lemma2c.combine",
    spectrum.eta + 3 * spectrum.eta**2 * spectrum.sigma_r <= 2 * spectrum.eta,
    given=spectrum.SPECTRUM,
    cite={"preprint": "A.1, p. 17", "journal": "A.1, p. 21"},
    note=(
        "Not displayed: this takes the printed coefficient of eq12 to that of the lemma. It would "
        "fail with the corrected coefficient."
    ),
)
