"""Claims that hold for all values of their variables: inequalities and identities."""

from __future__ import annotations

import copy
import hashlib
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any, Self, Unpack

from ..errors import InputError
from ..expr.graph import Rewriter, dimensions, sides, variables
from ..expr.nodes import Expr, Operand, Relation
from ..expr.numbers import Number
from ..expr.operands import Relations, as_relation, flattened, relations
from ..expr.sizes import Dim, Dims, Size
from ..expr.typeset import Typesetter
from ..lowering.instances import Instance
from ..lowering.supports import Supports, random_ones
from ..operations.logic import is_equational
from ..operations.relations import Eq
from ..results import Description
from .base import Claim, Metadata
from .chance import almost_surely, check_chance
from .checks import check_indices, check_limits, check_names
from .formulated import Formulated, overriding
from .regions import Given, regions
from .semidefinite import check_powers
from .sizes import size_conditions, size_constraints, telling_sizes

Hints = Relation | Claim | str | Iterable["Hints"]


class Proposition(Formulated):
    """For all sizes and values that meet `hypotheses`, every relation in `links` holds.

    `by` has the lines of a proof and the lemmas that it cites, which are no part of the statement.
    """

    def __init__(
        self,
        id: str,
        conclusion: Relations,
        *,
        given: Given = (),
        by: Hints = (),
        **metadata: Unpack[Metadata],
    ) -> None:
        super().__init__(id, **metadata)
        self.links = tuple(
            map(almost_surely, relations(conclusion, f"The conclusion of claim {id}"))
        )
        self.regions = regions(given)
        self.by = tuple(
            step
            if isinstance(step, Claim | str)
            else almost_surely(as_relation(step, f"The `by` of claim {id}"))
            for step in flattened(by)
        )
        if not self.links:
            raise InputError(f"Claim {id} concludes nothing; give it a relation.")
        written = [*self.roots, *sides(self.lines)]
        check_limits(id, self.roots)
        check_names(id, written)
        check_chance(id, written)
        check_indices(id, written, self.variables)
        self._check_instances()

    def at(self, **values: Any) -> Proposition:
        """This lemma for other expressions, to cite in `by` or `uses`: `lemma.at(A=X.T @ X)`.

        The sizes follow from the values, or are given too, as in `n=k`.
        """
        from .applications import applied

        return applied(self, values)

    @property
    def lines(self) -> list[Relation]:
        """The relations in `by`."""
        return [step for step in self.by if isinstance(step, Relation)]

    @property
    def cited(self) -> tuple[Claim | str, ...]:
        return (*self.lemmas, *(step for step in self.by if not isinstance(step, Relation)))

    def with_constants(self, values: Mapping[str, Number]) -> Self:
        if not (values and self.lines):
            return super().with_constants(values)
        claim, rewrite = copy.copy(super().with_constants(values)), overriding(values)
        claim.by = tuple(rewrite.relation(s) if isinstance(s, Relation) else s for s in self.by)
        return claim

    @property
    def roots(self) -> list[Expr]:
        """Both sides of every hypothesis and link."""
        return sides([*self.hypotheses, *self.links])

    @cached_property
    def variables(self) -> list[Expr]:
        """The unknowns, in order of first mention."""
        return variables(self.roots)

    @cached_property
    def dims(self) -> list[Dim]:
        """The dimensions by name, after any that the laws of random variables add."""
        return [*(self.supports.dims if self.supports else ()), *dimensions(self.roots)]

    @cached_property
    def supports(self) -> Supports | None:
        """The laws that are searched, if anything is random."""
        random = random_ones(self.variables)
        return Supports(random, [*self.hypotheses, *self.links]) if random else None

    @cached_property
    def size_constraints(self) -> set[Size]:
        """Sizes that must not be negative. The claim says nothing where one is."""
        return size_constraints(self.roots, self.hypotheses)

    @property
    def depends_on_sizes(self) -> bool:
        """Whether the claim must be unrolled at each choice of sizes."""
        return self._instances[None].depends_on_sizes

    def instance(self, dims: Dims) -> Instance:
        """The claim at one choice of sizes. One that needs no unrolling is the same at all."""
        instances, key = self._instances, tuple(dims.items())
        if not self.depends_on_sizes:
            return instances[None]
        if key not in instances:
            instances[key] = instances[None].unrolled(dims)
        return instances[key]

    @cached_property
    def _instances(self) -> dict[object, Instance]:
        regions = [region for region in self.regions if region.parametrisation]
        return {None: Instance(self.id, self.variables, self.hypotheses, self.links, regions)}

    @property
    def fingerprint(self) -> str:
        """A digest of the hypotheses and links, with their variables' declarations."""
        parts = [
            b";".join(r.kind.encode() + r.lhs.key + r.rhs.key for r in group)
            for group in (self.hypotheses, self.links)
        ]
        return hashlib.sha256(b"=>".join(parts)).hexdigest()[:16]

    def describe(self) -> Description:
        typeset = Typesetter(self.roots)
        links = [typeset.relation(link) for link in self.links]
        text = "; ".join(link.text for link in links)
        formulas = [link.tex for link in links]
        return self._described(typeset, text, formulas, self.fingerprint, links=self.links)

    def _rewrite_conclusion(self, rewrite: Rewriter) -> None:
        self.links = tuple(map(rewrite.relation, self.links))

    def __getstate__(self) -> dict[str, object]:
        # A copy may go on to be rewritten, and a pickle has no use for them.
        return {name: value for name, value in vars(self).items() if name != "_instances"}

    def _check_instances(self) -> None:
        """Find now, at a few sizes, the mistakes that show only once the claim is written out."""
        if self.depends_on_sizes:
            conditions = size_conditions(self.hypotheses)
            telling = telling_sizes(self.dims, self.size_constraints, conditions)
            for dims in self.supports.checked(self.id, telling) if self.supports else telling:
                check_powers(self.instance(dims))


class Inequality(Proposition):
    """A relation, or a list of them such as a `tc.chain`, that holds whenever `given` does."""

    kind = "inequality"


class Identity(Proposition):
    """Two or more expressions that are equal: `Identity(id, a, b, c)` claims a = b = c.

    For several separate equations, pass one list of `tc.Eq` in place of the expressions.
    """

    kind = "identity"

    def __init__(
        self,
        id: str,
        *terms: Operand | Relations,
        given: Given = (),
        by: Hints = (),
        **metadata: Unpack[Metadata],
    ) -> None:
        chained = [term for term in terms if isinstance(term, Operand)]
        if len(chained) == len(terms) > 1:
            links = tuple(Eq(lhs, rhs) for lhs, rhs in pairwise(chained))
        else:
            listed = [term for term in terms if not isinstance(term, Operand)]
            links = () if chained else relations(listed, f"Identity {id}")
        if not links or not all(map(is_equational, links)):
            raise InputError(f"Identity {id} needs its two sides, as in tc.Identity(id, lhs, rhs).")
        super().__init__(id, links, given=given, by=by, **metadata)
