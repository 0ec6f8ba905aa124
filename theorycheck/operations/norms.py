"""Norms, and the least singular value."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from ..errors import InputError
from ..expr.nodes import Expr
from ..expr.notation import function, template
from ..expr.operands import as_matrix, each
from ..expr.operation import Operation, Rule, never_negative
from ..kernel import reals
from ..kernel.spectra import spectral_norm, squared_singular_values

_gauge = partial(Operation, takes=each(as_matrix, "tc.norm"), sign=never_negative, degree=1)


def _numpy(order: Any) -> Rule:
    return lambda at, node, M: np.linalg.matrix_norm(M, ord=order, keepdims=True)


NORM = _gauge(
    "NORM",
    notation=template("‖#1‖", r"\left\lVert #1 \right\rVert"),
    reference=_numpy(2),
    floats=lambda tape, node, M: tape.norm(M),
    balls=lambda at, node, M: spectral_norm(M),
    square=lambda M: squared_singular_values(M)[-1],
)

FROBENIUS = _gauge(
    "FROBENIUS",
    notation=template("‖#1‖_F", r"\left\lVert #1 \right\rVert_F"),
    reference=_numpy("fro"),
    floats=lambda tape, node, M: tape.frobenius(M),
    balls=lambda at, node, M: reals.root(reals.sum_of_squares(M)),
    square=reals.sum_of_squares,
    derivative=lambda node, adjoint, index: adjoint / node * node.args[0],
)

NUCLEAR = _gauge(
    "NUCLEAR",
    notation=template("‖#1‖_*", r"\left\lVert #1 \right\rVert_{\ast}"),
    reference=_numpy("nuc"),
    floats=lambda tape, node, M: tape.total(tape.singular_values(M)),
    balls=lambda at, node, M: sum(map(reals.root, squared_singular_values(M))),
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

_NORMS = {2: NORM, "fro": FROBENIUS, "nuc": NUCLEAR}


def norm(matrix: Expr, kind: int | str = 2) -> Expr:
    """The spectral norm, or with `"fro"` the Frobenius and with `"nuc"` the nuclear norm."""
    if kind not in _NORMS:
        raise InputError(f"There is no norm {kind!r}. Use 'fro', 'nuc', or 2 for the spectral.")
    return _NORMS[kind](matrix)


def svmin(matrix: Expr) -> Expr:
    """The least of the min(rows, columns) singular values."""
    return SVMIN(matrix)
