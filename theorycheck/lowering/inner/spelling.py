"""One spelling for what can be written in several ways, so that closed forms can recognise it."""

from __future__ import annotations

from ... import operations as ops
from ...expr.graph import Rewriter
from ...expr.nodes import Expr
from ...expr.operands import is_number
from ...operations.complexes import KNOWN_REAL
from ...operations.gathering import extent
from ...operations.leaves import eye, unnamed
from ...operations.p_norms import P_NORM
from .norms import is_norm


def canonical(expr: Expr) -> Expr:
    """The expression without names, with one Euclidean length, and with 1×1 matrices as numbers."""
    return Rewriter(rule=_respelled)(expr)


def _respelled(node: Expr) -> Expr:
    op, first = node.op, node.args[0] if node.args else node
    of_a_vector = op in (ops.NORM, ops.NUCLEAR) and 1 in extent(first)
    if of_a_vector or (op is P_NORM and is_number(node.args[1], 2)):
        return ops.FROBENIUS.unchecked(first)
    if op is ops.TRACE and first.op is ops.MATMUL and first.args[0] == first.args[1].H:
        return ops.FROBENIUS.unchecked(first.args[1]) ** 2
    if op is ops.SQRT and first.op is ops.POW and first.data.offset == 2:
        return first.args[0] if is_norm(first.args[0]) else node
    if first.shape and extent(first) == (1, 1) and not any(arg.complex for arg in node.args):
        if op in (ops.DET, ops.EIGMIN, ops.EIGMAX):
            return ops.TRACE.unchecked(first)
        if op is ops.INV:
            return eye(1) / ops.TRACE.unchecked(first)
    return first if op is KNOWN_REAL and not first.complex else unnamed(node)
