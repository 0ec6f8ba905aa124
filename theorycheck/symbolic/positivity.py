"""The search for a proof that a polynomial is non-negative.

Each move reduces a goal to others that together imply it, usually with one atom fewer. An atom
never changes its meaning, so a fact that is true at one depth is true at all of them.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from .bounds import Bound, Fact, Facts, Signs
from .ratios import Poly, Ratio, coefficients, factorise, multiply, polynomial_ring, unknowns

_DEEPEST = 30
_HIGHEST_ROOT_COUNT = 24


@dataclass(frozen=True)
class Reduction:
    """Goals that together imply another. They are proved without the facts about `atom`."""

    atom: int
    goals: list[Fact]


class Positivity:
    """Proves goals from facts. False means only that no proof was found."""

    def __init__(self, signs: Signs, squares: Mapping[int, Ratio]) -> None:
        self.signs = signs
        self.budget = signs.budget
        self._squares = squares
        self._answers: dict[tuple[Fact, Facts], bool] = {}

    def holds(self, goal: Fact, facts: Facts, depth: int = _DEEPEST) -> bool:
        """Whether the goal follows from the facts."""
        if self.signs.show(goal):
            return True
        if self.signs.deny(goal) or not depth:
            return False
        goal = self.signs.tidied(goal)
        if (goal, facts) not in self._answers:
            self._answers[goal, facts] = False
            self._answers[goal, facts] = (
                self._by_one_fact(goal, facts)
                or self._by_factors(goal, facts, depth - 1)
                or self._by_root_count(goal, facts)
                or self._by_moves(goal, facts, depth - 1)
            )
        return self._answers[goal, facts]

    def sign(self, poly: Poly, strict: bool, facts: Facts, depth: int = _DEEPEST) -> int:
        """1 or -1 if the polynomial is shown to keep that sign, and otherwise 0."""
        signs = sorted((1, -1), key=lambda sign: self.signs.doubtful(poly * sign))
        return next((s for s in signs if self.holds(Fact(poly * s, strict), facts, depth)), 0)

    def _by_one_fact(self, goal: Fact, facts: Facts) -> bool:
        """The goal is a positive multiple of a fact, plus terms of known sign."""
        for poly, strict in facts:
            shared = [e for e, value in poly.items() if value * goal.poly.get(e, 0) > 0]
            for exponents in shared:
                rest = goal.poly - poly * (goal.poly[exponents] / poly[exponents])
                if self.signs.show(Fact(rest, goal.strict and not strict)):
                    return True
        return False

    def _by_factors(self, goal: Fact, facts: Facts, depth: int) -> bool:
        number, factors = factorise(goal.poly, self.budget)
        if sum(power for _, power in factors) < 2:
            return False
        for factor, power in factors:
            if goal.strict or power % 2:
                number *= self.sign(factor, goal.strict, facts, depth) ** power
                if not number:
                    break
        return number > 0

    def _by_root_count(self, goal: Fact, facts: Facts) -> bool:
        """A polynomial in one atom has no root in the atom's range, and is positive somewhere."""
        index, *others = unknowns(goal.poly)
        parts = coefficients(goal.poly, index)
        if others or not 2 < len(parts) <= _HIGHEST_ROOT_COUNT + 1:
            return False
        for other in sorted({i for fact in facts for i in unknowns(fact.poly)} - {index}):
            facts = self.signs.eliminated(other, facts)
        lows, highs = (
            [-bound.rest.LC / bound.slope.LC for bound in bounds]
            for bounds in self.signs.bounds(index, facts)
        )
        low, high = max(lows, default=None), min(highs, default=None)
        ends = [end for end in (low, high) if end is not None]
        if ends != sorted(ends):
            return False
        bits = max(
            part.LC.numerator.bit_length() + part.LC.denominator.bit_length() for part in parts
        )
        self.budget.spend(len(parts) ** 2 * (1 + bits // 16))
        line = polynomial_ring(1)
        poly = line.from_list([part.LC for part in reversed(parts)])
        return bool(
            poly(ends[0] if ends else 0) > 0 and not line.dup_count_real_roots(poly, low, high)
        )

    def _by_moves(self, goal: Fact, facts: Facts, depth: int) -> bool:
        signs = self.signs
        moves = [
            move
            for index in reversed(unknowns(goal.poly))
            for move in self._moves(goal, index, facts)
            if not any(map(signs.deny, move.goals))
        ]
        moves.sort(key=lambda move: sum(signs.doubtful(part.poly) for part in move.goals))
        for move in moves:
            rest = signs.eliminated(move.atom, facts)
            if all(self.holds(part, rest, depth) for part in move.goals):
                return True
        return False

    def _moves(self, goal: Fact, index: int, facts: Facts) -> Iterator[Reduction]:
        parts = coefficients(goal.poly, index)
        if index in self._squares:
            for goals in self._squared(parts, self._squares[index], goal.strict):
                yield Reduction(index, goals)
        lowers, uppers = self.signs.bounds(index, facts)
        unbounded = Bound(self.signs.ring.zero, self.signs.ring.one, True)
        # Where the goal only grows with the atom, an upper bound has nothing to add.
        if len(parts) == 2 and self.signs.show(Fact(parts[1])):
            uppers = []
        elif len(parts) == 2 and self.signs.show(Fact(-parts[1])):
            lowers = []
        for lower, upper in product([unbounded, *lowers], [unbounded, *uppers]):
            if lower is not upper:
                for goals in self._between(parts, lower, upper, goal.strict):
                    yield Reduction(index, goals)
        if len(parts) == 3:
            c, b, a = parts
            gap = 4 * self._times(a, c) - self._times(b, b)
            yield Reduction(index, [Fact(a), Fact(c), Fact(gap, goal.strict)])

    def _between(
        self, parts: list[Poly], lower: Bound, upper: Bound, strict: bool
    ) -> Iterator[list[Fact]]:
        """Write the goal as Σ c_i p^i q^(n-i) in the slacks p, q of two bounds; ask for c_i ≥ 0.

        With p = ax + b and q = cx + d, x is (dp - bq)/w for w = aq - cp ≥ 0. The sum is w^n times
        the goal, and where w = 0 the goal has the sign of c_0. A missing bound has slack 1.
        """
        total, scale = [parts[-1]], [self.signs.ring.one]
        for part in reversed(parts[:-1]):
            total = self._times_linear(total, -lower.rest, upper.rest)
            scale = self._times_linear(scale, lower.slope, -upper.slope)
            total = [t + self._times(part, s) for t, s in zip(total, scale, strict=True)]
        last = len(total) - 1
        positive: list[set[int]] = [set()]
        if strict and lower.strict and upper.strict:
            positive = [{i} for i in range(last + 1)]
        elif strict:
            # The end at which a slack can vanish is decided by one coefficient alone.
            positive = [{i for i, bound in ((0, lower), (last, upper)) if not bound.strict}]
        for indices in positive:
            yield [Fact(poly, i in indices) for i, poly in enumerate(total)]

    def _squared(self, parts: list[Poly], square: Ratio, strict: bool) -> Iterator[list[Fact]]:
        """Write the goal as a + b√s, and compare a² with b²s."""
        top, bottom = (self._times(poly, square.bottom) for poly in (square.top, square.bottom))
        a = b = self.signs.ring.zero
        scale = self.signs.ring.one
        for power in reversed(range(0, len(parts), 2)):
            even, odd = [*parts, self.signs.ring.zero][power : power + 2]
            a = self._times(a, top) + self._times(even, scale)
            b = self._times(b, top) + self._times(odd, scale)
            scale = self._times(scale, bottom)
        gap = self._times(self._times(a, a), bottom) - self._times(self._times(b, b), top)
        yield [Fact(a, strict), Fact(b)]
        yield [Fact(a), Fact(gap, strict)]
        yield [Fact(b), Fact(-gap, strict)]

    def _times_linear(self, form: list[Poly], q: Poly, p: Poly) -> list[Poly]:
        """A form in the two slacks, by rising powers of the first, times a linear one."""
        zero = self.signs.ring.zero
        pairs = zip([*form, zero], [zero, *form], strict=True)
        return [self._times(same, q) + self._times(lower, p) for same, lower in pairs]

    def _times(self, left: Poly, right: Poly) -> Poly:
        return multiply(left, right, self.budget)
