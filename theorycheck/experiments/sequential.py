"""The sequential test behind every statistical verdict: double the trials until they decide.

Look number k, from 1, spends the share 1/(k(k+1)) of each chance of error. The shares sum to 1,
so the stated chances hold wherever the test stops, and for whatever reason.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from .confidence import FALSE_ALARM, Estimate, proportion

Outcome = Literal["exceeded", "suspect", "unresolved", "met"]
"""From the worst to the best. A `suspect` excess is too great to dismiss and too small to refute.
An `unresolved` bound is too fine for the trials to have supported it."""

Limits = Callable[[int, float], Estimate]
"""An estimate from so many trials, with limits that are each wrong with at most that chance."""

# Half of the 5% that a resolution may be wrong is for looks with events, and half for the rest.
_CONFIDENCE = 0.025
# An excess that is this likely by chance earns no further look.
_ORDINARY = 0.1
# An excess that is left at the last look is suspect at this many times the false-alarm chance.
_SUSPECT = 1e5
# No sample clears a probability that is exactly tight, so the test stops this near to one, and no
# further than halfway from it to 1.
_NEAR = 1.25


@dataclass(frozen=True)
class Decision:
    """What `trials` trials showed of a quantity.

    It is at least `least`, but for a false alarm. It is at most `resolution`, with 95% confidence.
    """

    outcome: Outcome
    trials: int
    least: float
    resolution: float


def doublings(first: int, most: float, through: float = 0) -> Iterator[int]:
    """The trials at each look: `first`, and then twice as many each time, up to `most`.

    If `through` is ahead, the second look is shortened so that a later one just reaches it.
    """
    yield first
    trials = 2.0 * first
    if first < through < math.inf:
        trials = through / 2 ** math.ceil(math.log2(through / first) - 1)
    while trials <= most:
        yield math.ceil(trials)
        trials *= 2


def sequential_test(
    limits: Limits,
    bound: float,
    looks: Iterable[int],
    chance: float,
    until: Callable[[int], bool] | None = None,
) -> Decision:
    """Whether a quantity exceeds `bound`, from as many trials as each of `looks` in turn.

    It is wrongly found `exceeded` with at most `chance`. It is `met` once `until(trials)` says so,
    or for a probability, once it shows no excess and is known to be not far above the bound.
    """
    for look, trials in enumerate(looks, 1):
        share = 1 / (look * (look + 1))
        least, value, _ = limits(trials, chance * share)
        # To see no event at one look is to have seen none before, so such looks need not share.
        resolution = limits(trials, _CONFIDENCE * (share if value else 1)).high
        decided = partial(Decision, trials=trials, least=least, resolution=resolution)
        if least > bound:
            return decided("exceeded")
        near = resolution <= (min(_NEAR * bound, (1 + bound) / 2) if value else bound)
        if until(trials) if until else near and limits(trials, _ORDINARY).low <= bound:
            return decided("met")
    return decided("suspect" if limits(trials, _SUSPECT * chance).low > bound else "unresolved")


@dataclass
class Tally:
    """An event with the claimed probability `allowed` has happened `hits` times in `trials`.

    `more(n)` makes n new independent trials and counts the event. Each takes `cost` of the budget.
    """

    allowed: float
    hits: int
    trials: int
    more: Callable[[int], int]
    cost: float = 1

    def limits(self, trials: int, chance: float) -> Estimate:
        """The probability, once the tally has been brought up to so many trials."""
        if trials > self.trials:
            self.hits += self.more(trials - self.trials)
            self.trials = trials
        return proportion(self.hits, self.trials, chance)

    @property
    def suspicion(self) -> tuple[float, float]:
        """A key that sorts by the evidence against the bound, and then by nearness to it."""
        from scipy.special import rel_entr

        p, q = self.hits / self.trials, max(self.allowed, math.ulp(0))
        evidence = self.trials * (rel_entr(p, q) + rel_entr(1 - p, 1 - q)) if p > q else 0.0
        return evidence, p / q


def trials_to_resolve(probability: float) -> float:
    """How many trials with no event in them support so small a probability."""
    return -math.log(_CONFIDENCE) / probability if probability else math.inf


def decide_frequencies(tallies: Sequence[Tally], budget: float) -> list[Decision]:
    """Test each tally, the most suspect first, with further trials that cost `budget` in all.

    The chance that any is wrongly found `exceeded` is at most `FALSE_ALARM`; one event is enough
    where none is allowed. A tally is left `unresolved` only if its trials could not have supported
    its bound. The tallies are brought up to date, and the decisions are in their order.
    """
    decisions: dict[int, Decision] = {}
    outcomes: set[Outcome] = set()
    for index, tally in sorted(enumerate(tallies), key=lambda t: t[1].suspicion, reverse=True):
        first, needed = tally.trials, trials_to_resolve(tally.allowed)
        most = first + budget / tally.cost
        hopeless = not tally.hits and needed > most and "met" in outcomes
        looks = doublings(first, first if hopeless or "exceeded" in outcomes else most, needed)
        decision = sequential_test(tally.limits, tally.allowed, looks, FALSE_ALARM / len(tallies))
        if decision.outcome == "unresolved" and tally.trials >= needed:
            decision = replace(decision, outcome="met")
        budget -= (tally.trials - first) * tally.cost
        decisions[index] = decision
        outcomes.add(decision.outcome)
    return [decisions[index] for index in range(len(tallies))]
