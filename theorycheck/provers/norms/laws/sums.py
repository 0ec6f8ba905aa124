"""The laws of sums, multiples and equations."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations
from typing import TYPE_CHECKING

from ....expr.nodes import Expr
from ....expr.operands import number
from ....expr.operation import Operation
from ....kernel.facts import equality, norms, spectra
from ....kernel.proofs.theorems import Theorem
from ....operations import EIGMAX, EIGMIN, NORM, RANK, SVMIN, TRACE
from ...terms import UNIT
from ..quantities import EXTREMES, Matrix, measure
from .statements import Part, Reason, Term, at_most, equal, gauges_of

if TYPE_CHECKING:
    from ..pool import Pool


def of_sum(pool: Pool, whole: Matrix, parts: Sequence[Part], both_ways: bool = True) -> None:
    """Bound a sum by its parts, and with `both_ways` each part by the sum and the others."""
    matrices = [part.matrix for part in parts]
    if whole in matrices:
        return
    whole.sums.append(parts)
    vanishing = [Part(-1, UNIT, whole), *parts]
    for place, head in enumerate(vanishing if both_ways else vanishing[:1]):
        rest = [part.times(-head.sign) for part in vanishing[:place] + vanishing[place + 1 :]]
        head = Part(1, head.weight, head.matrix)
        only = None if both_ways else whole
        _triangle(pool, head, rest, only)
        if all(part.matrix.is_hermitian for part in vanishing):
            for sign in EXTREMES:
                _weyl(head.times(sign), [part.times(sign) for part in rest], only)
    if RANK in pool.gauges:
        ranks = [matrix[RANK] for matrix in matrices]
        at_most(whole[RANK], ranks, (norms.rank_of_multiples, *parts))
    if TRACE in pool.gauges and whole.is_square:
        equal(whole[TRACE], [Term((p.matrix[TRACE],), p.weight, p.sign) for p in parts])
    if len(parts) == 2 and both_ways:
        _sylvester(pool, whole, parts)


def _size(gauge: Operation, part: Part) -> Term:
    return Term((part.matrix[gauge],), part.weight)


def _triangle(pool: Pool, head: Part, rest: list[Part], only: Matrix | None) -> None:
    for p, gauge in gauges_of(pool, head.matrix):
        scaled: list[Reason] = [] if head.weight == UNIT else [(norms.scaling, p, head)]
        for parts in permutations(rest) if gauge is SVMIN and not rest[2:] else [rest]:
            others = [_size(NORM if gauge is SVMIN else gauge, part) for part in parts[1:]]
            reasons = [(norms.triangle if others else norms.scaling, p, *parts), *scaled]
            bound = [_size(gauge, parts[0]), *others]
            at_most(_size(gauge, head), bound, *reasons, only=only and only[gauge], routine=True)


def _top(part: Part) -> Term:
    return Term((part.matrix[EXTREMES[part.sign]],), part.weight, part.sign)


def _weyl(head: Part, rest: list[Part], only: Matrix | None) -> None:
    reasons: list[Reason] = [(spectra.weyl, *rest)]
    if head.sign < 0 or head.weight != UNIT:
        reasons.append((spectra.scaled_eigenvalue, head))
    solved = only and only[EXTREMES[head.sign]]
    at_most(_top(head), list(map(_top, rest)), *reasons, only=solved)


def _sylvester(pool: Pool, whole: Matrix, parts: Sequence[Part]) -> None:
    """LX + XR is no smaller than the least eigenvalues of L and R allow."""
    for left, right in permutations(parts):
        pairs = ((a, b) for a in left.matrix.products for b in right.matrix.products)
        for (L, X, *more), (Y, R, *others) in pairs:
            if X is Y and L.is_hermitian and R.is_hermitian and not more + others:
                L, R = (pool.sum([Part(p.sign, p.weight, H)]) for p, H in ((left, L), (right, R)))
                for p, gauge in gauges_of(pool, X):
                    least = [Term((H[EIGMIN], X[gauge])) for H in (L, R)]
                    if p:
                        at_most(least, whole[gauge], (spectra.sylvester, p, L, X, R))


def of_multiple(pool: Pool, whole: Matrix, coefficient: Expr, matrix: Matrix) -> None:
    """A multiple by a scalar of no one sign."""
    for p, gauge in gauges_of(pool, whole):
        scaled = Term((matrix[gauge],), abs(coefficient))
        equal(whole[gauge], scaled, (norms.homogeneity, p, coefficient, matrix), routine=True)


def of_equation(pool: Pool, equation: Theorem) -> None:
    """Equal matrices have equal quantities."""
    old, new = equation.statement.lhs, equation.statement.rhs
    left, right = pool.matrix(old), pool.matrix(new)
    gauges = [gauge for _, gauge in gauges_of(pool, left)]
    gauges += [EIGMAX, EIGMIN] * (left.is_hermitian and right.is_hermitian)
    gauges += [RANK] * (RANK in pool.gauges) + [TRACE] * (TRACE in pool.gauges and left.is_square)
    for gauge in gauges if left is not right else ():
        replaced = equality.substitution, measure(gauge, old), old, new
        equal(left[gauge], right[gauge], equation, replaced, routine=True)


def of_order(pool: Pool, order: Theorem) -> None:
    """The gap of a Loewner inequality has no negative eigenvalue."""
    lesser, greater = order.statement.lhs, order.statement.rhs
    for sign, matrix, level in ((1, lesser, greater), (-1, greater, lesser)):
        if (height := pool.level(pool.matrix(level))) is not None:
            head = Term((pool.matrix(matrix)[EXTREMES[sign]],), sign=sign)
            reason = spectra.eigenvalue_by_order, sign, matrix, height
            return at_most(head, Term((), height, sign), reason)
    gap = pool.matrix(order.gap)
    return at_most([], gap[EIGMIN], (spectra.eigenvalue_by_order, -1, gap, number(0)))
