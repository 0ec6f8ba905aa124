"""Squares of positive semidefinite matrices

The first line above is the title of this module's page in the report, and this is its
introduction. Replace the three claims with your own.
"""

import theorycheck as tc

n = tc.dim("n", 1, 4)  # The sizes to search. A proof covers all larger ones too.
A, B = tc.psd("A", n), tc.psd("B", n)
c = tc.constant("c", 2)  # `theorycheck sharpen amgm c lemmas` finds its best value.

# The first argument is the claim's id. This claim is proved.
expansion = tc.Identity("expansion", (A - B) ** 2, A @ A - A @ B - B @ A + B @ B)

# Proved too. A true claim for which no proof is found is attacked, and reported as held.
amgm = tc.Inequality("amgm", c * tc.trace(A @ B) <= tc.trace(A @ A + B @ B), uses=[expansion])

# False, so it is refuted with an exact counterexample. Without `erratum` the audit would fail.
monotone = tc.Inequality(
    "monotone",
    tc.loewner(A @ A, B @ B),
    given=[tc.loewner(A, B)],
    erratum="Squaring keeps the order of numbers, but not that of matrices.",
)
