"""What a theorem says as polynomial facts, and what is true of an atom by its definition."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from ... import operations as ops
from ...expr.nodes import Expr, Relation
from ...expr.operands import is_number
from ...expr.operation import never_negative
from ...expr.sizes import Compound, Size
from ...kernel import facts as trusted
from ...kernel.facts import DEFINING, scalars
from ...kernel.proofs import rules
from ...kernel.proofs.conditions import is_evident
from ...kernel.proofs.forms import SCALAR
from ...kernel.proofs.limits import Rejected
from ...kernel.proofs.signs import gap
from ...kernel.proofs.theorems import Kernel, Theorem
from ...operations.complexes import imag, real
from ...operations.leaves import meaning
from ..context import terms_of
from .atoms import atoms_of
from .searching.certificates import DEFINITION, Certificate, Fact, by_fact
from .searching.polynomials import Poly, TooLarge, monomial

_NORMS = (ops.NORM, ops.FROBENIUS, ops.ABS)
_EXTREMA = {
    ops.MAX: (scalars.maximum_above, scalars.maximum_cases),
    ops.MIN: (scalars.minimum_below, scalars.minimum_cases),
}


@dataclass
class Meaning:
    """Facts, and what is known besides that polynomial inequalities cannot say."""

    facts: list[Fact] = field(default_factory=list)
    nonzero: list[Fact] = field(default_factory=list)
    """Squares that are said to be positive."""
    divisors: list[Fact] = field(default_factory=list)
    """Squares that must be positive for the terms to have values."""
    whole: list[int] = field(default_factory=list)
    cases: trusted.Fact | None = None
    """For an atom, the fact which says that it equals one of its `values`."""
    values: list[Poly] = field(default_factory=list)


def nonzero_term(relation: Relation) -> Expr | None:
    """The real term that a relation says is not zero, as the conditions on divisors do."""
    value = relation.rhs
    plain = relation.kind == "<" and is_number(relation.lhs, 0) and value.op is ops.ABS
    return value.args[0] if plain and not value.args[0].complex else None


def of_theorem(kernel: Kernel, theorem: Theorem) -> Meaning:
    """What a theorem says of scalars. One about matrices, or past the limits, says nothing."""
    meanings, statement = atoms_of(kernel).meanings, theorem.statement
    if theorem not in meanings:
        found = Meaning()
        if not statement.logical and statement.lhs.sides == SCALAR:
            with suppress(TooLarge, Rejected):
                found = _said(kernel, theorem)
        meanings[theorem] = found
    return meanings[theorem]


def of_goal(kernel: Kernel, goal: Relation) -> Meaning:
    """What is true of the terms of a goal, if they have values."""
    return Meaning([*_squared_norms(kernel, goal)], divisors=[*_divisors(kernel, goal)])


def squared_sums(kernel: Kernel, goal: Relation) -> list[Poly]:
    """The real sums that a goal squares as it is written. Expanding hides their signs."""
    powers = (node for node in terms_of(goal) if node.op is ops.POW and not node.shape)
    bases = (node.args[0] for node in powers if node.data == Size(2) and not node.complex)
    return [poly for poly in map(atoms_of(kernel).poly, bases) if len(poly) > 1]


def of_atom(kernel: Kernel, atom: int) -> Meaning:
    """What is true of an atom wherever it has a value."""
    meanings = atoms_of(kernel).meanings
    if atom not in meanings:
        found = Meaning()
        with suppress(TooLarge, Rejected):
            found = _defined(kernel, atom)
        meanings[atom] = found
    return meanings[atom]


def _said(kernel: Kernel, theorem: Theorem) -> Meaning:
    atoms, statement = atoms_of(kernel), theorem.statement
    why = Certificate("given", statement.kind == "<", data=theorem)
    if (term := nonzero_term(statement)) is not None:
        return Meaning(nonzero=[*_divisor(kernel, term, why)])
    # This is how a variable is declared to be whole. Its floor would only be in the way.
    if statement.kind == "=" and statement.lhs.op is ops.FLOOR:
        both = statement.lhs.args[0], statement.rhs
        if whole := [a for a in atoms.poly(statement.rhs).degrees if {atoms[a].expr} == {*both}]:
            return Meaning(whole=whole)
    return Meaning([*_stated(kernel, statement, why)], divisors=[*_divisors(kernel, statement)])


def _divisors(kernel: Kernel, statement: Relation) -> Iterator[Fact]:
    """The squares of what a statement divides by."""
    conditions = kernel.conditions(statement.lhs) | kernel.conditions(statement.rhs)
    for condition in sorted(conditions, key=lambda each: each.rhs.key):
        if (term := nonzero_term(condition)) is not None:
            why = Certificate("given", True, data=rules.assume(kernel, condition))
            yield from _divisor(kernel, term, why)


def _divisor(kernel: Kernel, term: Expr, why: Certificate) -> Iterator[Fact]:
    if kernel.form(term).number is None:
        poly = atoms_of(kernel).factored(term)
        yield Fact(poly * poly, why**2)


def _stated(kernel: Kernel, statement: Relation, why: Certificate) -> Iterator[Fact]:
    atoms, difference = atoms_of(kernel), gap(statement)
    if difference.shape or difference.complex:
        for part in (real, imag) if statement.kind == "=" and difference.complex else (real,):
            taken = Certificate("part", parts=(why,), data=part)
            yield Fact(atoms.poly(part(difference)), taken, statement.kind == "=")
    else:
        yield Fact(atoms.poly(difference), why, statement.kind == "=")
    yield from _squared_norms(kernel, statement)


def _squared_norms(kernel: Kernel, statement: Relation) -> Iterator[Fact]:
    """The squares of the norms in a statement, which expand to sums of no evident sign."""
    for node in terms_of(statement):
        if node.op is ops.POW and node.data.offset > 1 and not node.data.terms:
            base = meaning(node.args[0])
            if base.op in _NORMS and (base.args[0].shape or base.args[0].complex):
                yield _evident(kernel, base**2)


def _evident(kernel: Kernel, term: Expr) -> Fact:
    return Fact(atoms_of(kernel).poly(term), Certificate("evident", data=term))


def instance(kernel: Kernel, fact: trusted.Fact, *terms: object) -> list[Fact]:
    """A fact about scalars that has no premises. The kernel hears of it only if it is used."""
    with suppress(Rejected, TooLarge):
        premises, stated = fact.instance(terms)
        if not (premises or stated.logical or stated.lhs.sides != SCALAR):
            why = by_fact(fact, terms, strict=stated.kind == "<")
            return list(_stated(kernel, stated, why))
    return []


def _defined(kernel: Kernel, number: int) -> Meaning:
    atoms, found = atoms_of(kernel), Meaning()
    atom = atoms[number]
    node = atom.expr
    if atom.order != 1 and node.op.sign is never_negative:
        found.facts.append(_evident(kernel, node))
    if atom.order != 1 and node.op is ops.ABS and not node.args[0].complex:
        for fact in (scalars.absolute_above, scalars.absolute_below):
            found.facts += instance(kernel, fact, *node.args)
        value = atoms.poly(node.args[0])
        found.cases, found.values = scalars.absolute_cases, [value, -value]
    elif atom.power is not None:
        power = Poly.term(monomial(number, atom.order))
        found.facts.append(Fact(power - atoms.poly(atom.power), DEFINITION, equation=True))
    elif node.op in _EXTREMA:
        bound, found.cases = _EXTREMA[node.op]
        found.values = list(map(atoms.poly, node.args))
        for place in range(len(node.args)):
            found.facts += instance(kernel, bound, place, *node.args)
    elif node.op is ops.FLOOR:
        found.whole.append(number)
        for fact in (scalars.floor_below, scalars.floor_above):
            found.facts += instance(kernel, fact, *node.args)
    elif node.op is ops.SIZE:
        found.whole.append(number)
        ((dim, _),) = node.data.terms
        if is_evident(excess := node.data - Size(dim.low)):
            found.facts.append(_evident(kernel, Expr(ops.SIZE, data=excess)))
        if isinstance(dim, Compound):
            found.facts += instance(kernel, scalars.least_size, node.data)
    else:
        for fact in DEFINING.get(node.op, ()):
            found.facts += instance(kernel, fact, *node.args)
    return found
