"""Weighing the games at some sizes into a finding."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np
from numpy.random import Generator

from ...claims.propositions import Proposition
from ...expr.sizes import Dims
from ...kernel.obligations import is_plain
from ...results import Finding, Link, Witness, least_margin
from ..budgets import Budget
from .games import Game, games

# A point whose inner problems are solved is about as dear as so many that are only evaluated.
_WORTH, _GLANCE, _MOST = 250, 24, 200
_ATTEMPTS, _MOST_ATTEMPTS = 2, 8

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
    claim: Proposition, sizes: Sequence[Dims], links: Sequence[int], budget: Budget, rng: Generator
) -> Finding:
    """Attack some links at sizes where the claim has obligations, smallest first."""
    count, record = min(max(budget.points // _WORTH, _GLANCE), _MOST), _Record()
    for rank, dims in enumerate(sizes):
        instance = claim.instance(dims).owing
        assert instance
        if hard := [binder for binder in instance.obligations.values() if not is_plain(binder)]:
            record.doubts |= dict.fromkeys(links, _UNSOLVED.format(hard[0]))
            continue
        for game, link in product(games(claim, instance, dims, rng), links):
            if game.space.chart.premise[:1] in ((), (link,)) and not record.witness:
                # Larger sizes are dearer, and get a glance.
                record.play(game, link, count if rank <= budget.sizes // 2 else _GLANCE)
        if record.witness or record.attempts >= _MOST_ATTEMPTS:
            break
    witness, doubts, points = record.witness, record.doubts, record.points
    if links and (points < (count // 3 if record.varies else 1) or not all(record.met.values())):
        doubts = dict.fromkeys(links, _TOO_FEW.format(min(record.met.values(), default=0))) | doubts
    outcomes = [
        _outcome(link, witness, link in doubts, record.margins.get(link, []))
        for link in range(len(claim.links))
    ]
    return Finding(
        verdict="refuted" if witness else "inconclusive" if doubts else "held",
        evidence="exact" if witness else "search",
        margin=least_margin(outcome.margin for outcome in outcomes),
        points=points,
        reason="" if witness else next(iter(doubts.values()), ""),
        tried=[f"Sampling and mutation, with descents on the inner problems at {points:,} points."],
        witness=witness,
        links=outcomes,
    )


@dataclass
class _Record:
    """What the games have shown. `met` counts the points for each premise, and for none."""

    witness: Witness | None = None
    doubts: dict[int, str] = field(default_factory=dict)
    margins: dict[int, list[float]] = field(default_factory=dict)
    met: Counter[tuple[int, ...]] = field(default_factory=Counter)
    attempts: int = 0
    varies: bool = False

    @property
    def points(self) -> int:
        return self.met.total()

    def play(self, game: Game, link: int, count: int) -> None:
        seen = game.play(link, count, rounds=count // 40 + (count > _GLANCE))
        self.met[game.space.chart.premise] += len(seen.points)
        self.varies |= game.space.layout.width > len(game.problems)
        is_first, margins = link not in self.margins, seen.margins[:, link]
        self.margins.setdefault(link, []).extend(margins[margins >= 0].tolist())
        if len(suspects := game.suspects(seen, link)):
            where = ", ".join(f"{name} = {size}" for name, size in game.space.dims.items())
            self.doubts.setdefault(link, _UNSETTLED.format(where and f" at {where}"))
            if self.attempts < _MOST_ATTEMPTS:
                self.witness = game.witness(suspects, link, _ATTEMPTS)
                self.attempts += _ATTEMPTS
        elif is_first:
            # What is only met to within the resolution may be met nowhere, as at an open end.
            self.witness = replace(game, ties_count=False).witness(seen.points[:_GLANCE], link, 1)


def _outcome(link: int, witness: Witness | None, doubted: bool, margins: list[float]) -> Link:
    if witness and witness.link == link:
        return Link(verdict="refuted", margin=witness.margin)
    least = round(float(np.min(margins)), 6) if margins else None
    return Link(verdict="inconclusive" if doubted or witness else "held", margin=least)


def joined(plain: Finding, games: Finding) -> Finding:
    """With the finding of the plain search, which left the obligations out and refuted nothing."""
    # Without them the hypotheses may be met nowhere, which says nothing.
    doubted = plain.points and plain.verdict == "inconclusive" and games.verdict == "held"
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
        tried=plain.tried + games.tried,
        sizes=plain.sizes,
        links=links,
    )
