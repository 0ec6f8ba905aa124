"""Isotropy, repaired

The true mean of the preprint's measurements.
"""

import theorycheck as tc

from ..notation.editions import PREPRINT
from ..notation.moments import SIGNS, A, B, diagonal_part

mean = tc.Moment(
    "isotropy.repaired",
    lambda E: tc.Eq(E(tc.inner(A, B) * A), 2 * B - diagonal_part(B, E)),
    laws={A: PREPRINT.law(), **SIGNS},
    given=PREPRINT.sensing,
    repairs="isotropy",
    note="An equation, so it has no slack. The other repair is the journal's change of ensemble.",
)
