"""Proof of Lemma 3: from the blocks to the excess error

The end of each part of Appendix B.1 rewrites a block's bound around the floor 50κs = 50ε_stat.
"""

import theorycheck as tc

from ..notation.editions import PREPRINT
from ..notation.finite_sample import LEMMA_3, A, D, next_cross, next_signal, next_tail, s
from ..notation.setting import BASIN, eta, kappa, sigma_r
from ..repairs import one_step

tc.defaults(role="step")

_IMPLICIT = "The paper does not print this step. It is the arithmetic that joins the two displays."


def _contracted(rate: float) -> tc.Expr:
    return (1 - rate * eta * sigma_r) * D + 0.4 * s


def _around_the_floor(rate: float) -> tc.Expr:
    return (1 - rate * eta * sigma_r) * (D - 50 * kappa * s) + 50 * kappa * s


signal = tc.Inequality(
    "eq24",
    next_signal <= _contracted(0.6),
    given=LEMMA_3[PREPRINT],
    cite={"preprint": "eq. (24), p. 22", "journal": "eq. (27), p. 27"},
    uses=["lemma3.eq6", "eq21"],
    by=[*one_step.ABOVE, one_step.signal],
)

signal_rewritten = tc.Inequality(
    "eq25.step",
    _contracted(0.6) <= _around_the_floor(0.6),
    given=BASIN,
    cite={"preprint": "eq. (24) to (25), p. 22", "journal": "eq. (27) to (28), p. 27"},
    erratum=(
        "The floor 50κs absorbs only 0.6ησ_r·50κs = 0.3s, and 0.4s is needed, whatever D and n "
        "are. The term 0.4s is generous, so this is a gap in the argument only."
    ),
    note=_IMPLICIT,
)

signal_excess = tc.Inequality(
    "eq25",
    next_signal <= _around_the_floor(0.6),
    given=LEMMA_3[PREPRINT],
    cite={"preprint": "eq. (25), p. 22", "journal": "eq. (28), p. 27"},
    uses=[signal, signal_rewritten],
    by=[*one_step.ABOVE, one_step.signal],
)

cross = tc.Inequality(
    "eq27",
    next_cross <= _contracted(0.9),
    given=LEMMA_3[PREPRINT],
    cite={"preprint": "eq. (27), p. 23", "journal": "eq. (30), p. 29"},
    uses=["lemma3.eq7", "eq21"],
)

cross_rewritten = tc.Inequality(
    "eq28.step",
    _contracted(0.9) <= _around_the_floor(0.9),
    given=BASIN,
    cite={"preprint": "eq. (27) to (28), p. 23", "journal": "eq. (30) to (31), p. 29"},
    note=_IMPLICIT,
)

cross_excess = tc.Inequality(
    "eq28",
    next_cross <= _around_the_floor(0.9),
    given=LEMMA_3[PREPRINT],
    cite={"preprint": "eq. (28), p. 23", "journal": "eq. (31), p. 29"},
    uses=[cross, cross_rewritten],
)

tail_excess = tc.Inequality(
    "b1.TT.final",
    next_tail <= (1 - 0.9 * eta * A) * A + 50 * kappa * s,
    given=LEMMA_3[PREPRINT],
    cite={"preprint": "B.1, p. 25", "journal": "B.1, p. 31"},
    uses=["b1.TT"],
)
