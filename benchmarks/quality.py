"""How many false claims of the quality suite are refuted, against peers in equal CPU time.

The peers get the product's compiled evaluator, its maps onto each variable's domain, and its
certifier, whose time is not charged to them. They meet the hypotheses by a penalty, restart when
they converge, and divide the time that the product took evenly over the sizes.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.random import Generator
from threadpoolctl import threadpool_limits

import theorycheck as tc
from theorycheck.audit.collecting import collect
from theorycheck.audit.workers.running import run
from theorycheck.claims.propositions import Proposition
from theorycheck.expr.sizes import Dims
from theorycheck.numeric import Floats
from theorycheck.search.campaign import Campaign
from theorycheck.search.certifying.certifier import Certifier
from theorycheck.search.charts import plain_chart, solved_chart
from theorycheck.search.screening.archive import Archive
from theorycheck.search.screening.measures import outputs
from theorycheck.search.screening.space import Space
from theorycheck.search.sizes import Sizes

from .peers import PEERS, Objective
from .timing import Row

SUITE = Path(__file__).parent.parent / "tests" / "quality"
Peer = Callable[[Objective, int, Generator], None]


class _TimeUp(BaseException):
    """Stops a peer. Hypothesis would catch an ordinary exception."""


def measure() -> list[Row]:
    entries = collect([SUITE]).entries
    entries[0].claim.check(effort="quick")
    rows = _against_peers(
        [e.claim for e in entries if e.claim.erratum and isinstance(e.claim, Proposition)]
    )
    for part, held_out in (("tuned on", False), ("held out", True)):
        chosen = [entry for entry in entries if (entry.page == "held_out") == held_out]
        results = list(run(chosen, tc.Settings(effort="deep")))
        for kind, truth in (("False claims refuted", False), ("True claims passed", True)):
            scored = [result for result in results if (result.erratum is None) == truth]
            missed = ", ".join(result.id for result in scored if not result.as_recorded)
            unit = f"Of {len(scored)}" + (f"; missed: {missed}" if missed else "")
            right = sum(result.as_recorded for result in scored)
            rows.append((f"{kind} at deep effort, {part}", unit, right))
    return rows


def _against_peers(claims: list[Proposition]) -> list[Row]:
    ours, misses = 0, dict.fromkeys(PEERS, 0)
    for claim in claims:
        start = time.process_time()
        ours += claim.check().verdict != "refuted"
        allowed = time.process_time() - start
        with threadpool_limits(1), np.errstate(all="ignore"):
            for name, peer in PEERS.items():
                misses[name] += not _refutes(peer, claim, allowed)
    unit = f"Misses of {len(claims)}"
    return [
        ("theorycheck at standard effort", unit, ours),
        *((f"{name}, in the same CPU time", unit, count) for name, count in misses.items()),
        ("Misses", "The best peer", ours / min(misses.values())),
    ]


def _refutes(peer: Peer, claim: Proposition, allowed: float) -> bool:
    rng = np.random.default_rng(0)
    sizes = Sizes(claim, rng).opening(14)
    archives = [_run(peer, _space(claim, dims), allowed / len(sizes), rng) for dims in sizes]
    certifier = Certifier(claim, Campaign(claim, [], rng, {}).plain_space)
    return any(next(certifier.broken_hits(s, link), None) for s in archives for link in s.links)


def _space(claim: Proposition, dims: Dims) -> Space:
    """The claim over its variables' domains, with no hypothesis met by construction."""
    free = solved_chart(
        tc.Inequality("free", [*claim.hypotheses, *claim.links]).instance(dims), dims
    )
    count = len(claim.hypotheses)
    chart = replace(free, tested=free.links[:count], links=plain_chart(claim.instance(dims)).links)
    return Space(chart, outputs(chart), dims)


def _run(peer: Peer, space: Space, allowed: float, rng: Generator) -> Archive:
    archive = Archive(space, list(range(len(space.chart.links))), rng)
    suspects = [np.zeros((1, space.layout.width))]
    deadline = time.process_time() + allowed

    def objective(points: Floats) -> Floats:
        if time.process_time() > deadline:
            raise _TimeUp
        readings = space.read(points)
        guide: Floats = readings.guide.min(axis=0)
        suspects.append(points[readings.admissible & (guide < 0)])
        return np.where(
            readings.admissible, guide, np.where(readings.finite, 3 - readings.feasibility, 9)
        )

    with suppress(_TimeUp):
        while True:
            peer(objective, space.layout.width, rng)
    archive.record(np.concatenate(suspects))
    return archive
