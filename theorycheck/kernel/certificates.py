"""Checking that a rational point is a counterexample, from the statement alone."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from itertools import chain

from flint import ctx

from ..claims.propositions import Proposition
from ..errors import NotCertified
from ..expr.complexes import Entry, entry_text
from ..expr.nodes import Expr, Relation
from ..expr.numbers import as_text
from ..expr.sizes import Dims
from ..expr.typeset import latex, text
from ..expr.unrolling import Unroller
from ..lowering.instances import Instance
from ..lowering.real_form import carried, carrier
from ..results import Comparison, Witness
from . import reals
from .culprits import culprit
from .evaluator import Evaluator, Rows
from .reals import OutsideDomain, Real, Undefined
from .rounding import check_rounding

# Bits. A comparison that none of these decides is left undecided, and certifies nothing.
PRECISIONS = (128, 1024)
_DIGITS = 10

Value = Entry | Sequence[Sequence[Entry]]


class _Undecided(NotCertified):
    """The balls were too wide, and more precision might settle it."""


def certify(claim: Proposition, dims: Dims, values: Mapping[str, Value], link: int = 0) -> Witness:
    """The witness that `values` break the claim's `link`, or `NotCertified`.

    It checks the sizes, each variable's domain, every hypothesis and the violation.
    """
    if not 0 <= link < len(claim.links):
        raise NotCertified(f"the conclusion has no link number {link}")
    _check_dims(claim, dims)
    instance = claim.at(dims)
    if values.keys() != (names := {variable.data.name for variable in instance.variables}):
        raise NotCertified(f"the variables are {sorted(names)}, not {sorted(values)}")
    exact = {v: _checked_rows(v, values[v.data.name], dims) for v in instance.variables}
    point = {
        carrier(variable): carried(variable, rows).tolist() for variable, rows in exact.items()
    }
    bits = _check_counterexample(instance, dims, point, link)
    with ctx.workprec(bits + 64):
        at = Evaluator(dims, point)

        def lowered(part: Relation, place: Dims) -> Relation:
            return instance.real.relation(Unroller(place).relation(part))

        shown, place = culprit(claim.links[link], dims, lambda *part: at.holds(lowered(*part)))
        relation = instance.real.relation(instance.links[link])
        if shown is not None and claim.links[link].logical:
            relation = lowered(Relation("=", *shown.rhs.args) if shown.logical else shown, place)
        slack, lhs, rhs = at.slack(relation), at.size(relation.lhs), at.size(relation.rhs)
        scale = max(abs(reals.to_fraction(lhs)), abs(reals.to_fraction(rhs)))
        margin = reals.to_fraction(slack) / scale if scale else Fraction(0)
    # Enough digits to show where the two sides part.
    digits = max(_DIGITS, len(as_text(Fraction(1 // abs(margin)))) + 3) if margin else _DIGITS
    return Witness(
        dims=dict(dims),
        values={
            variable.data.name: [list(map(entry_text, row)) for row in rows]
            if variable.shape
            else entry_text(rows[0][0])
            for variable, rows in sorted(exact.items(), key=lambda item: _stem(item[0]))
        },
        link=link,
        indices={name: value for name, value in place.items() if name not in dims},
        comparison=_described(shown) if claim.links[link].logical else None,
        lhs="" if shown is None else _decimal(lhs, digits),
        rhs="" if shown is None else _decimal(rhs, digits),
        margin=float(margin),
    )


def _check_counterexample(
    claim: Instance, dims: Dims, point: Mapping[Expr, Rows], link: int
) -> int:
    """Check a well-formed point. Returns the precision that sufficed, or raises `NotCertified`."""
    failure = NotCertified()
    for bits in PRECISIONS:
        with ctx.workprec(bits):
            try:
                if claim.rounded:
                    check_rounding(claim, dims, point, link)
                at = Evaluator(dims, point)
                _require(claim, at, [claim.links[link]], False, "the conclusion")
                _require(claim, at, claim.conditions, True, "the hypothesis")
            except _Undecided as undecided:
                failure = undecided
            else:
                return bits
    raise failure


def _described(comparison: Relation | None) -> Comparison | None:
    if comparison is None:
        return None
    sides = comparison.rhs.args if comparison.logical else (comparison.lhs, comparison.rhs)
    by_norms = any(side.shape or side.complex for side in sides)
    return Comparison(text=text(comparison), tex=latex(comparison), matrices=by_norms)


def _require(
    claim: Instance, at: Evaluator, relations: Iterable[Relation], expected: bool, role: str
) -> None:
    for relation in relations:
        try:
            truth = at.holds(claim.real.relation(relation))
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
    if any(size.at(dims) < 0 for size in claim.size_constraints):
        raise NotCertified(f"a matrix is empty, or the sizes break a hypothesis, at {dict(dims)}")


def _checked_rows(variable: Expr, value: Value, dims: Dims) -> list[list[Entry]]:
    name, kind = variable.data.name, variable.data.kind
    rows = list(map(list, value)) if isinstance(value, Sequence) else [[value]]
    height, width = (side.at(dims) for side in variable.sides)
    if isinstance(value, Sequence) != bool(variable.shape) or [*map(len, rows)] != [width] * height:
        expected = f"a {height}×{width} matrix" if variable.shape else "a scalar"
        raise NotCertified(f"{name} is not {expected}")
    if not kind.complex and any(entry.imag for row in rows for entry in row):
        raise NotCertified(f"{name} is not real")
    mirrored = zip(chain(*rows), chain(*zip(*rows, strict=True)), strict=True)
    if kind.symmetric and any((a.real, a.imag) != (b.real, -b.imag) for a, b in mirrored):
        raise NotCertified(f"{name} is not {'Hermitian' if kind.complex else 'symmetric'}")
    if kind.diagonal and any(entry.real for i, row in enumerate(rows) for entry in row[:i]):
        raise NotCertified(f"{name} is not diagonal")
    return rows


def _stem(variable: Expr) -> str:
    """A name without its subscripts, so that sorting keeps a family's members in their order."""
    return str(variable.data.name.partition("[")[0])


def _decimal(value: Real, digits: int) -> str:
    exact = reals.to_fraction(value)
    with localcontext(prec=digits):
        return f"{Decimal(exact.numerator) / exact.denominator:g}"
