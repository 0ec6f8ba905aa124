"""Definition 2 as printed: sensing matrices whose entries have any law that it allows."""

import theorycheck as tc

from .editions import JOURNAL, PREPRINT

# The outcomes of all d² entries are written out, so the matrices are small.
side = tc.dim("d", 1, 2)
i, j = tc.index("i", side), tc.index("j", side)
B = tc.symmetric("B", side)

entry, diagonal_entry = tc.random(tc.scalar("r")), tc.random(tc.scalar("s"))
_r, _s = tc.copies(tc.copies(entry, side), side), tc.copies(diagonal_entry, side)
_unit = tc.eye(side)[:, i] @ tc.eye(side)[:, j].T

R = tc.named("R", tc.sum(_r[i, j] * _unit, over=[i, j]))
_mirrored = tc.where(i < j, _r[i, j], tc.where(j < i, _r[j, i], _s[i]))

A = {
    PREPRINT: tc.named("A", tc.sum(_mirrored * _unit, over=[i, j])),
    JOURNAL: tc.named("A", (R + R.T) / 2),
}


def _allowed(*entries: tc.Expr) -> list[tc.Relation]:
    return [each for x in entries for each in (tc.Eq(tc.E(x), 0), tc.subgaussian(x, 1))]


DEFINITION_2 = {
    PREPRINT: tc.Region("The preprint's Definition 2", _allowed(entry, diagonal_entry)),
    JOURNAL: tc.Region("The journal's Definition 2", _allowed(entry)),
}
measured = {edition: tc.E(tc.inner(matrix, B) * matrix) for edition, matrix in A.items()}
