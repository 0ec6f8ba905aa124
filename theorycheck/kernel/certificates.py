"""Checking that a rational point is a counterexample, from the statement alone."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import lru_cache

from flint import ctx

from ..claims.propositions import Proposition
from ..errors import NotCertified
from ..expr.graph import walk
from ..expr.nodes import Expr, Relation
from ..expr.numbers import as_text
from ..expr.sizes import Dims, Size
from ..results import Witness
from . import reals
from .evaluator import Evaluator, Rows
from .reals import OutsideDomain, Real, Undefined
from .rounding import check_rounding

# Bits. A comparison that none of these decides is left undecided, and certifies nothing.
PRECISIONS = (128, 1024)
_DIGITS = 10


class _Undecided(NotCertified):
    """The balls were too wide, and more precision might settle it."""


def certify(
    claim: Proposition, dims: Dims, values: Mapping[str, Fraction | Rows], link: int = 0
) -> Witness:
    """The witness that `values` break the claim's `link`, or `NotCertified`.

    It checks the sizes, each variable's domain, every hypothesis and the violation.
    """
    if not 0 <= link < len(claim.links):
        raise NotCertified(f"the conclusion has no link number {link}")
    _check_dims(claim, dims)
    if values.keys() != (names := {variable.data.name for variable in claim.variables}):
        raise NotCertified(f"the variables are {sorted(names)}, not {sorted(values)}")
    point = {v: _checked_rows(v, values[v.data.name], dims) for v in claim.variables}
    bits = check_counterexample(claim, dims, point, link)
    relation = claim.links[link]
    with ctx.workprec(bits + 64):
        at = Evaluator(dims, point)
        slack, lhs, rhs = at.slack(relation), at.size(relation.lhs), at.size(relation.rhs)
        scale = max(abs(reals.to_fraction(lhs)), abs(reals.to_fraction(rhs)))
        margin = reals.to_fraction(slack) / scale if scale else Fraction(0)
    # Enough digits to show where the two sides part.
    digits = max(_DIGITS, len(as_text(Fraction(1 // abs(margin)))) + 3) if margin else _DIGITS
    return Witness(
        dims=dict(dims),
        values={
            variable.data.name: [list(map(as_text, row)) for row in rows]
            if variable.shape
            else as_text(rows[0][0])
            for variable, rows in sorted(point.items(), key=lambda item: item[0].data.name)
        },
        link=link,
        lhs=_decimal(lhs, digits),
        rhs=_decimal(rhs, digits),
        margin=float(margin),
    )


def check_counterexample(
    claim: Proposition, dims: Dims, point: Mapping[Expr, Rows], link: int
) -> int:
    """Check a well-formed point. Returns the precision that sufficed, or raises `NotCertified`."""
    failure = NotCertified()
    for bits in PRECISIONS:
        with ctx.workprec(bits):
            try:
                if claim.rounded:
                    check_rounding(claim, dims, point, link)
                at = Evaluator(dims, point)
                _require(at, [claim.links[link]], False, "the conclusion")
                _require(at, claim.conditions, True, "the hypothesis")
            except _Undecided as undecided:
                failure = undecided
            else:
                return bits
    raise failure


def _require(at: Evaluator, relations: Iterable[Relation], expected: bool, role: str) -> None:
    for relation in relations:
        try:
            truth = at.holds(relation)
        except Undefined as error:
            failure = NotCertified if isinstance(error, OutsideDomain) else _Undecided
            raise failure(f"in {role}, {error}") from None
        if truth is None:
            raise _Undecided(f"{role} {_brief(relation)} is too close to equality to decide")
        if truth != expected:
            raise NotCertified(f"{role} {_brief(relation)} {'holds' if truth else 'fails'} there")


@lru_cache(maxsize=256)
def _brief(relation: Relation) -> str:
    return f"{relation!r:.80}"


def _check_dims(claim: Proposition, dims: Dims) -> None:
    if dims.keys() != (names := {dim.name for dim in claim.dims}):
        raise NotCertified(f"the dimensions are {sorted(names)}, not {sorted(dims)}")
    for dim in claim.dims:
        if not dim.low <= dims[dim.name] <= dim.high:
            raise NotCertified(f"{dim.name} = {dims[dim.name]} is outside {dim.low} to {dim.high}")
    sizes: set[Size] = {side for node in walk(claim.roots) for side in node.sides}
    if any(size.at(dims) < 1 for size in sizes):
        raise NotCertified(f"a matrix has no rows or no columns at {dict(dims)}")


def _checked_rows(variable: Expr, value: Fraction | Rows, dims: Dims) -> Rows:
    name, kind = variable.data.name, variable.data.kind
    rows = value if isinstance(value, list) else [[value]]
    height, width = (side.at(dims) for side in variable.sides)
    if isinstance(value, list) != bool(variable.shape) or [*map(len, rows)] != [width] * height:
        expected = f"a {height}×{width} matrix" if variable.shape else "a scalar"
        raise NotCertified(f"{name} is not {expected}")
    if variable.data.kind.symmetric and rows != [
        list(column) for column in zip(*rows, strict=True)
    ]:
        raise NotCertified(f"{name} is not symmetric")
    if kind.diagonal and any(any(row[:i]) for i, row in enumerate(rows)):
        raise NotCertified(f"{name} is not diagonal")
    return rows


def _decimal(value: Real, digits: int) -> str:
    exact = reals.to_fraction(value)
    with localcontext(prec=digits):
        return f"{Decimal(exact.numerator) / exact.denominator:g}"
