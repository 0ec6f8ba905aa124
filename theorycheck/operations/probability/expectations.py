"""Expectations, probabilities, and statements that hold almost surely."""

from __future__ import annotations

from functools import reduce
from operator import add

from ...errors import InputError
from ...expr.indices import OUTCOME
from ...expr.leaves import Notation
from ...expr.nodes import Expr, Operand, Relation
from ...expr.notation import Binding, Formula, template
from ...expr.operands import Relations, as_expr, is_listing
from ...expr.operation import Operation, always, common_sign, like_first, never_negative
from ...expr.sizes import Index
from ...expr.symmetry import transposable
from ...expr.unrolling import Unroller
from ..leaves import NAMED
from ..logic import ALL, FALSE, TRUE, WHERE, choice, truth
from .laws import ATOMS, IID
from .outcomes import outcomes
from .pooling import pooled

_PROBABILITY = Notation("P(#1)", r"\mathbb{P}\left(#1\right)")


def over_outcomes(node: Expr) -> list[Index]:
    """The `binds` of an operation that depends on the law of its argument, and not on its value."""
    return [OUTCOME]


def distribution(body: Expr, at: Unroller) -> dict[Expr, Expr]:
    """Each value that an expression takes, as far as their forms tell, with its probability."""
    found: dict[Expr, Expr] = {}
    for chance, value in outcomes(pooled(body, ATOMS.at(at.dims), at.dims.get(IID.name) == 1), at):
        found[value] = found[value] + chance if value in found else chance
    return found


def _mean_unrolled(at: Unroller, node: Expr) -> Expr:
    (body,) = node.args
    if body.op is WHERE and body.args[1:] == (TRUE, FALSE):
        body = body.args[0]
    terms = [chance * value for value, chance in distribution(body, at).items()]
    return reduce(add, terms)


MEAN = Operation(
    "MEAN",
    shape=like_first,
    notation=template("E[#1]", r"\mathbb{E}\left[#1\right]"),
    unroll=_mean_unrolled,
    binds=over_outcomes,
    sign=common_sign,
    symmetry=transposable,
)


def _surely_notation(node: Expr, statement: Formula) -> Formula:
    shown = statement.bound(Binding.RELATION)
    return Formula(f"{shown.text} a.s.", rf"{shown.tex} \text{{ a.s.}}", Binding.RELATION)


ALMOST_SURELY = Operation(
    "ALMOST_SURELY",
    notation=_surely_notation,
    unroll=lambda at, node: ALL(*distribution(node.args[0], at)),
    binds=over_outcomes,
    logical=True,
    real=always,
    sign=never_negative,
)


def E(value: Operand) -> Expr:
    """The expectation of a scalar or a matrix. A claim is about the laws under which it exists."""
    if isinstance(value, Relation):
        raise InputError(f"tc.E takes a quantity. For the relation {value!r:.60}, use tc.P.")
    return MEAN(as_expr(value))


def P(event: Relations) -> Expr:
    """The probability of a relation, or of all of a list of them."""
    if not (isinstance(event, Relation | bool) or is_listing(event)):
        raise InputError(
            f"tc.P takes a relation, as in tc.P(X >= t), but got {event!r:.60}. "
            "For an expectation, use tc.E."
        )
    happens = truth(event, "tc.P")
    return NAMED(MEAN(choice(happens, TRUE, FALSE)), happens, data=_PROBABILITY)
