"""The expectation in a `tc.Moment`, whose laws are given. `tc.E` is in `probability/`."""

from __future__ import annotations

from ..expr.leaves import Notation
from ..expr.nodes import Expr, Operand
from ..expr.notation import template
from ..expr.operation import Operation, common_sign, like_first
from ..expr.symmetry import transposable

_NOTATION = Notation("E[#1]", r"\mathbb{E}\left[#1\right]")

EXPECTATION = Operation(
    "EXPECTATION",
    shape=like_first,
    notation=template(_NOTATION.text, _NOTATION.tex),
    sign=common_sign,
    symmetry=transposable,
    stored_as=lambda node: ("NAMED", _NOTATION, node.args * 2),
)


def expectation(value: Operand) -> Expr:
    """E[value]."""
    return EXPECTATION(value)
