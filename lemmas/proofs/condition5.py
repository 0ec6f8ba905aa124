"""Condition (5): the sample gradient stays near the population gradient along a run

Lemma 3 assumes a bound on Δ_t, and the proof of Theorem 1 sets out to establish it at every step
above the statistical error. Here it is measured at each such step of a run, up to step 20,000.
Runs with a small κ and the least n reach the statistical error by then, and the others do not.
"""

from typing import Any

import theorycheck as tc

from ..errata import ANISOTROPY
from ..experiments.curves import above_the_floor
from ..experiments.noise import exponents
from ..experiments.rays import every_start
from ..notation.editions import EDITIONS, Edition
from ..notation.scales import deviation_bound
from ..notation.theorem import D_TEX, ROUNDING, THEOREM_1, D, d, eps_stat, q, s

tc.defaults(role="step")


def at_every_step(
    edition: Edition, *, id: str, conclusion: tc.Relation, note: str, **more: Any
) -> tc.Trajectory:
    """A step of the proof about runs above the floor, which may fail with chance d^(−c)."""
    return tc.Trajectory(
        id,
        above_the_floor,
        conclusion,
        over=every_start(edition),
        failure=d ** -tc.constant("c", 0.25),
        runs=5,
        rounding=ROUNDING,
        given=THEOREM_1,
        note=f"The failure probability is d^(−c) for an unspecified c. We take c = 1/4. {note}",
        **more,
    )


condition = {
    edition: at_every_step(
        edition,
        **edition.prints(
            "condition5",
            preprint="eq. (5), p. 10, and B.2, pp. 27–29",
            journal="eq. (5), p. 13, and B.2, pp. 33–35",
        ),
        conclusion=tc.scalar("delta_t", 0) <= deviation_bound(edition, q, D, s),
        when=D > 50 * eps_stat,
        where=[D_TEX, r"\delta_t = \lVert \Delta_t \rVert"],
        uses=edition.ids("lemma4", "lemma12.eq35", "lemma5"),
        erratum=edition.pick(
            preprint=ANISOTROPY.here(
                "Δ_t tends to E_t − diag(E_t) as n grows, while the bound tends to zero."
            ),
            journal=None,
        ),
        note=edition.pick(
            preprint="It fails in every run, so no c > 0 would do.",
            journal="The noise term alone is about √(2d/n)·σ, which exceeds s in a good share of "
            "runs while log d < 2. So a c much above 1/2 would be false at small d, but no value "
            "of c is printed. The share falls faster than any power of d after that.",
        ),
        exhibits=edition.pick(preprint=[], journal=[exponents]),
    )
    for edition in EDITIONS
}
