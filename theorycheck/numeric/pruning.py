"""Fitting a tape to the few of its outputs that a descent needs."""

from collections.abc import Sequence

import numpy as np

from .machine import Recording
from .machine.instructions import Code
from .machine.spectra import is_reflected

_ADD, _DIAGONALISE, _SPECTRAL = map(int, (Code.ADD, Code.DIAGONALISE, Code.SPECTRAL))


def pruned(tape: Recording, rows: Sequence[int], sloped: Sequence[int]) -> Recording:
    """The tape with these outputs alone. Instructions keep their numbers.

    The `sloped` ones are to be differentiated, so Jacobi's method keeps their eigenvectors.
    """
    instructions, size = tape.instructions.tolist(), tape.size
    operands, end = tape.operands.tolist(), len(tape.operands)
    needed, steep = (set(tape.outputs[chosen].tolist()) for chosen in (rows, sloped))
    for instruction in reversed(instructions):
        code, first, last, at, m, n, p, vectors = instruction
        used, end, made = operands[at:end], at, set(range(first, last))
        if code == _SPECTRAL:
            # Its operands include the eigenvalues, so the vectors are found whenever it is wanted.
            made = set(used[m * m : 2 * m * m]) - {0, 1}
        if made.isdisjoint(needed):
            instruction[:3] = _ADD, first, first
            continue
        needed.update(used)
        if not made.isdisjoint(steep):
            steep.update(used)
            if code == _DIAGONALISE and not (vectors or is_reflected(m, n, p)):
                instruction[-1], size = size, size + m * (n + m * p)
    return tape._replace(
        instructions=np.array(instructions, np.int64).reshape(tape.instructions.shape),
        outputs=tape.outputs[rows],
        size=size,
    )
