"""Exact solutions of linear equations in semidefinite matrices, even with no room to spare."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

from flint import fmpq, fmpq_mat

from ...kernel.proofs.limits import Budget
from .elimination import CONSTANT, Row, Spend, eliminate, substituted
from .faces import Face, System, Values, gram, is_semidefinite

Vector = Mapping[Any, fmpq]
"""A sparse vector, such as the coefficients of a polynomial by their monomials."""

LIMIT = 400_000
"""The work allowed by default. A unit is about one product of rationals, or a microsecond."""
_FREE = -1
_BITS = 300
"""Floats could not hold the products of longer coefficients."""


@dataclass(frozen=True)
class Solution:
    """The unknowns, in the order in which their vectors were given."""

    grams: list[fmpq_mat]
    nonnegative: list[fmpq]
    free: list[fmpq]


class _Exhausted(Exception):
    pass


def solve(
    target: Vector,
    blocks: Sequence[Sequence[Sequence[Vector]]] = (),
    nonnegative: Sequence[Vector] = (),
    free: Sequence[Vector] = (),
    *,
    sparse: bool = True,
    limit: int = LIMIT,
    spend: Spend = lambda work: None,
) -> Solution | None:
    """Semidefinite G for each block, a ≥ 0 and f, if they are found within `limit`, such that

        target = Σ G[i, j] block[i][j] + Σ a[k] nonnegative[k] + Σ f[k] free[k].

    Only `block[i][j]` with j ≤ i is read, and it stands for its mirror image too. The solution
    tends to have short numbers, and if `sparse` few of them, which takes one more solve. `spend` is
    told of the work as it is done.
    """

    def counted(work: int) -> None:
        nonlocal limit
        if (limit := limit - work) < 0:
            raise _Exhausted
        spend(work)

    tables = [*blocks, *([[vector]] for vector in nonnegative)]
    numbers = count()
    lines = [list(islice(numbers, len(table))) for table in tables]
    columns: dict[Any, tuple[int, Vector]] = {CONSTANT: (-1, target)}
    columns.update({(_FREE, k): (1, vector) for k, vector in enumerate(free)})
    for block, table in zip(lines, tables, strict=True):
        for i, row in enumerate(table):
            columns.update({(block[j], block[i]): (1 + (j < i), row[j]) for j in range(i + 1)})
    rows: dict[Hashable, Row] = defaultdict(dict)
    for unknown, (times, vector) in columns.items():
        for key, coefficient in vector.items():
            if coefficient:
                rows[key][unknown] = times * fmpq(coefficient)

    try:
        counted(sum(map(len, rows.values())))
        pivots, rest = eliminate(rows.values(), counted, lambda unknown: unknown[0] == _FREE)
        values = _solved(System(rest, [block for block in lines if block]), counted, sparse=sparse)
    except _Exhausted:
        return None
    if values is None:
        return None
    values = substituted(pivots, values)
    grams = [gram(block, values) for block in lines]
    return Solution(
        grams[: len(blocks)],
        [single[0, 0] for single in grams[len(blocks) :]],
        [values.get((_FREE, k), fmpq(0)) for k in range(len(free))],
    )


def halved(budget: Budget) -> Spend:
    """Charges the work of `solve`, whose unit is half a step."""
    return lambda work: budget.spend(work // 2)


def separated(matrix: fmpq_mat) -> Iterator[tuple[fmpq, list[fmpq]]]:
    """A semidefinite matrix as a sum of squares, by LDLᵀ: the weight and the vector of each."""
    for k in range(matrix.nrows()):
        if pivot := matrix[k, k]:
            row = fmpq_mat([matrix.tolist()[k]]) / pivot
            yield pivot, row.entries()
            matrix = matrix - row.transpose() * row * pivot


def _solved(whole: System, spend: Spend, *, sparse: bool = False) -> Values | None:
    if not any(CONSTANT in row for row in whole.rows):
        return {}
    spend(sum(map(len, whole.rows)))
    if (system := whole.pruned()) is None:
        return None
    system = system.split()
    pivots, contradictions = eliminate(system.rows, spend)
    if contradictions or any(c.height_bits() > _BITS for r in system.rows for c in r.values()):
        return None

    # Often the equations leave no choice, or zeros will do for what they leave.
    basic = substituted(pivots, {})
    if all(is_semidefinite(gram(block, basic)) for block in system.blocks):
        return basic
    if len(pivots) == sum(len(block) * (len(block) + 1) // 2 for block in system.blocks):
        return None

    from . import interior, rounding

    def within(face: Face) -> Values | None:
        values = _solved(system.on(face, spend), spend)
        return None if values is None else system.lifted(face, values)

    program = interior.Program(system, spend)
    if sparse:
        if (estimates := program.sparsest()) is None:
            return None
        if (values := rounding.rounded(estimates, pivots, spend, rounding.COARSE)) is not None:
            return values
        if (face := rounding.unused(estimates, 1e-3)) and (values := within(face)) is not None:
            return values
    if (estimates := program.deepest()) is None:
        return None
    if (values := rounding.rounded(estimates, pivots, spend, rounding.GRIDS)) is not None:
        return values
    attempts = map(within, rounding.faces(estimates))
    return next((values for values in attempts if values is not None), None)
