"""Proof of Lemma 12: the variance of one term

Matrix Bernstein needs the norm of E(⟨A, U⟩A − U)². The printed calculation keeps one of the d
terms in each diagonal entry. With the factor d restored, Bernstein gives the order √(d log d/n)
that the lemma states.
"""

from collections.abc import Callable

import theorycheck as tc

from ..notation.editions import EDITIONS, JOURNAL, PREPRINT
from ..notation.moments import SIGNS, A, U, diagonal_part, side

tc.defaults(role="step")

PROOF = {"preprint": "proof of Lemma 12, p. 34", "journal": "proof of Lemma 17, p. 41"}

term = tc.inner(A, U) * A - U
size = tc.norm(U, "fro") ** 2


variance = {
    edition: tc.Moment(
        **edition.prints("lemma12.variance", **PROOF),
        conclusion=lambda E: tc.norm(E(term**2)) <= 3 * size,
        laws={A: edition.law()},
        given=edition.sensing,
        uses=edition.ids("isotropy"),
        erratum="The order is wrong: the variance grows as d‖U‖_F².",
    )
    for edition in EDITIONS
}


def preprint_variance(E: Callable[[tc.Expr], tc.Expr]) -> tc.Relation:
    M = tc.named("M", 2 * U - diagonal_part(U, E))
    return tc.Eq(E(term**2), side * tc.inner(M, U) * tc.eye(side) + M**2 + (M - U) ** 2)


GAUSSIAN = "The exact value for Gaussian entries. Other entries change only terms without d."

repaired = [
    tc.Moment(
        "lemma12.variance.repaired",
        preprint_variance,
        laws={A: PREPRINT.law(("gaussian",)), **SIGNS},
        given=PREPRINT.sensing,
        repairs="lemma12.variance",
        note=GAUSSIAN,
    ),
    tc.Moment(
        "lemma12.variance.journal.repaired",
        lambda E: tc.Eq(E(term**2), (side + 1) / 2 * size * tc.eye(side) + U**2),
        laws={A: JOURNAL.law(("gaussian",))},
        given=JOURNAL.sensing,
        repairs="lemma12.variance.journal",
        note=GAUSSIAN,
    ),
]
