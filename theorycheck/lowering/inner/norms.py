"""Norms as p-norms, of the entries or of the singular values, and so their duals."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from ... import operations as ops
from ...expr.nodes import Expr
from ...operations.gathering import assembled, entries
from ...operations.norms import SINGULAR_VALUES
from ...operations.p_norms import P_NORM, SCHATTEN, norm

# 1/p for each norm of the entries, and for each of the singular values.
_OF_ENTRIES = {"ABS": Fraction(1, 2), "SUP_NORM": Fraction(0), "MAX_NORM": Fraction(0)}
_OF_SPECTRUM = {"FROBENIUS": Fraction(1, 2), "NORM": Fraction(0), "NUCLEAR": Fraction(1)}


def reciprocal_exponent(node: Expr) -> Fraction | None:
    """1/p, if the node is a p-norm of the entries or singular values of its first argument."""
    if node.op in (P_NORM, SCHATTEN):
        p = node.args[1].data
        return 1 / Fraction(p) if isinstance(p, Fraction) and p >= 1 else None
    return (_OF_ENTRIES | _OF_SPECTRUM).get(node.op.name)


def is_norm(node: Expr) -> bool:
    """Whether it is such a norm."""
    return reciprocal_exponent(node) is not None


def is_spectral(node: Expr) -> bool:
    """Whether it is a norm that depends on the singular values alone."""
    return is_norm(node) and (node.op is SCHATTEN or node.op.name in _OF_SPECTRUM)


def gauge(like: Expr, values: Sequence[Expr], *, dual: bool = False) -> Expr:
    """The p-norm of some numbers, for the p of the norm `like`, or for its conjugate."""
    share = reciprocal_exponent(like)
    assert share is not None
    share = 1 - share if dual else share
    return norm(assembled(values), 1 / share if share else "inf")


def dual_norm(like: Expr, value: Expr) -> Expr:
    """The largest inner product of `value` with what is at most 1 in the norm `like`."""
    duals = {
        ops.ABS: ops.ABS,
        ops.FROBENIUS: ops.FROBENIUS,
        ops.NORM: ops.NUCLEAR,
        ops.NUCLEAR: ops.NORM,
    }
    if like.op in duals:
        return duals[like.op].unchecked(value)
    parts = SINGULAR_VALUES.unchecked(value) if is_spectral(like) else value
    return gauge(like, entries(parts), dual=True)
