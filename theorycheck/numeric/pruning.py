"""Leaving out of a tape all that some of its outputs do not need."""

from collections.abc import Sequence

import numpy as np

from .machine import Recording
from .machine.instructions import Code


def pruned(tape: Recording, rows: Sequence[int]) -> Recording:
    """The tape with 0 for each output but these. Instructions keep their numbers."""
    outputs, instructions = np.zeros_like(tape.outputs), tape.instructions.copy()
    outputs[rows] = tape.outputs[rows]
    needed, end = np.zeros(tape.size, dtype=bool), len(tape.operands)
    needed[outputs] = True
    for i, (code, first, last, at, m, *_) in reversed([*enumerate(instructions.tolist())]):
        operands, end = tape.operands[at:end], at
        if code == Code.SPECTRAL:
            # Its operands include the eigenvalues, so the vectors are found whenever it is wanted.
            made = operands[m * m : 2 * m * m]
            wanted = needed[made[made > 1]].any()
        else:
            wanted = needed[first:last].any()
        if wanted:
            needed[operands] = True
        else:
            instructions[i, :3] = Code.ADD, first, first
    return tape._replace(instructions=instructions, outputs=outputs)
