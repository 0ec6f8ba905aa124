"""Singular values, and the three norms of them that are primitives."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from ..expr.nodes import Expr
from ..expr.notation import function, spectrum_notation, template
from ..expr.operands import as_matrix, each
from ..expr.operation import Operation, Parts, Rule, always, never_negative
from ..expr.sizes import ONE, least_of
from ..kernel import reals
from ..kernel.spectra import spectral_norm, squared_singular_values
from .blocks import BLOCK
from .complexes import embedded, every_other, halved, real_valued

_gauge = partial(
    Operation,
    takes=each(as_matrix, "tc.norm"),
    parts=embedded,
    real=always,
    sign=never_negative,
    degree=1,
)


def _numpy(order: Any) -> Rule:
    return lambda at, node, M: np.linalg.matrix_norm(M, ord=order, keepdims=True)


def _norm_parts(node: Expr, value: Parts) -> Parts:
    """A vector's norm needs no spectrum, and so keeps its derivative."""
    return _frobenius_parts(node, value) if ONE in node.args[0].sides else embedded(node, value)


def _frobenius_parts(node: Expr, value: Parts) -> Parts:
    return real_valued(FROBENIUS(BLOCK.unchecked(*value, data=2)))


NORM = _gauge(
    "NORM",
    notation=template("‖#1‖", r"\left\lVert #1 \right\rVert"),
    reference=_numpy(2),
    floats=lambda tape, node, M: tape.norm(M),
    balls=lambda at, node, M: spectral_norm(M),
    square=lambda M: squared_singular_values(M)[-1],
    parts=_norm_parts,
)

FROBENIUS: Operation = _gauge(
    "FROBENIUS",
    notation=template("‖#1‖_F", r"\left\lVert #1 \right\rVert_F"),
    reference=_numpy("fro"),
    floats=lambda tape, node, M: tape.frobenius(M),
    balls=lambda at, node, M: reals.root(reals.sum_of_squares(M)),
    square=reals.sum_of_squares,
    parts=_frobenius_parts,
    derivative=lambda node, adjoint, index: adjoint / node * node.args[0],
)

NUCLEAR = _gauge(
    "NUCLEAR",
    notation=template("‖#1‖_*", r"\left\lVert #1 \right\rVert_{\ast}"),
    reference=_numpy("nuc"),
    floats=lambda tape, node, M: tape.total(tape.singular_values(M)),
    balls=lambda at, node, M: sum(map(reals.root, squared_singular_values(M))),
    parts=halved,
)

SVMIN = _gauge(
    "SVMIN",
    takes=each(as_matrix, "tc.svmin"),
    notation=function("σmin", r"\sigma_{\min}"),
    reference=_numpy(-2),
    floats=lambda tape, node, M: tape.singular_values(M)[:1],
    balls=lambda at, node, M: reals.root(squared_singular_values(M)[0]),
    square=lambda M: squared_singular_values(M)[0],
)

SINGULAR_VALUES = _gauge(
    "SINGULAR_VALUES",
    takes=each(as_matrix, "tc.singular_values"),
    shape=lambda data, matrix: (least_of(*matrix.sides), ONE),
    notation=spectrum_notation("σ", r"\sigma"),
    reference=lambda at, node, M: np.linalg.svdvals(M)[..., None],
    floats=lambda tape, node, M: tape.singular_values(M)[::-1],
    balls=lambda at, node, M: reals.matrix(
        [[reals.root(x)] for x in squared_singular_values(M)][::-1]
    ),
    parts=every_other,
)


def singular_values(matrix: Expr) -> Expr:
    """The min(rows, columns) singular values as a column, the greatest first."""
    return SINGULAR_VALUES(matrix)


def svmin(matrix: Expr) -> Expr:
    """The least of the min(rows, columns) singular values."""
    return SVMIN(matrix)
