"""Checking that a claim takes real powers only of matrices that it shows to be semidefinite."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..errors import InputError
from ..expr.graph import Signs, sides, walk
from ..expr.nodes import Expr, Relation
from ..expr.symmetry import algebraic_key
from ..lowering.instances import Instance
from ..operations import EIGMIN, MATMUL, NORM
from ..operations.leaves import eye
from ..operations.logic import ALL, IMPLIES, conjuncts, holds
from ..operations.matrix_functions import MATRIX_POWER
from ..operations.quantifiers import opened


def check_powers(claim: Instance) -> None:
    """Raise `InputError` at a root of a matrix that the hypotheses do not show semidefinite."""
    if any(node.op is MATRIX_POWER for node in walk(sides([*claim.links, *claim.hypotheses]))):
        given = [part for condition in claim.conditions for part in conjuncts(condition)]
        _check([*claim.hypotheses, *claim.links], given)
    for binder in claim.owing.obligations.values() if claim.owing else ():
        over, met, body = opened(binder, [variable.data.name for variable in claim.variables])
        inner = Instance(
            claim.id, [*claim.variables, *over], [*claim.hypotheses, holds(met)], [holds(body)], []
        )
        check_powers(inner)


def _check(statements: Sequence[Relation], given: list[Relation]) -> None:
    signs = _signs(given)
    for statement in statements:
        parts = [holds(part) for part in statement.rhs.args] if statement.logical else []
        if statement.rhs.op is ALL:
            _check(parts, given)
        elif statement.rhs.op is IMPLIES:
            _check(parts, [*given, *conjuncts(parts[0])])
        else:
            for node in walk(sides([statement])):
                if node.op is MATRIX_POWER and signs(node.args[0]) != 1:
                    raise InputError(
                        f"A root or a real power needs a semidefinite matrix, and "
                        f"{node.args[0]!r:.60} is not known to be one. Declare its variables with "
                        "tc.psd, or put tc.loewner(0, M) in `given`."
                    )


def _signs(given: Sequence[Relation]) -> Signs:
    """What is known once each hypothesis has been read, in the light of those before."""
    known: set[object] = set()

    def signs() -> Signs:
        return Signs(lambda expr: algebraic_key(expr) in known)

    for so_far in (signs(), signs()):
        known |= {algebraic_key(expr) for r in given for expr in _never_negative(r, so_far)}
    return signs()


def _never_negative(relation: Relation, signs: Signs) -> Iterator[Expr]:
    lhs, rhs = relation.lhs, relation.rhs
    if relation.kind == "=":
        yield from (side for side, other in ((lhs, rhs), (rhs, lhs)) if signs(other) == 1)
        if rhs.shape and lhs.op is MATMUL and lhs.args == (rhs, rhs) and signs(rhs) == 1:
            yield eye(rhs.sides[0]) - rhs
        return
    yield rhs - lhs
    if signs(lhs) == 1:
        yield rhs.args[0] if rhs.op is EIGMIN else rhs
    if lhs.op is NORM:
        for X in (lhs.args[0], lhs.args[0].H):
            yield rhs**2 * eye(X.sides[0]) - X @ X.H
