"""One case of a claim, at fixed scalars, as linear conditions on a Gram matrix."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

import numpy as np
from flint import fmpq, fmpq_mat

from ... import operations as ops
from ...expr.graph import sides, variables
from ...expr.leaves import Variable
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...expr.sizes import ONE
from ...kernel.reals import from_fraction
from ...lowering.instances import Instance
from ...lowering.interpolation import Sample, alone, between, square
from ...lowering.samples import Data
from ...numeric import Floats
from ...operations import logic
from ...operations.logic import holds, negation
from ...operations.unknowns import Unknown
from ...variables import kinds
from .forms import NEGLIGIBLE, Choices, Forms, NotQuadratic, added

_LONGEST_DENOMINATOR = 10**7


@dataclass(frozen=True)
class Basis:
    """Some variables, each as a combination of free ones by its row of `exact`."""

    variables: Sequence[Expr]
    exact: fmpq_mat

    @classmethod
    def solving(cls, variables: Sequence[Expr], equations: Sequence[Floats]) -> Basis:
        """The solutions of homogeneous equations, whose coefficients are short fractions."""
        count = len(variables)
        entries = [_short(x) for row in equations for x in row[::-1]]
        reduced, rank = fmpq_mat(len(equations), count, entries).rref()
        # Columns are reversed, so that the later variables are those that are solved for.
        rows = [row[::-1] for row in reduced.tolist()[:rank]]
        solved = {max(j for j, x in enumerate(row) if x): row for row in rows}
        free = [j for j in range(count) if j not in solved]
        entries = [
            -solved[i][j] if i in solved else fmpq(int(i == j)) for i in range(count) for j in free
        ]
        return cls(variables, fmpq_mat(count, len(free), entries))

    @property
    def floats(self) -> Floats:
        """The same in floats."""
        shape = self.exact.nrows(), self.exact.ncols()
        return np.array(self.exact.entries(), dtype=float).reshape(shape)


@dataclass(frozen=True)
class Problem:
    """A counterexample has `goals` positive, `walls` never negative, and `equations` zero."""

    vectors: Basis
    scalars: Basis
    goals: Floats
    walls: Floats
    equations: Floats
    sides: Floats
    """The two sides of the first goal. Its slack is the first less the second."""
    seen: Floats
    """Rows that span the vectors whose inner products matter."""


def unknowns(claim: Instance) -> tuple[list[Expr], list[Expr], list[Expr]]:
    """A claim's vectors, the values of its functions, and its other scalars."""
    explicit = {v for data in claim.data for v in data.linear_part}
    answers = {v for data in claim.data for v in data.questions}
    own = [v for v in claim.variables if v not in explicit]
    vectors = [v for v in own if v.shape]
    shape = (claim.data[0].unknown.size, ONE)
    if shape[0] == ONE or any((v.shape, v.data.kind) != (shape, kinds.MATRIX) for v in vectors):
        raise NotQuadratic
    scalars = [v for v in own if not v.shape]
    return vectors, [v for v in scalars if v in answers], [v for v in scalars if v not in answers]


def posed(
    claim: Instance, link: int, parameters: Mapping[Expr, Fraction], choices: Choices
) -> Problem:
    """The search for a counterexample in one case, if the `parameters` meet their hypotheses."""
    given = [h for h in claim.hypotheses if not parameters.keys() >= {*variables(sides([h]))}]
    met = [part for hypothesis in given for part in _literals(hypothesis, True, choices)]
    broken = list(_literals(claim.links[link], False, choices))
    linear = [r for r in (*met, *broken) if r.kind == "=" and r.lhs.sides != (ONE, ONE)]
    vectors, scalars, forms = _bases(claim, linear, parameters, choices)
    *met, failure = *met, *broken
    if not broken or failure.kind == "=":
        raise NotQuadratic
    goals = [forms.sides(r) for r in (failure, *(r for r in met if r.kind == "<"))]
    walls = [_slack(forms.sides(r)) for r in met if r.kind == "<="]
    walls += [rows for data in claim.data for rows in _interpolation(data, forms)]
    equations = [_slack(forms.sides(r)) for r in met if r.kind == "=" and r not in linear]

    def stacked(rows: Sequence[Floats], width: int = forms.width) -> Floats:
        return np.vstack([np.empty((0, width)), *rows])

    return Problem(
        vectors,
        scalars,
        goals=stacked(list(map(_slack, goals))),
        walls=stacked([*walls, *forms.assumed]),
        equations=stacked([*equations, *forms.pinned.values()]),
        sides=stacked(goals[0][::-1]),
        seen=stacked(forms.multiplied, forms.size),
    )


def _literals(statement: Relation, true: bool, choices: Choices) -> Iterator[Relation]:
    """Comparisons that together give a statement a truth value, in the way that is chosen."""
    op, parts = statement.rhs.op, list(map(holds, statement.rhs.args if statement.logical else ()))
    lhs, rhs = statement.lhs, statement.rhs
    if statement.kind == "loewner":
        raise NotQuadratic
    if op is logic.NE:
        yield from _literals(Relation("=", *rhs.args), not true, choices)
    elif op is logic.IFF:
        first = bool(choices.branch(statement, 2))
        yield from _literals(parts[0], first, choices)
        yield from _literals(parts[1], first == true, choices)
    elif op in (logic.ALL, logic.ANY, logic.IMPLIES):
        wanted = [(part, true != (op is logic.IMPLIES and not i)) for i, part in enumerate(parts)]
        if (op is logic.ALL) != true:
            wanted = [wanted[choices.branch(statement, len(wanted))]]
        yield from (r for part, truth in wanted for r in _literals(part, truth, choices))
    elif true or statement.kind != "=":
        yield statement if true else negation(statement)
    else:
        yield number(0) < (abs(lhs - rhs) if lhs.shape is None else square(lhs - rhs))


def _bases(
    claim: Instance,
    linear: Sequence[Relation],
    parameters: Mapping[Expr, Fraction],
    choices: Choices,
) -> tuple[Basis, Basis, Forms]:
    """Free vectors and values, once `linear` is solved and points that coincide are merged."""
    vectors, values, _ = unknowns(claim)
    fixed = {variable: float(value) for variable, value in parameters.items()}
    plain = Forms(
        fixed | dict(zip(vectors, np.eye(len(vectors)), strict=True)), len(vectors), 0, choices
    )
    equations, ties = [plain(r.rhs - r.lhs) for r in linear], list[Floats]()
    merged: set[tuple[Sample, Sample]] = set()
    while True:
        basis, count = Basis.solving(vectors, equations), len(merged)
        for data in claim.data:
            points = np.array([plain(a.point) for a in data.samples]) @ basis.floats
            near = np.abs(points[:, None] - points).sum(axis=-1) < NEGLIGIBLE
            for (i, a), (j, b) in combinations(enumerate(data.samples), 2):
                if near[i, j] and (a, b) not in merged:
                    merged.add((a, b))
                    ties.append(np.array([(v == a.value) - (v == b.value) for v in values]))
                    if not data.unknown.kinked or (a in data.asked and b in data.asked):
                        equations.append(plain(a.slope - b.slope))
        if len(merged) == count:
            break
    levels = Basis.solving(values, ties)
    forms = Forms(fixed, basis.exact.ncols(), levels.exact.ncols(), choices)
    padded = np.pad(levels.floats, ((0, 0), (forms.width - 1 - levels.exact.ncols(), 1)))
    forms.values.update(zip([*vectors, *values], [*basis.floats, *padded], strict=True))
    return basis, levels, forms


def _interpolation(data: Data, forms: Forms) -> Iterator[Floats]:
    """The slacks of the necessary conditions, each of which is evaluated for all pairs at once."""
    parts = [(a.point, a.slope, a.value) for a in data.samples]
    stacks = [np.array(list(map(forms, column))) for column in zip(*parts, strict=True)]
    places = {each: place for place, each in enumerate(data.samples)}
    for least in (False, True):
        first, second, own, shared = _template(data.unknown, least)
        pairs = np.array([(places[a], places[b]) for a, b in data.pairs if b.least == least])
        if not least:
            yield from (_slack(forms.sides(r, dict(zip(first, stacks, strict=False)))) for r in own)
        if len(pairs):
            batch = {
                variable: stack[chosen]
                for names, chosen in zip((first, second), pairs.T, strict=True)
                for variable, stack in zip(names, stacks, strict=False)
            }
            yield from (_slack(forms.sides(relation, batch)) for relation in shared)


@lru_cache(maxsize=64)
def _template(
    unknown: Unknown, least: bool
) -> tuple[list[Expr], list[Expr], list[Relation], list[Relation]]:
    """The variables of two samples, the conditions on the first, and those between the two."""
    shapes = {"x": (unknown.size, ONE), "g": (unknown.size, ONE), "f": None}
    first, second = (
        [Expr(ops.VARIABLE, (), s, Variable(f"{x} {i}", kinds.MATRIX)) for x, s in shapes.items()]
        for i in (1, 2)
    )
    a, b = (Sample(x, g, f, least and x in second) for x, g, f in (first, second))
    return first, second, alone(unknown, a), between(unknown, a, b)


def _slack(pair: Sequence[Floats]) -> Floats:
    return added(pair[1], -pair[0])


def _short(number: float) -> fmpq:
    if not np.isfinite(number):
        raise NotQuadratic
    unit = Fraction(10) ** int(np.floor(np.log10(abs(number)))) if number else 1
    return from_fraction(
        (Fraction(float(number)) / unit).limit_denominator(_LONGEST_DENOMINATOR) * unit
    )
