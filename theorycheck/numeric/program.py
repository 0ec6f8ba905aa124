"""Expressions compiled to a tape, at given sizes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..expr.graph import fold
from ..expr.nodes import Expr
from ..expr.sizes import Dims
from . import kernels
from .assembler import FIELDS
from .layout import Floats, Layout
from .tape import Tape

_MOST_LANES = 128
_CACHE_BYTES = 2**21
_MEMORY_BYTES = 2**27
_NO_NOISE = np.empty(0)
# A few units in the last place: a little more than honest rounding does.
_NOISE = kernels.noise_factors(_MOST_LANES, 2.0**-50)


class Program:
    """Evaluates `outputs` at many points, whose entries are placed by `layout`."""

    def __init__(self, outputs: Sequence[Expr], layout: Layout, dims: Dims) -> None:
        tape = Tape(layout, dims)
        entries = [fold(output, tape.apply, tape.values).ravel() for output in outputs]
        self.cost = tape.cost
        """Roughly, the arithmetic operations for one point."""
        self._outputs = np.concatenate(entries).astype(np.uint32)
        self._instructions = np.array(tape.instructions, dtype=np.int64).reshape(-1, FIELDS)
        self._operands = np.array(tape.operands, dtype=np.uint32)
        self._constants = np.array(list(tape.constants))[:, None]
        self._constant_registers = np.array(list(tape.constants.values()))
        self._first_input, self._size = tape.first_input, tape.size
        self._workspace, self._width = tape.workspace, layout.width
        lane_bytes = 8 * (self._size + self._workspace)
        lanes = min(max(_CACHE_BYTES // lane_bytes, 64), _MOST_LANES, _MEMORY_BYTES // lane_bytes)
        self._lanes = max(lanes // 32 * 32, 4)

    def __call__(self, points: Floats, *, noisy: bool = False) -> Floats:
        """A row for each entry of each output, and a column for each row of `points`.

        With `noisy`, every operation errs in its last digits, differently for neighbouring
        points. How far copies of one point then scatter estimates its rounding error.
        """
        points = np.ascontiguousarray(points, dtype=float).reshape(len(points), self._width)
        memory = _aligned(self._size + self._workspace, self._lanes)
        memory[self._constant_registers] = self._constants
        results = np.empty((len(self._outputs), len(points)))
        kernels.run(
            self._instructions,
            self._operands,
            memory[: self._size],
            memory[self._size :],
            points,
            self._first_input,
            self._outputs,
            results,
            _NOISE if noisy else _NO_NOISE,
        )
        return results


def _aligned(rows: int, lanes: int) -> Floats:
    """An array that starts on a cache line, so that no vector load straddles two."""
    buffer = np.empty(rows * lanes + 8)
    start = -buffer.__array_interface__["data"][0] % 64 // 8
    return buffer[start : start + rows * lanes].reshape(rows, lanes)
