"""Isotropy: the measurements average to the matrix that they measure

Section 3.1 derives the population gradient from this identity. It depends on how the sensing
matrix is defined, which the journal edition changed. It also needs entries of variance 1, where
Definition 2 asks only for a variance proxy of 1.
"""

import theorycheck as tc

from .errata import ANISOTROPY, VARIANCE_PROXY
from .notation import laws
from .notation.editions import EDITIONS
from .notation.moments import A, B

isotropy = {
    edition: tc.Moment(
        **edition.prints("isotropy", preprint="Section 3.1, p. 9", journal="Section 3.1, p. 11"),
        conclusion=lambda E: tc.Eq(E(tc.inner(A, B) * A), B),
        laws={A: edition.law()},
        given=edition.sensing,
        erratum=edition.pick(preprint=ANISOTROPY, journal=None),
        restriction="for symmetric B only",
        note="The paper says any matrix B, but the left side is symmetric. So is B wherever the "
        "identity is used.",
    )
    for edition in EDITIONS
}

every_law = {
    edition: tc.Inequality(
        **edition.prints(
            "isotropy.laws",
            preprint="Section 3.1, p. 9, with Definition 2, p. 5",
            journal="Section 3.1, p. 11, with Definition 2, p. 6",
        ),
        conclusion=tc.Eq(laws.measured[edition], laws.B),
        given=laws.DEFINITION_2[edition],
        role="aside",
        erratum=VARIANCE_PROXY,
    )
    for edition in EDITIONS
}
