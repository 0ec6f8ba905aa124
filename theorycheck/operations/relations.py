"""The relations that a statement is made of."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from ..errors import InputError
from ..expr.graph import Rewriter
from ..expr.nodes import Expr, Operand, Relation
from ..expr.operands import alike, as_expr
from ..expr.sizes import ONE
from ..expr.symmetry import as_real, as_symmetric


def compared(kind: Literal["<=", "<"], lhs: Operand, rhs: Operand) -> Relation:
    """The relation behind Python's comparisons."""
    remedy = (
        "Compare matrices with tc.loewner(X, Y), or compare their norms, or their entries with "
        "tc.forall(x[i] <= y[i], over=i)."
    )
    return Relation(kind, *(as_real(side, "A comparison", remedy) for side in (lhs, rhs)))


def loewner(lesser: Operand, greater: Operand) -> Relation:
    """The relation that `greater - lesser` is positive semidefinite. Either may be 0."""
    sides = alike(as_expr(lesser), as_expr(greater), "compare")
    return Relation("loewner", *(as_symmetric(side, "tc.loewner") for side in sides))


def Eq(lhs: Operand, rhs: Operand) -> Relation:
    """The relation that two scalars, or two matrices, are equal."""
    return Relation("=", *alike(as_expr(lhs), as_expr(rhs), "equate"))


def chain(*parts: Operand | str) -> list[Relation]:
    """The links of a displayed chain: `tc.chain(a, "<=", b, "=", c)`.

    The signs are `<=`, `<`, `>=`, `>` and `=`. Between matrices, `<=` is the Loewner order.
    """
    terms = [as_expr(part) for part in parts[::2] if not isinstance(part, str)]
    signs = [part for part in parts[1::2] if part in ("<=", "<", ">=", ">", "=")]
    if not signs or len(terms) != len(signs) + 1 or len(parts) != 2 * len(signs) + 1:
        raise InputError("tc.chain alternates terms and signs, as in tc.chain(a, '<=', b, '=', c).")
    links = []
    for left, sign, right in zip(terms, signs, terms[1:], strict=False):
        lhs, rhs = (right, left) if sign in (">=", ">") else (left, right)
        if sign == "=":
            links.append(Eq(lhs, rhs))
        elif sign in ("<", ">"):
            links.append(lhs < rhs)
        else:
            links.append(lhs <= rhs if lhs.sides == rhs.sides == (ONE, ONE) else loewner(lhs, rhs))
    return links


class CheckedRewriter(Rewriter):
    """Rewrites as the user would have had to write: a new constant can spoil a symmetry."""

    def __init__(self, rule: Callable[[Expr], Expr]) -> None:
        def checked(node: Expr) -> Expr:
            node.op.takes(*node.args)
            return rule(node)

        super().__init__(rule=checked)

    def relation(self, relation: Relation) -> Relation:
        new = super().relation(relation)
        return loewner(new.lhs, new.rhs) if new.kind == "loewner" else new
