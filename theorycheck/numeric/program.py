"""Expressions compiled to a tape, at given sizes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..expr.graph import fold
from ..expr.nodes import Expr
from ..expr.sizes import Dims
from .layout import Floats, Indices, Layout
from .machine import NOISE, differentiate, evaluate
from .tape import Tape


class Program:
    """Evaluates `outputs` at many points, whose entries are placed by `layout`."""

    def __init__(self, outputs: Sequence[Expr], layout: Layout, dims: Dims) -> None:
        tape = Tape(layout, dims)
        entries = [fold(output, tape.apply, tape.values).ravel() for output in outputs]
        self.cost = tape.cost
        """Roughly, the arithmetic operations for one point."""
        self.tape, self._width = tape.finished(np.concatenate(entries)), layout.width

    def __call__(self, points: Floats, *, noisy: bool = False) -> Floats:
        """A row for each entry of each output, and a column for each row of `points`.

        With `noisy`, every operation errs in its last digits, differently for neighbouring
        points. How far copies of one point then scatter estimates its rounding error.
        """
        values = np.empty((len(self.tape.outputs), len(points)))
        evaluate(self.tape, self._packed(points), NOISE if noisy else NOISE[:0], values)
        return values

    def slopes(self, points: Floats, rows: Sequence[int] | Indices) -> tuple[Floats, Floats]:
        """The values, and for each of some `rows` of them a gradient at each point, in its shape.

        At a kink it is the gradient on one side, and where there is none it is zero.
        """
        values = np.empty((len(self.tape.outputs), len(points)))
        gradients = np.empty((len(rows), len(points), self._width))
        differentiate(self.tape, self._packed(points), np.asarray(rows), values, gradients)
        return values, gradients

    def _packed(self, points: Floats) -> Floats:
        return np.ascontiguousarray(points, dtype=float).reshape(len(points), self._width)
