"""A claim at one choice of sizes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..claims.regions import Region
from ..expr.graph import Rewriter, sides, walk
from ..expr.leaves import Random
from ..expr.nodes import Expr, Relation
from ..expr.numbers import Rounded, radicand
from ..expr.sizes import Dims
from ..expr.unrolling import Unroller
from ..operations.families import members
from ..operations.leaves import VARIABLE, unnamed
from ..operations.logic import checked, conjuncts
from ..operations.maps import RIP
from ..operations.quantifiers import BINDERS
from ..operations.ranks import PINV, RANK
from ..operations.unknowns import UNKNOWN, class_ranges, has_unknowns
from ..variables.kinds import domain
from .inner.claims import settled, wary_twin
from .minima import Minima
from .real_form import RealForm
from .samples import Data, Sampling
from .supports import stand_ins


@dataclass(frozen=True, eq=False)
class Instance:
    """A statement with no sums, families or recurrences. `real` takes it to real primitives."""

    id: str
    variables: list[Expr]
    hypotheses: Sequence[Relation]
    links: Sequence[Relation]
    regions: Sequence[Region]
    """Those that come with a parametrisation."""
    real: RealForm = field(default_factory=RealForm)
    data: Sequence[Data] = ()
    """What it sees of each unknown function, set or operator."""
    answered: Rewriter = field(default_factory=Rewriter)
    """Puts those variables into a part of the statement that was unrolled apart."""
    obligations: Mapping[Expr, Expr] = field(default_factory=dict)
    """The variables that stand for inner problems without a closed form, each with its binder."""
    owing: Instance | None = None
    """Where such problems were left out of this statement, the one that has them as obligations."""
    original: Instance | None = None
    """The statement that this one was made from, by taking out its binders."""

    @cached_property
    def wary(self) -> Instance | None:
        """A twin with obligations also where a multiplier or an extreme point may not exist."""
        return self.original and wary_twin(self.original, self.owing or self)

    @cached_property
    def conditions(self) -> list[Relation]:
        """All that is asserted of the variables: their declarations, then the hypotheses."""
        declared = (relation for v in self.variables for relation in domain(v))
        return [*declared, *self.interpolated.hypotheses]

    @cached_property
    def interpolated(self) -> Instance:
        """The statement with the conditions on its `data` among its hypotheses."""
        met = [relation for data in self.data for relation in data.conditions]
        return replace(self, hypotheses=[*self.hypotheses, *met], data=()) if self.data else self

    @cached_property
    def rounded(self) -> list[Rounded]:
        """The floats in the statement from which no exact number could be read."""
        numbers = (unnamed(node).data for node in walk(sides([*self.links, *self.conditions])))
        return [x for x in numbers if isinstance(x, Rounded) and not radicand(x)]

    def unrolled(self, dims: Dims) -> Instance:
        """The statement at fixed sizes, in which each member of a family is a variable."""
        at = _CheckedUnroller(dims)
        variables = [*dict.fromkeys(each for v in self.variables for each in _members(v, at))]
        given = [*self.hypotheses, *class_ranges(sides([*self.hypotheses, *self.links]))]
        hypotheses, links = (list(map(at.relation, part)) for part in (given, self.links))
        regions = [region.rewritten(at) for region in self.regions]
        return Instance(self.id, variables, hypotheses, links, regions).settled().sampled()

    def settled(self) -> Instance:
        """An unrolled statement with nothing in it that runs over a variable."""
        nodes = walk(sides([*self.hypotheses, *self.links]))
        if not any(node.op in (*BINDERS, RIP) for node in nodes):
            return self
        at = Minima()
        given = [at.hypothesis(part) for each in self.hypotheses for part in conjuncts(each)]
        links = list(map(at.relation, self.links))
        variables, given = [*self.variables, *at.variables], [*given, *at.conditions]
        return settled(replace(self, variables=variables, hypotheses=given, links=links))

    def sampled(self) -> Instance:
        """An unrolled statement with a variable for each value of an unknown function."""
        if not has_unknowns(sides([*self.hypotheses, *self.links])):
            return self
        at = Sampling()
        hypotheses, links = (list(map(at.relation, part)) for part in (self.hypotheses, self.links))
        regions, data = [region.rewritten(at) for region in self.regions], [*at.data.values()]
        variables = [*self.variables, *(v for each in data for v in each.variables)]
        return replace(
            self,
            variables=variables,
            hypotheses=hypotheses,
            links=links,
            regions=regions,
            data=data,
            answered=at.frozen(),
        )

    @cached_property
    def depends_on_sizes(self) -> bool:
        """Whether something in it means nothing to the engine until it is `unrolled`."""
        return any(map(_needs_sizes, walk(sides([*self.links, *self.hypotheses]))))


class _CheckedUnroller(Unroller):
    def relation(self, relation: Relation) -> Relation:
        return checked(super().relation(relation), relation)


def _members(variable: Expr, at: Unroller) -> Iterable[Expr]:
    return (stand_ins if isinstance(variable.data, Random) else members)(variable, at)


def _needs_sizes(node: Expr) -> bool:
    if node.op is VARIABLE:
        kind = node.data.kind
        return bool(kind.complex or kind.rank or (kind.parametrisation and not kind.orthonormal))
    return bool(
        node.complex or node.op.expansion or node.op.unroll or node.op in (RANK, PINV, UNKNOWN)
    )
