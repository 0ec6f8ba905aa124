"""The loss (1/4n) Σ (y_i − ⟨A_i, FFᵀ⟩)², stored in whichever form makes steps cheapest."""

from dataclasses import dataclass
from enum import IntEnum

from .coordinates import Array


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
