"""Listing the outcomes on which an expression depends, each with its probability."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, pairwise, product
from operator import mul
from typing import Any

from flint import fmpq

from ...expr.indices import OUTCOME
from ...expr.nodes import Expr
from ...expr.notation import function
from ...expr.operands import number
from ...expr.operation import Operation, never_negative
from ...expr.unrolling import Unroller
from ...kernel import reals
from ..powers import by_squaring
from .laws import FiniteLaw

Tally = tuple[int, ...]
"""How many draws fell on each atom."""


@dataclass(frozen=True)
class Sample:
    """Some draws from one law. Samples that differ, if only by their `label`, are independent."""

    law: FiniteLaw
    label: object
    draws: int = 1

    @property
    def count(self) -> int:
        """The number of its tallies."""
        return math.comb(self.draws + self.law.size - 1, self.draws)

    def tallies(self) -> Iterator[Tally]:
        """Each way for the draws to fall, whatever their order. The first atom comes first."""
        places = self.draws + self.law.size - 1
        for bars in combinations(range(places), self.law.size - 1):
            yield tuple(after - before - 1 for before, after in pairwise((-1, *bars, places)))[::-1]


class Survey(Unroller):
    """Counts what unrolling would spend, but visits only one outcome of each expectation."""


class _Trial(dict[Sample, Tally]):
    """An outcome that learns which samples are asked of it, and spreads each over its atoms."""

    def __missing__(self, sample: Sample) -> Tally:
        share, rest = divmod(sample.draws, sample.law.size)
        return self.setdefault(sample, tuple(share + (j < rest) for j in range(sample.law.size)))


def tally(sample: Sample, at: Unroller) -> Tally:
    """How a sample fell, in the outcome that is being unrolled, or in some one if none is."""
    found: Tally = at.scope_of([OUTCOME]).shared.setdefault(OUTCOME, _Trial())[sample]
    return found


def outcomes(body: Expr, at: Unroller) -> Iterator[tuple[Expr, Expr]]:
    """The probability of each outcome of the samples that `body` uses, and its value there."""

    def value(outcome: dict[Sample, Tally]) -> Expr:
        at.spend(2)
        scope = at.binding(OUTCOME, 0)
        scope.shared[OUTCOME] = outcome
        return scope(body)

    before, trial = at.spent, _Trial()
    first = value(trial)
    samples = list(trial)
    count = math.prod(sample.count for sample in samples)
    if isinstance(at.scope_of(()), Survey):
        at.spend(count * (at.spent - before + len(samples)))
        yield number(1), first
        return
    # This comes first, so that the limit on operations stops a product too long to list.
    at.spend(count * len(samples))
    chances = {sample: sample.law.probabilities for sample in samples}
    for tallies in product(*(sample.tallies() for sample in samples)):
        fallen = dict(zip(samples, tallies, strict=True))
        factors = [_chance(chances[sample], counts) for sample, counts in fallen.items()]
        yield reduce(mul, factors) if factors else number(1), value(fallen)


def _chance(probabilities: Sequence[Expr], counts: Tally) -> Expr:
    met = [p for p, count in zip(probabilities, counts, strict=True) if count]
    if sum(counts) <= 1:
        return met[0] if met else number(1)
    return MULTINOMIAL.unchecked(*met, data=tuple(filter(None, counts)))


def _orders(counts: Tally) -> int:
    return math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))


def _multinomial_floats(tape: Any, node: Expr, *chances: Any) -> Any:
    """By logarithms, since the factors can be beyond the floats where their product is not."""
    terms = (
        tape.multiply(tape.number(k), tape.log(p)) for k, p in zip(node.data, chances, strict=True)
    )
    return tape.exp(reduce(tape.add, terms, tape.number(math.log(_orders(node.data)))))


def _multinomial_balls(at: object, node: Expr, *chances: Any) -> Any:
    def times(left: Any, right: Any) -> Any:
        return reals.manageable(left * right)

    powers = (by_squaring(p, k, times) for k, p in zip(node.data, chances, strict=True))
    return reduce(times, powers, fmpq(_orders(node.data)))


# The probability that independent draws give the tally in its data. Its arguments are positive.
MULTINOMIAL = Operation(
    "MULTINOMIAL",
    notation=function("multinomial", r"\mathrm{multinomial}"),
    reference=lambda at, node, *chances: (
        _orders(node.data) * math.prod(map(pow, chances, node.data))
    ),
    floats=_multinomial_floats,
    balls=_multinomial_balls,
    derivative=lambda node, adjoint, index: adjoint * node.data[index] * node / node.args[index],
    sign=never_negative,
)
