"""Claims about the expectations of polynomials in random matrices."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Unpack

from ... import operations as ops
from ...claims.base import Metadata
from ...claims.propositions import Inequality
from ...claims.regions import Given
from ...errors import InputError
from ...expr.graph import operands, sides, walk
from ...expr.nodes import Expr, Operand, Relation
from ...expr.operands import Relations
from ...expr.symbols import symbol
from ...expr.typeset import Typesetter
from ...operations.families import Family
from ...operations.moments import EXPECTATION, expectation
from ...results import Description, Finding, Hypotheses, Witness
from ...settings import Settings
from ..parametric import Parametric
from .laws import Law


class Moment(Parametric):
    """A relation between expectations, for every value of the variables that are not random.

    `conclusion` is a function of the operator E, as in `lambda E: tc.Eq(E(A @ A), d * tc.eye(d))`.
    `laws` gives the law of each random variable or family; all are independent. What is inside E
    must be a polynomial. It is computed exactly at each size in range, which is no proof for all.
    """

    kind = "moment"

    def __init__(
        self,
        id: str,
        conclusion: Callable[[Callable[[Operand], Expr]], Relations],
        *,
        laws: Mapping[Any, Law],
        given: Given = (),
        **metadata: Unpack[Metadata],
    ) -> None:
        if not callable(conclusion):
            raise InputError(f"Moment {id} needs a function of E, as in lambda E: E(x**2) <= 1.")
        # An inequality with these relations is held to the same limits, so it does the checking.
        outline = Inequality(id, conclusion(expectation), given=given)
        super().__init__(id, sides(outline.links), outline.regions, **metadata)
        self.kinds = [link.kind for link in outline.links]
        random = {v.variable if isinstance(v, Family) else v: law for v, law in laws.items()}
        if not all(v in outline.variables and isinstance(law, Law) for v, law in random.items()):
            raise InputError(f"The `laws` of moment {id} must map its variables to tc.Law objects.")
        if any(variable.complex for variable in outline.variables):
            raise InputError(f"Moment {id} is real. Write a complex variable by its two parts.")
        self.laws = {variable.data.name: law for variable, law in random.items()}
        outside = walk(self.roots, children=lambda n: () if n.op is EXPECTATION else operands(n))
        for node in [*outside, *walk(sides(self.hypotheses))]:
            if node.op is ops.VARIABLE and node in random:
                raise InputError(
                    f"In moment {id}, the random {node!r} is outside E(...) or in a hypothesis. "
                    "For a claim about single draws, use tc.TailBound."
                )

    @property
    def links(self) -> list[Relation]:
        """The relations of the conclusion."""
        return list(map(Relation, self.kinds, self.formulas[::2], self.formulas[1::2]))

    def describe(self) -> Description:
        typeset = Typesetter(self.roots)
        links = [typeset.relation(link) for link in self.links]
        laws = [
            rf"{symbol(name)} \text{{ is built from {' or '.join(law.entries)} entries}}"
            for name, law in self.laws.items()
        ]
        text = "; ".join(link.text for link in links)
        described = self.description(typeset, text, [link.tex for link in links], laws, self.links)
        # The laws differ from claim to claim, so they are shown as hypotheses and not as notation.
        hypotheses = [*described.hypotheses, Hypotheses(formulas=laws)]
        return replace(described, definitions=[*typeset.definitions], hypotheses=hypotheses)

    def run(self, settings: Settings) -> Finding:
        from .cases import decide_moment

        return decide_moment(self, settings)

    def recheck(self, witness: Witness) -> None:
        from .cases import certify_moment

        certify_moment(self, witness)
