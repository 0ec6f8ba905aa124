"""Weighing the games at some sizes into a finding."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product

from numpy.random import Generator

from ...claims.propositions import Proposition
from ...expr.sizes import Dims
from ...kernel.obligations import is_plain
from ...lowering.instances import Instance
from ...results import Finding, Link, Witness, least_margin
from ..budgets import Budget
from ..screening.space import Point
from .exchange import exchanged
from .games import Game, Round, games
from .ties import Referee
from .witnesses import certified, simplified

# A point whose inner problems are solved is about as dear as so many that are only evaluated.
_WORTH, _GLANCE, _MOST = 250, 24, 200
_ATTEMPTS, _MOST_ATTEMPTS, _REFINEMENT = 2, 8, 700

_UNSOLVED = (
    "No method solves the inner problem {!r:.100}, which has another inside it or asks about an "
    "unknown function at every point. State one of them in closed form."
)
_UNSETTLED = (
    "The conclusion seems to fail{}, but an inner problem there was not settled exactly: no inner "
    "point showed the claim true, and no proof showed it false. Give it in closed form, or bound "
    "its variables."
)
_TOO_FEW = (
    "Only {} points met the hypotheses once their inner problems were solved. Check that they do "
    "not contradict one another, or the premise of an implication."
)


def played(
    claim: Proposition,
    plain: Finding,
    sizes: Sequence[Dims],
    links: Sequence[int],
    budget: Budget,
    rng: Generator,
) -> Finding:
    """The finding of a `plain` search that refuted nothing, once what it left out is attacked."""
    count = min(max(budget.points // _WORTH, _GLANCE), _MOST)
    record = _Record(claim, links, rng, _REFINEMENT * count)
    owing = [(dims, twin) for dims in sizes if (twin := claim.instance(dims).owing)]
    for rank, (dims, twin) in enumerate(owing[: 3 * budget.sizes]):
        # Larger sizes are dearer, and get a glance.
        record.attack(twin, dims, count if rank <= budget.sizes // 2 else _GLANCE)
    if (
        owing
        and links
        and (record.points < (count // 3 if record.varies else 1) or not all(record.met.values()))
    ):
        too_few = _TOO_FEW.format(min(record.met.values(), default=0))
        record.doubts = dict.fromkeys(links, too_few) | record.doubts
    for dims in sizes[: budget.sizes]:
        if twin := claim.instance(dims).wary:
            record.attack(twin, dims, _GLANCE, degenerate=3 * count)
    return _joined(plain, record.finding(), bool(owing)) if owing or record.met else plain


@dataclass
class _Record:
    """What the games have shown. `met` counts the points for each premise, and for none."""

    claim: Proposition
    links: Sequence[int]
    rng: Generator
    refinement: int
    """The work on ties for each link, of which each game may take half of what is left."""
    witness: Witness | None = None
    doubts: dict[int, str] = field(default_factory=dict)
    margins: dict[int, list[float]] = field(default_factory=dict)
    met: Counter[tuple[int, ...]] = field(default_factory=Counter)
    attempts: int = 0
    refined: Counter[int] = field(default_factory=Counter)
    varies: bool = False
    stood: bool = False

    @property
    def points(self) -> int:
        return self.met.total()

    @property
    def is_over(self) -> bool:
        return bool(self.witness) or self.attempts >= _MOST_ATTEMPTS

    def attack(self, instance: Instance, dims: Dims, count: int, degenerate: int = 0) -> None:
        """Play on each chart of a claim with obligations."""
        if hard := [binder for binder in instance.obligations.values() if not is_plain(binder)]:
            self.doubts |= dict.fromkeys(
                () if degenerate else self.links, _UNSOLVED.format(hard[0])
            )
            return
        for game, link in product(
            [] if self.is_over else games(instance, dims, self.rng), self.links
        ):
            if game.space.chart.premise[:1] in ((), (link,)) and not self.is_over:
                rounds = count // 40 + (count > _GLANCE)
                seen = game.pursued(game.sampled(count, degenerate), link, count, rounds)
                self._weigh(game, link, exchanged(game, seen, link, rounds))

    def _weigh(self, game: Game, link: int, seen: Round) -> None:
        self.met[game.space.chart.premise] += int(seen.met.sum())
        self.varies |= game.space.layout.width > len(game.problems)
        margins, referee = seen.margins[seen.met, link], Referee(game, link)
        self.margins.setdefault(link, []).extend(margins[margins >= 0].tolist())
        if len(suspects := game.suspects(seen, link)):
            self._certify(referee, simplified(game, suspects, link)[:_ATTEMPTS])
            if self.witness or link in self.doubts or not referee.clears(suspects):
                self._doubt(game, link)
                return
        work = (self.refinement - self.refined[link]) // 2
        failures = list(islice(referee.failures(seen, work), _ATTEMPTS))
        self.refined[link] += referee.work
        self.stood |= bool(referee.stood)
        if failures or (referee.unfinished and not self.stood):
            self._certify(referee, failures)
            self._doubt(game, link)

    def _certify(self, referee: Referee, points: list[Point]) -> None:
        self.witness = next(filter(None, (certified(self.claim, referee, p) for p in points)), None)

    def _doubt(self, game: Game, link: int) -> None:
        where = ", ".join(f"{name} = {size}" for name, size in game.space.dims.items())
        self.doubts.setdefault(link, _UNSETTLED.format(where and f" at {where}"))
        self.attempts += _ATTEMPTS

    def finding(self) -> Finding:
        witness, points = self.witness, self.points
        outcomes = [self._outcome(link) for link in range(len(self.claim.links))]
        return Finding(
            verdict="refuted" if witness else "inconclusive" if self.doubts else "held",
            evidence="exact" if witness else "search",
            points=points,
            reason="" if witness else next(iter(self.doubts.values()), ""),
            tried=[
                f"Sampling and mutation, with descents on the inner problems at {points:,} points."
            ],
            witness=witness,
            links=outcomes,
        )

    def _outcome(self, link: int) -> Link:
        if self.witness and self.witness.link == link:
            return Link(verdict="refuted", margin=self.witness.margin)
        least = round(min(margins), 6) if (margins := self.margins.get(link)) else None
        return Link(
            verdict="inconclusive" if self.doubts.get(link) or self.is_over else "held",
            margin=least,
        )


def _joined(plain: Finding, games: Finding, partial: bool) -> Finding:
    # Without its obligations, a `partial` claim may have no admissible point. That says nothing.
    doubted = (
        (plain.points or not partial)
        and plain.verdict == "inconclusive"
        and games.verdict == "held"
    )
    links = [
        Link(
            verdict=(first if doubted else second).verdict,
            margin=least_margin([first.margin, second.margin]),
        )
        for first, second in zip(plain.links, games.links, strict=True)
    ]
    return replace(
        plain if doubted else games,
        margin=least_margin(link.margin for link in links),
        points=games.points if partial else plain.points + games.points,
        tried=plain.tried + games.tried,
        sizes=plain.sizes,
        links=links,
    )
