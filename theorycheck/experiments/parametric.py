"""What experiments share: formulas in named parameters, hypotheses on them, and constants."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Unpack

from flint import ctx

from ..claims.base import Experiment, Metadata
from ..claims.formulated import Formulated
from ..claims.regions import Given, regions
from ..errors import InputError
from ..expr.graph import Rewriter, dimensions, sides, variables, walk
from ..expr.indices import free_indices, is_indexed
from ..expr.nodes import Expr, Relation
from ..expr.numbers import rational
from ..expr.sizes import Dim
from ..expr.typeset import Typesetter
from ..kernel.evaluator import Evaluator
from ..kernel.reals import Undefined
from ..lowering.supports import random_ones
from ..operations.quantifiers import quantifies
from ..results import Description, Finding
from ..variables.kinds import domain
from .formulas import written_out, written_relation
from .points import Point, show

BITS = 2048
"""The precision at which formulas in the parameters are evaluated."""


class Parametric(Formulated, Experiment):
    """An experiment stated by `formulas`, which are both displayed and evaluated."""

    def __init__(
        self, id: str, formulas: Sequence[Expr], given: Given, **metadata: Unpack[Metadata]
    ) -> None:
        super().__init__(id, **metadata)
        self.formulas = tuple(formulas)
        self.regions = regions(given)
        for variable in random_ones(variables(self.roots)):
            raise InputError(
                f"Claim {id} needs numbers, and {variable!r} is from tc.random. State a claim "
                "about every law as a tc.Inequality, with tc.E and tc.P."
            )

    @property
    def roots(self) -> list[Expr]:
        """The formulas, and both sides of every hypothesis."""
        return [*self.formulas, *sides(self.hypotheses)]

    @property
    def parameters(self) -> list[str]:
        """The names of the dimensions and variables."""
        dims, scalars = _leaves(*self.roots)
        return [dim.name for dim in dims] + [v.data.name for v in scalars]

    def require(self, points: Iterable[Point], free: Sequence[str] = ()) -> None:
        """Raise unless the formulas are real scalars and each point gives their parameters."""
        roots = self.roots
        faults = {
            "a matrix": any(node.shape for node in walk(roots)),
            "a complex number": any(node.complex for node in walk(roots)),
            "a family": any(v.data.kind.counts for v in variables(roots)),
            "a quantifier over a variable": any(map(quantifies, roots)),
            "an index that nothing runs over": any(map(free_indices, roots)),
        }
        if fault := next(filter(faults.get, faults), None):
            raise InputError(
                f"Claim {self.id} has {fault} in a formula or a hypothesis. State them in real "
                "scalar parameters, and compute the rest in the function that samples."
            )
        names, sums = [n for n in self.parameters if n not in free], [*filter(is_indexed, roots)]
        for point in points:
            for name in names:
                if not (
                    isinstance(value := point.get(name), int | float) and abs(value) < math.inf
                ):
                    raise InputError(
                        f"Claim {self.id} mentions {name}, but has no number for it at "
                        f"{show(point) or 'its one point'}. List it with the other parameters."
                        + " If a sum's count varies along a run, return the sum."
                        * bool(sums)
                    )
            if sums and not self._out_of_range(point):
                for formula in sums:
                    written_out(formula, point)

    def exactly(self, point: Point, blurred: bool = False) -> Evaluator:
        """Evaluates formulas that are written out, at a point, in rationals and balls.

        With `blurred`, a rounded float stands for all that may have been meant by it.
        """
        dims, scalars = _leaves(*self.roots)
        return Evaluator(
            {dim.name: int(point[dim.name]) for dim in dims},
            {v: [[rational(point[v.data.name])]] for v in scalars if v.data.name in point},
            blurred=blurred,
        )

    def unmet(self, point: Point, surely: bool = False) -> str | None:
        """A declared range or hypothesis that the point breaks, or with `surely` may break."""
        if outside := self._out_of_range(point):
            return outside
        declared = [r for v in _leaves(*self.roots)[1] if v.data.name in point for r in _domain(v)]
        at = self.exactly(point, blurred=True)
        for relation in (*declared, *self.hypotheses):
            try:
                with ctx.workprec(BITS):
                    holds = at.holds(written_relation(relation, point))
            except Undefined:
                holds = False
            # Sides that cannot be told apart are taken to be equal.
            if not (holds or (holds is None and relation.kind != "<" and not surely)):
                return repr(relation)
        return None

    def _out_of_range(self, point: Point) -> str | None:
        for dim in _leaves(*self.roots)[0]:
            if point[dim.name] % 1 or not dim.low <= point[dim.name] <= dim.high:
                return f"{dim.name} is a whole number from {dim.low} to {dim.high}"
        return None

    def out_of_bounds(self, points: Sequence[Point]) -> Finding:
        """The finding when none of the points meets the hypotheses."""
        example = "".join(f": {self.unmet(point)} fails at {show(point)}" for point in points[:1])
        reason = f"No point of `over` meets the hypotheses{example}. List values that do."
        return Finding(verdict="inconclusive", evidence="statistical", reason=reason)

    def description(
        self,
        typeset: Typesetter,
        text: str,
        conclusions: list[str],
        where: Sequence[str] = (),
        links: Sequence[Relation] = (),
    ) -> Description:
        """A description with the given conclusion. `where` adds definitions, in LaTeX."""
        fingerprint = self._fingerprint(conclusions, where)
        return self._described(typeset, text, conclusions, fingerprint, where, links)

    def has_fingerprint_of(self, recorded: Description) -> bool:
        # The digest covers the conclusion's LaTeX, so it is taken again with the recorded LaTeX.
        now = self.describe()
        wheres = [now.definitions[:count] for count in range(len(now.definitions) + 1)]
        wheres += [group.formulas for group in now.hypotheses]
        digests = [self._fingerprint(recorded.conclusions, where) for where in wheres]
        return recorded.fingerprint in [now.fingerprint, *digests]

    def _fingerprint(self, conclusions: list[str], where: Sequence[str]) -> str:
        keys, kinds = [root.key for root in self.roots], [r.kind for r in self.hypotheses]
        digest = hashlib.sha256(repr(((conclusions, keys, kinds), list(where))).encode())
        return digest.hexdigest()[:16]

    def _rewrite_conclusion(self, rewrite: Rewriter) -> None:
        self.formulas = tuple(map(rewrite, self.formulas))


@lru_cache(maxsize=64)
def _leaves(*roots: Expr) -> tuple[list[Dim], list[Expr]]:
    return dimensions(roots), variables(roots)


_domain = lru_cache(maxsize=64)(domain)
