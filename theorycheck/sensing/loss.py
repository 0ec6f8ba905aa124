"""The loss (1/4n) Σ (y_i − ⟨A_i, FFᵀ⟩)², stored in whichever form makes steps cheapest."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from .coordinates import Array, matrix_size, mirror, packed_size, unpack, weights

TILE = 4
"""The side up to which a matrix fits in a few vector registers."""


class Form(IntEnum):
    """How `Loss.operator` and `Loss.offset` give the matrix W of the gradient WF.

    Below, x holds the coordinates of FFᵀ − anchor and w those of W.
    """

    DIAGONAL = 0
    """w = operator[0] ∘ x: the expectation over an ensemble."""
    GRAM = 1
    """w = operator·x − offset, with a symmetric p×p operator of which the lower half is read."""
    ROWS = 2
    """w = operatorᵀ(operator·x − offset)/n, with a row and an observation per measurement."""


@dataclass(frozen=True, eq=False)
class Loss:
    """What the compiled loop needs in order to take a step.

    `anchor` is the lower triangle of a matrix, unweighted. Where the target is known it is the
    anchor: the operator then acts on the error itself, and its rounding shrinks with that error.
    """

    form: Form
    operator: Array
    anchor: Array
    offset: Array

    @cached_property
    def tiles(self) -> Array:
        """The anchor, the offset, and the W of each entry of the triangle, as padded matrices."""
        d, lower = matrix_size(len(self.anchor)), np.tril(self.operator)
        gram = lower + np.tril(lower, -1).T if self.form == Form.GRAM else np.diag(self.operator[0])
        tiles = np.zeros((2 + packed_size(TILE), TILE, TILE))
        tiles[0, :d, :d] = mirror(self.anchor)
        tiles[1 : 2 + len(gram), :d, :d] = unpack(
            np.vstack([self.offset, weights(d)[:, None] * gram])
        )
        return tiles
