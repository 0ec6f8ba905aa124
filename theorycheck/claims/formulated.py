"""What claims share when they are stated by expressions, under regions of hypotheses."""

from __future__ import annotations

import copy
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Self

from .. import operations as ops
from ..expr.graph import Rewriter, dimensions, variables, walk
from ..expr.nodes import Expr, Relation
from ..expr.numbers import Number, format_number, rational
from ..expr.symbols import symbol
from ..expr.typeset import Typesetter
from ..operations.relations import CheckedRewriter
from ..results import Description, Hypotheses, Sides
from .base import Claim
from .quantifiers import hypothesis_only
from .regions import Region


class Formulated(Claim):
    """A claim whose hypotheses, variables and constants can be read off its expressions."""

    regions: tuple[Region, ...]

    @property
    @abstractmethod
    def roots(self) -> list[Expr]:
        """Every expression of the statement, those of the hypotheses included."""

    @abstractmethod
    def _rewrite_conclusion(self, rewrite: Rewriter) -> None:
        """Rewrite, in a fresh copy of the claim, its expressions outside `regions`."""

    @property
    def hypotheses(self) -> list[Relation]:
        """The relations of every region."""
        return [relation for region in self.regions for relation in region.given]

    @property
    def constants(self) -> dict[str, Fraction]:
        return {n.data.name: n.data.value for n in walk(self.roots) if n.op is ops.CONSTANT}

    def with_constants(self, values: Mapping[str, Number]) -> Self:
        if not (values and values.keys() & self.constants.keys()):
            return self

        rewrite = overriding(values)
        claim = copy.copy(self)
        claim._rewrite_conclusion(rewrite)
        claim.regions = tuple(region.rewritten(rewrite) for region in self.regions)
        return claim

    def _described(
        self,
        typeset: Typesetter,
        text: str,
        conclusions: list[str],
        fingerprint: str,
        where: Sequence[str] = (),
        links: Sequence[Relation] = (),
    ) -> Description:
        """A description with the given conclusion. `where` adds definitions, in LaTeX.

        Give `links` if the conclusions are those relations, claimed for all values.
        """
        roots = self.roots
        declared = {typeset.range(dim): symbol(dim.name) for dim in dimensions(roots)}
        declared |= {typeset.declaration(v): symbol(v.data.name) for v in variables(roots)}
        # A user's own LaTeX has no expression behind it to say what it defines.
        defined = {tex: tex.partition(" = ")[0] for tex in where} | typeset.definitions
        symbols = set(defined.values())
        named = {node for node, formula in typeset.formulas.items() if formula.tex in symbols}
        return Description(
            text=text,
            conclusions=conclusions,
            hypotheses=[
                Hypotheses(
                    name=region.name,
                    note=region.note,
                    formulas=[typeset.relation(relation).tex for relation in region.given],
                )
                for region in self.regions
            ],
            variables=list(declared),
            definitions=list(defined),
            constants={name: format_number(value) for name, value in self.constants.items()},
            fingerprint=fingerprint,
            sides=[_sides(link, typeset) for link in links],
            symbols=declared | defined,
            hypothesis_only=hypothesis_only(links, self.regions, named),
        )


def overriding(values: Mapping[str, Number]) -> Rewriter:
    """Gives constants new values."""

    def override(node: Expr) -> Expr:
        if node.op is ops.CONSTANT and (name := node.data.name) in values:
            return Expr(ops.CONSTANT, data=replace(node.data, value=rational(values[name])))
        return node

    return CheckedRewriter(override)


def _sides(link: Relation, typeset: Typesetter) -> Sides:
    lhs, rhs = typeset.formulas[link.lhs], typeset.formulas[link.rhs]
    if link.logical:
        return Sides(lhs=[], sign="", rhs=[rhs.tex], matrices=True)
    return Sides(
        lhs=[*lhs.terms] or [lhs.tex],
        sign=typeset.sign(link).tex,
        rhs=[*rhs.terms] or [rhs.tex],
        matrices=bool(link.lhs.shape or link.lhs.complex or link.rhs.complex),
    )
