"""What a hypothesis asks of one variable, when it can be solved for that variable."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from ... import operations as ops
from ...expr.graph import Rewriter, degree, is_affine, sign
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...expr.operation import Operation
from ...expr.sizes import Dims
from ...expr.symmetry import is_symmetric
from ...operations.complexes import KNOWN_REAL
from ...variables import kinds
from .analysis import (
    ONE,
    depends,
    is_zero,
    kind_of,
    negated,
    over,
    split,
    times,
)
from .entries import Bound, entry_bounds


@dataclass(frozen=True)
class Definition:
    """The variable equals `value`."""

    value: Expr


@dataclass(frozen=True)
class Limit:
    """The variable is at least `limit`, or at most; for a matrix, in the Loewner order."""

    limit: Expr
    lower: bool


@dataclass(frozen=True)
class Ball:
    """The variable is within `radius` of `centre` in `norm`, or with `surface`, exactly at it.

    `through` has the square factors, if any, that multiply it first on the left and the right.
    """

    centre: Expr
    radius: Expr
    norm: Operation
    surface: bool = False
    through: tuple[Expr | None, Expr | None] = (None, None)


@dataclass(frozen=True)
class Frame:
    """The variable has orthonormal columns."""


@dataclass(frozen=True)
class Linear:
    """`residual`, which is affine in the variable, is zero.

    If that is too large to solve entry by entry, `correction` is what to take from the variable.
    """

    residual: Expr
    correction: Expr | None = None


@dataclass(frozen=True)
class Scaling:
    """Multiplying the variable by t meets the hypothesis when t^power ≥ ratio, or = ratio."""

    ratio: Expr
    power: Fraction
    equal: bool = False


@dataclass(frozen=True)
class Entries:
    """Some entries are within `bounds`. Where that cannot be used, `otherwise` may say the same."""

    bounds: list[Bound]
    otherwise: Constraint | None


Constraint = Definition | Limit | Ball | Frame | Linear | Scaling | Entries


def solved_for(hypothesis: Relation, variable: Expr, dims: Dims) -> Constraint | None:
    """The hypothesis solved for `variable`, or None. No point that meets it is ever excluded."""
    if variable.data.kind.parametrisation:
        return None
    whole = _as_a_whole(hypothesis, variable, dims)
    if isinstance(whole, Definition) or not (bounds := entry_bounds(hypothesis, variable)):
        return whole
    return Entries(bounds, whole)


def _as_a_whole(hypothesis: Relation, variable: Expr, dims: Dims) -> Constraint | None:
    kind = variable.data.kind
    slack = hypothesis.rhs - hypothesis.lhs
    if (parts := split(slack, variable)) is None or not parts[0]:
        return None
    terms, rest = parts
    equal = hypothesis.kind == "="
    found = None
    # Of all that follows, only scaling is sure to keep the rank down.
    if len(terms) == 1 and not kind.rank:
        ((term, coefficient),) = terms.items()
        limit = negated(over(rest, coefficient))
        if equal:
            found = _equation(term, limit, variable)
        elif (
            term.op is ops.MUL
            and not variable.complex
            and term.args == (variable, Expr(ops.EYE, shape=slack.shape))
        ):
            limit = negated(over(Expr(ops.EIGMIN, (rest,)), coefficient))
            found = Limit(limit, sign(coefficient) > 0) if sign(coefficient) else None
        elif sign(coefficient):
            found = _inequality(term, limit, sign(coefficient) > 0, variable)
    # One number cannot be expected to meet a whole matrix of equations.
    linear = equal and is_affine(slack, variable) and bool(variable.shape or not slack.shape)
    linear &= not (kind.rank or slack.complex or variable.complex)
    # Scaling keeps a matrix semidefinite, and projecting does not.
    if not (found or slack.shape or slack.complex) and (not linear or kind.semidefinite):
        found = _scaling(terms, rest, variable, dims, equal)
    return found or (Linear(slack) if linear else None)


def _equation(term: Expr, value: Expr, variable: Expr) -> Constraint | None:
    if term == variable:
        kind = variable.data.kind
        fits = not kind.diagonal and (not variable.data.kind.symmetric or is_symmetric(value))
        return Definition(value) if fits and (variable.complex or not value.complex) else None
    if (
        variable.data.kind == kinds.general(variable)
        and variable.shape
        and term == variable.H @ variable
        and value.op is ops.EYE
    ):
        return Frame()
    ball = _ball(term, value, variable)
    if ball and ball.norm is ops.FROBENIUS and not variable.data.kind.semidefinite:
        return replace(ball, surface=True)
    return None


def _inequality(term: Expr, limit: Expr, lower: bool, variable: Expr) -> Constraint | None:
    if limit.complex and not variable.complex:
        return None
    if term == variable:
        # A diagonal matrix cannot follow a bound that is not diagonal itself.
        return (
            None if variable.data.kind.diagonal and not _is_diagonal(limit) else Limit(limit, lower)
        )
    if term.args == (variable,) and variable.data.kind.symmetric:
        extremes = [ops.EIGMIN] if lower else [ops.EIGMAX]
        if variable.data.kind.semidefinite:
            extremes.append(ops.SVMIN if lower else ops.NORM)
        if term.op in extremes:
            return Limit(times(limit, Expr(ops.EYE, shape=variable.shape)), lower)
    ball = None if lower else _ball(term, limit, variable)
    return None if ball and variable.data.kind.semidefinite and is_zero(ball.centre) else ball


def _ball(term: Expr, limit: Expr, variable: Expr) -> Ball | None:
    """The ball that `term ≤ limit` describes, if `term` is a distance or its square."""
    term = term.args[0] if term.op is KNOWN_REAL else term
    if term.op is ops.POW and not term.data.terms and term.data.offset == 2:
        term, limit = term.args[0], _root(limit)
        term = term if term.op in (ops.NORM, ops.FROBENIUS) or term.shape else abs(term)
    elif term.op is ops.TRACE and _is_gram(term.args[0]):
        term, limit = Expr(ops.FROBENIUS, term.args[0].args[1:]), _root(limit)
    if term.op not in (ops.NORM, ops.FROBENIUS, ops.ABS) or not (
        parts := split(term.args[0], variable)
    ):
        return None
    if len(parts[0]) != 1:
        return None
    ((image, coefficient),) = parts[0].items()
    centre = negated(over(parts[1], coefficient))
    # Around zero, scaling meets the hypothesis without inverting anything.
    if (through := _factors(image, variable)) is None or (image != variable and is_zero(centre)):
        return None
    if variable.data.kind.symmetric and not (
        _is_diagonal(centre) if variable.data.kind.diagonal else is_symmetric(centre)
    ):
        return None
    if not variable.complex and (centre.complex or image.complex):
        return None
    radius = limit if coefficient in (ONE, number(-1)) else over(limit, abs(coefficient))
    vector = variable.shape is not None and ONE.sides[0] in variable.shape
    norm = ops.FROBENIUS if vector or (variable.complex and not variable.shape) else term.op
    return Ball(centre, radius, norm, through=through)


def _factors(product: Expr, variable: Expr) -> tuple[Expr | None, Expr | None] | None:
    """The square L and R in `product` = L @ `variable` @ R, with None for one that is absent."""
    left = right = None
    while product != variable:
        if product.op is not ops.MATMUL or variable.data.kind != kinds.general(variable):
            return None
        first, second = product.args
        if depends(first, variable) and not depends(second, variable):
            product, factor, right = first, second, second if right is None else second @ right
        else:
            product, factor, left = second, first, first if left is None else left @ first
        if factor.sides[0] != factor.sides[1] or depends(factor, variable):
            return None
    return left, right


def _scaling(
    terms: dict[Expr, Expr], rest: Expr, variable: Expr, dims: Dims, equal: bool
) -> Constraint | None:
    """The constraint of a slack a + b, where a and b are homogeneous of different degrees."""
    groups = {} if is_zero(rest) else {Fraction(0): rest}
    for term, coefficient in terms.items():
        if (power := degree(term, variable, dims)) is None:
            return None
        part = times(coefficient, term)
        groups[power] = groups[power] + part if power in groups else part
    if len(groups) != 2:
        return None
    (q, b), (p, a) = sorted(groups.items(), key=lambda group: not sign(group[1]))
    if not (equal or sign(b)):
        return None
    ratio = Expr(ops.DIV, (negated(b), a))
    if not equal and sign(variable) > 0 and variable.shape is None and sign(a) == -sign(b):
        limit = root(Rewriter({variable: ONE})(ratio), p - q)
        return Limit(limit, lower=(sign(a) > 0) == (p > q))
    if sign(b) > 0 and not equal:
        return Scaling(Expr(ops.DIV, (negated(a), b)), q - p)
    return Scaling(ratio, p - q, equal)


def root(value: Expr, power: Fraction) -> Expr:
    """The t > 0 with t^power = value."""
    if power < 0:
        return 1 / root(value, -power)
    if power.numerator in (1, 2):
        return (value if power.numerator == 1 else _root(value)) ** power.denominator
    return Expr(ops.EXP, (Expr(ops.LOG, (value,)) / power,))


def _root(value: Expr) -> Expr:
    return Expr(ops.SQRT, (value,))


def _is_gram(matrix: Expr) -> bool:
    return matrix.op is ops.MATMUL and matrix.args[0] == matrix.args[1].H


def _is_diagonal(matrix: Expr) -> bool:
    pending = [matrix]
    while pending:
        node = pending.pop()
        if node.op in (ops.ADD, ops.SUB, ops.NEG, ops.MUL, ops.DIV, ops.MATMUL, ops.POW, ops.INV):
            pending += [arg for arg in node.args if arg.shape]
        elif node.op not in (ops.EYE, ops.ZEROS) and kind_of(node) != kinds.DIAGONAL:
            return False
    return True
