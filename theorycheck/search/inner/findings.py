"""Weighing the games at some sizes into a finding."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from ...claims.propositions import Proposition
from ...expr.sizes import Dims
from ...kernel.obligations import is_plain
from ...results import Finding, Link, Witness, least_margin
from ..budgets import Budget
from .games import games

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
    count = min(max(budget.points // _WORTH, _GLANCE), _MOST)
    margins: dict[int, list[float]] = {link: [] for link in links}
    doubts, premises = dict[int, str](), dict[tuple[int, ...], int]()
    points, attempts, witness = 0, 0, None
    varies = False
    for rank, dims in enumerate(sizes):
        instance = claim.instance(dims).owing
        assert instance
        if hard := [binder for binder in instance.obligations.values() if not is_plain(binder)]:
            doubts |= dict.fromkeys(links, _UNSOLVED.format(hard[0]))
            continue
        varies |= len(instance.variables) > len(instance.obligations)
        for game, link in (
            (game, link) for game in games(claim, instance, dims, rng) for link in links
        ):
            premise = game.space.chart.premise
            if witness or (premise and premise[0] != link):
                continue
            # Larger sizes are dearer, and get a glance.
            share = count if rank < budget.sizes // 2 + 1 else _GLANCE
            seen = game.play(link, share, rounds=share // 40 + (share > _GLANCE))
            decided = seen.margins[seen.margins[:, link] >= 0, link]
            points, premises[premise] = (
                points + len(seen.points),
                premises.get(premise, 0) + len(decided),
            )
            margins[link] += decided.tolist()
            if len(suspects := game.suspects(seen, link)):
                where = ", ".join(f"{name} = {size}" for name, size in dims.items())
                doubts.setdefault(link, _UNSETTLED.format(where and f" at {where}"))
                if attempts < _MOST_ATTEMPTS:
                    witness, attempts = (
                        game.witness(suspects, link, _ATTEMPTS),
                        attempts + _ATTEMPTS,
                    )
        if witness or attempts >= _MOST_ATTEMPTS:
            break
    if links and (points < (count // 3 if varies else 1) or not all(premises.values())):
        doubts = dict.fromkeys(links, _TOO_FEW.format(min(premises.values(), default=0))) | doubts
    outcomes = [
        _outcome(link, witness, link in doubts, margins.get(link, []))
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
