"""Taking logic apart, into plain claims whose counterexamples are those of the whole."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from typing import TypeVar

from ... import operations as ops
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...expr.symmetry import as_real, is_symmetric
from ...lowering.instances import Instance
from ...operations import logic
from ...operations.logic import conjuncts, holds, negation
from ...operations.piecewise import maximum, minimum
from .atoms import placements
from .margins import TINY, scale_of, slack

Item = TypeVar("Item")

_MOST_CASES = 6


@dataclass(frozen=True)
class Goal:
    """A plain `link` to break under further `premises`. `path` names the implications it is in."""

    link: Relation
    premises: tuple[Relation, ...] = ()
    path: tuple[int, ...] = ()


def cases(claim: Instance) -> Iterator[tuple[Instance, tuple[int, ...]]]:
    """Claims without logic, each with the link and the implication whose premise it assumes."""
    whole = flattened(claim)
    goals = [(0, Goal(whole.links[0]))] * any(not link.logical for link in claim.links)
    goals += [(i, g) for i, link in enumerate(claim.links) if link.logical for g in _goals(link)]
    for place, goal in goals:
        links = [*whole.links[:place], goal.link, *whole.links[place + 1 :]]
        assumed = [part for each in (*claim.hypotheses, *goal.premises) for part in conjuncts(each)]
        placed = (
            [*map(_plain, assumed), *(_plain(event, false=not met) for event, met in extra)]
            for extra in placements(assumed, links)
        )
        for given in [*_alternatives(assumed), *placed]:
            yield replace(claim, hypotheses=given, links=links), goal.path and (place, *goal.path)


def flattened(claim: Instance) -> Instance:
    """The claim with a comparison of margins in place of each statement of logic."""
    given = [_plain(part) for hypothesis in claim.hypotheses for part in conjuncts(hypothesis)]
    return replace(claim, hypotheses=given, links=list(map(_plain, claim.links)))


def _goals(statement: Relation) -> list[Goal]:
    op, parts = statement.rhs.op, list(map(holds, statement.rhs.args if statement.logical else ()))
    if op is logic.IMPLIES:
        return _assuming([parts[0]], parts[1], 0)
    if op is logic.IFF:
        return _assuming([parts[0]], parts[1], 0) + _assuming([parts[1]], parts[0], 1)
    # That two things differ fails only on a set that must be met by construction.
    if op is logic.ANY and (thin := [part for part in parts if part.rhs.op is logic.NE]):
        others = [part for part in parts if part not in thin] or [thin.pop()]
        equations = [Relation("=", *part.rhs.args) for part in thin]
        return _assuming(equations, holds(logic.ANY(*map(logic.truth, others))), 0)
    if op in (logic.ALL, logic.ANY) and len(parts) == 1:
        return _goals(parts[0])
    if op is not logic.ALL:
        return [Goal(_plain(statement))]
    # The least of many margins has no slope where one of them is always 0, so the last goes alone.
    inner = [goal for part in parts for goal in _goals(part)]
    conditional = _spread([goal for goal in inner if goal.premises])
    return [Goal(_plain(statement)), *(conditional or inner[-1:])]


def _assuming(premises: Sequence[Relation], conclusion: Relation, way: int) -> list[Goal]:
    return [
        Goal(goal.link, (*premises, *goal.premises), (way, *goal.path))
        for goal in _goals(conclusion)
    ]


def _alternatives(given: Sequence[Relation]) -> list[list[Relation]]:
    """Lists of plain relations, each of which implies `given`, that together cover it."""
    parts = [part for hypothesis in given for part in conjuncts(hypothesis)]
    choices = list(map(_ways, parts))
    if math.prod(map(len, choices)) <= _MOST_CASES:
        return [list(chain(*choice)) for choice in product(*choices)]
    some = ([ways[turn % len(ways)] for ways in choices] for turn in range(_MOST_CASES // 2))
    return [list(map(_plain, parts)), *(list(chain(*choice)) for choice in some)]


def _ways(hypothesis: Relation) -> list[list[Relation]]:
    op, parts = hypothesis.rhs.op, hypothesis.rhs.args
    if op is logic.ANY:
        branches = [[holds(part)] for part in parts]
    elif op is logic.IMPLIES:
        branches = [[_plain(holds(parts[0]), false=True)], list(map(holds, parts))]
    elif op is logic.IFF:
        branches = [[_plain(holds(part), false=True) for part in parts], list(map(holds, parts))]
    else:
        return [[_plain(hypothesis)]]
    return [way for branch in branches for way in _alternatives(branch)]


def _plain(statement: Relation, *, false: bool = False) -> Relation:
    """One relation without logic that holds where the statement does, or where it is `false`."""
    if statement.rhs.op is logic.NE:
        return _plain(Relation("=", *statement.rhs.args), false=not false)
    if statement.logical:
        return Relation("<=", number(1), 1 + _margin(statement.rhs, false))
    sides = (statement.lhs, statement.rhs)
    if not statement.lhs.shape and all(map(is_symmetric, sides)):
        statement = Relation(statement.kind, *(as_real(side, "") for side in sides))
    return negation(statement) if false else statement


def _margin(value: Expr, false: bool) -> Expr:
    """A number that is negative just where a truth value is 0, or with `false` where it is 1."""
    if value.op is ops.NUMBER:
        return number(1 if bool(value.data) != false else -1)
    if value.op in (logic.COMPARISON, logic.NE):
        relation = _plain(holds(value), false=false)
        if relation.kind != "=" and relation.lhs.op is relation.rhs.op is ops.RANK:
            # Their tie would be a margin of 0 everywhere, and hide the slopes of all others.
            return logic.truth(relation) * 2 - 1
        margin = slack(relation) / scale_of(relation)
        return margin - TINY * (1 - logic.truth(relation)) if relation.kind == "<" else margin
    if value.op is logic.IFF:
        both = (logic.IMPLIES(*value.args), logic.IMPLIES(*value.args[::-1]))
        return _margin(logic.ALL(*both), false)
    flips = [value.op is logic.IMPLIES, *[False] * len(value.args)]
    margins = [_margin(part, flip != false) for part, flip in zip(value.args, flips, strict=False)]
    return minimum(margins) if (value.op is logic.ALL) != false else maximum(margins)


def _spread(items: list[Item]) -> list[Item]:
    """A few of the items, evenly spaced back from the last."""
    return items[:: -math.ceil(len(items) / _MOST_CASES)] if items else []
