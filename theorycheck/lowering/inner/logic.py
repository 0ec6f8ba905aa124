"""Building and negating truth values, with what is plainly true or false folded away."""

from __future__ import annotations

from collections.abc import Iterable

from ... import operations as ops
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...expr.operation import Operation
from ...operations import logic
from ...operations.logic import FALSE, TRUE, atom, negation, truth
from ...operations.quantifiers import EXISTS_OVER, FORALL_OVER
from .folding import expanded, rational


def every(parts: Iterable[Expr]) -> Expr:
    """That all of some truth values are 1."""
    return _connected(logic.ALL, TRUE, parts)


def some(parts: Iterable[Expr]) -> Expr:
    """That one of them is."""
    return _connected(logic.ANY, FALSE, parts)


def _connected(op: Operation, neutral: Expr, parts: Iterable[Expr]) -> Expr:
    flat = (each for part in parts for each in (part.args if part.op is op else [part]))
    kept = [part for part in dict.fromkeys(flat) if part != neutral]
    if settling := [part for part in kept if part.op is ops.NUMBER]:
        return settling[0]
    return op.unchecked(*kept) if kept[1:] else kept[0] if kept else neutral


def assuming(premise: Expr, conclusion: Expr) -> Expr:
    """An implication."""
    if premise.op is ops.NUMBER or conclusion == TRUE:
        return conclusion if premise == TRUE else TRUE
    return logic.IMPLIES.unchecked(premise, conclusion)


def met(relation: Relation) -> Expr:
    """The truth value of a relation, which is a number if its sides differ by one."""
    normal = None if relation.lhs.shape else expanded(relation.rhs - relation.lhs)
    sign, size = (
        (-1, normal.args[0]) if normal is not None and normal.op is ops.NEG else (1, normal)
    )
    if size is None or (gap := rational(size)) is None:
        return truth(relation)
    return number(int({"<=": sign * gap >= 0, "<": sign * gap > 0, "=": not gap}[relation.kind]))


def negated(value: Expr) -> Expr:
    """The opposite truth value, with the negation taken in as far as the comparisons."""
    op, args = value.op, value.args
    if op is ops.NUMBER:
        return number(1 - value.data)
    if op is logic.NE:
        return truth(Relation("=", *args))
    if op is logic.COMPARISON:
        return logic.NE.unchecked(*args) if value.data == "=" else truth(negation(atom(value)))
    if op in (logic.ALL, logic.ANY):
        return (some if op is logic.ALL else every)(map(negated, args))
    if op is logic.IMPLIES:
        return every([args[0], negated(args[1])])
    if op is logic.IFF:
        return op.unchecked(args[0], negated(args[1]))
    if op in (FORALL_OVER, EXISTS_OVER):
        other = EXISTS_OVER if op is FORALL_OVER else FORALL_OVER
        return other.unchecked(negated(args[0]), *args[1:])
    return truth(value < 1)
