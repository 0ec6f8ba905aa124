"""Checking that a rational point, or some point of a box, is a counterexample to a claim."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from itertools import chain

from flint import arb, ctx, fmpq

from ..claims.propositions import Proposition
from ..errors import NotCertified
from ..expr.complexes import Entry, entry_text
from ..expr.graph import sides, walk
from ..expr.nodes import Expr, Relation
from ..expr.numbers import as_text
from ..expr.sizes import Dims
from ..expr.typeset import latex, text
from ..expr.unrolling import Unroller
from ..lowering.instances import Instance
from ..lowering.real_form import carried, carrier
from ..lowering.supports import distributions
from ..operations import logic
from ..operations.maps import RIP
from ..operations.probability.laws import ATOMS
from ..operations.quantifiers import BINDERS
from ..results import Comparison, Witness
from . import reals
from .culprits import compared, culprit
from .entries import free_entries
from .evaluator import FINE, Evaluator, Rows
from .existence import Box, BoxEvaluator, prove_solution
from .obligations import discharge
from .proofs.records import Record
from .reals import OutsideDomain, Real, Undefined
from .rounding import check_broken_as_meant, check_rounding

# Bits. A comparison that none of these decides is left undecided, and certifies nothing.
PRECISIONS = (128, FINE)
# The fewest digits that a side is shown with, and bits that it is known to.
_DIGITS, _SPARE = 10, 64

Value = Entry | Sequence[Sequence[Entry]]


class _Undecided(NotCertified):
    """The balls were too wide, and more precision might settle it."""


def certify(
    claim: Proposition,
    dims: Dims,
    values: Mapping[str, Value],
    link: int = 0,
    radius: Fraction = Fraction(0),
    unknowns: Mapping[str, Sequence[Sequence[int]]] | None = None,
    proofs: Mapping[str, Record] = {},
) -> Witness:
    """The witness that `values` break the claim's `link`, or `NotCertified`.

    It checks the sizes, each variable's domain, every hypothesis and the violation. With a
    `radius`, it is some point that does so, whose `unknowns` are within that of the values.
    `proofs` are of the bounds on inner problems that have no closed form.
    """
    if not 0 <= link < len(claim.links):
        raise NotCertified(f"the conclusion has no link number {link}")
    _check_dims(claim, dims)
    instance = claim.instance(dims)
    if values.keys() != _names(instance):
        twins = (instance.owing, instance.wary)
        instance = next((t for t in twins if t and values.keys() == _names(t)), instance)
    if values.keys() != (names := _names(instance)):
        raise NotCertified(f"the variables are {sorted(names)}, not {sorted(values)}")
    exact = {v: _checked_rows(v, values[v.data.name], dims) for v in instance.variables}
    point = {
        carrier(variable): carried(variable, rows).tolist() for variable, rows in exact.items()
    }
    box = _checked_box(point, dims, radius, unknowns or {}) if radius or unknowns else None
    at, bits = _check_counterexample(instance, dims, point, link, box)
    if box and instance.obligations:
        raise NotCertified("an inner problem cannot be settled on a box")
    discharge(instance, point, link, proofs)
    # Only as it was lowered does a link say at which inner points it fails.
    inner = any(node.op in (*BINDERS, RIP) for node in walk(sides([claim.links[link]])))
    broken = (instance if inner else claim).links[link]

    def truth(part: Relation, place: Dims) -> bool | None:
        return _holds(instance, at, instance.answered.relation(Unroller(place).relation(part)))

    with ctx.workprec(bits):
        shown, place = culprit(broken, dims, truth)
        relation = instance.real.relation(instance.links[link])
        if shown is not None and broken.logical:
            relation = instance.answered.relation(compared(shown, place, truth))
            relation = instance.real.relation(relation)
        slack, lhs, rhs = measures = _measured(at, relation)
    if any(isinstance(x, arb) and x.rel_accuracy_bits() < _SPARE for x in measures):
        with ctx.workprec(bits + _SPARE):
            slack, lhs, rhs = _measured(_evaluator(dims, point, box), relation)
    slack, lhs, rhs = (x if reals.sign(x) else fmpq(0) for x in (slack, lhs, rhs))
    scale = max(abs(reals.to_fraction(lhs)), abs(reals.to_fraction(rhs)))
    margin = reals.to_fraction(slack) / scale if scale else Fraction(0)
    # Enough digits to show where the two sides part.
    digits = max(_DIGITS, len(as_text(Fraction(1 // abs(margin)))) + 3) if margin else _DIGITS
    spelled: dict[str, str | list[list[str]]] = {
        variable.data.name: [list(map(entry_text, row)) for row in rows]
        if variable.shape
        else entry_text(rows[0][0])
        for variable, rows in sorted(exact.items(), key=lambda item: _stem(item[0]))
    }
    return Witness(
        dims=dict(dims),
        values=spelled,
        laws=distributions(claim.variables, dims, spelled),
        link=link,
        indices={name: value for name, value in place.items() if name not in dims},
        comparison=_described(shown) if inner or broken.logical else None,
        lhs="" if shown is None else _decimal(lhs, digits),
        rhs="" if shown is None else _decimal(rhs, digits),
        margin=float(margin),
        proofs=dict(proofs),
        radius=as_text(radius) if box else "",
        unknowns={name: [*map(list, cells)] for name, cells in (unknowns or {}).items()},
    )


def _names(claim: Instance) -> set[str]:
    return {variable.data.name for variable in claim.variables}


def _check_counterexample(
    claim: Instance, dims: Dims, point: Mapping[Expr, Rows], link: int, box: Box | None
) -> tuple[Evaluator, int]:
    """The evaluator and the precision that show a well-formed point to be one, if any do."""
    failure = NotCertified()
    for bits in PRECISIONS[-1:] if box else PRECISIONS:
        with ctx.workprec(bits):
            try:
                if claim.rounded and not box:
                    check_rounding(claim, dims, point, link)
                at = _evaluator(dims, point, box)
                _require(claim, at, [claim.links[link]], False, "the conclusion")
                _require(claim, at, claim.conditions, True, "the hypothesis")
                if isinstance(at, BoxEvaluator):
                    prove_solution(at)
                    if claim.rounded:
                        check_broken_as_meant(claim, dims, point, link)
            except _Undecided as undecided:
                failure = undecided
            else:
                return at, bits
    raise failure


def _evaluator(dims: Dims, point: Mapping[Expr, Rows], box: Box | None) -> Evaluator:
    return BoxEvaluator(dims, point, box) if box else Evaluator(dims, point)


def _measured(at: Evaluator, relation: Relation) -> tuple[Real, Real, Real]:
    return at.slack(relation), at.size(relation.lhs), at.size(relation.rhs)


def _described(comparison: Relation | None) -> Comparison | None:
    if comparison is None:
        return None
    parts = walk([logic.truth(comparison)], children=lambda node: node.args * node.op.logical)
    by_norms = any(side.shape or side.complex for side in parts)
    return Comparison(text=text(comparison), tex=latex(comparison), matrices=by_norms)


def _holds(claim: Instance, at: Evaluator, relation: Relation) -> bool | None:
    if isinstance(at, BoxEvaluator):
        relation = at.assuming(relation, claim.real)
    return at.holds(claim.real.relation(relation))


def _require(
    claim: Instance, at: Evaluator, relations: Iterable[Relation], expected: bool, role: str
) -> None:
    for relation in relations:
        try:
            truth = _holds(claim, at, relation)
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
        # The most atoms is a limit of the search, and no part of the claim.
        if dims[dim.name] < dim.low or (
            dims[dim.name] > dim.high and not (claim.supports and dim == ATOMS)
        ):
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
    if not kind.complex and any(entry.imag for entry in chain(*rows)):
        raise NotCertified(f"{name} is not real")
    mirrored = zip(chain(*rows), chain(*zip(*rows, strict=True)), strict=True)
    if kind.symmetric and any(a.real != b.real or a.imag != -b.imag for a, b in mirrored):
        raise NotCertified(f"{name} is not {'Hermitian' if kind.complex else 'symmetric'}")
    if kind.diagonal and any(entry.real for i, row in enumerate(rows) for entry in row[:i]):
        raise NotCertified(f"{name} is not diagonal")
    return rows


def _checked_box(
    variables: Iterable[Expr],
    dims: Dims,
    radius: Fraction,
    cells: Mapping[str, Sequence[Sequence[int]]],
) -> Box:
    """A box whose points all have the symmetry that was declared."""
    unknowns = [
        entry
        for variable in variables
        for entry in free_entries(variable, dims)
        if [entry.row, entry.column] in map(list, cells.get(variable.data.name, ()))
    ]
    if not (radius > 0 and 0 < len(unknowns) == sum(map(len, cells.values()))):
        raise NotCertified("a box needs a radius, and unknowns that are free entries of variables")
    return Box(unknowns, radius)


def _stem(variable: Expr) -> str:
    """A name without its subscripts, so that sorting keeps a family's members in their order."""
    return str(variable.data.name.partition("[")[0])


def _decimal(value: Real, digits: int) -> str:
    exact = reals.to_fraction(value)
    with localcontext(prec=digits):
        return f"{Decimal(exact.numerator) / exact.denominator:g}"
