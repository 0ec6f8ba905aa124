"""The whole initialization region: runs from starts that Hypothesis draws

The other claims about runs start from five kinds of point on the edge of Assumption 1. Here the
start is drawn from all of it, along with the sizes, κ, σ, n and D_T. Each run takes 2,000 steps,
which at a large κ is only its beginning.
"""

from typing import Any

from hypothesis import strategies as st
from numpy.random import Generator

import theorycheck as tc
from theorycheck import sensing
from theorycheck.sensing.strategies import starts

from ..notation.editions import JOURNAL, Edition
from ..notation.scales import excess_bound
from ..notation.theorem import D_TEX, E_TEX, ROUNDING, THEOREM_1, D, eps_stat, eta, sigma_r, t
from ..proofs.epochs import A_0
from .runs import Case, fewest_samples

_STEPS = 2000


def _decades(low: int, high: int) -> st.SearchStrategy[float]:
    """Powers of ten, in quarters, that shrink towards 1."""
    return st.sampled_from([10 ** (i / 4) for i in sorted(range(4 * low, 4 * high + 1), key=abs)])


@st.composite
def setups(draw: st.DrawFn, edition: Edition) -> dict[str, Any]:
    """The parameters of a `Case` under Theorem 1, and the place of its start in the basin."""
    d = draw(st.sampled_from(range(2, 9)))
    r = draw(st.sampled_from(range(1, d)))
    given: dict[str, Any] = {
        "ensemble": edition.name,
        "d": d,
        "r": r,
        "k": draw(st.integers(r + 1, d)),
        "kappa": draw(_decades(0, 5)) if r > 1 else 1,
        "sigma": draw(_decades(-3, 2)),
        "residual": draw(st.sampled_from([0, 0.5, 0.99, -0.99])),
    }
    given["n"] = fewest_samples(given) * 10 ** draw(st.integers(0, 6))
    target = sensing.Target.aligned(d, *Case(**given).spectrum)
    start = draw(starts(target, draw(st.sampled_from(["on", "in"])), k=given["k"]))
    first = sensing.Problem.population(target).run(start, step=0, iterations=0)
    blocks = {"SSᵀ": first.signal_error, "STᵀ": first.cross_error, "TTᵀ": first.tail_error}
    largest = max(blocks, key=lambda block: blocks[block][0])
    return given | {"start": start, "distance": target.distance(start), "largest_error": largest}


def _errors(
    rng: Generator, distance: float, largest_error: str, **parameters: Any
) -> dict[str, Any]:
    (run,) = Case(**parameters).trace(rng, _STEPS)
    return {"e_t+1": run.error[1:], "D_t": run.D[:-1], "D_t+1": run.D[1:], "D_0": run.D[0]}


following = tc.scalar("D_t+1", 0)

descent = tc.Trajectory(
    "region.journal",
    _errors,
    [
        tc.scalar("e_t+1", 0) <= sensing.BASIN_RADIUS * sigma_r,
        following <= D,
        following - 50 * eps_stat <= excess_bound(eta, t + 1, A_0),
    ],
    over=setups(JOURNAL),
    examples=400,
    when=D > 50 * eps_stat,
    rounding=ROUNDING,
    given=THEOREM_1,
    where=[E_TEX, r"e_t = \lVert E_t \rVert", D_TEX],
    role="aside",
    note="Above the floor a run stays in the basin, D_t never rises, and it falls as 1/t. The "
    "proof of Theorem 1(b) lets these fail with a small probability, and here no run may.",
)
