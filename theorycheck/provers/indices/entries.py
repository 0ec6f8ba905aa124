"""Writing norms, traces and products as sums over entries, for claims that speak of entries."""

from __future__ import annotations

from functools import partial

from ... import operations as ops
from ...expr.graph import sides, walk
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...expr.sizes import ONE, Size
from ...kernel.facts import entries as facts
from ...kernel.proofs.forms import SCALAR, Word
from ...kernel.proofs.theorems import Theorem
from ...operations.complexes import REAL, real
from ...operations.entries import DIAGONAL, DIAGONAL_MATRIX, ENTRYWISE, SLICE
from ...operations.leaves import ONES
from ...operations.p_norms import P_NORM
from ...operations.products import HADAMARD
from ..context import Context, terms_of
from ..rewriting import rewritten
from .equations import is_about, reduced

_LARGEST = {"SUP_NORM", "MAX_NORM", "ROW_SUM_NORM", "COLUMN_SUM_NORM", "ROW_NORM"}
_BY_ENTRIES = (P_NORM, ONES, HADAMARD, ENTRYWISE, DIAGONAL, DIAGONAL_MATRIX)


def _speaks_of_entries(node: Expr) -> bool:
    picks = node.op is SLICE and any(count is None for _, count in node.data)
    picks = picks and node.args[0].op.name not in ("EIGENVALUES", "SINGULAR_VALUES")
    return picks or node.op in _BY_ENTRIES or node.op.name in _LARGEST


def by_entries(context: Context, goal: Relation) -> Theorem | None:
    """Go over to entries, in the goal and in what is known."""
    statements = context.around(goal)
    if goal.logical or not any(map(_speaks_of_entries, walk(sides(statements)))):
        return None
    products = [each for each in context.known if each.statement.kind == "="]
    scalars = (_as_scalars(context, each) for each in products if context.is_new(each.statement))
    inner = context.knowing(*filter(None, scalars))
    # Outer nodes first, since each equation is about a node as it is written.
    nodes = terms_of(*inner.around(goal))[::-1]
    equations = [each for node in nodes for each in _equations(inner, node)]
    return rewritten(inner, goal, *equations) if equations else None


def _equations(context: Context, node: Expr) -> list[Theorem]:
    found: list[Theorem | None] = []
    if node.op is P_NORM:
        found = [context.fact(facts.p_norm, *node.args)]
    elif node.op.name in _LARGEST:
        found = [context.fact(facts.largest_line, node)]
    elif node.op is ops.FROBENIUS or (node.op is ops.NORM and ONE in node.args[0].sides):
        square = real(ops.TRACE(node.args[0].H @ node.args[0]))
        if spelled := _equations(context, square):
            context.learn(*filter(None, [context.algebra(square >= 0, node**2)]))
            found = [context.algebra(Relation("=", node, ops.SQRT(square)), number(0)), *spelled]
    elif node.op in (ops.TRACE, SLICE, REAL) and not node.shape:
        rest, taken, cited = reduced(context, context.form(node), partial(_atom_equation, context))
        goal = Relation("=", node, context.ring.expr(rest))
        found = [context.algebra(goal, -taken, *cited)] if cited else []
    return list(filter(None, found))


def _atom_equation(context: Context, atom: int) -> Theorem | None:
    """An equation for a trace or an entry, which has one more index or one operation fewer."""
    ring, word = context.ring, context.ring.atoms[atom].word
    if not word:
        return None
    letters = [ring.letters[letter] for letter in word]
    places = [_place(context, letter) for letter in word]
    joints = [i for i in range(1, len(word)) if places[i - 1] is places[i] is None]
    if not letters[0].thin[0]:
        equation = context.fact(facts.trace_by_entries, _written(context, word))
    elif not (equation := _defined_entry(context, word, places)) and joints:
        halves = (_written(context, half) for half in (word[: joints[0]], word[joints[0] :]))
        equation = context.fact(facts.product_by_entries, *halves)
    return is_about(context, _as_scalars(context, equation), atom)


def _defined_entry(context: Context, word: Word, places: list[Size | None]) -> Theorem | None:
    ring = context.ring
    for at, letter in enumerate(ring.letters[x] for x in word):
        node = letter.node
        around = places[at - 1] if at else Size(), places[at + 1] if word[at + 1 :] else Size()
        i, j = around[:: -1 if letter.how & 1 else 1]
        if node.op is DIAGONAL_MATRIX and around != (None, None):
            after = around[1] is not None
            column = context.fact(facts.diagonal_column, node.args[0], around[after])
            row = _written(context, word[:at]) if after else _written(context, word[at + 1 :]).T
            if column:
                lhs, rhs = (row @ side for side in sides([column.statement]))
                return context.algebra(Relation("=", lhs, rhs), row @ column.gap, column)
        elif i is not None and j is not None:
            if node.op is HADAMARD:
                return context.fact(facts.hadamard_entry, *node.args, i, j)
            if node.op is ENTRYWISE:
                return context.fact(facts.entrywise_entry, node, i, j)
            if node.op is DIAGONAL:
                return context.fact(facts.diagonal_entry, *node.args, i)
    return None


def _place(context: Context, letter: int) -> Size | None:
    """The entry that a letter picks, if it is a column or a row of the identity."""
    spans = context.form.selectors.spans
    span = spans.get(letter) or spans.get(context.ring.letters[letter].variants[1])
    return span.start if span and span.width == ONE else None


def _written(context: Context, word: Word) -> Expr:
    return context.ring.expr(context.ring.word(word))


def _as_scalars(context: Context, equation: Theorem | None) -> Theorem | None:
    if equation is None or equation.statement.lhs.shape != SCALAR:
        return equation
    goal = Relation("=", *map(ops.TRACE, sides([equation.statement])))
    return context.algebra(goal, equation.gap, equation)
