"""Typesetting the lines of a proof, in the notation of its claim."""

from __future__ import annotations

from collections.abc import Sequence

from ... import operations as ops
from ...expr.graph import sides, walk
from ...expr.nodes import Expr, Relation
from ...expr.typeset import Typesetter, text
from ...kernel.proofs.signs import SQUARES
from ...results import Formula, Line
from .inferences import DERIVATIVE, HYPOTHESES, Inference
from .rewording import collected, identity, plainer

# The most characters of an identity on the page, and in the fold.
_LONGEST_BRIEF, _LONGEST = 110, 1000
# More terms than this under squares are slow to factor, and too many to show.
_MOST_SQUARED = 20


class Writer:
    """`brief` lines are typeset, with only such identities as help. The others are plain text."""

    def __init__(
        self, written: Sequence[Expr], inferences: Sequence[Inference], *, brief: bool = True
    ) -> None:
        self._brief, self._plain = brief, plainer(written)
        self._numbers = {line: number for number, line in enumerate(inferences, 1)}
        self._statements = {line: self._plain.relation(line.statement) for line in inferences}
        for line in inferences:
            # The kernel differentiates and substitutes by rote.
            for each in (line, *line.cites) if DERIVATIVE in line.reasons else ():
                if each in self._statements and not {*sides([each.statement])} <= {*written}:
                    self._statements[each] = collected(self._statements[each])
        self._identities = {line: self._identity(line) for line in inferences}
        cases = (self._plain.relation(case) for line in inferences for case in line.supposing)
        identities = (expr for expr, _ in self._identities.values() if expr is not None)
        roots = [*written, *sides([*self._statements.values(), *cases]), *identities]
        self._typeset = Typesetter(roots, alone=not brief, letter="Upsilon")
        self.definitions = [*self._typeset.definitions]

    def lines(self) -> list[Line]:
        """One for each inference."""
        return list(map(self._line, self._numbers))

    def _line(self, line: Inference) -> Line:
        expansion, reasons = self._identities[line]
        return Line(
            statement=self.formula(self._statements[line]),
            supposing=[self.formula(self._plain.relation(case)) for case in line.supposing],
            reasons=[*line.reasons, *reasons],
            lemma=line.lemma,
            cites=sorted(self._numbers[cited] for cited in line.cites if cited is not HYPOTHESES),
            hypotheses=HYPOTHESES in line.cites,
            identity=None if expansion is None else self.formula(expansion),
            absurd=line.is_absurd,
        )

    def formula(self, item: Expr | Relation) -> Formula:
        """A part of the claim or of a line."""
        if isinstance(item, Expr):
            return Formula(text=self._typeset.formulas[item].text, parts=self._parts(item))
        parts = self._parts(item.rhs)
        if parts and not item.logical:
            first, *others = parts[0]
            parts = [*self._parts(item.lhs), [f"{self._typeset.sign(item).tex} {first}", *others]]
        return Formula(text=self._typeset.relation(item).text, parts=parts)

    def _parts(self, expr: Expr) -> list[list[str]]:
        formula = self._typeset.formulas[expr]
        return [[*formula.terms] or [formula.tex]] * self._brief

    def _identity(self, line: Inference) -> tuple[Expr | None, list[str]]:
        """The identity to show for a line, or else what to say of it."""
        if line.certificate is None:
            return None, []
        labels = {gap: self._numbers[cited] for gap, cited in line.gaps.items()}
        if (
            sum(len(node.args) for node in walk([line.certificate]) if node.op is SQUARES)
            > _MOST_SQUARED
        ):
            return None, ["a sum of squares"]
        found = identity(line.certificate, labels, line.zeros * self._brief)
        if found is None or not (found := self._plain(found)).args:
            return None, []
        squares = _has_square(found, line.statement)
        if len(text(found)) > (_LONGEST_BRIEF if self._brief else _LONGEST):
            return None, ["a sum of squares"] * squares
        return (found if squares or not self._brief else None), []


def _has_square(certificate: Expr, statement: Relation) -> bool:
    """Whether there is a square, or a product of matrices, that a reader would have to guess."""
    stated = set(walk(sides([statement])))
    nodes = walk([certificate], stated, lambda node: node.args * (node.op is not ops.NAMED))
    return any(node.op in (ops.POW, ops.MATMUL) for node in nodes)
