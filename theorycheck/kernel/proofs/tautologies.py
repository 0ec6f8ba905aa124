"""Deciding whether statements contradict one another by propositional logic, with a tableau."""

from __future__ import annotations

from collections.abc import Mapping

from ... import operations as ops
from ...expr.nodes import Expr
from ...operations.logic import ALL, ANY, COMPARISON, IFF, IMPLIES, NE
from .limits import Budget

Signed = tuple[Expr, bool]
"""A truth value, and what it is said to be."""


def branches(formula: Expr, value: bool) -> list[list[Signed]] | None:
    """The ways in which a formula can have a value, unless it is an atom."""
    op, args = formula.op, formula.args
    if op is ops.NUMBER:
        return [[]] * ((formula.data >= 1) == value)
    if op in (ALL, ANY, IMPLIES):
        parts = [(arg, value != (op is IMPLIES and not place)) for place, arg in enumerate(args)]
        return [parts] if value == (op is ALL) else [[part] for part in parts]
    if op is IFF:
        return [[(args[0], first), (args[1], first == value)] for first in (True, False)]
    if op is NE:
        return [[(COMPARISON.unchecked(*args, data="="), not value)]]
    if op is COMPARISON and formula.data == "<":
        return [[(COMPARISON.unchecked(*args[::-1], data="<="), not value)]]
    if op is COMPARISON and formula.data == "<=" and all(arg.op is ops.NUMBER for arg in args):
        return [[]] * ((args[0].data <= args[1].data) == value)
    return None


def are_contradictory(
    pending: list[Signed], budget: Budget, settled: Mapping[Expr, bool] = {}
) -> bool:
    """Whether no values of the atoms give each formula its value."""
    pending, settled, forks = list(pending), dict(settled), []
    while pending:
        budget.spend(2)
        formula, value = pending.pop()
        if (ways := branches(formula, value)) is not None and len(ways) > 1:
            forks.append((formula, value))
        elif ways == [] or settled.get(formula, value) != value:
            return True
        elif formula not in settled:
            settled[formula] = value
            pending += ways[0] if ways else []
    if not forks:
        return False

    def open_ways(fork: Signed) -> list[list[Signed]]:
        ways = branches(*fork) or []
        return [way for way in ways if all(settled.get(f, v) == v for f, v in way)]

    forks.remove(narrowest := min(forks, key=lambda fork: len(open_ways(fork))))
    return all(are_contradictory(forks + way, budget, settled) for way in open_ways(narrowest))
