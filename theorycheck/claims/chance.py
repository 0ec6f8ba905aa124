"""What a statement about random variables means, and the mistakes that it can hold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..expr.graph import walk
from ..expr.indices import OUTCOME, free_indices, is_random
from ..expr.leaves import Random
from ..expr.nodes import OPERATIONS, Expr, Relation
from ..operations import logic
from ..operations.binders import FORALL
from ..operations.probability.expectations import ALMOST_SURELY
from ..operations.recurrences import ITERATE, STATE


def almost_surely(relation: Relation) -> Relation:
    """A relation as it is, or if it is random the statement that it holds almost surely."""
    if is_random(relation.lhs) or is_random(relation.rhs):
        return logic.holds(_closed(logic.truth(relation)))
    return relation


def original(variable: Expr) -> Any:
    """The declaration of a variable, or of the one that it is a family of copies of."""
    declared = variable.data
    if not isinstance(declared, Random) or "copy" not in declared.roles:
        return declared
    axes = [
        axis for axis in zip(declared.roles, declared.kind.counts, strict=True) if axis[0] != "copy"
    ]
    kind = replace(declared.kind, counts=tuple(count for _, count in axes))
    return replace(declared, kind=kind, inner_roles=tuple(r for r, _ in axes if r == "joint"))


def _closed(statement: Expr) -> Expr:
    """Parts of a statement share an outcome. One that is alone in being random has its own.

    So X ≥ 0 ⇒ E X ≥ 0 reads as it is meant, with a premise that holds almost surely.
    """
    if not is_random(statement):
        return statement
    op, random = statement.op, list(map(is_random, statement.args))
    alone = op in (logic.ANY, logic.IMPLIES, logic.IFF) and sum(random) == 1
    if alone or op is logic.ALL or (op is FORALL and not any(random[1:])):
        return Expr(op, tuple(map(_closed, statement.args)), data=statement.data)
    return ALMOST_SURELY(statement)


def check_chance(claim: str, roots: Sequence[Expr]) -> None:
    """Raise `InputError` where the use of random variables has no meaning, or two."""
    nodes = list(walk(roots))
    means = [node for node in nodes if OUTCOME in node.op.binds(node)]
    if means and not any(isinstance(node.data, Random) for node in nodes):
        raise InputError(
            f"Claim {claim} has {means[0]!r:.60}, but nothing in it is random. "
            "Declare the variable with tc.random, as in tc.random(tc.scalar('X'))."
        )
    calls: dict[object, object] = {}
    for declared in _declarations(roots) if means else ():
        if calls.setdefault((declared.name, declared.roles), declared.call) is not declared.call:
            raise InputError(
                f"Claim {claim} has random variables named {declared.name} from two calls of "
                "tc.random or tc.copies. Use one call if they are the same. If they are "
                "independent, rename one, or take two sets by tc.copies(tc.copies(X, N), 2)."
            )
    for node in filter(is_random, nodes if means else ()):
        if any(_averages_own_argument(node, mean) for mean in means):
            raise InputError(
                f"In claim {claim}, the step of a random recurrence or the function of "
                f"tc.entrywise takes an expectation of its own argument, in {node!r:.60}. "
                "Take it outside, as in tc.E(x[t])."
            )


def _declarations(roots: Sequence[Expr]) -> Iterator[Random]:
    """Those of the random variables, with repeats: variables that are written alike are `==`."""
    seen, pending = set(), list(roots)
    while pending:
        if id(node := pending.pop()) not in seen:
            seen.add(id(node))
            pending += node.args
            if isinstance(node.data, Random):
                yield node.data


def _averages_own_argument(node: Expr, mean: Expr) -> bool:
    """A state or an entry only stands for a value, and does not show that it is random."""
    if node.op is ITERATE and free_indices(mean) & set(node.op.binds(node)):
        return any(part.op is STATE for part in walk([mean]))
    if node.op is OPERATIONS["ENTRYWISE"] and mean in walk(node.args[:1]):
        return any(part.op is OPERATIONS["ITEM"] for part in walk([mean]))
    return False
