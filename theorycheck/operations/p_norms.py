"""The norms that are made from the entries or the singular values, and `tc.norm` for them all."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from ..errors import InputError
from ..expr.nodes import Expr, Operand
from ..expr.notation import Formula, as_subscript, template
from ..expr.operands import as_expr, as_matrix, each
from ..expr.operation import Operation, always, never_negative
from ..expr.sizes import ONE, Size
from ..expr.symmetry import as_real
from .gathering import entries, picked, places
from .norms import FROBENIUS, NORM, NUCLEAR, SINGULAR_VALUES
from .piecewise import maximum
from .powers import power

_gauge = partial(Operation, real=always, sign=never_negative)


def _bars(text: str, tex: str) -> Callable[..., Formula]:
    bars = template(f"‖#1‖_{text}", rf"\left\lVert #1 \right\rVert_{{{tex}}}")
    return lambda node, matrix, *p: bars(node, matrix, *map(as_subscript, p))


def _p_sum(values: list[Expr], p: Expr) -> Expr:
    inverse = as_expr(1 / p.data) if isinstance(p.data, Fraction) else 1 / p
    return power(as_expr(sum(power(abs(value), p) for value in values)), inverse)


def _p_sum_reference(values: Any, p: Any) -> Any:
    return (abs(values) ** p).sum((-2, -1), keepdims=True) ** (1 / p)


def _homogeneous(node: Expr) -> tuple[Size | None, ...]:
    return ONE, None


P_NORM = _gauge(
    "P_NORM",
    takes=lambda x, p: (as_matrix(x, "tc.norm"), as_real(p, "tc.norm")),
    notation=_bars("#2", "#2"),
    reference=lambda at, node, x, p: _p_sum_reference(x, p),
    expansion=lambda node: _p_sum(entries(node.args[0]), node.args[1]),
    degree=_homogeneous,
)

SCHATTEN = _gauge(
    "SCHATTEN",
    takes=lambda M, p: (as_matrix(M, "tc.schatten"), as_real(p, "tc.schatten")),
    notation=_bars("S#2", "S_{#2}"),
    reference=lambda at, node, M, p: _p_sum_reference(np.linalg.svdvals(M)[..., None], p),
    expansion=lambda node: _p_sum(entries(SINGULAR_VALUES(node.args[0])), node.args[1]),
    degree=_homogeneous,
)


def _largest(name: str, text: str, tex: str, p: int, lines: Callable[[Any], Any]) -> Operation:
    """The largest p-norm among the rows of what `lines` makes of a matrix."""

    def expansion(node: Expr) -> Expr:
        rows = [picked(node.args[0], line[None]) for line in lines(places(node.args[0]))]
        return maximum(FROBENIUS(row) if p == 2 else sum(map(abs, entries(row))) for row in rows)

    return _gauge(
        name,
        takes=each(as_matrix, "tc.norm"),
        notation=_bars(text, tex),
        reference=lambda at, node, M: np.linalg.norm(lines(M), p, -1).max(-1)[..., None, None],
        expansion=expansion,
        degree=1,
    )


def _singly(stack: Any) -> Any:
    return stack.reshape(*stack.shape[:-2], -1, 1)


MAX_NORM = _largest("MAX_NORM", "max", r"\max", 1, _singly)
SUP_NORM = _largest("SUP_NORM", "∞", r"\infty", 1, _singly)

_MATRIX_NORMS: dict[object, Callable[[Expr], Expr]] = {
    2: NORM,
    "fro": FROBENIUS,
    "nuc": NUCLEAR,
    1: _largest("COLUMN_SUM_NORM", "1", "1", 1, lambda M: M.mT),
    "inf": _largest("ROW_SUM_NORM", "∞", r"\infty", 1, lambda M: M),
    "max": MAX_NORM,
    "2,inf": _largest("ROW_NORM", "2,∞", r"2,\infty", 2, lambda M: M),
}
_VECTOR_NORMS: dict[object, Callable[[Expr], Expr]] = {
    **_MATRIX_NORMS,
    1: lambda x: P_NORM(x, 1),
    "inf": SUP_NORM,
}


def norm(matrix: Expr, kind: Operand | str = 2) -> Expr:
    """The spectral norm, or another that `kind` names. Of a vector, the p-norm for any p ≥ 1.

    For a matrix, 1, 2 and `"inf"` are the induced norms, `"fro"` the Frobenius and `"nuc"` the
    nuclear norm, `"max"` the largest entry and `"2,inf"` the length of the longest row.
    """
    vector, kind = ONE in as_matrix(matrix, "tc.norm").sides, "inf" if kind == math.inf else kind
    if known := (_VECTOR_NORMS if vector else _MATRIX_NORMS).get(kind):
        return known(matrix)
    if vector and (isinstance(kind, Expr) or (isinstance(kind, Real) and kind >= 1)):
        return P_NORM(matrix, kind)
    raise InputError(
        f"There is no norm {kind!r} of {'a vector' if vector else 'a matrix'}. Use 2, 1, 'inf', "
        "'fro', 'nuc', 'max' or '2,inf', any p >= 1 for a vector, or tc.schatten."
    )


def schatten(matrix: Expr, p: Operand | str) -> Expr:
    """The p-norm of the singular values, for p > 0 or `"inf"`."""
    if p in ("inf", math.inf):
        return NORM(matrix)
    if isinstance(p, str) or (isinstance(p, Real) and p <= 0):
        raise InputError(f"There is no Schatten norm {p!r}. Use a positive number or 'inf'.")
    return SCHATTEN(matrix, p)
