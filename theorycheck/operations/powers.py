"""Whole powers of a scalar or a square matrix."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from flint import fmpq

from ..errors import InputError
from ..expr.nodes import Expr, Operand
from ..expr.notation import Binding, Formula, raised, size_formula
from ..expr.operands import as_expr, as_square, size_of
from ..expr.operation import Operation, like_first
from ..expr.sizes import ONE, Size
from ..expr.symmetry import PRIME, FreeAlgebra, opaque
from ..kernel import reals
from .inverses import det
from .leaves import SIZE, meaning

MAX_EXPONENT = 1000
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _notation(node: Expr, base: Formula) -> Formula:
    exponent = size_formula(node.data)
    if node.data.terms:
        return raised(base, f"^{exponent.bound(Binding.ATOM).text}", exponent.tex)
    return raised(base, str(node.data.offset).translate(_SUPERSCRIPTS), exponent.tex)


def by_squaring(base: Any, exponent: int, times: Callable[[Any, Any], Any]) -> Any:
    """`base` to the power |exponent|, which is not 0."""
    result = base
    for bit in f"{abs(exponent):b}"[1:]:
        result = times(result, result)
        result = times(result, base) if bit == "1" else result
    return result


def _reference(at: Any, node: Expr, base: Any) -> Any:
    exponent = node.data.at(at.dims)
    if node.shape:
        return np.linalg.matrix_power(base, exponent)
    return base ** (np.asarray(exponent)[..., None, None] if node.data.terms else exponent)


def _floats(tape: Any, node: Expr, base: Any) -> Any:
    if not (exponent := node.data.at(tape.dims)):
        return np.eye(len(base), dtype=np.intp)
    return by_squaring(base if exponent > 0 else tape.inverse(base), exponent, tape.matmul)


def _balls(at: Any, node: Expr, base: Any) -> Any:
    if not (exponent := node.data.at(at.dims)):
        return reals.identity(base.nrows(), base.ncols()) if node.shape else fmpq(1)
    root = meaning(node.args[0])
    if exponent % 2 == 0 and root.op.square:
        base, exponent = root.op.square(at(root.args[0])), exponent // 2
    if exponent < 0:
        base = base.inv() if node.shape else 1 / base
    # By multiplication, since flint's power of a ball that holds 0 is not finite.
    return by_squaring(base, exponent, lambda left, right: reals.manageable(left * right))


def _derivative(node: Expr, adjoint: Expr, index: int) -> Expr:
    return adjoint * SIZE(data=node.data) * POW(*node.args, data=node.data - ONE)


def _image(at: FreeAlgebra, node: Expr, base: Any) -> Any:
    if node.data.terms and not base.det():
        return opaque(at, node, base)
    # Each dimension is a number of its own, too large for two exponents to agree by chance.
    values = {dim.name: int(at.random(dim)[0, 0]) * 2**40 // PRIME for dim, _ in node.data.terms}
    exponent = node.data.at(values)
    return (base if exponent >= 0 else at.inverse(base)) ** abs(exponent)


def _domain(node: Expr) -> list[Any]:
    base = det(node.args[0]) if node.shape else node.args[0]
    return [abs(base) > 0] if node.data.largest < 0 else []


def _is_even(exponent: Size) -> bool:
    return not any(count % 2 for count in (exponent.offset, *dict(exponent.terms).values()))


# Its data is the exponent, a size that may be negative.
POW = Operation(
    "POW",
    takes=lambda base: (as_square(base, "`**`") if base.shape else base,),
    shape=like_first,
    domain=_domain,
    notation=_notation,
    reference=_reference,
    floats=_floats,
    balls=_balls,
    derivative=_derivative,
    sign=lambda node, sign: int(sign == 1 or (node.shape is None and _is_even(node.data))),
    degree=lambda node: (node.data,),
    symmetry=_image,
)


def power(base: Operand, exponent: Operand) -> Expr:
    """`base ** exponent`."""
    if (whole := size_of(as_expr(exponent))) is None:
        raise InputError(
            f"The exponent {exponent!r} is not a whole number or a tc.dim. "
            "For a scalar, write tc.sqrt(x) or tc.exp(p * tc.log(x))."
        )
    if max(whole.largest, -whole.least) > MAX_EXPONENT:
        raise InputError(f"The exponent {whole} goes past the limit of {MAX_EXPONENT}.")
    return POW(base, data=whole)
