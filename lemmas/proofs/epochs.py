"""Epoch localization: the sub-linear phase, cut where the error halves

The proof of Theorem 1(b) applies its uniform bound once in each epoch. That needs D_t never to
rise, to fall as 1/t, and to halve only about log n times.
"""

from functools import partial

import theorycheck as tc

from ..errata import ANISOTROPY
from ..experiments.epochs import epoch_counts, epochs_of_one_run
from ..experiments.measurements import descent, limit
from ..experiments.rays import epoch_ray, limit_rays
from ..experiments.runs import setting
from ..notation.editions import EDITIONS, PREPRINT
from ..notation.scales import excess_bound
from ..notation.theorem import D_TEX, E_TEX, THEOREM_1, D, eps_stat, eta, n, t
from .condition5 import at_every_step

tc.defaults(role="step")

A = tc.named("A_t", D - 50 * eps_stat)
A_0 = tc.named("A_0", tc.scalar("D_0", 0) - 50 * eps_stat)


monotone = {
    edition: at_every_step(
        edition,
        **edition.prints("epochs.monotone", preprint="B.2, p. 28", journal="B.2, p. 34"),
        conclusion=tc.scalar("D_t+1", 0) <= D,
        when=D > 50 * eps_stat,
        where=[D_TEX],
        uses=edition.ids("condition5", "lemma3.eq8"),
        erratum=edition.pick(
            preprint=ANISOTROPY.here(
                "The bias, diag(E_t), drives the strong directions at the rate ησ₁, so once κ is "
                "in the thousands D_t can rise before it falls. The share of such runs nears 1 as "
                "κ grows, so no smaller c mends it."
            ),
            journal=None,
        ),
        note=(
            "An epoch ends at the first step where D_t has halved, so the two conditions on epochs "
            "hold by construction and what can fail is that D_t never rises."
        ),
        exhibits=[partial(epochs_of_one_run, edition)],
    )
    for edition in EDITIONS
}

envelope = {
    edition: at_every_step(
        edition,
        **edition.prints(
            "epochs.envelope", preprint="§3.3, p. 12, and B.2, p. 29", journal="B.2, p. 35"
        ),
        conclusion=A <= excess_bound(eta, t, A_0),
        when=[t > 0, A > 0],
        where=[D_TEX],
        uses=[*edition.ids("condition5", "epochs.monotone"), "recursion"],
        erratum=monotone[edition].cause,
        note="At t = 0 the two sides are equal, and A_t ≤ 0 needs no check.",
    )
    for edition in EDITIONS
}

count = {
    edition: tc.Rate(
        **edition.prints("epochs.count", preprint="B.2, pp. 27–28", journal="B.2, p. 35"),
        quantity="the number of epochs",
        order=tc.log(n),
        notation="Theta",
        given=THEOREM_1,
        measure=descent,
        read=lambda run: run.epochs,
        rays=epoch_ray(edition),
        uses=edition.ids("epochs.monotone"),
        note=(
            "Epochs are counted until D_t ≤ 50ε_stat, where Lemma 3 stops applying. Only the "
            "journal prints their number; the preprint's union bound over them relies on it. The "
            "count is ½·log₂(n/σ²) less a constant. At σ = 1 that constant keeps count/log n "
            "rising through every affordable n, as the table shows, so the ray has σ = 0.03. Its "
            "points are one epoch apart, so that rounding the count adds no ripple."
        ),
        trials=3,
        exhibits=[partial(epoch_counts, edition)],
    )
    for edition in EDITIONS
}

steps = tc.Rate(
    "epochs.steps",
    descent,
    tc.log(n),
    read=lambda run: run.steps,
    quantity="the steps until D_t ≤ 50ε_stat",
    rays=tc.Ray("n", [1e8, 1e9, 1e10], **setting(PREPRINT, start="tail")),
    given=THEOREM_1,
    cite={"preprint": "B.2, p. 29"},
    erratum="The union bound takes t < log n, but t = Θ(1/(η·ε_stat)) grows as √n.",
    note=(
        "We test the weaker t = O(log n), for the steps that a run really needs. The journal takes "
        "the union over epochs instead, which mends this."
    ),
)


localized = {
    edition: tc.Rate(
        **edition.prints("localization.with", preprint="§3.3, p. 12", journal="§3.3, p. 16"),
        quantity=tc.Label("lim ‖E_t‖", r"\lim_{t \to \infty} \lVert E_t \rVert", [E_TEX]),
        order=1 / tc.sqrt(n),
        notation="Theta",
        given=THEOREM_1,
        measure=limit,
        read=lambda errors: errors.spectral,
        rays=limit_rays(edition)["n"],
        uses=edition.ids("epochs.count", "lemma5"),
    )
    for edition in EDITIONS
}

without_localization = tc.NotChecked(
    "Without localization the statistical error is proportional to n^(−1/4) (preprint p. 12, "
    "journal p. 16).",
    "It describes what a weaker proof would give, and is no property of FGD that a run could show.",
)
