"""What must be proved of a claim, and what a proof may assume."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from ... import operations as ops
from ...claims.propositions import Proposition
from ...expr.graph import Rewriter, fold, operands, sides
from ...expr.indices import free_indices
from ...expr.leaves import Notation, Random, Variable
from ...expr.nodes import Expr, Relation
from ...expr.notation import number_formula
from ...expr.numbers import Exact, Rounded, radicand
from ...expr.operands import number
from ...expr.sizes import ONE, Dim, Index, Size
from ...lowering.supports import random_ones
from ...operations.binders import FORALL, INF, PRODUCT, SUM, SUP
from ...operations.entries import SLICE, diag
from ...operations.families import MEMBER
from ...operations.leaves import ones, unnamed
from ...operations.logic import (
    ALL,
    ANY,
    COMPARISON,
    FALSE,
    IFF,
    IMPLIES,
    NE,
    TRUE,
    WHERE,
    holds,
    truth,
)
from ...operations.probability.draws import drawn
from ...operations.probability.expectations import ALMOST_SURELY, MEAN
from ...operations.recurrences import ITERATE, Definition
from ...operations.unknowns import class_ranges
from ...variables import kinds
from .chance import at_any_tilt, has_means, is_finitely_seen, of_copies
from .conditions import flattened, is_evident, not_negative, own_conditions, surely, throughout
from .limits import require
from .substitution import Substitution


@dataclass(frozen=True, eq=False)
class Goal:
    """One link of a claim. It is proved by a theorem that assumes nothing but what is `given`."""

    conclusion: Relation
    given: tuple[Relation, ...]
    """The declarations, the hypotheses, and that these and the link have values."""
    variables: Sequence[Expr]
    dims: Sequence[Dim]

    def instance(
        self, values: Sequence[Expr], sizes: Sequence[Size]
    ) -> tuple[list[Relation], Relation]:
        """The premises and the conclusion, for other variables and dimensions."""
        terms, dims = (
            dict(zip(*p, strict=True)) for p in ((self.variables, values), (self.dims, sizes))
        )
        put = Substitution(terms, dims)
        if random := random_ones(terms):
            # Others put in their place might not be independent, or alike.
            require(all(terms[variable] == variable for variable in random), "a variable is random")
            require(not has_means(values), "a value depends on the laws")
        bounds = (size - Size(dim.low) for dim, size in dims.items())
        premises = [not_negative(bound) for bound in bounds if not is_evident(bound)]
        for variable, value in terms.items():
            require(value.shape == put.data(variable.shape), f"{variable!r} has another size")
            require(variable.complex or not value.complex, f"{variable!r} is real")
            premises += _of_its_kind(variable, value, put)
        return [*premises, *map(put.relation, self.given)], put.relation(self.conclusion)


def _of_its_kind(variable: Expr, value: Expr, put: Substitution) -> list[Relation]:
    """What the form of a variable takes for granted, and `given` does not say."""
    kind = variable.data.kind
    own = replace(kind, rank=put.data(kind.rank), counts=put.data(kind.counts))
    if value.op is ops.VARIABLE and value.data.kind == own:
        return []
    require(not kind.counts, f"{variable!r} is a family, and needs one that is declared alike")
    if kind.diagonal and value.sides != (ONE, ONE):
        return [Relation("=", value, diag(diag(value)))]
    return [Relation("=", value, value.H)] * kind.symmetric


@lru_cache(maxsize=16)
def goals(claim: Proposition) -> Sequence[Goal]:
    """One for each link."""
    unread: dict[Expr, None] = {}

    def read(node: Expr) -> Expr:
        """A float that could not be read exactly is any number that it may have meant."""
        if not isinstance(value := unnamed(node).data, Rounded) or node.op is ops.NAMED:
            return node
        if square := radicand(value):
            root = ops.SQRT(number(square))
            return root if value > 0 else -root
        low, high = (Exact(Fraction(value) + side * value.radius) for side in (-1, 1))
        shown = number_formula(value)
        unread[meant := Expr(ops.VARIABLE, data=Variable(shown.text, kinds.SCALAR, low, high))] = (
            None
        )
        return ops.NAMED(meant, data=Notation(shown.text, shown.tex))

    exact = Rewriter(rule=read)
    hypotheses, links = (
        list(map(exact.relation, part)) for part in (claim.hypotheses, claim.links)
    )
    variables = [*claim.variables, *unread]
    hypotheses = list(filter(is_finitely_seen, hypotheses))
    links = [
        at_any_tilt(each, variables) if is_finitely_seen(each) else holds(FALSE) for each in links
    ]
    sizes = sorted((size for size in claim.size_constraints if not is_evident(size)), key=str)
    known: dict[Expr, list[Relation]] = {}
    shared = [
        *map(not_negative, sizes),
        *(relation for variable in variables for relation in declared(variable)),
        *(condition for each in hypotheses for condition in _met(truth(each), known)),
        *class_ranges(sides([*hypotheses, *links])),
        *hypotheses,
    ]
    return [
        Goal(
            holds(_where_defined(link.rhs, known)) if link.logical else link,
            tuple(
                dict.fromkeys(
                    [
                        *shared,
                        *defined(sides([link]), known),
                        *of_copies(variables, hypotheses, stated),
                    ]
                )
            ),
            variables,
            claim.dims,
        )
        for link, stated in zip(links, claim.links, strict=True)
    ]


def declared(variable: Expr) -> list[Relation]:
    """What a declaration asserts, at all sizes, and for each member of a family."""

    def over(names: str, counts: Iterable[Size]) -> tuple[Size, ...]:
        pairs = zip(names, counts, strict=False)
        return tuple(Size.of(Index(name, 0, n.largest - 1, Size(), n)) for name, n in pairs)

    def for_all(indices: tuple[Size, ...], relation: Relation) -> Relation:
        return holds(FORALL.unchecked(truth(relation), TRUE, data=indices)) if indices else relation

    kind, (rows, columns) = variable.data.kind, variable.sides
    members = over("pqrsuvw", kind.counts)
    member = MEMBER.unchecked(variable, data=members) if members else variable
    member = drawn(variable, members) if isinstance(variable.data, Random) else member
    if kind.stochastic:
        column = kind.name == kinds.SIMPLEX.name
        places = over("ij", [rows] if column else [rows, columns])
        entry = SLICE.unchecked(member, data=tuple((at, None) for at in (*places, Size())[:2]))
        total = (ones(rows).T @ member, ones(1)) if column else (member @ ones(columns), ones(rows))
        relations = [for_all(places, entry >= 0), Relation("=", *total)]
    else:
        relations = list(map(Rewriter({variable: member}).relation, kinds.domain(variable)))
    return [for_all(members, surely(relation)) for relation in [*relations, *defined([member], {})]]


def defined(roots: Iterable[Expr], known: dict[Expr, list[Relation]]) -> list[Relation]:
    """What follows from some expressions' having values. A part that is not reached need not."""

    def under(guard: Expr, value: bool, conditions: list[Relation]) -> list[Relation]:
        op = IMPLIES if value else ANY
        return [holds(op.unchecked(guard, truth(condition))) for condition in conditions]

    def conditions(node: Expr, *args: list[Relation]) -> list[Relation]:
        if node.op is WHERE:
            found = (
                args[0] + under(node.args[0], True, args[1]) + under(node.args[0], False, args[2])
            )
        elif node.op in (ALL, ANY, IMPLIES):
            found = []
            for part, own in zip(node.args[::-1], args[::-1], strict=True):
                found = own + under(part, node.op is not ANY, found)
        elif node.op in (SUM, PRODUCT, SUP, INF):
            found = [throughout(node, each) for each in args[0]]
        elif node.op is ITERATE:
            found, taken = _of_each_step(node, known), node.data[1] - ONE
            found = found if is_evident(taken) else under(truth(not_negative(taken)), True, found)
            found += own_conditions(node)
        elif node.op is MEAN:
            found = list(map(surely, args[0]))
        else:
            found = [*(each for arg in args for each in arg), *own_conditions(node)]
        return list(dict.fromkeys(found))

    def children(node: Expr) -> tuple[Expr, ...]:
        seen = (WHERE, ALL, ANY, IMPLIES, IFF, NE, COMPARISON, SUM, PRODUCT, SUP, INF, MEAN)
        return operands(node) if node.op in seen else flattened(known, node)

    return [each for root in roots for each in fold(root, conditions, known, children)]


def _of_each_step(iterate: Expr, known: dict[Expr, list[Relation]]) -> list[Relation]:
    """What all the steps of a recurrence need alike, such as L ≠ 0."""
    index, _, _, nexts = Definition.of(iterate)
    found = defined([nexts[iterate.data[0]]], known)
    return [r for r in found if not any(index in free_indices(side) for side in sides([r]))]


def _met(formula: Expr, known: dict[Expr, list[Relation]]) -> list[Relation]:
    """What follows from a formula's being true, and so from all that it reaches having values."""
    if formula.op is FORALL:
        return [throughout(formula, each) for each in _met(formula.args[0], known)]
    if formula.op is ALMOST_SURELY:
        return list(map(surely, _met(formula.args[0], known)))
    if formula.op is ALL:
        return [each for part in formula.args for each in _met(part, known)]
    return defined([formula], known)


def _where_defined(formula: Expr, known: dict[Expr, list[Relation]]) -> Expr:
    """A conclusion that asks nothing at an index where the body of its ∀ has no value."""
    op, args = formula.op, formula.args
    if op in (FORALL, ALMOST_SURELY):
        body, conditions = _where_defined(args[0], known), defined(args[:1], known)
        body = IMPLIES.unchecked(truth(conditions), body) if conditions else body
        return replace(formula, args=(body, *args[1:]))
    if op is ALL:
        return replace(formula, args=tuple(_where_defined(part, known) for part in args))
    if op is IMPLIES:
        return replace(formula, args=(args[0], _where_defined(args[1], known)))
    return formula
