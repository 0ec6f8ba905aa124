"""Claims that bound the probability of an event, with every constant given."""

from __future__ import annotations

from typing import Unpack

from ...claims.base import Metadata
from ...claims.regions import Given
from ...errors import NotCertified
from ...expr.nodes import Operand
from ...expr.numbers import rational
from ...kernel.reals import Undefined
from ...results import Finding, Witness
from ...settings import Settings
from ..points import Grid, Point, grid_points, key
from .claim import TailClaim, Trials
from .closed_forms import certify_tail, decide_exactly
from .events import Event
from .frequencies import decide_by_sampling


class TailBound(TailClaim):
    """The claim that `event` has at most the given `probability`, at each point of `over`.

    `over` lists values of the parameters, which are tried in all combinations that meet `given`.
    `trials` is the number of draws at each: an int, or a function of the sampler's parameters
    where some cost more than others. For a bound with an unspecified constant, use `TailOrder`.
    """

    def __init__(
        self,
        id: str,
        event: Event,
        probability: Operand,
        *,
        over: Grid | None = None,
        trials: Trials = 20_000,
        given: Given = (),
        **metadata: Unpack[Metadata],
    ) -> None:
        super().__init__(id, event, probability, trials, given, **metadata)
        self.points = grid_points({} if over is None else over)
        self.require(self.points)

    def run(self, settings: Settings) -> Finding:
        points = [point for point in self.points if not self.unmet(point)]
        if not points:
            return self.out_of_bounds(self.points)
        try:
            if self.statistic.tail is None:
                return decide_by_sampling(self, points, settings)
            return decide_exactly(self, self.statistic.tail, points, settings)
        except Undefined as error:
            reason = f"It could not be evaluated: {error}. Simplify the formulas, or change `over`."
            return Finding(verdict="inconclusive", evidence="statistical", reason=reason)

    def recheck(self, witness: Witness) -> None:
        if self.statistic.tail is None:
            return super().recheck(witness)
        numbers = {**witness.fractions, **witness.dims}
        if witness.link or any(isinstance(value, list) for value in numbers.values()):
            raise NotCertified("a tail bound has one link, and only scalar parameters")
        failure = NotCertified("its parameters are not those of the claim")
        for point in self._completions(numbers):
            try:
                certify_tail(self, self.statistic.tail, point)
            except NotCertified as error:
                failure = error
            else:
                return None
        raise failure

    def _completions(self, numbers: Point) -> list[Point]:
        """The points that a witness can stand for, since it leaves out the cases' names.

        A parameter that no formula declares has no range but the values listed in `over`.
        """
        declared, found = self.parameters, {}
        for point in self.points:
            listed = {name: rational(v) for name, v in point.items() if not isinstance(v, str)}
            if listed.keys() == numbers.keys() and all(
                name in declared or numbers[name] == value for name, value in listed.items()
            ):
                # A listed value is kept as it was written, in case that was a rounded float.
                completed = {**point, **{n: v for n, v in numbers.items() if v != listed[n]}}
                found[key(completed)] = completed
        return list(found.values())
