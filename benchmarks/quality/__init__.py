"""How many hard false claims are missed, against general optimisers in equal CPU time.

Each peer gets the time that theorycheck took on the claim, provers and certificate included. It is
not charged for posing the claim or for certifying its points. `posing.py` says what it minimises.
"""

import time
import warnings
from collections import defaultdict
from collections.abc import Sequence

from threadpoolctl import threadpool_limits

import theorycheck as tc
from theorycheck.audit.collecting import collect
from theorycheck.claims.propositions import Proposition

from ..timing import ROOT, Row
from .peers import PEERS
from .posing import by_construction, by_penalty, sizes
from .trials import refutes

POSINGS = {"hypotheses by penalty": by_penalty, "in theorycheck's charts": by_construction}


def measure() -> list[Row]:
    entries = collect([ROOT / "benchmarks" / "hard"]).entries
    return score([entry.claim for entry in entries if isinstance(entry.claim, Proposition)])


def score(claims: Sequence[Proposition]) -> list[Row]:
    """The misses of theorycheck and of each peer on some false claims."""
    _warm_up()
    verdicts, seconds = {}, {}
    for claim in claims:
        start = time.process_time()
        verdicts[claim.id] = claim.check().verdict
        seconds[claim.id] = time.process_time() - start

    def ours(among: Sequence[Proposition]) -> list[str]:
        return [f"{c.id} ({verdicts[c.id]})" for c in among if verdicts[c.id] != "refuted"]

    # An inner problem with no closed form and no multipliers leaves nothing finite to minimise.
    apart = [c for c in claims if any(c.instance(dims).owing for dims in sizes(c))]
    shared = [claim for claim in claims if claim not in apart]
    missed = defaultdict[tuple[str, str], list[str]](list)
    for claim in shared:
        for contender in _failures(claim, seconds[claim.id]):
            missed[contender].append(claim.id)

    rows = [
        ("theorycheck at standard effort", "CPU seconds in all", sum(seconds.values())),
        _misses("theorycheck, where no peer can state the claim", ours(apart), len(apart)),
        _misses("theorycheck", ours(shared), len(shared)),
    ]
    for posing in POSINGS:
        rows += [_misses(f"{peer}, {posing}", missed[peer, posing], len(shared)) for peer in PEERS]
        if fewest := min(len(missed[peer, posing]) for peer in PEERS):
            rows.append(("Misses", f"The best peer, {posing}", len(ours(shared)) / fewest))
    return rows


def _failures(claim: Proposition, seconds: float) -> list[tuple[str, str]]:
    """The peers that miss a claim, each with how it was posed."""
    failures, failed, previous = list[tuple[str, str]](), list[str](), None
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for posing, pose in POSINGS.items():
            problems = [problem for dims in sizes(claim) for problem in pose(claim, dims)]
            problems = [problem for problem in problems if problem.space.layout.width]
            # Without an inequality among the hypotheses, the two posings are mostly the same.
            if (losses := [problem.loss for problem in problems]) != previous:
                failed = [name for name in PEERS if not refutes(PEERS[name], problems, seconds)]
            failures, previous = failures + [(name, posing) for name in failed], losses
    return failures


def _warm_up() -> None:
    """Compile the kernels and load what is loaded on first use, before any clock starts."""
    A = tc.psd("A", tc.dim("n", 1, 2))
    claim = tc.Inequality("warm_up", tc.norm(A @ A) <= tc.norm(A), given=tc.trace(A) <= 2)
    claim.check(effort="quick")
    _failures(claim, 0.1)


def _misses(work: str, names: list[str], total: int) -> Row:
    return work, f"Misses of {total}" + ": " * bool(names) + ", ".join(names), len(names)
