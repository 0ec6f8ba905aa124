"""Expressions compiled to a tape, at given sizes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction

import numpy as np

from ..expr.graph import operands, walk
from ..expr.nodes import Expr
from ..expr.ops import Op
from ..expr.sizes import Dims
from . import kernels
from .kernels import Code
from .layout import Floats, Indices, Layout
from .tape import ZERO, Tape

_MOST_LANES = 128
_CACHE_BYTES = 2**21
_MEMORY_BYTES = 2**27
_NO_NOISE = np.empty(0)
# A few units in the last place: a little more than honest rounding does.
_NOISE = kernels.noise_factors(_MOST_LANES, 2.0**-50)


class Program:
    """Evaluates `outputs` at many points, whose entries are placed by `layout`."""

    def __init__(self, outputs: Sequence[Expr], layout: Layout, dims: Dims) -> None:
        lowering = _Lowering(layout, dims)
        values: dict[Expr, Indices] = {}
        for node in walk(outputs, children=operands):
            values[node] = RULES[node.op](lowering, node, *(values[arg] for arg in operands(node)))
        self.cost = lowering.cost
        """Roughly, the arithmetic operations for one point."""
        self._outputs = np.concatenate([values[out].ravel() for out in outputs]).astype(np.uint32)
        self._instructions = np.array(lowering.instructions, dtype=np.int64).reshape(-1, 7)
        self._operands = np.array(lowering.operands, dtype=np.uint32)
        self._constants = np.array(list(lowering.constants))[:, None]
        self._constant_registers = np.array(list(lowering.constants.values()))
        self._first_input, self._size = lowering.first_input, lowering.size
        self._workspace, self._width = lowering.workspace, layout.width
        lane_bytes = 8 * (self._size + self._workspace)
        lanes = min(max(_CACHE_BYTES // lane_bytes, 64), _MOST_LANES, _MEMORY_BYTES // lane_bytes)
        self._lanes = max(lanes // 32 * 32, 4)

    def __call__(self, points: Floats, *, noisy: bool = False) -> Floats:
        """A row for each entry of each output, and a column for each row of `points`.

        With `noisy`, every operation errs in its last digits, differently for neighbouring
        points. How far copies of one point then scatter estimates its rounding error.
        """
        points = np.ascontiguousarray(points, dtype=float).reshape(len(points), self._width)
        registers = _aligned(self._size, self._lanes)
        registers[self._constant_registers] = self._constants
        results = np.empty((len(self._outputs), len(points)))
        kernels.run(
            self._instructions,
            self._operands,
            registers,
            _aligned(self._workspace, self._lanes),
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


class _Lowering(Tape):
    """The rules for operations that need more than one call on the tape."""

    def __init__(self, layout: Layout, dims: Dims) -> None:
        super().__init__(layout.width)
        self.layout, self.dims = layout, dims

    def variable(self, node: Expr) -> Indices:
        places = self.layout.places[node]
        return np.where(places < 0, 0, places + self.first_input)

    def number(self, value: Fraction) -> Indices:
        # Through Decimal, a number beyond the floats becomes infinite and raises nothing.
        return self.constant(float(Decimal(value.numerator) / value.denominator))

    def zeros(self, node: Expr) -> Indices:
        return np.zeros([side.at(self.dims) for side in node.sides], dtype=np.intp)

    def unit(self, node: Expr) -> Indices:
        matrix = self.zeros(node)
        matrix[node.data] = 1
        return matrix

    def power(self, node: Expr, base: Indices) -> Indices:
        exponent = node.data.at(self.dims)
        if exponent == 0:
            return np.eye(len(base), dtype=np.intp)
        result = base = base if exponent > 0 else self.inverse(base)
        for bit in f"{abs(exponent):b}"[1:]:
            result = self.matmul(result, result)
            if bit == "1":
                result = self.matmul(result, base)
        return result

    def block(self, node: Expr, *blocks: Indices) -> Indices:
        rows = range(0, len(blocks), node.data)
        return np.vstack([np.hstack(blocks[start : start + node.data]) for start in rows])

    def solve(self, node: Expr, target: Indices, *images: Indices) -> Indices:
        system = np.column_stack([column.ravel() for column in (*images, target)])
        return self.least_solution(system[system.any(axis=1)]).reshape(self.zeros(node).shape)


def _entrywise(code: Code) -> Callable[..., Indices]:
    return lambda tape, node, *args: tape.entrywise(code, *args)


RULES: dict[Op, Callable[..., Indices]] = {
    Op.VARIABLE: _Lowering.variable,
    Op.NUMBER: lambda tape, node: tape.number(node.data),
    Op.CONSTANT: lambda tape, node: tape.number(node.data.value),
    Op.SIZE: lambda tape, node: tape.number(Fraction(node.data.at(tape.dims))),
    Op.EYE: lambda tape, node: np.eye(*tape.zeros(node).shape, dtype=np.intp),
    Op.ZEROS: _Lowering.zeros,
    Op.UNIT: _Lowering.unit,
    Op.NAMED: lambda tape, node, value: value,
    Op.ADD: _entrywise(Code.ADD),
    Op.SUB: _entrywise(Code.SUB),
    Op.NEG: lambda tape, node, value: tape.entrywise(Code.SUB, ZERO, value),
    Op.MUL: _entrywise(Code.MUL),
    Op.DIV: _entrywise(Code.DIV),
    Op.POW: _Lowering.power,
    Op.MATMUL: lambda tape, node, left, right: tape.matmul(left, right),
    Op.TRANSPOSE: lambda tape, node, matrix: matrix.T,
    Op.BLOCK: _Lowering.block,
    Op.INV: lambda tape, node, matrix: tape.inverse(matrix),
    Op.SOLVE: _Lowering.solve,
    Op.ABS: lambda tape, node, value: tape.absolute(value),
    Op.SQRT: _entrywise(Code.SQRT),
    Op.LOG: _entrywise(Code.LOG),
    Op.EXP: _entrywise(Code.EXP),
    Op.FLOOR: _entrywise(Code.FLOOR),
    Op.MIN: lambda tape, node, *values: tape.fold(Code.MIN, list(values)),
    Op.MAX: lambda tape, node, *values: tape.fold(Code.MAX, list(values)),
    Op.TRACE: lambda tape, node, matrix: tape.total(matrix.diagonal()),
    Op.DET: lambda tape, node, matrix: tape.determinant(matrix),
    Op.EIGMIN: lambda tape, node, matrix: tape.eigenvalues(matrix)[:1],
    Op.EIGMAX: lambda tape, node, matrix: tape.eigenvalues(matrix)[-1:],
    Op.SVMIN: lambda tape, node, matrix: tape.singular_values(matrix)[:1],
    Op.NORM: lambda tape, node, matrix: tape.norm(matrix),
    Op.FROBENIUS: lambda tape, node, matrix: tape.frobenius(matrix),
    Op.NUCLEAR: lambda tape, node, matrix: tape.total(tape.singular_values(matrix)),
}
