"""What a tape holds."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...compiling import subroutine
from .lanes import Places


class Code(IntEnum):
    """An instruction's kind. Those before MATMUL take a pair of operands for each result."""

    ADD = 0
    SUB = 1
    MUL = 2
    DIV = 3
    MIN = 4
    MAX = 5
    LESS = 6  # 1 or 0
    KEEP = 7  # the second operand if the first is 1, and otherwise 0, even for a NaN
    SQRT = 8
    FLOOR = 9
    LOG = 10
    EXP = 11
    SIN = 12
    COS = 13
    POWER = 14
    MATMUL = 15
    SCALE = 16
    LENGTH = 17
    ELIMINATE = 18
    DIAGONALISE = 19
    SPECTRAL = 20  # computes nothing, but tells the way back how a matrix function was made


class Instruction(NamedTuple):
    """It fills the registers from `first` up to `last`. Its code gives the others their meaning."""

    code: int
    first: int
    last: int
    operands: Places
    m: int
    n: int
    p: int
    vectors: int
    """For DIAGONALISE, the first register of the vectors, or 0 if they are not wanted."""


Instructions = NDArray[np.int64]
"""A row for each instruction, with the offset of its operands in place of them."""


@subroutine(inline=True)
def instruction(tape: Instructions, i: int, operands: Places) -> Instruction:
    """Row i of a tape."""
    code, first, last, at = tape[i, 0], tape[i, 1], tape[i, 2], tape[i, 3]
    return Instruction(
        code, first, last, operands[at:], tape[i, 4], tape[i, 5], tape[i, 6], tape[i, 7]
    )
