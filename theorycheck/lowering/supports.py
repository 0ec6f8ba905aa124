"""The laws of finite support that stand for a claim's random variables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from ..errors import InputError
from ..expr.graph import sides
from ..expr.leaves import Random
from ..expr.nodes import Expr, Relation
from ..expr.numbers import as_text, from_text
from ..expr.sizes import Dim, Dims
from ..expr.unrolling import Unroller
from ..operations.probability.laws import ATOMS, IID, FiniteLaw, atom, law_of
from ..operations.probability.outcomes import Survey
from ..results import Distribution

# The operations that one choice of sizes may take to write out: with two atoms, and with more.
_MOST, _MODEST = 20_000, 3000

Member = tuple[Expr, Sequence[int]]


def random_ones(variables: Iterable[Expr]) -> list[Expr]:
    """Those of the variables that are random."""
    return [variable for variable in variables if isinstance(variable.data, Random)]


def stand_ins(variable: Expr, at: Unroller) -> Iterator[Expr]:
    """The atoms and the weights of a random variable, or of all the members of a family."""
    for position in _positions(variable, at):
        law = law_of(variable, position, at)
        at.spend(2 * law.size)
        yield from (atom(variable, position, number, at) for number in range(law.size))
        yield from law.weights


def distributions(
    variables: Iterable[Expr], dims: Dims, values: Mapping[str, Any]
) -> list[Distribution]:
    """The table of each law, from the `values` of a witness. Equal atoms become one."""
    at, members = Unroller(dims), dict[FiniteLaw, list[Member]]()
    for variable in random_ones(variables):
        for position in _positions(variable, at):
            members.setdefault(law_of(variable, position, at), []).append((variable, position))
    tables = []
    for law, drawn in members.items():
        weights = [from_text(values[weight.data.name]) for weight in law.weights]
        rows, chances = {}, dict[str, Fraction]()
        for number, weight in enumerate(weights):
            names = (atom(*member, number, at).data.name for member in drawn)
            row = {name.partition("@")[0]: values[name] for name in names}
            rows[key := repr(row)] = row
            chances[key] = chances.get(key, 0) + weight / sum(weights)
        tables.append(Distribution([*map(as_text, chances.values())], [*rows.values()]))
    return tables


def _positions(variable: Expr, at: Unroller) -> Iterator[Sequence[int]]:
    """A member for each set of atoms. Members with one law need only the first."""
    declared = variable.data
    shared = ("copy", "independent") if at.dims.get(IID.name) else ("copy",)
    counts = zip(declared.roles, (count.at(at.dims) for count in declared.kind.counts), strict=True)
    return product(*(range(1 if role in shared else count) for role, count in counts))


class Supports:
    """Which sizes have few enough outcomes to write out. `dims` are those that the laws add."""

    def __init__(self, variables: Iterable[Expr], statements: Sequence[Relation]) -> None:
        self._roots = sides(statements)
        self._counts = [
            count
            for variable in random_ones(variables)
            for role, count in zip(variable.data.roles, variable.data.kind.counts, strict=True)
            if role == "independent"
        ]
        self.dims: list[Dim] = [ATOMS, IID] if self._counts else [ATOMS]
        self._costs: dict[tuple[tuple[str, int], ...], int] = {}

    def cost(self, dims: Dims) -> int:
        """The operations that the claim takes to write out, or some number past their limit."""
        if (key := tuple(dims.items())) not in self._costs:
            at = Survey(dims, _MOST)
            try:
                for root in self._roots:
                    at(root)
            except InputError:
                if at.spent <= _MOST:
                    raise
            self._costs[key] = at.spent
        return self._costs[key]

    def fits(self, dims: Dims) -> bool:
        """Whether the claim is searched at these sizes."""
        most = 0.9 * _MOST if ATOMS.at(dims) == ATOMS.low else _MODEST
        return self.cost(dims) <= most

    def checked(self, claim: str, telling: Sequence[Dims]) -> list[Dims]:
        """Those of some sizes that fit. The first are the smallest, and must."""
        least = [{**dims, **{dim.name: dim.high for dim in self.dims[1:]}} for dims in telling[:1]]
        if not all(map(self.fits, least)):
            raise InputError(
                f"Even at its smallest sizes, claim {claim} has too many outcomes to write out in "
                f"{_MOST:,} operations. Start its counts lower. Hundreds of copies are "
                "possible only if each sum over them treats all alike; otherwise about 8 are."
            )
        return [dims for dims in telling if self.fits(dims)]

    def fitting(self, names: Sequence[str], rows: Any) -> Any:
        """The rows of sizes that fit, on the assumption that no larger size is cheaper."""
        columns = dict(zip(names, rows.T, strict=True))
        alike = columns.get(IID.name, np.zeros(len(rows), dtype=int))
        # In a family of one, there is nothing for `iid` to choose.
        several = sum(count.at(columns) > 1 for count in self._counts) > 0
        left, kept = np.flatnonzero(several | (alike == 0)), np.zeros(len(rows), dtype=bool)
        left, turn = left[np.argsort(rows[left].sum(axis=1), kind="stable")], 0
        while len(left):
            # The largest often settles many at once. Otherwise this is a bisection.
            chosen = left[len(left) // 2 if (turn := turn + 1) % 3 else -1]
            fits = self.fits(dict(zip(names, rows[chosen].tolist(), strict=True)))
            beyond = (rows[left] - rows[chosen]) * (-1 if fits else 1) >= 0
            settled = beyond.all(axis=1) & (alike[left] == alike[chosen])
            kept[left[settled]], left = fits, left[~settled]
        return rows[kept]
