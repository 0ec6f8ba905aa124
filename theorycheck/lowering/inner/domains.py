"""The set that an inner problem ranges over, sorted into the kinds that have closed forms."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import TypeVar

from ... import operations as ops
from ...expr.graph import Rewriter, Signs
from ...expr.nodes import Expr, Relation
from ...expr.operands import is_number, number, zero
from ...operations.complexes import KNOWN_REAL
from ...operations.elementary import sqrt
from ...operations.entries import DIAGONAL, DIAGONAL_MATRIX, SLICE
from ...operations.gathering import extent, places
from ...operations.leaves import eye
from ...operations.logic import COMPARISON, NE, TRUE, WHERE
from ...operations.piecewise import maximum
from ...variables import kinds
from .folding import divided, minus, plus, rational, scaled
from .logic import met
from .norms import is_norm
from .polynomials import Affine, Coordinates
from .spelling import canonical

Sort = TypeVar("Sort")

_MOST_SUPPORTS = 70


@dataclass(frozen=True)
class Ball:
    """`norm`, which is of the variable less any `centre`, is related by `kind` to `radius`."""

    norm: Expr
    centre: Expr | None
    radius: Expr
    kind: str
    inhabited: Expr


@dataclass(frozen=True)
class Limit:
    """One entry of the variable is at least `value`, or at most."""

    place: int
    value: Expr
    lower: bool
    strict: bool


@dataclass(frozen=True)
class Rank:
    """The rank is at most `most`, or `exactly` that."""

    most: int
    exactly: bool = False


@dataclass(frozen=True)
class Sparsity:
    """The variable is zero outside one of the `supports`."""

    supports: tuple[tuple[int, ...], ...]


class Puncture:
    """The variable is not zero."""


Restriction = Ball | Limit | Rank | Sparsity | Puncture | Affine


class Domain:
    """The values of `variables` that meet relations, each of which involves one of them.

    `signs` knows what the claim's hypotheses say of its own variables.
    """

    def __init__(self, variables: Sequence[Expr], given: Iterable[Relation], signs: Signs) -> None:
        self.variables, self.signs, self.z = list(variables), signs, Coordinates(variables)
        self.x, self.kind, relations = variables[0], variables[0].data.kind, dict.fromkeys(given)
        read = {relation: self._read(relation) for relation in [*relations, *self._declared()]}
        self.restrictions = {r: each for r, each in read.items() if not self._is_idle(each)}
        """What each relation says, with those of the declarations. None is anything else."""
        self.given = [relation for relation in relations if relation in self.restrictions]

    def changed(self, added: Iterable[Relation] = (), dropped: Sequence[Relation] = ()) -> Domain:
        """The domain with other relations."""
        return Domain(
            self.variables, [*(r for r in self.given if r not in dropped), *added], self.signs
        )

    def only(self, *sorts: type) -> bool:
        """Whether every restriction is of one of these sorts."""
        return all(isinstance(each, sorts) for each in self.restrictions.values())

    def of(self, sort: type[Sort]) -> list[Sort]:
        """The restrictions of one sort."""
        return [each for each in self.restrictions.values() if isinstance(each, sort)]

    @property
    def is_flat(self) -> bool:
        """Whether the variables' kinds are linear spaces."""
        own = (variable.data.kind for variable in self.variables)
        return not any(k.semidefinite or k.orthonormal or k.stochastic or k.whole for k in own)

    @property
    def is_whole_space(self) -> bool:
        """Whether it is a linear space, perhaps without 0."""
        return self.is_flat and self.only(Puncture)

    @property
    def is_closed(self) -> bool:
        """Whether no relation is strict."""
        return not any(r.kind == "<" or r.logical for r in self.given)

    @cached_property
    def freed(self) -> Rewriter:
        """Puts for each variable one that ranges over the linear space in which it lies."""
        return Rewriter({x: _spanning(x) for x in self.variables})

    def equations(self) -> list[Affine]:
        """The affine expressions that vanish, with those that make a matrix symmetric."""
        gaps = [
            x - (DIAGONAL_MATRIX(DIAGONAL(x)) if x.data.kind.diagonal else x.T)
            for x in self.variables
            if x.data.kind.symmetric and not x.complex and extent(x)[0] > 1
        ]
        return [*self.of(Affine), *filter(None, map(self.z.affine, gaps))]

    def terms(self, expr: Expr) -> tuple[dict[Expr, Expr], Expr]:
        """`expr` as a sum: each term in the variables with its coefficient, and the rest."""
        found: dict[Expr, Expr] = {}
        rest, pending = [], [(number(1), expr)]
        while pending:
            factor, node = pending.pop()
            first, last = (node.args[0], node.args[-1]) if node.args else (node, node)
            if not self.z.depends(node):
                rest += [scaled(factor, node)] * (node != zero(node.shape))
            elif node.op in (ops.ADD, ops.SUB):
                pending += [
                    (factor if node.op is ops.ADD else minus(factor), last),
                    (factor, first),
                ]
            elif node.op is ops.NEG:
                pending.append((minus(factor), first))
            elif node.op is ops.MUL and not self.z.depends(first):
                pending.append((scaled(factor, first), last))
            elif node.op in (ops.MUL, ops.DIV) and not (self.z.depends(last) or last.shape):
                pending.append(((scaled if node.op is ops.MUL else divided)(factor, last), first))
            else:
                found[node] = plus(found[node], factor) if node in found else factor
        return found, sum(rest[1:], rest[0]) if rest else zero(expr.shape)

    def _declared(self) -> list[Relation]:
        found = []
        for x in self.variables:
            low, high, rank = x.data.low, x.data.high, x.data.kind.rank
            found += [] if low is None else [number(low) <= x]
            found += [] if high is None else [x <= number(high)]
            if rank is not None and rank.offset < min(extent(x)):
                found.append(ops.RANK(x) <= rank.offset)
        return found

    def _is_idle(self, restriction: Restriction | None) -> bool:
        if isinstance(restriction, Sparsity):
            return len(restriction.supports) == 1
        if isinstance(restriction, Rank):
            return not restriction.exactly and restriction.most >= min(extent(self.x))
        return False

    def _read(self, relation: Relation) -> Restriction | None:
        lhs, rhs, x = relation.lhs, relation.rhs, self.x
        if relation.kind == "=" and not self.z.depends(lhs):
            lhs, rhs = rhs, lhs
        if not self.variables[1:]:
            if rhs.op is NE and rhs.args in ((x, zero(x.shape)), (zero(x.shape), x)):
                return Puncture()
            if relation.kind == "<" and is_number(lhs, 0) and self._ball(rhs, lhs, "<", plain=True):
                return Puncture()
            if not self.z.depends(rhs) and (found := self._bounded(lhs, rhs, relation.kind)):
                return found
            if relation.kind in ("<", "<=") and (limit := self._limit(relation)):
                return limit
        return self.z.affine(lhs - rhs) if relation.kind == "=" else None

    def _bounded(self, lhs: Expr, limit: Expr, kind: str) -> Restriction | None:
        """What it means that `lhs` is at most, below or at a limit."""
        x = self.x
        if kind == "loewner":
            below_one = self.kind.semidefinite and (lhs, limit) == (x, eye(x.sides[0]))
            return self._ball(canonical(ops.NORM(x)), number(1), "<=") if below_one else None
        if rational(limit) is not None and limit.data.denominator == 1:
            counts = lhs == ops.TRACE.unchecked(x) and self.kind.name == "projection"
            if counts or (lhs.op is ops.RANK and lhs.args == (x,)):
                return Rank(int(limit.data) - (kind == "<"), kind == "=")
            if kind == "<=" and (sparsity := self._sparsity(lhs, int(limit.data))):
                return sparsity
        if self.kind.semidefinite and _real(lhs) == ops.TRACE.unchecked(x):
            lhs = canonical(ops.NUCLEAR(x))
        return self._ball(lhs, limit, kind)

    def _limit(self, relation: Relation) -> Limit | None:
        terms, rest = self.terms(relation.rhs - relation.lhs)
        (entry, factor), *others = terms.items()
        if others or not self._place(entry) or not (slope := rational(factor)):
            return None
        return Limit(
            self._place(entry) - 1, divided(rest, minus(factor)), slope > 0, relation.kind == "<"
        )

    def _ball(self, lhs: Expr, limit: Expr, kind: str, *, plain: bool = False) -> Ball | None:
        squared = lhs.op is ops.POW and lhs.data.offset == 2
        if not is_norm(norm := lhs.args[0] if squared else lhs) or any(
            map(self.z.depends, norm.args[1:])
        ):
            return None
        terms, rest = self.terms(norm.args[0])
        if terms not in ({self.x: number(1)}, {self.x: number(-1)}):
            return None
        centre = None if rest == zero(rest.shape) else scaled(minus(terms[self.x]), rest)
        if centre is not None and (plain or self.kind.symmetric or centre.complex > self.x.complex):
            return None
        room = met(Relation("<" if kind == "<" else "<=", number(0), limit))
        inhabited = TRUE if kind != "<" and self.signs(limit) > 0 else room
        if squared and not is_number(limit, 1):
            # An empty ball needs a radius too, or what is said of it would have no value.
            limit = sqrt(limit if self.signs(limit) > 0 else maximum(limit, 0))
        return Ball(norm, centre, limit, kind, inhabited)

    def _place(self, expr: Expr) -> int:
        """The number, from 1, of the entry of the variable that `expr` is, or else 0."""
        if self.x.complex or self.kind.symmetric or expr.shape:
            return 0
        if expr.op is SLICE and expr.args == (self.x,):
            return int(places(self.x)[tuple(start.offset for start, _ in expr.data)])
        return int(expr == self.x)

    def _sparsity(self, count: Expr, most: int) -> Sparsity | None:
        """The largest supports, if `count` is the number of entries that are not zero."""
        size = places(self.x).size
        if count.op is not ops.RANK or count.args[0] != DIAGONAL_MATRIX.unchecked(self.x):
            terms, rest = self.terms(count)
            counted = sorted(self._counted(term) * is_number(k, 1) for term, k in terms.items())
            if counted != list(range(1, size + 1)) or not is_number(rest, 0):
                return None
        if most < 1 or math.comb(size, min(most, size)) > _MOST_SUPPORTS:
            return None
        return Sparsity(tuple(combinations(range(size), min(most, size))))

    def _counted(self, term: Expr) -> int:
        """The number of the entry of which `term` says whether it is other than zero, or else 0."""
        if term.op is not WHERE or {*term.args[1:]} != {number(0), number(1)}:
            return 0
        test, one = term.args[0], is_number(term.args[1], 1)
        if test.op is COMPARISON and test.data == "<" and one and is_number(test.args[0], 0):
            return self._place(test.args[1].args[0]) if test.args[1].op is ops.ABS else 0
        says = test.op is NE if one else test.op is COMPARISON and test.data == "="
        return self._place(test.args[0]) if says and is_number(test.args[1], 0) else 0


def _spanning(x: Expr) -> Expr:
    kind = x.data.kind
    if kind.semidefinite:
        kind = kinds.HERMITIAN if x.complex else kinds.SYMMETRIC
    elif not kind.symmetric:
        kind = kinds.general(x)
    return replace(x, data=replace(x.data, kind=kind, low=None, high=None))


def _real(expr: Expr) -> Expr:
    return expr.args[0] if expr.op is KNOWN_REAL else expr
