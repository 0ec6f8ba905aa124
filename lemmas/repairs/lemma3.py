"""Repairs of Lemma 3 and Corollary 1

Each repair keeps the printed hypotheses and changes one constant or restores one term. The signal
and cross blocks still contract at a rate of order ησ_r.
"""

import theorycheck as tc

from .. import corollary1, lemma3
from ..notation.finite_sample import D, next_cross, next_signal, q, s
from ..notation.setting import C, E, d, eta, r, sigma_r
from . import one_step
from .sharpness import repair

_contracted = (1 - 0.7 * eta * sigma_r) * tc.norm(E)

signal = [
    repair(
        false,
        next_signal
        <= _contracted + tc.constant("c_eq6", 2) * eta * tc.norm(C) ** 2 + q * D + 0.4 * s,
        printed=0,
        by=[*one_step.ABOVE, one_step.signal],
        note=(
            "The population step adds 2ηCCᵀ − η²CQCᵀ to E, and the repair restores that term. "
            "It is at most 2ρησ_r·‖C‖, so it falls with the cross block."
        ),
    )
    for false in lemma3.signal.values()
]

cross = [
    repair(
        false,
        next_cross
        <= (1 - tc.constant("alpha_eq7", 0.86) * eta * sigma_r) * tc.norm(C) + q * D + 0.4 * s,
        printed=1,
        by=[*one_step.ABOVE, one_step.cross],
        note=(
            "To first order in η the step multiplies C by 1 − η(D_S − 2E), and D_S − 2E is only "
            "at least (1 − 2ρ)σ_r. The step also adds ηC(D_T − 2Q): the part in Q only helps, "
            "and the term in s covers the part in D_T."
        ),
    )
    for false in lemma3.cross.values()
]

corollary_signal = [
    repair(
        false,
        next_signal <= _contracted + tc.constant("c_cor1", drift) * eta * sigma_r * D + 0.4 * s,
        printed=0.1,
        # The constant is approached as κ grows, and this is the least size at which κ can.
        hardest=[tc.Eq(r, 2), tc.Eq(d, 3)],
        note=(
            "The dropped term 2η‖C‖² is at most 2ρησ_r·D, and Δ adds about ‖Δ‖/50. "
            "The constant is their sum, which is approached as κ grows. "
            f"At ‖E‖ = D the net rate is {0.7 - drift:.2f}ησ_r, where the printed one is 0.6ησ_r."
        ),
    )
    for false, drift in zip(corollary1.signal.values(), (0.16, 0.15), strict=True)
]
