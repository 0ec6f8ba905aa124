"""The one primitive behind all that picks or moves the entries of a matrix of fixed size."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from flint import fmpq

from ..expr.nodes import Expr
from ..expr.notation import function
from ..expr.operands import as_expr
from ..expr.operation import Operation
from ..expr.sizes import Shape, Size
from ..kernel import reals
from .blocks import BLOCK
from .leaves import UNIT


def _gathered(node: Expr, matrix: Any) -> Any:
    chosen = np.array(node.data, ndmin=2)
    return matrix.reshape(*matrix.shape[:-2], -1)[..., chosen - 1] * np.sign(chosen).astype(
        matrix.dtype
    )


def _balls(at: object, node: Expr, matrix: Any) -> Any:
    def entry(place: int) -> Any:
        return reals.sharpened(matrix[divmod(place - 1, matrix.ncols())]) if place else fmpq(0)

    if node.shape is None:
        return entry(node.data)
    return reals.matrix([list(map(entry, row)) for row in node.data])


def _derivative(node: Expr, adjoint: Expr, index: int) -> Expr:
    if node.shape is None and node.data:
        place = divmod(node.data - 1, extent(node.args[0])[1])
        return adjoint * Expr(UNIT, shape=node.args[0].shape, data=place)
    sources = np.array(node.data, ndmin=2).ravel().tolist()
    shares = entries(adjoint) if adjoint.shape else [adjoint]
    totals: list[Any] = [0] * len(entries(node.args[0]))
    for source, share in zip(sources, shares, strict=True):
        if source:
            totals[source - 1] += share
    return assembled(list(map(as_expr, totals)), like=node.args[0])


def _shape(chosen: Any, matrix: Expr) -> Shape:
    return None if isinstance(chosen, int) else (Size(len(chosen)), Size(len(chosen[0])))


# Its data gives for each entry the place, counting row by row from 1, that it comes from, or 0.
GATHER = Operation(
    "GATHER",
    shape=_shape,
    notation=function("entries", r"\mathrm{entries}"),
    reference=lambda at, node, M: _gathered(node, M),
    floats=lambda tape, node, M: _gathered(node, M),
    balls=_balls,
    derivative=_derivative,
    linear="jointly",
    degree=1,
)


def extent(matrix: Expr) -> tuple[int, int]:
    """The rows and columns of an expression whose sizes are fixed."""
    return matrix.sides[0].offset, matrix.sides[1].offset


def places(matrix: Expr) -> Any:
    """An array with the number of each entry, as `GATHER` counts them."""
    return np.arange(math.prod(extent(matrix))).reshape(extent(matrix)) + 1


def picked(matrix: Expr, chosen: Any) -> Expr:
    """The entry at one of the `places`, or the matrix of those at an array of them."""
    data = tuple(map(tuple, chosen.tolist())) if np.ndim(chosen) else int(chosen)
    return GATHER.unchecked(matrix, data=data)


def gather(matrix: Expr, arrange: Callable[[Any], Any]) -> Expr:
    """What `arrange` would make of the matrix if it were an array."""
    return picked(matrix, arrange(places(matrix)))


def entries(matrix: Expr) -> list[Expr]:
    """The entries, row by row."""
    return [picked(matrix, place) for place in places(matrix).flat]


def assembled(scalars: Sequence[Expr], *, like: Expr | None = None) -> Expr:
    """A column of scalars, or with `like` the inverse of `entries`."""
    return BLOCK.unchecked(*scalars, data=1 if like is None else extent(like)[1])


def rearranging(arrange: Callable[..., Any]) -> dict[str, Any]:
    """The rules of an operation that moves entries as `arrange(stack, node, dims)` does."""

    def expansion(node: Expr) -> Expr:
        whole = slice(None) if node.shape else (0, 0)
        return gather(node.args[0], lambda M: arrange(M, node, {})[whole])

    return {
        "reference": lambda at, node, M: arrange(M, node, at.dims),
        "expansion": expansion,
        "linear": "jointly",
        "degree": 1,
    }
