"""Goals with determinants, invertibility among them, by relating each to the others in sight."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import pairwise, permutations, product

from ... import operations as ops
from ...expr.nodes import Expr, Relation
from ...expr.operands import is_number, number, zero
from ...expr.operation import Operation
from ...kernel.facts import determinants as facts
from ...kernel.facts import equality
from ...kernel.facts.inverses import semidefinite
from ...kernel.proofs.forms import SCALAR, Form
from ...kernel.proofs.theorems import Theorem
from ...operations.complexes import real
from ...operations.leaves import eye, meaning
from ...operations.matrix_functions import MATRIX_POWER
from ...operations.powers import REAL_POWER
from .. import arithmetic
from ..context import Context, terms_of
from .lemmas import term
from .premises import Premises
from .prover import by_equations

_MOST_MATRICES = 10


def by_determinants(context: Context, goal: Relation) -> Theorem | None:
    """Try the equations between determinants, then their signs, and then their order."""
    own = _arguments([goal])
    if goal.logical or not own or not (context := context.knowing()).is_new(by_determinants, *own):
        return None
    related, before = _Related(context, own), len(context.known)
    operations = {node.op for node in terms_of(goal) if node.shape is None}
    stages = [related.equations()]
    if goal.kind != "=":
        stages += [related.signs(powers=not operations.isdisjoint([ops.POW, REAL_POWER]))]
        stages += [related.tangents()] * (ops.LOG in operations or ops.EXP in operations)
        stages += [related.orders()]
    for stage in stages:
        context.learn(*filter(None, stage))
        if theorem := arithmetic.prove(context, goal):
            return theorem
    return context.prove(goal) if len(context.known) > before else None


def by_invertibility(context: Context, goal: Relation) -> Theorem | None:
    """That a matrix is positive definite, since it is semidefinite and invertible."""
    if goal.kind != "<" or not is_number(goal.lhs, 0) or goal.rhs.op is not ops.EIGMIN:
        return None
    return context.fact(facts.definite_if_invertible, *goal.rhs.args)


def _arguments(relations: list[Relation], *operations: Operation) -> list[Expr]:
    nodes = terms_of(*relations)
    return [node.args[0] for node in nodes if node.op in (ops.DET, *operations)]


class _Related:
    """Some square matrices, with their square factors and those of known determinants."""

    def __init__(self, context: Context, own: list[Expr]) -> None:
        self._context, self._fact = context, partial(context.fact, quick=True)
        self._premises = Premises(context, *map(context.form, own))
        self._premises.complete()
        known = _arguments([theorem.statement for theorem in context.known], ops.EIGMIN)
        near = (M for M in known if self._premises.bears(context.form(M)))
        self._matrices = self._distinct([*own, *near])

    def _distinct(self, matrices: list[Expr]) -> list[Expr]:
        firsts: dict[Form, Expr] = {}
        for M in matrices:
            firsts.setdefault(self._context.form(M), M)
        return list(firsts.values())[:_MOST_MATRICES]

    def equations(self) -> Iterator[Theorem | None]:
        """By how each matrix is written, by products that agree, and by differences of one term."""
        written = list(self._matrices)
        for M in written:
            node = meaning(M)
            if node.op in _FACTORED and len(written) < 2 * _MOST_MATRICES:
                written += (x for x in node.args if x.shape == M.shape and x not in written)
            for theorem in filter(None, self._unfolded(node)):
                self._matrices += _arguments([theorem.statement])
                yield theorem
        identities = list(dict.fromkeys(eye(M.sides[0]) for M in written))
        yield from (self._fact(facts.plain_determinant, identity) for identity in identities)
        self._matrices = self._distinct([*self._matrices, *identities])
        yield from self._products(self._distinct([*self._matrices, *written]))
        for M, N in permutations(self._matrices, 2):
            yield from self._updates(M, N) if M.sides == N.sides else ()

    def _unfolded(self, M: Expr) -> Iterator[Theorem | None]:
        if M.sides == SCALAR:
            yield self._fact(facts.plain_determinant, M)
        elif M.op in (ops.MUL, ops.NEG):
            c, N = M.args if M.op is ops.MUL else (number(-1), *M.args)
            yield self._fact(facts.determinant_of_multiple, c, N)
        elif M.op is ops.DIV:
            yield self._fact(facts.determinant_of_multiple, 1 / M.args[1], M.args[0])
        elif M.op is ops.BLOCK and (M.data, len(M.args)) == (2, 4):
            yield from (self._fact(facts.determinant_of_blocks, *M.args, k) for k in (0, 1))
        form = self._context.form(M)
        seen = [self._context.form(N) for N in self._matrices]
        if form.T != form and (form.T in seen or len(form.terms) == 1):
            yield self._fact(facts.determinant_of_transpose, M, 0)
        if M.complex:
            yield self._fact(facts.determinant_of_transpose, M, 1)

    def _products(self, matrices: list[Expr]) -> Iterator[Theorem | None]:
        context, normal = self._context, self._premises.normal
        equal: dict[Form, list[tuple[Expr, ...]]] = defaultdict(list)
        factors = [M for M in matrices if M.op is not ops.EYE]
        pairs = (pair for pair in product(factors, repeat=2) if pair[0].sides == pair[1].sides)
        for way in [*((M,) for M in matrices), *pairs]:
            ways = equal[normal(context.form(_multiplied(way)).cleared()[0])]
            ways += [way] * (way[::-1] not in ways)
        for ways in (ways for ways in equal.values() if ways[1:]):
            yield from (self._fact(facts.determinant_of_product, *way) for way in ways if way[1:])
            for M, N in pairwise(map(_multiplied, ways)):
                if context.form(M) != context.form(N):
                    same = self._premises.certified(Relation("=", M, N), zero(M.shape))
                    yield same and self._fact(equality.substitution, ops.DET(M), M, N, using=[same])

    def _updates(self, M: Expr, N: Expr) -> Iterator[Theorem | None]:
        ring, change = self._context.ring, self._context.form(M) - self._context.form(N)
        if len(change.terms) == 1:
            (((monomial, word), c),) = change.terms.items()
            for cut in range(1, len(word)):
                X, Y = term(ring, monomial, word[:cut]) * c, ring.word(word[cut:])
                yield self._fact(facts.determinant_of_update, N, ring.expr(X), ring.expr(Y))

    @cached_property
    def _semidefinite(self) -> list[Expr]:
        context, form = self._context, self._context.form
        hermitian = (M for M in self._matrices if form(M).H == form(M) and M.sides != SCALAR)
        return [M for M in hermitian if context.prove(semidefinite(M))]

    def _pairs(self) -> Iterator[tuple[Expr, Expr]]:
        return ((P, Q) for P, Q in permutations(self._semidefinite, 2) if P.sides == Q.sides)

    def signs(self, *, powers: bool) -> Iterator[Theorem | None]:
        """The bounds on each semidefinite matrix alone, and if asked those with n-th powers."""
        context = self._context
        for P in (M for M in self._semidefinite if M.op is not ops.EYE):
            yield self._fact(facts.determinant_is_not_negative, P)
            yield self._fact(facts.determinant_by_trace, P) if powers else None
            floors = (c for c in self._floors(P) if context.prove(c > 0, quick=True))
            proofs = (context.fact(facts.determinant_is_positive, P, c) for c in floors)
            yield next(filter(None, proofs), None)

    def tangents(self) -> Iterator[Theorem | None]:
        """The tangents of log det, and what ties their slopes together."""
        for P in (M for M in self._semidefinite if M.op is not ops.EYE):
            size, slope = ops.SIZE(data=P.sides[0]), real(ops.TRACE(ops.INV(P) @ P))
            yield by_equations(self._context, Relation("=", slope, size))
        yield from (self._fact(facts.logdet_below_tangent, P, Q) for P, Q in self._pairs())

    def orders(self) -> Iterator[Theorem | None]:
        """The determinant grows with the Loewner order."""
        for P, Q in self._pairs():
            if self._context.prove(semidefinite(Q - P)):
                yield self._fact(facts.determinant_is_not_negative, Q - P)
                yield self._fact(facts.determinant_of_sum, P, Q - P)

    def _floors(self, P: Expr) -> list[Expr]:
        """Guesses at c with c𝟙 ⪯ P, from the multiples of the identity in it and in its bounds."""
        ring = self._context.ring
        forms = [self._context.form(P), *(-form for form in self._premises.theorems.values())]
        parts = (
            Form(ring, {term: c for term, c in form.terms.items() if not term[1]})
            for form in forms
            if form.sides == P.sides
        )
        return [*(ring.expr(part) for part in dict.fromkeys(parts) if part.terms), ops.EIGMIN(P)]


def _multiplied(factors: tuple[Expr, ...]) -> Expr:
    return factors[0] @ factors[1] if factors[1:] else factors[0]


_FACTORED = (ops.MATMUL, ops.INV, ops.POW, ops.TRANSPOSE, ops.MUL, ops.DIV, ops.NEG, MATRIX_POWER)
