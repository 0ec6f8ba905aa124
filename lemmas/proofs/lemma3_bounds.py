"""Proof of Lemma 3: the bounds on each block

Appendix B.1 bounds the population update and the terms in Δ, then collects them block by block.
"""

import theorycheck as tc

from ..errata import CROSS_TERM, LARGE_SIGNAL, SMALL_SIGNAL
from ..notation.editions import PREPRINT
from ..notation.finite_sample import (
    LEMMA_3,
    SAMPLE_SIZE,
    D,
    Delta,
    U,
    next_cross,
    next_signal,
    next_tail,
    q,
    s,
)
from ..notation.setting import BASIN, D_S, M_S, M_T, C, E, F, P, Q, S, T, eta, r, rho, sigma_r
from ..repairs import one_step

tc.defaults(role="step")

population_signal = tc.Inequality(
    "eq20.1",
    tc.norm(M_S @ M_S.T - D_S) <= (1 - 0.7 * eta * sigma_r) * D,
    given=BASIN,
    cite={"preprint": "eq. (20), line 1, p. 20", "journal": "eq. (22), line 1, p. 25"},
    uses=["lemma2a", "lemma1"],
)

_row = tc.block([[-E, C]])  # The upper blocks of Z.

half_step_signal = tc.Inequality(
    "eq20.2",
    tc.norm(M_S @ S.T - D_S) <= (1 - 0.9 * eta * sigma_r) * D,
    given=BASIN,
    by=[
        tc.Eq(D_S - M_S @ S.T, E @ (tc.eye(r) - eta * D_S) + eta * _row @ _row.T),
        tc.norm(_row) <= rho * sigma_r,
        tc.norm(_row) <= 1.42 * D,
    ],
    cite={"preprint": "eq. (20), line 2, p. 20", "journal": "eq. (22), line 2, p. 25"},
    uses=["lemma6a", "lemma1"],
)

half_step_tail = tc.Inequality(
    "eq20.3",
    tc.norm(M_T @ T.T) <= (1 + 0.1 * eta * sigma_r) * D,
    given=BASIN,
    cite={"preprint": "eq. (20), line 3, p. 20", "journal": "eq. (22), line 3, p. 25"},
    uses=["lemma6d", "lemma1"],
)

enough_samples = tc.Inequality(
    "eq21",
    q <= 0.1 * eta * sigma_r,
    given=[BASIN, SAMPLE_SIZE],
    cite={"preprint": "eq. (21), p. 20", "journal": "eq. (23), p. 26"},
    erratum=(
        "With C₁ = 1000² it needs log d ≥ 1, so with the natural logarithm it fails at d = 2, and "
        "only there. Harmless, since C₁ = 1500² covers that case too."
    ),
)

_gap = tc.named("N", -Delta @ F)  # G − Gⁿ
_second_order = tc.norm(eta**2 * U.T @ _gap @ _gap.T @ U)
_by_blocks = eta**2 * (tc.norm(P) + tc.norm(Q) + 2 * tc.norm(C)) * tc.norm(Delta) ** 2
_EQ22 = {"preprint": "eq. (22), p. 21", "journal": "eq. (25), p. 26"}

split_by_blocks = tc.Inequality(
    "eq22.step1",
    tc.chain(_second_order, "<=", eta**2 * tc.norm(Delta @ F @ F.T @ Delta), "<=", _by_blocks),
    given=BASIN,
    cite=_EQ22,
    uses=["delta.definition"],
)

bound_the_blocks = tc.Inequality(
    "eq22.step2",
    _by_blocks <= eta * tc.norm(Delta) ** 2 / 100,
    given=BASIN,
    cite=_EQ22,
    uses=["init.bounds"],
    erratum=LARGE_SIGNAL.here("This step needs ‖P‖ + ‖Q‖ + 2‖C‖ ≤ σ₁."),
)

second_order = tc.Inequality(
    "eq22",
    _second_order <= eta * tc.norm(Delta) ** 2 / 100,
    given=BASIN,
    cite=_EQ22,
    uses=[split_by_blocks, bound_the_blocks],
    erratum=LARGE_SIGNAL.here(
        "A factor of 1 + ρ is missing, which the later step to ‖Δ‖/10 has room for."
    ),
)

signal = tc.Inequality(
    "b1.S.delta",
    next_signal <= (1 - 0.7 * eta * sigma_r) * tc.norm(E) + tc.norm(Delta) / 10,
    given=LEMMA_3[PREPRINT],
    cite={"preprint": "B.1, pp. 22 and 26", "journal": "B.1, pp. 27 and 31"},
    uses=["eq15", "b1.S.expansion", population_signal, half_step_signal, "lemma6b", second_order],
    erratum=CROSS_TERM.here(
        "The population term is bounded by (1 − 0.7ησ_r)D, and ‖E‖ is written in place of D."
    ),
)

cross = tc.Inequality(
    "b1.ST.delta",
    next_cross <= (1 - eta * sigma_r) * tc.norm(C) + tc.norm(Delta) / 10,
    given=LEMMA_3[PREPRINT],
    cite={"preprint": "B.1, pp. 23 and 26", "journal": "B.1, pp. 29 and 31"},
    uses=[
        "eq16",
        "b1.ST.expansion",
        "lemma2b",
        "lemma6b",
        "lemma6c",
        half_step_signal,
        half_step_tail,
        second_order,
    ],
    erratum=SMALL_SIGNAL.here("At Δ = 0 this is Lemma 2(b)."),
)

tail = tc.Inequality(
    "b1.TT",
    next_tail <= (1 - 0.9 * eta * D) * D + (0.16 * s + 19 * D) * eta * s,
    given=LEMMA_3[PREPRINT],
    cite={"preprint": "B.1, p. 24", "journal": "B.1, p. 30"},
    uses=[
        "eq17",
        "b1.TT.expansion",
        "lemma2c",
        "lemma6c",
        half_step_tail,
        enough_samples,
        second_order,
    ],
    by=[*one_step.ABOVE, one_step.tail],
    note="That page writes ε_stat for s, without the factor κ that it has elsewhere.",
)
