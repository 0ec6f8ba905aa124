"""The letters of a proof (variables, block selectors, inverses), each with its equations."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import product

from ..expr.nodes import Expr
from ..expr.sizes import Size
from ..expr.symbols import symbol
from .attempts import GaveUp
from .matrices import Matrices, Matrix
from .scalars import Label
from .words import Letter, is_square, raised


class Alphabet:
    """Makes each letter once, and gives `matrices` the rules for it."""

    def __init__(self, matrices: Matrices) -> None:
        self.matrices = matrices
        self.invertible: list[Matrix] = []
        """The matrices that are known to have an inverse, because the link inverts them."""
        self._letters: dict[Hashable, Letter] = {}
        self._inverses: dict[Matrix, Matrix] = {}
        self._selectors: dict[tuple[Size, ...], list[Matrix]] = {}

    def opaque(
        self, key: Hashable, rows: Size, columns: Size, label: Label, *, symmetric: bool = False
    ) -> Letter:
        """The letter with this key, made if it is new."""
        if key not in self._letters:
            rank = len(self._letters)
            letter = self._letters[key] = Letter((rank, 0), rows, columns, label)
            flipped = Letter((rank, 1), columns, rows, lambda: raised(label(), r"\top"))
            letter.T, flipped.T = letter if symmetric else flipped, letter
        return self._letters[key]

    def variable(self, node: Expr) -> Matrix:
        """A matrix variable."""
        matrices, declared, (rows, columns) = self.matrices, node.data, node.sides
        letter = self.opaque(
            node, rows, columns, lambda: symbol(declared.name), symmetric=declared.kind.symmetric
        )
        letter.diagonal, letter.psd = declared.kind.diagonal, declared.kind.semidefinite
        matrix = matrices.single(letter)
        if declared.kind.orthonormal:
            matrices.know_rule((letter.T, letter), matrices.identity(columns).terms)
            if rows == columns:
                matrices.know_rule((letter, letter.T), matrices.identity(rows).terms)
                flipped = matrices.single(letter.T)
                self._inverses |= {matrix: flipped, flipped: matrix}
        return matrix

    def block(self, blocks: Sequence[Matrix], per_row: int) -> Matrix:
        """A block matrix, as the sum of J_i X_ij J_jᵀ."""
        matrices = self.matrices
        lefts = self._partition(tuple(block.rows for block in blocks[::per_row]))
        rights = self._partition(tuple(block.columns for block in blocks[:per_row]))
        places = product(lefts, [matrices.transpose(right) for right in rights])
        return matrices.add(
            *(
                matrices.multiply(left, block, right)
                for block, (left, right) in zip(blocks, places, strict=True)
            )
        )

    def inverse(self, matrix: Matrix, label: Label) -> Matrix:
        """The inverse of a matrix that the link inverts."""
        matrices = self.matrices
        matrix = matrices.simplified(matrix)
        if not matrix.terms:
            raise GaveUp("It inverts a matrix that is always zero.")
        (word, value), *others = matrix.terms
        if others or not is_square(word):
            return self._inverse(matrix, label)
        # Square factors of an invertible product are invertible. Others need not be.
        result = matrices.scale(matrices.scalars.reciprocal(value), matrices.identity(matrix.rows))
        for letter in word:
            factor = self._inverse(matrices.single(letter), raised(letter.label(), "-1").__str__)
            result = matrices.multiply(factor, result)
        return result

    def power(self, matrix: Matrix, exponent: Size, label: Label) -> Matrix:
        """A power whose exponent depends on dimensions. It commutes with its base."""
        matrices, size = self.matrices, matrix.rows
        symmetric = matrices.transpose(matrix) == matrix
        power = matrices.single(
            self.opaque((matrix, exponent), size, size, label, symmetric=symmetric)
        )
        matrices.know_equal(matrices.multiply(power, matrix), matrices.multiply(matrix, power))
        return power

    def _inverse(self, matrix: Matrix, label: Label) -> Matrix:
        if matrix not in self._inverses:
            matrices, size = self.matrices, matrix.rows
            flipped = matrices.transpose(matrix)
            letter = self.opaque(matrix, size, size, label, symmetric=flipped == matrix)
            letters = [factor for word, _ in matrix.terms for factor in word]
            letter.diagonal = all(factor.diagonal for factor in letters)
            if letter.diagonal:
                # Sorted next to the matrix that it cancels.
                letter.rank = letters[0].rank + letter.rank
            inverse, inverse_flipped = matrices.single(letter), matrices.single(letter.T)
            for left, right in ((matrix, inverse), (flipped, inverse_flipped)):
                self._inverses |= {left: right, right: left}
                matrices.know_equal(matrices.multiply(left, right), matrices.identity(size))
                matrices.know_equal(matrices.multiply(right, left), matrices.identity(size))
            self.invertible.append(matrix)
        return self._inverses[matrix]

    def _partition(self, sizes: tuple[Size, ...]) -> list[Matrix]:
        """The column blocks J_i of an identity matrix, with the given widths."""
        matrices, total = self.matrices, sum(sizes, Size())
        if len(sizes) == 1:
            return [matrices.identity(total)]
        if sizes not in self._selectors:
            letters = [
                self.opaque((sizes, index), total, size, rf"\mathbb{{J}}_{{{index + 1}}}".__str__)
                for index, size in enumerate(sizes)
            ]
            one = matrices.scalars.one
            for a, b in product(letters, repeat=2):
                matrices.know_rule((a.T, b), [((), one)] if a is b else [])
            *others, last = letters
            matrices.know_rule((last, last.T), [((), one), *(((a, a.T), -one) for a in others)])
            self._selectors[sizes] = [matrices.single(letter) for letter in letters]
        return self._selectors[sizes]
