"""Solving a claim's programs, over its sizes, cases and scalars, within a counted budget."""

from __future__ import annotations

import math
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import cycle

from ...claims.sizes import may_meet
from ...expr.graph import sides, variables
from ...expr.nodes import Expr
from ...expr.sizes import Dims
from ...results import Finding, Link, Witness, least_margin
from ..budgets import Budget
from ..campaign import Campaign
from ..sizes import Sizes
from .counterexamples import certified, simplified
from .forms import Choices, NotQuadratic
from .groups import Group, grouped
from .parameters import are_tame, parameter_values
from .posing import posed, unknowns
from .programs import Program, Solution
from .witnesses import proposals, rank

MOST_VECTORS = 48
_MOST_MISSES = 3
# An excess below the first is the solver's noise, and one above the second cannot be.
_NOISE, _CLEAR = 1e-9, 1e-6

_ONLY_NECESSARY = (
    "The conclusion fails{at} for values that meet the interpolation inequalities. For this class "
    "those are only necessary, and no explicit member was found that breaks it."
)
_TOO_FEW_DIMENSIONS = (
    "The conclusion seems to fail{at} in dimension {needed}, and no counterexample was found in "
    "up to {most}. Raise the dimension to {needed}."
)
_INEXACT = "The conclusion seems to fail{at}, but the worst case could not be made exact."


class Survey:
    """What the worst cases of a claim's links show. Of a claim that has none, it shows nothing."""

    def __init__(self, campaign: Campaign, allowed: Sizes, budget: Budget, sizes: Sequence[Dims]):
        self._campaign, self._claim, self._rng = campaign, campaign.claim, campaign.rng
        self._links, self._budget = list(campaign.links), budget
        self._witnesses: dict[int, Witness] = {}
        self._margins: dict[int, list[float]] = {link: [] for link in self._links}
        self._doubts: dict[int, str] = {}
        self._notes: dict[str, None] = {}
        self._misses, self._finished = Counter[tuple[int, bool]](), Counter[int]()
        self._sizes: list[Dims] = []
        self.solved = 0
        """The programs whose solution met the hypotheses."""
        self._groups = grouped(self._claim, allowed, sizes, budget.sizes)
        with suppress(NotQuadratic):
            self._run()

    @property
    def open(self) -> list[int]:
        """The links that are left to the general search. A short one skips those that held."""
        finished = {link for link, count in self._finished.items() if count == len(self._groups)}
        done = self._witnesses.keys() | (set() if self._budget.scan else finished)
        return [link for link in self._links if link not in done]

    def joined(self, general: Finding | None, simplify: bool) -> Finding:
        """Its finding, together with that of the general search if there was one."""
        if general and not (self.solved or self._witnesses or self._doubts):
            return general
        held = [Link(verdict="held")] * len(self._claim.links)
        rest = general or Finding(verdict="held", evidence="search", links=held)
        witness = next(iter(self._witnesses.values()), None)
        witness = (
            simplified(self._campaign, witness) if witness and simplify else witness or rest.witness
        )
        links = list(rest.links)
        for link in self._links:
            margin = least_margin([links[link].margin, *self._margins[link]])
            if found := self._witnesses.get(link):
                links[link] = Link(verdict="refuted", margin=least_margin([margin, found.margin]))
            elif links[link].verdict != "refuted":
                doubted = link in self._doubts
                verdict = "inconclusive" if doubted else links[link].verdict
                links[link] = Link(verdict=verdict, margin=margin if doubted else _floor(margin))
        reason = "" if witness else next(iter(self._doubts.values()), rest.reason)
        programs = f"Worst cases in every dimension, by semidefinite programs: {self.solved:,}."
        return replace(
            rest,
            verdict="refuted" if witness else "inconclusive" if reason else "held",
            evidence="exact" if witness else "search",
            margin=least_margin(link.margin for link in links),
            points=rest.points + self.solved,
            reason=reason,
            tried=[programs, *self._notes, *rest.tried],
            sizes=[*rest.sizes, *(dict(d) for d in self._sizes if d and d not in rest.sizes)],
            witness=witness,
            links=links,
        )

    def _run(self) -> None:
        """Every size gets one trial, and then they take turns while the budget lasts."""
        queue = deque((link, self._trials(g, link)) for g in self._groups for link in self._links)
        work, owed = math.sqrt(self._budget.points) * (4 if self._budget.scan else 1), len(queue)
        while queue and (owed > 0 or work > 0):
            link, trials = queue.popleft()
            owed -= 1
            if link not in self._witnesses and (cost := next(trials, None)) is not None:
                work -= cost
                queue.append((link, trials))

    def _trials(self, group: Group, link: int) -> Iterator[float]:
        """Solve one program after another at the largest of some sizes, telling of their costs."""
        instance = self._claim.instance(dims := group.sizes[-1])
        fixed = [h for h in instance.hypotheses if not variables(sides([h]))]
        if not instance.data or group.most == 1 or not may_meet(fixed, dims):
            return
        vectors, _, scalars = unknowns(instance)
        if len(vectors) > MOST_VECTORS:
            return
        self._sizes += [dims] * (dims not in self._sizes)
        drawn = parameter_values(instance, scalars, dims, self._rng) if scalars else iter([{}])
        path, complete = list[int](), not scalars and instance.links[link].kind != "<"
        for parameters in cycle(drawn):
            choices = Choices(self._rng, path)
            program = Program(posed(instance, link, parameters, choices))
            solution = program.solved()
            resolved = solution and self._judge(group, link, parameters, program, solution)
            complete &= bool(resolved and not choices.pins)
            path = choices.following() or []
            if not (path or scalars or choices.pins):
                self._finished[link] += complete
                return
            yield program.cost

    def _judge(
        self,
        group: Group,
        link: int,
        parameters: dict[Expr, Fraction],
        program: Program,
        solution: Solution,
    ) -> bool:
        """Record a worst case, and tell whether it shows that the link holds."""
        tame = solution.accurate and are_tame(parameters.values())
        met = (program.goals[1:] @ solution.point > _CLEAR).all()
        margin = program.margin(solution) if met and (tame or not parameters) else None
        self.solved += bool(met)
        self._margins[link] += [] if margin is None else [margin]
        clear = solution.excess > _CLEAR and tame
        if solution.excess < _NOISE or self._misses[link, clear] >= _MOST_MISSES:
            return margin is not None and solution.excess < _NOISE
        for dims in group.rising(needed := rank(program, solution)):
            scalars = {variable: [[value]] for variable, value in parameters.items()}
            for values in proposals(program, solution, group.space.at(dims), self._rng):
                if witness := certified(self._campaign, dims, link, values | scalars):
                    self._witnesses[link] = witness
                    return False
        self._misses[link, clear] += 1
        if clear:
            self._doubt(group, link, parameters, needed)
        return False

    def _doubt(self, group: Group, link: int, scalars: dict[Expr, Fraction], needed: int) -> None:
        shown = group.counts | {variable.data.name: x for variable, x in scalars.items()}
        at = ", ".join(f"{name} = {float(x):.6g}" for name, x in shown.items())
        exact = all(data.exact for data in self._claim.instance(group.sizes[-1]).data)
        doubt = _TOO_FEW_DIMENSIONS if needed > group.most else _INEXACT
        doubt = (doubt if exact else _ONLY_NECESSARY).format(
            at=at and f" at {at}", needed=needed, most=group.most
        )
        # A range of dimensions stands for all of them, but a fixed one means what it says.
        if needed > group.most and group.space.least == group.space.largest:
            self._notes[doubt] = None
        else:
            self._doubts.setdefault(link, doubt)


def _floor(margin: float | None) -> float | None:
    """The margin of a link that held. The solver's own error is no violation."""
    return margin and max(0.0, round(margin, 6))
