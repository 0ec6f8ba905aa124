"""Norms, eigenvalues and determinants: atoms, with the few facts that tie them together."""

from __future__ import annotations

from .. import operations as ops
from ..expr.operation import Operation
from ..expr.sizes import ONE, Size
from .matrices import Matrices, Matrix
from .ratios import Ratio
from .residuals import matrix_tex
from .scalars import Label
from .words import is_gram, is_square

_NOTATION = {
    ops.NORM: r"\left\lVert %s \right\rVert",
    ops.NUCLEAR: r"\left\lVert %s \right\rVert_{\ast}",
    ops.SVMIN: r"\sigma_{\min}\left(%s\right)",
    ops.EIGMIN: r"\lambda_{\min}\left(%s\right)",
    ops.EIGMAX: r"\lambda_{\max}\left(%s\right)",
    ops.DET: r"\det\left(%s\right)",
}

# Pairs (a, sign, b) for which sign * a(M) <= b(M).
_ORDER = [
    (ops.EIGMIN, 1, ops.EIGMAX),
    (ops.EIGMAX, 1, ops.NORM),
    (ops.EIGMAX, -1, ops.NORM),
    (ops.EIGMIN, 1, ops.NORM),
    (ops.EIGMIN, -1, ops.NORM),
    (ops.SVMIN, 1, ops.NORM),
    (ops.NORM, 1, ops.NUCLEAR),
]


class Spectra:
    """The scalar functions of a matrix, other than its trace."""

    def __init__(self, matrices: Matrices) -> None:
        self.matrices = matrices
        self.scalars = matrices.scalars

    def frobenius(self, matrix: Matrix, label: Label) -> Ratio:
        """The Frobenius norm, as the root of a trace."""
        gram = self.matrices.multiply(self.matrices.transpose(matrix), matrix)
        return self.scalars.sqrt(self.matrices.trace(gram), label)

    def singular(self, op: Operation, matrix: Matrix, label: Label) -> Ratio:
        """A function of the singular values, which are the same for -M and Mᵀ."""
        if ONE in (matrix.rows, matrix.columns):
            return self.frobenius(matrix, label)
        matrix = self.matrices.simplified(matrix)
        if not matrix.terms:
            return self.scalars.zero
        forms = [self._monic(matrix), self._monic(self.matrices.transpose(matrix))]
        scale, monic = forms[(op, forms[1][1]) in self.scalars]
        atom = self._atom(op, monic)
        self.scalars.know(atom)
        return atom * (scale if scale.lead > 0 else -scale)

    def eigenvalue(self, op: Operation, matrix: Matrix) -> Ratio:
        """The least or greatest eigenvalue, with shifts and numerical factors moved outside."""
        matrix, shift = self.matrices.simplified(matrix), self.scalars.zero
        if matrix.terms and not matrix.terms[-1][0] and is_never_empty(matrix.rows):
            shift = matrix.terms[-1][1]
            matrix = Matrix(matrix.rows, matrix.columns, matrix.terms[:-1])
        if not matrix.terms:
            return shift
        scale, monic = self._monic(matrix)
        least, greatest = (self._atom(end, monic) for end in (ops.EIGMIN, ops.EIGMAX))
        if all(is_gram(word) and (value.number or 0) > 0 for word, value in monic.terms):
            self.scalars.know(least)
        return shift + scale * (least if (op is ops.EIGMIN) == (scale.lead > 0) else greatest)

    def det(self, matrix: Matrix) -> Ratio:
        """The determinant, which splits over a product of square matrices."""
        matrices = self.matrices
        matrix = matrices.simplified(matrix)
        if matrix.rows == ONE:
            return matrices.trace(matrix)
        factors = [matrix]
        match matrix.terms:
            case [(word, self.scalars.one)] if is_square(word):
                factors = [matrices.single(letter) for letter in word]
        result = self.scalars.one
        for factor in factors:
            flipped = matrices.transpose(factor)
            result *= self._atom(ops.DET, flipped if (ops.DET, flipped) in self.scalars else factor)
        return result

    def _monic(self, matrix: Matrix) -> tuple[Ratio, Matrix]:
        """A number, and the matrix divided by it."""
        scale = self.scalars.number(matrix.terms[0][1].lead if matrix.terms else 1)
        return scale, self.matrices.scale(self.scalars.one / scale, matrix)

    def _atom(self, op: Operation, matrix: Matrix) -> Ratio:
        scalars = self.scalars

        def atom(op: Operation) -> Ratio:
            return scalars.atom((op, matrix), lambda: _NOTATION[op] % matrix_tex(matrix, scalars))

        result = atom(op)
        for lesser, sign, greater in _ORDER:
            if (lesser, matrix) in scalars and (greater, matrix) in scalars:
                scalars.know(atom(greater) - scalars.number(sign) * atom(lesser))
        return result


def is_never_empty(size: Size) -> bool:
    """Whether a size is at least 1, however large its dimensions are."""
    least = size.offset + sum(count * dim.low for dim, count in size.terms)
    return least > 0 and all(count > 0 for _, count in size.terms)
