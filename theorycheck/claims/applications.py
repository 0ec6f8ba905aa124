"""A lemma for other expressions than its own variables."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from ..errors import InputError
from ..expr.indices import free_indices, is_random
from ..expr.leaves import Random, Variable
from ..expr.nodes import Expr, Relation
from ..expr.numbers import Number
from ..expr.operands import as_expr, as_whole, unwrapped
from ..expr.sizes import Compound, Dim, Size, describe_shape
from ..expr.symmetry import as_symmetric
from ..kernel.proofs.conditions import is_evident, not_negative
from ..kernel.proofs.goals import declared
from ..kernel.proofs.limits import Rejected
from ..kernel.proofs.substitution import Substitution
from ..operations.binders import forall
from ..operations.entries import diag
from ..operations.families import Family
from ..operations.leaves import SIZE
from .formulated import overriding
from .propositions import Inequality, Proposition


class Application(Inequality):
    """What `lemma.at(...)` gives. Its hypotheses include what the lemma's variables declare.

    `values` and `sizes` have an entry for each of the lemma's variables and dimensions.
    """

    def __init__(
        self, lemma: Proposition, values: Mapping[Expr, Expr], sizes: Mapping[Dim, Size]
    ) -> None:
        self.lemma, self.values, self.sizes = lemma, values, sizes
        bounds = (size - Size(dim.low) for dim, size in sizes.items())
        given = [not_negative(bound) for bound in bounds if not is_evident(bound)]
        try:
            put = Substitution(values, sizes)
            for variable, value in values.items():
                given += _declared(variable, value, put)
            given += map(put.relation, lemma.hypotheses)
            links = list(map(put.relation, lemma.links))
        except Rejected as error:
            raise InputError(f"In {lemma.id}.at(...), {error}. Rename an index.") from None
        self.indices = _free_in([*values.values(), *(SIZE(data=size) for size in sizes.values())])
        given, links = ([*map(self.throughout, part)] for part in (given, links))
        super().__init__(lemma.id, links, given=given, uses=[lemma])

    def throughout(self, relation: Relation) -> Relation:
        """A relation for all values of the indices that the lemma is applied at."""
        return forall(relation, over=self.indices) if self.indices else relation

    def with_constants(self, values: Mapping[str, Number]) -> Self:
        if not values:
            return self
        lemma, rewrite = self.lemma.with_constants(values), overriding(values)
        terms = {variable: rewrite(value) for variable, value in self.values.items()}
        return type(self)(lemma, terms, self.sizes)


def applied(lemma: Proposition, named: Mapping[str, Any]) -> Application:
    """A lemma with values for some of its variables and dimensions, by name. Sizes follow."""
    variables = {variable.data.name: variable for variable in lemma.variables}
    dims = {dim.name: dim for dim in lemma.dims}
    for name in sorted(named.keys() - variables.keys() - dims.keys()):
        raise InputError(
            f"Claim {lemma.id} has no variable or size named {name!r}. It has "
            f"{', '.join([*variables, *dims]) or 'none'}. A constant or a function stays as it is."
        )
    values = {v: _value(v, named[name], lemma) for name, v in variables.items() if name in named}
    sizes = {
        d: as_whole(named[name], f"the size {name}") for name, d in dims.items() if name in named
    }
    pairs = [pair for v in values for pair in zip(_extent(v), _extent(values[v]), strict=True)]
    sizes = _solved(pairs, sizes, lemma.dims)
    put = Substitution({}, sizes)
    for variable in lemma.variables:
        kept = _renamed(variable, put, variable.data.name)
        if _extent(value := values.setdefault(variable, kept)) != _extent(kept):
            counts = "".join(f", {count} times" for count in _extent(kept)[2:])
            raise InputError(
                f"In {lemma.id}.at(...), {variable!r} must be {describe_shape(kept.shape)}{counts} "
                f"to fit the other values, and {value!r:.60} is not. Is a `.T` missing, or a size "
                "such as `n=k`?"
            )
    if isinstance(lemma, Application):
        put = Substitution(values, sizes)
        values = {variable: put(value) for variable, value in lemma.values.items()}
        sizes = {dim: put.size(size) for dim, size in lemma.sizes.items()}
        return Application(lemma.lemma, values, sizes)
    return Application(lemma, values, sizes)


def _value(variable: Expr, given: Any, lemma: Proposition) -> Expr:
    """What is given for a variable, which must be of its sort."""
    place, kind = f"{variable!r} in {lemma.id}.at(...)", variable.data.kind
    if isinstance(variable.data, Random) and getattr(given, "variable", given) != variable:
        raise InputError(
            f"{place} is random, and cannot be replaced. State the lemma for the other."
        )
    if kind.counts:
        whole = given.variable if isinstance(given, Family) and not given.chosen else None
        if whole is None or len(whole.data.kind.counts) != len(kind.counts):
            raise InputError(f"{place} is a family. Give it one with as many subscripts.")
        return whole
    value = as_expr(given) if variable.shape else unwrapped(as_expr(given))
    if bool(value.shape) != bool(variable.shape):
        wanted, got = describe_shape(variable.shape), describe_shape(value.shape)
        raise InputError(f"{place} is {wanted}, but got {got}.")
    if is_random(value) and value != variable:
        raise InputError(f"{place} is not random. Write the instance as a line of `by`.")
    if value.complex and not variable.complex:
        raise InputError(f"{place} is real. State the lemma with field='complex'.")
    return as_symmetric(value, place) if kind.symmetric else value


def _free_in(values: list[Expr]) -> list[Expr]:
    """The free indices, each after those that its range depends on."""
    indices = sorted(map(Size.of, frozenset().union(*map(free_indices, values))), key=str)
    return [SIZE(data=index) for index in sorted(indices, key=lambda index: len([*index.names()]))]


def _extent(value: Expr) -> tuple[Size, ...]:
    """The sides of a value, and the counts of a family."""
    return (*value.sides, *getattr(getattr(value.data, "kind", None), "counts", ()))


def _solved(
    pairs: list[tuple[Size, Size]], known: Mapping[Dim, Size], dims: list[Dim]
) -> dict[Dim, Size]:
    """Sizes that take the first of each pair to the second. One that is left open stays itself."""
    sizes = dict(known)
    while unknown := [dim for dim in dims if dim not in sizes]:
        dim, size = unknown[0], Size.of(unknown[0])
        for pattern, target in pairs:
            left = [(d, count) for d, count in pattern.terms if set(Size.of(d).names()) - {*sizes}]
            if len(left) == 1 and abs(left[0][1]) == 1 and not isinstance(left[0][0], Compound):
                ((dim, count),) = left
                rest = Substitution({}, sizes).size(pattern - Size.of(dim) * count)
                size = (target - rest) * count
                break
        sizes[dim] = size
    return {dim: sizes[dim] for dim in dims}


def _declared(variable: Expr, value: Expr, put: Substitution) -> list[Relation]:
    """What a declaration asks of a value, unless that is a variable declared alike."""
    if isinstance(own := value.data, Variable) and _renamed(variable, put, own.name) == value:
        return []
    diagonal = [Relation("=", value, diag(diag(value)))] if variable.data.kind.diagonal else []
    return [*diagonal, *map(put.relation, declared(variable))]


def _renamed(variable: Expr, put: Substitution, name: str) -> Expr:
    """A variable that is declared as another is, but for its name and sizes."""
    kind = variable.data.kind
    kind = replace(kind, rank=put.data(kind.rank), counts=put.data(kind.counts))
    data = replace(variable.data, name=name, kind=kind)
    return replace(variable, shape=put.data(variable.shape), data=data)
