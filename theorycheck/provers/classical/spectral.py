"""Statements about functions of one Hermitian matrix, as statements about its eigenvalues."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ... import operations as ops
from ...expr.nodes import Expr, Relation
from ...expr.sizes import ONE, Size
from ...expr.symmetry import is_symmetric
from ...kernel.facts import matrix_functions as facts
from ...kernel.facts import ordered_spectra
from ...kernel.proofs.limits import Rejected
from ...kernel.proofs.signs import gap
from ...kernel.proofs.theorems import Theorem
from ...operations.binders import FORALL
from ...operations.leaves import eye, meaning
from ...operations.logic import TRUE, holds, truth
from ...operations.relations import loewner
from ..context import Context, subterms, terms_of
from ..indices.quantifiers import for_all
from ..rewriting import rewritten

_MOST_CANDIDATES = 30


def by_spectrum(context: Context, goal: Relation) -> Theorem | None:
    """A Loewner inequality, a bound on a norm, or one between traces and determinants."""
    nodes = [] if goal.logical else terms_of(goal)
    square = (n for n in nodes if n.sides[0] == n.sides[1] != ONE and n.op is not ops.EYE)
    for H in islice(filter(is_symmetric, square), _MOST_CANDIDATES):
        if goal.kind == "loewner":
            if _is_function(gap(goal), H):
                return _in_order(_informed(context, H), goal, H)
        elif (outer := _outermost(goal, H)) and context.is_new(by_spectrum, goal):
            return _of_scalars(_informed(context, H), goal, outer, H)
    return None


def _is_function(matrix: Expr, H: Expr) -> bool:
    with suppress(Rejected):
        return bool(matrix.shape and facts.on_spectrum(matrix, H)) and H in subterms([matrix])
    return False


def _outermost(goal: Relation, H: Expr) -> list[Expr]:
    """The scalars that are made from matrices, if those are all functions of H."""
    scalars = (n for n in terms_of(goal) if not n.shape and n.op is not ops.NAMED)
    found = [node for node in scalars if node.args and node.args[0].shape]
    worthwhile = any(meaning(node.args[0]) != meaning(H) or node.op is ops.DET for node in found)
    return found if worthwhile and all(_is_function(n.args[0], H) for n in found) else []


def _informed(context: Context, H: Expr) -> Context:
    """A context that knows of each eigenvalue what is known of the matrix."""
    inner, (value, index) = context.knowing(), facts.on_spectrum(H, H)
    inner.learn(*filter(None, [inner.fact(ordered_spectra.ends_of_spectrum, H)]))

    def between(scope: Context, goal: Relation) -> Theorem | None:
        for pair in ((Size(), index[0]), (index[0], H.sides[0] - ONE)):
            scope.learn(*filter(None, [scope.fact(ordered_spectra.eigenvalues_in_order, H, *pair)]))
        return scope.prove(goal)

    bounds = truth([ops.EIGMIN(H) <= value, value <= ops.EIGMAX(H)])
    found = [for_all(inner, holds(FORALL(bounds, TRUE, data=index)), between)]
    inner.learn(*filter(None, [*found, *_translated(inner, H)]))
    return inner


def _translated(context: Context, H: Expr) -> Iterator[Theorem | None]:
    for theorem in list(context.known):
        kind, inside = theorem.statement.kind, theorem.gap
        if kind == "loewner" and _is_function(inside, H):
            rule, reason = facts.spectral_order, context.prove(loewner(0, inside), quick=True)
        elif kind == "<" and inside.op is ops.ABS and inside.args[0].op is ops.DET:
            rule, reason, inside = facts.spectral_inverse, theorem, inside.args[0].args[0]
        else:
            continue
        if reason and (equivalence := context.fact(rule, inside, H)):
            with suppress(Rejected):
                yield context.follows(holds(equivalence.statement.rhs.args[1]), equivalence, reason)


def _in_order(context: Context, goal: Relation, H: Expr) -> Theorem | None:
    if not (equivalence := context.fact(facts.spectral_order, gap(goal), H)):
        return None
    matrices, scalars = map(holds, equivalence.statement.rhs.args)
    each = context.prove(scalars)
    theorem = each and context.follows(matrices, equivalence, each)
    return theorem and context.algebra(goal, theorem.gap, theorem)


def _of_scalars(context: Context, goal: Relation, nodes: list[Expr], H: Expr) -> Theorem | None:
    lhs, rhs = meaning(goal.lhs), meaning(goal.rhs)
    if goal.kind == "<=" and (lhs.op in (ops.NORM, ops.EIGMAX) or rhs.op is ops.EIGMIN):
        node, level = (lhs, rhs) if lhs.op in (ops.NORM, ops.EIGMAX) else (rhs, lhs)
        X, bound = node.args[0], level * eye(H.sides[0])
        pairs = {ops.NORM: [(X, bound), (-bound, X)], ops.EIGMAX: [(X, bound)]}
        orders = [_in_order(context, loewner(*p), H) for p in pairs.get(node.op, [(bound, X)])]
        return context.knowing(*filter(None, orders)).prove(goal) if all(orders) else None
    logs = [n for n in terms_of(goal) if n.op is ops.LOG and n.args[0].op is ops.DET]
    equations = [context.fact(facts.spectral_log_determinant, *n.args[0].args, H) for n in logs]
    rules = {ops.TRACE: facts.spectral_trace, ops.DET: facts.spectral_determinant}
    equations += [context.fact(rules[n.op], *n.args, H) for n in nodes if n.op in rules]
    return rewritten(context, goal, *filter(None, equations)) if any(equations) else None
