"""The best bound on each quantity that the laws give, from the quantities that may stay in one.

Bounds are compared by their values at the sample points, and nothing here is proved.
"""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, NamedTuple

import numpy as np

from ...kernel.proofs.limits import Budget
from ..samples import Floats
from ..terms import UNIT
from .laws.statements import Greatest, Image, Law
from .quantities import Key
from .values import ROUNDING, Values

_MOST_CHANGES, _MOST_RELAYS, _LONGEST = 8, 2, 150


@dataclass(frozen=True, eq=False)
class Bound:
    """What a law gives from other bounds.

    With no law it is the quantity itself, and any part is a bound on it for arithmetic to know.
    """

    key: Key
    price: Floats
    law: Law | None = None
    parts: tuple[Bound, ...] = ()
    uses: frozenset[Key] = frozenset()
    """All that are bounded on the way to it."""

    @cached_property
    def peak(self) -> Floats:
        """The largest value on the way to it, which is what its rounding error is a share of."""
        return reduce(np.fmax, (part.peak for part in self.parts), abs(self.price))

    def improves(self, other: Bound | None) -> bool:
        """Whether it is tighter on the whole, or as tight and shorter."""
        if other is None:
            return True
        shares = (other.price - self.price) / (abs(other.price) + abs(self.price))
        gain = self.key[1] * shares[shares == shares].sum()
        return bool(gain > ROUNDING or (gain > -ROUNDING and len(self.uses) < len(other.uses)))


class Rule(NamedTuple):
    """A law, solved for one quantity."""

    key: Key
    law: Law
    needs: list[Key]


class Bounds:
    """`prices` has the bounds that may be taken for granted, each at the worst that it can be.

    Of two bounds on a quantity that are each tighter somewhere, the better on the whole is kept.
    If `thorough`, both are, and the quantity stays for arithmetic. A hypothesis is always kept.
    """

    def __init__(
        self, prices: Mapping[Key, Floats], values: Values, budget: Budget, thorough: bool = False
    ) -> None:
        self.prices, self._values, self._budget, self._thorough = prices, values, budget, thorough
        self._best = {key: Bound(key, price) for key, price in prices.items()}
        self._rules: dict[Key, list[Rule]] = defaultdict(list)
        self._users: dict[Key, list[Rule]] = defaultdict(list)
        self._read: dict[Key, int] = {}
        self._changes: Counter[Key] = Counter()

    def __getitem__(self, key: Key) -> Bound | None:
        """The best bound, as of the last `update`."""
        return self._best.get(key)

    def update(self, *keys: Key) -> None:
        """Take in some quantities and any new laws, and pass on each gain until there is none."""
        pending, queue = [*self._read, *keys], deque[Rule]()
        while pending:
            quantity, side = key = pending.pop()
            start, self._read[key] = self._read.get(key, 0), len(quantity.laws)
            for law in quantity.laws[start:]:
                self._budget.spend(2)
                if (needs := law.needs(quantity, side)) is not None:
                    queue.append(rule := Rule(key, law, needs))
                    self._rules[key].append(rule)
                    for need in dict.fromkeys(needs):
                        self._users[need].append(rule)
                    pending += [need for need in needs if need not in self._read]
        waiting = set(map(id, queue))
        while queue:
            waiting.discard(id(rule := queue.popleft()))
            found = self._changes[rule.key] < _MOST_CHANGES and self._apply(rule, self._parts(rule))
            if found and (better := self._better(found)):
                self._best[rule.key] = better
                self._changes[rule.key] += 1
                queue += (users := [r for r in self._users[rule.key] if id(r) not in waiting])
                waiting.update(map(id, users))

    def _better(self, new: Bound) -> Bound | None:
        """What takes the place of the best bound so far, if anything does."""
        (_, side), old = new.key, self[new.key]
        if new.key in new.uses and not self._thorough:
            return None
        if old and (self._thorough or not old.law):
            gain, noise = side * (old.price - new.price), ROUNDING * new.peak
            # A hypothesis may be the tighter where no sample point lies.
            if (gain > noise).any() and (
                (gain < -noise).any() or (new.key in self.prices and not old.law)
            ):
                price = side * np.fmin(side * old.price, side * new.price)
                both = (old, new) if old.law else (*old.parts, new)
                return Bound(new.key, price, None, both, old.uses | new.uses)
        return new if new.improves(old) else None

    def freeze(self, key: Key) -> None:
        """Keep a quantity at its price."""
        self._changes[key] = _MOST_CHANGES

    def options(self, key: Key) -> Iterator[Bound]:
        """What each law gives, even if it divides by what may be 0 or takes a root of less.

        A law that only passes one bound on, as to an adjoint, does so for each option in turn.
        """
        self.update(key)
        return self._options(key, _MOST_RELAYS)

    def _options(self, key: Key, relays: int) -> Iterator[Bound]:
        for rule in self._rules[key]:
            choices = [self._parts(rule)]
            if relays and rule.law.routine and len(rule.needs) == 1:
                choices += ([bound] for bound in self._options(rule.needs[0], relays - 1))
            yield from filter(None, (self._apply(rule, parts, loose=True) for parts in choices))

    def _parts(self, rule: Rule) -> list[Bound]:
        return [bound for need in rule.needs if (bound := self._best.get(need))]

    def _apply(self, rule: Rule, parts: list[Bound], loose: bool = False) -> Bound | None:
        if len(parts) < len(rule.needs):
            return None
        self._budget.spend(15 + 3 * len(parts))
        if isinstance(rule.law, Image):
            inner = parts[0].key[0].expr
            price = self._values.moved(rule.law.function(inner), [inner], parts[0].price)
        elif isinstance(rule.law, Greatest):
            price = np.max([part.key[1] * part.price for part in parts], axis=0) * rule.key[1]
        elif (price := self._solved(rule, parts, loose)) is None:
            return None
        uses = frozenset(rule.needs).union(*(part.uses for part in parts))
        return (
            Bound(rule.key, price, rule.law, tuple(parts), uses) if len(uses) < _LONGEST else None
        )

    def _solved(self, rule: Rule, parts: list[Bound], loose: bool) -> Any:
        (head, side), remaining = rule.key, iter(parts)
        rest, divisor, power = 0 * self._values.ones, None, 1
        for term in rule.law.terms:
            factors = [next(remaining) for q in term.factors if q is not head]
            value = self._values.ones if term.weight is UNIT else self._values(term.weight)
            for factor in factors:
                # Bounds multiply only if the others are not negative.
                doubtful = factors[1:] and (term.sign < 0 or factor.key[0].is_signed)
                moved = doubtful and sum(bool(f.law) for f in factors) > bool(factor.law)
                if moved and (factor.price < 0).any():
                    return None
                value = value * factor.price
            if head in term.factors:
                divisor, power = value, term.factors.count(head)
            else:
                rest = rest + value if term.sign * side > 0 else rest - value
        if divisor is not self._values.ones:
            assert divisor is not None
            if not loose and (divisor <= 0).any():
                return None
            rest = np.where(divisor > 0, rest / divisor, np.nan)
        if power == 1:
            return rest
        return None if not loose and side < 0 and (rest < 0).any() else np.sqrt(rest.clip(0))
