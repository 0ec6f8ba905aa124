"""Bounds on the eigenvalues and the functions of a symmetric matrix, from any guess at its vectors.

Let A be within r of M, let D be diagonal, and let ‖MX − XD‖ ≤ ε and ‖XᵀX − I‖ ≤ δ < 1 for a square
X, so that ‖X‖ < 2. Then A − XDXᵀ = (A − M) + M(I − XXᵀ) + (MX − XD)Xᵀ is at most r + δ‖M‖ + 2ε,
which by Weyl's inequality bounds how far apart their eigenvalues are. By Ostrowski's theorem those
of XDXᵀ are within δ‖D‖ of D's. No gap between eigenvalues is needed.
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import mul

from flint import arb, arb_mat

from .eigenvectors import eigenvectors
from .reals import Matrix, Real, Undefined, finite, identity, magnitude


class Enclosure:
    """`values` hold, in rising order, the eigenvalues of each symmetric matrix in one of balls."""

    def __init__(self, symmetric: Matrix) -> None:
        A = finite(arb_mat(symmetric))
        A, unit = (A + A.transpose()) / 2, magnitude(A)
        M, size = A.mid(), A.nrows()
        X = eigenvectors(M)
        X = arb_mat(identity(size, size)) if X is None else X
        columns, images = X.transpose().tolist(), (M * X).transpose().tolist()
        # Adding and taking away the unit leaves no digits beyond the working precision.
        d = [
            (sum(map(mul, x, y)) + unit - unit).mid() for x, y in zip(columns, images, strict=True)
        ]
        r = _length((A - M).entries())
        epsilon = _length((arb_mat(images) - _weighted(d, columns)).entries())
        self._delta = _length((X.transpose() * X - identity(size, size)).entries())
        if not self._delta < 1:
            raise Undefined("the eigenvalues of a matrix could not be enclosed")
        radius = r + 2 * epsilon + self._delta * (_length(M.entries()) + _length(d))
        order = sorted(range(size), key=d.__getitem__)
        self._columns, self._d = [columns[j] for j in order], [d[j] for j in order]
        self._residual = epsilon + 2 * r
        self.values = [x + arb(0, radius.upper()) for x in self._d]

    def with_values(self, new: Sequence[Real]) -> Matrix:
        """F, the sum of new_i v_i v_iᵀ for any orthonormal eigenvectors v_i, in rising order.

        With the centres of `new` on the diagonal of N, F − XNXᵀ = F(I − XXᵀ) + (FX − XN)Xᵀ. The
        part along v_i of column j of FX − XN is (new_i − N_j) v_iᵀx_j. And v_iᵀx_j is small unless
        λ_i is near d_j, since (λ_i − d_j) v_iᵀx_j is a part of the residual AX − XD.
        """
        balls = finite(arb_mat([list(new)]))
        centres, leak = balls.mid().entries(), arb(0)
        for value, image in zip(self.values, balls.entries(), strict=True):
            for d, centre in zip(self._d, centres, strict=True):
                gap = (value - d).abs_lower()
                leak += abs(image - centre) * (self._residual / gap if gap > self._residual else 2)
        error = arb(0, (magnitude(balls) * self._delta + 2 * leak).abs_upper())
        F = arb_mat(self._columns).transpose() * _weighted(centres, self._columns)
        return arb_mat([[entry + error for entry in row] for row in F.tolist()])


def _weighted(weights: Sequence[arb], rows: Sequence[Sequence[arb]]) -> Matrix:
    return arb_mat([[weight * x for x in row] for weight, row in zip(weights, rows, strict=True)])


def _length(entries: Sequence[arb]) -> arb:
    """A bound from above on the Euclidean norm."""
    return sum(map(mul, entries, entries), arb(0)).abs_upper().sqrt().upper()
