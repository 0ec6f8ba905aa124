"""Isotropy, repaired

The true mean of the measurements.
"""

import theorycheck as tc

from ..notation import laws
from ..notation.editions import JOURNAL, PREPRINT
from ..notation.moments import SIGNS, A, B, diagonal_part

mean = tc.Moment(
    "isotropy.repaired",
    lambda E: tc.Eq(E(tc.inner(A, B) * A), 2 * B - diagonal_part(B, E)),
    laws={A: PREPRINT.law(), **SIGNS},
    given=PREPRINT.sensing,
    repairs="isotropy",
    note="An equation, so it has no slack. The other repair is the journal's change of ensemble.",
)

variance, diagonal = tc.E(laws.entry**2), tc.diag(tc.diag(laws.B))

every_law = tc.Identity(
    "isotropy.laws.repaired",
    laws.measured[PREPRINT],
    2 * variance * (laws.B - diagonal) + tc.E(laws.diagonal_entry**2) * diagonal,
    given=laws.DEFINITION_2[PREPRINT],
    repairs="isotropy.laws",
    note="So isotropy needs a variance of 1 on the diagonal, and of 1/2 off it.",
)

every_law_of_the_journal = tc.Identity(
    "isotropy.laws.journal.repaired",
    laws.measured[JOURNAL],
    variance * laws.B,
    given=laws.DEFINITION_2[JOURNAL],
    repairs="isotropy.laws.journal",
    note="So isotropy holds for just those laws whose variance is 1.",
)
