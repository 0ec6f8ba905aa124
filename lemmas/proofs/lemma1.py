"""The proof of Lemma 1

The diagonal blocks are bounded correctly. The argument for the cross block gains a factor of 2
that is not there, but the lemma does not need it.
"""

import theorycheck as tc

from ..errata import OFF_DIAGONAL_NORM
from ..lemma1 import INNER_BASIN, shrinkage
from ..notation.setting import BASIN, C, E, H, U, V, Z, rho, sigma_r

tc.defaults(role="step")

diagonal = V @ H @ V.T + U @ E @ U.T
off_diagonal = U @ C @ V.T + V @ C.T @ U.T
_basis = tc.block([[U, -V]])

quadratic = tc.Identity(
    "lemma1.quadratic",
    tc.norm(diagonal + off_diagonal),
    tc.norm(Z),
    by=[tc.Eq(diagonal + off_diagonal, -_basis @ Z @ _basis.T)],
    cite={"preprint": "C.1, p. 30", "journal": "C.1, p. 36"},
    note=(
        "The left side is printed as the largest value of a quadratic form on the unit ball, "
        "which is the norm of its symmetric matrix. That matrix is −Z with the sign of the cross "
        "blocks changed, which leaves the norm alone."
    ),
)

tail_block = tc.Inequality(
    "lemma1.T",
    tc.chain(tc.norm(H), "=", tc.norm(V @ H @ V.T), "<=", tc.norm(Z)),
    given=BASIN,
    uses=[quadratic],
    cite={"preprint": "C.1, p. 30", "journal": "C.1, p. 36"},
)

signal_block = tc.Inequality(
    "lemma1.S",
    tc.norm(E) <= tc.norm(Z),
    given=BASIN,
    uses=[quadratic],
    cite={"preprint": "C.1, p. 30", "journal": "C.1, p. 36"},
)

half = tc.Identity(
    "lemma1.half",
    tc.norm(C),
    tc.norm(U @ C @ V.T),
    0.5 * tc.norm(off_diagonal),
    given=INNER_BASIN,
    cite={"preprint": "C.1, p. 30", "journal": "C.1, p. 37"},
    erratum=OFF_DIAGONAL_NORM.here(printed="0.5", read="1"),
)

triangle = tc.Inequality(
    "lemma1.triangle",
    tc.norm(off_diagonal) <= tc.norm(Z) + tc.norm(diagonal),
    given=BASIN,
    cite={"preprint": "C.1, p. 31", "journal": "C.1, p. 37"},
    note="The printed sum H + E adds blocks of different sizes. We read it as VHVᵀ + UEUᵀ.",
)

twice = tc.Inequality(
    "lemma1.twice",
    2 * tc.norm(C) <= tc.norm(Z) + tc.norm(diagonal),
    given=INNER_BASIN,
    uses=[half, triangle],
    cite={"preprint": "C.1, p. 31", "journal": "C.1, p. 37"},
    note="H + E is read as in lemma1.triangle.",
    erratum=OFF_DIAGONAL_NORM.here(printed="2", read="1"),
)

diagonal_sum = tc.Inequality(
    "lemma1.sum",
    tc.norm(diagonal) <= shrinkage * tc.sqrt(2) * rho * sigma_r,
    given=INNER_BASIN,
    uses=[tail_block, signal_block],
    cite={"preprint": "C.1, p. 31", "journal": "C.1, p. 37"},
    note="H + E is read as in lemma1.triangle.",
)
