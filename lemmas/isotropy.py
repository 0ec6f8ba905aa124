"""Isotropy: the measurements average to the matrix that they measure

Section 3.1 derives the population gradient from this identity. It depends on how the sensing
matrix is defined, which the journal edition changed.
"""

import theorycheck as tc

from .editions import JOURNAL, PREPRINT, SIGNS, A, Edition, diagonal_part, side

B = tc.symmetric("B", side)


def isotropy(edition: Edition, page: int, erratum: str | None = None) -> tc.Moment:
    return tc.Moment(
        edition.id("isotropy"),
        lambda E: tc.Eq(E(tc.inner(A, B) * A), B),
        laws={A: edition.law()},
        given=edition.sensing,
        cite={edition.name: f"Section 3.1, p. {page}"},
        revises=edition.revised("isotropy"),
        erratum=erratum,
        note="The paper says any matrix B. The left side is symmetric, so we take B symmetric, "
        "as it is wherever the identity is used.",
    )


preprint = isotropy(
    PREPRINT,
    9,
    "Each entry off the diagonal counts twice, so the mean is 2B − diag(B). No constant mends it.",
)
journal = isotropy(JOURNAL, 11)

repaired = tc.Moment(
    "isotropy.repaired",
    lambda E: tc.Eq(E(tc.inner(A, B) * A), 2 * B - diagonal_part(B, E)),
    laws={A: PREPRINT.law(), **SIGNS},
    given=PREPRINT.sensing,
    repairs=preprint,
    note="An equation, so it has no slack. The other repair is the journal's change of ensemble.",
)
