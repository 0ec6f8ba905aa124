"""The eigenvalues of a symmetric matrix."""

from __future__ import annotations

import numpy as np

from ..expr.nodes import Expr
from ..expr.notation import function
from ..expr.operands import each
from ..expr.operation import Operation, common_sign
from ..expr.symmetry import as_symmetric
from ..kernel.spectra import Spectrum


def _extreme(end: str, index: int) -> Operation:
    return Operation(
        f"EIG{end.upper()}",
        takes=each(as_symmetric, f"tc.eig{end}"),
        notation=function(f"λ{end}", rf"\lambda_{{\{end}}}"),
        reference=lambda at, node, H: np.linalg.eigvalsh(H)[..., index, None, None],
        floats=lambda tape, node, H: tape.eigenvalues(H)[[index]],
        balls=lambda at, node, H: Spectrum(H)[index],
        sign=common_sign,
        degree=1,
    )


EIGMIN, EIGMAX = _extreme("min", 0), _extreme("max", -1)


def eigmin(matrix: Expr) -> Expr:
    """The least eigenvalue of a symmetric matrix."""
    return EIGMIN(matrix)


def eigmax(matrix: Expr) -> Expr:
    """The greatest eigenvalue of a symmetric matrix."""
    return EIGMAX(matrix)
