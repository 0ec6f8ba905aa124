"""Whole powers of a scalar or a square matrix, and real powers of a scalar."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb, fmpq

from ..errors import InputError
from ..expr.graph import sign
from ..expr.indices import is_indexed
from ..expr.nodes import OPERATIONS, Expr, Operand, Relation
from ..expr.notation import Binding, Formula, raised, size_formula
from ..expr.operands import as_expr, as_square, each, number, size_of
from ..expr.operation import Operation, Parts, like_first
from ..expr.sizes import ONE, Size
from ..expr.symmetry import PRIME, FreeAlgebra, as_real, is_symmetric, opaque
from ..kernel import reals
from .complexes import embedded, embedding
from .elementary import log
from .gathering import entries
from .inverses import det
from .leaves import SIZE, meaning
from .logic import any_of
from .piecewise import floor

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


def _parts(node: Expr, base: Parts) -> Parts:
    if node.shape:
        return embedded(node, base)
    a, _, b, _ = entries(POW.unchecked(embedding(base), data=node.data))
    return a, b


def _derivative(node: Expr, adjoint: Expr, index: int) -> Expr:
    return adjoint * SIZE(data=node.data) * POW(*node.args, data=node.data - ONE)


def _image(at: FreeAlgebra, node: Expr, base: Any) -> Any:
    if node.data.terms and not base.det():
        return opaque(at, node, base)
    # Each dimension is a number of its own, too large for two exponents to agree by chance.
    terms = (count * (int(at.random(dim)[0, 0]) * 2**40 // PRIME) for dim, count in node.data.terms)
    exponent = node.data.offset + sum(terms)
    return (base if exponent >= 0 else at.inverse(node.args[0])) ** abs(exponent)


def _domain(node: Expr) -> list[Any]:
    base = det(node.args[0]) if node.shape else node.args[0]
    return [abs(base) > 0] if node.data.largest < 0 else []


def _is_even(exponent: Size) -> bool:
    return not any(count % 2 for count in (exponent.offset, *dict(exponent.terms).values()))


# Its data is the exponent, a size that may be negative.
POW = Operation(
    "POW",
    takes=lambda base: (
        as_square(base, "`**`", "For each entry, use tc.entrywise.") if base.shape else base,
    ),
    shape=like_first,
    domain=_domain,
    notation=_notation,
    reference=_reference,
    floats=_floats,
    balls=_balls,
    parts=_parts,
    derivative=_derivative,
    sign=lambda at, node, sign: int(
        sign == 1 or (_is_even(node.data) and is_symmetric(node.args[0]))
    ),
    degree=lambda node: (node.data,),
    symmetry=_image,
)


def power_notation(node: Expr, base: Formula, exponent: Formula) -> Formula:
    """The notation of a power whose exponent is its second argument."""
    # A fraction reads better in an exponent on one line, as in A^{1/2}.
    simple = isinstance(value := node.args[1].data, Fraction) and value.denominator in (2, 3, 4)
    shown = Formula(f"({value})", str(value)) if simple else exponent
    return raised(base, f"^{shown.bound(Binding.ATOM).text}", shown.tex)


def _real_balls(at: object, node: Expr, x: Any, y: Any) -> Any:
    x, y = reals.sharpened(x), reals.sharpened(y)
    if y == 0 or x == 1:
        return fmpq(1)
    if isinstance(y, fmpq) and (root := _exact_root(x, y.q)) is not None:
        base = root if y > 0 else reals.divided(fmpq(1), root)
        return by_squaring(base, int(y.p), lambda left, right: reals.manageable(left * right))
    if x > 0:
        return (arb(x).log() * y).exp()
    if y > 0 and (x == 0 or sign(node.args[0]) > 0):
        return x if x == 0 else reals.hull(fmpq(0), (arb(x).abs_upper().log() * y).exp())
    return arb("nan")


def _exact_root(x: Any, degree: Any) -> Any:
    if degree == 1:
        return x
    if not (isinstance(x, fmpq) and x > 0 and degree <= x.height_bits()):
        return None
    root = fmpq(x.p.root(int(degree)), x.q.root(int(degree)))
    return root if root**degree == x else None


def _real_domain(node: Expr) -> list[Relation]:
    x, y = node.args
    return [any_of(x > 0, [Relation("=", x, number(0)), y >= 0], [x < 0, y <= floor(y)])]


def _real_derivative(node: Expr, adjoint: Expr, index: int) -> Expr:
    x, y = node.args
    return adjoint * (node * log(x) if index else y * REAL_POWER(x, y - 1))


REAL_POWER = Operation(
    "REAL_POWER",
    takes=each(as_real, "A power that is not whole"),
    domain=_real_domain,
    notation=power_notation,
    reference=lambda at, node, x, y: x**y,
    floats=lambda tape, node, x, y: tape.sqrt(x) if node.args[1].data == 0.5 else tape.power(x, y),
    balls=_real_balls,
    derivative=_real_derivative,
    sign=lambda at, node, base, exponent: int(base == 1),
    degree=lambda node: (y if isinstance(y := node.args[1].data, Fraction) else None, None),
)


def power(base: Operand, exponent: Operand) -> Expr:
    """`base ** exponent`."""
    x, y = as_expr(base), as_expr(exponent)
    whole = size_of(y)
    if whole is not None and max(whole.largest, -whole.least) <= MAX_EXPONENT:
        return POW(x, data=whole)
    if x.sides == (ONE, ONE):
        return REAL_POWER(x, y)
    if whole is not None:
        raise InputError(f"The exponent {whole} goes past the limit of {MAX_EXPONENT}.")
    if not (is_symmetric(as_square(x, "`**`")) or is_indexed(x)):
        raise InputError(
            f"The exponent {y!r:.40} is not an int, a tc.dim or a tc.index, and any other needs a "
            f"semidefinite matrix, which {x!r:.60} is not."
        )
    return OPERATIONS["MATRIX_POWER"](x, y)
