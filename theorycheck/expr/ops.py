"""The operations that an expression is made of, and the data that its leaves carry."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import Literal


class Op(Enum):
    """An operation. The comment names a node's `data` where it has any."""

    VARIABLE = auto()  # Variable
    NUMBER = auto()  # Fraction
    CONSTANT = auto()  # Constant
    SIZE = auto()  # Size
    EYE = auto()  # ones on the diagonal; not always square
    ZEROS = auto()
    UNIT = auto()  # (row, column) of the only non-zero entry, a 1
    NAMED = auto()  # Notation; the value is that of the first argument

    ADD = auto()
    SUB = auto()
    NEG = auto()
    MUL = auto()  # the first argument is a scalar
    DIV = auto()  # by a scalar
    POW = auto()  # Size: the exponent, which may be negative
    MATMUL = auto()
    TRANSPOSE = auto()
    BLOCK = auto()  # int: blocks per row; the arguments run row by row
    INV = auto()
    # Arguments (R, J_1, ..., J_N). The matrix X of least Frobenius norm whose N entries,
    # row by row, give sum x_i J_i = R. The search meets linear equations with it.
    SOLVE = auto()

    ABS = auto()
    SQRT = auto()
    LOG = auto()
    EXP = auto()
    FLOOR = auto()
    MIN = auto()
    MAX = auto()

    TRACE = auto()
    DET = auto()
    EIGMIN = auto()
    EIGMAX = auto()
    SVMIN = auto()
    NORM = auto()
    FROBENIUS = auto()
    NUCLEAR = auto()


Kind = Literal["scalar", "integer", "matrix", "symmetric", "psd", "diagonal", "orthonormal"]


@dataclass(frozen=True)
class Variable:
    """An unknown. `low` and `high` bound a scalar or an integer; None is no bound."""

    name: str
    kind: Kind
    low: Fraction | None = None
    high: Fraction | None = None

    @property
    def is_symmetric(self) -> bool:
        """Whether every value of the variable is a symmetric matrix."""
        return self.kind in ("symmetric", "psd", "diagonal")


@dataclass(frozen=True)
class Constant:
    """A printed number that an audit can override by name."""

    name: str
    value: Fraction
    inline: bool = False


@dataclass(frozen=True)
class Notation:
    """How a `NAMED` node is shown. `#1`, `#2`, ... stand for its arguments after the first."""

    text: str
    tex: str
