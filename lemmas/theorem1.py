"""Theorem 1: a linear phase, and then a sub-linear one down to the statistical error

The journal prints it as Theorem 4, with a term in σ added to ε_comp and a larger sample in (b).
A claim about all t from some step on is measured from that step to a quarter beyond it, and at
the limit t → ∞, which is taken to be the factor of least loss. The theorem states no probability,
though its proof has one, so we judge the median run.
"""

from collections.abc import Iterator
from typing import Any

import theorycheck as tc
from theorycheck.sensing import EDITIONS

from .measurements import (
    after_enough_steps,
    after_printed_steps,
    descent,
    eps_comp,
    limit,
    limit_rays,
    linear_steps,
    slow_rays,
)
from .runs import (
    E_TEX,
    HYP,
    HYP_SQUARED,
    M_TEX,
    Case,
    d,
    eps_stat,
    in_edition,
    k,
    kappa,
    n,
    ray,
    setting,
    sigma_r,
)

NOISELESS = tc.sqrt(k * kappa**2 * d * tc.log(d) / n) * sigma_r
EPS_COMP = {
    "preprint": tc.named("epsilon_comp", NOISELESS),
    "journal": tc.named("epsilon_comp", NOISELESS + eps_stat),
}

AT_THE_PRINTED_STEP = tc.Label(
    "M_t at t = ⌈2 log(σ_r/ε_comp)⌉ + 1",
    "M_t",
    [M_TEX, r"t = \lceil 2 \log(\sigma_r / \epsilon_{\mathrm{comp}}) \rceil + 1"],
)
AFTER_ENOUGH_STEPS = tc.Label(
    "sup M_t over t > ⌈100κ log(σ_r/ε_comp)⌉",
    r"\sup_{t \gt t_0} M_t",
    [M_TEX, r"t_0 = \lceil 100 \kappa \log(\sigma_r / \epsilon_{\mathrm{comp}}) \rceil"],
)
_IN_THE_LIMIT = tc.Label("lim M_t", r"\lim_{t \to \infty} M_t", [M_TEX])

TOO_FEW_STEPS = (
    "A step of size 1/(100σ₁) removes only about 1/(100κ) of the error, so 2·log(σ_r/ε_comp) "
    "steps leave most of it. The count has the right order in n, but lacks a factor of 50κ, which "
    "the constant C cannot make up for."
)
SAMPLE_SIZES = [1e9, 1e12, 1e15, 1e18, 1e21]


def linear_rays(sigma: float) -> list[tc.Ray]:
    """Rays for the linear phase under the journal's ensemble, from each slow start."""
    starts = ("generic", "cross", "corner")
    return [
        *(ray("journal", "n", SAMPLE_SIZES, sigma=sigma, kappa=2, start=start) for start in starts),
        ray("journal", "kappa", [1, 8, 64], sigma=sigma, start="cross"),
        ray("journal", "d", [4, 8, 16], sigma=sigma, start="corner"),
        ray("journal", "k", [3, 6, 12], sigma=sigma, d=12, r=1, start="corner"),
    ]


def step_counts(audit: tc.Settings) -> Iterator[tc.Table | tc.Figure]:
    """Why the repair needs its factor 100κ, and the journal's ensemble."""
    choices = {
        "2, as printed": ("journal", "cross", 2),
        "50κ": ("journal", "cross", 100),
        "90κ": ("journal", "cross", 180),
        "100κ, the repair": ("journal", "cross", 200),
        "100κ, preprint's ensemble": ("preprint", "corner", 200),
    }

    def needed(ensemble: str, start: str, factor: float, n: float) -> float:
        case = Case(**setting(ensemble, kappa=2, sigma=0, n=n, start=start))
        run = case.run(audit.rng("step counts", ensemble), linear_steps(factor, eps_comp(case)))
        return float(run.M[-1] / eps_comp(case))

    curves = {name: [needed(*how, n) for n in SAMPLE_SIZES] for name, how in choices.items()}
    caption = (
        "M_t/ε_comp after factor × log(σ_r/ε_comp) steps, at κ = 2 and σ = 0. The theorem needs it "
        "to stay bounded as n grows."
    )
    yield tc.Table(
        title="The constant that each count of steps needs",
        columns=["Factor", *(f"n = {n:g}" for n in SAMPLE_SIZES)],
        rows=[[name, *curve] for name, curve in curves.items()],
        caption=caption,
    )
    series = [tc.Series(label=name, x=SAMPLE_SIZES, y=curve) for name, curve in curves.items()]
    panel = tc.Panel(xlabel="n", ylabel="M_t / ε_comp", series=series, xscale="log", yscale="log")
    yield tc.Figure(title="How many steps the linear phase takes", panels=[panel], caption=caption)


def _linear(edition: str) -> tc.Rate:
    return tc.Rate(
        measure=after_printed_steps,
        order=EPS_COMP[edition],
        quantity=AT_THE_PRINTED_STEP,
        rays=ray(edition, "n", SAMPLE_SIZES, start="signal"),
        given=HYP,
        note="The count of steps is printed with no hidden constant, and we take it as printed.",
        main=True,
        **in_edition(
            edition,
            "theorem1a",
            cite=("Theorem 1(a), p. 6", "Theorem 4(a), p. 8"),
            uses=[
                "condition5",
                "lemma4",
                "lemma12.eq35",
                "lemma12.eq36",
                "lemma3.eq6",
                "lemma3.eq7",
            ],
            shared=["b2.log"],
            errata=(TOO_FEW_STEPS, TOO_FEW_STEPS),
        ),
    )


def _linear_repaired(false: tc.Claim, note: str, **more: Any) -> tc.Rate:
    return tc.Rate(
        f"{false.id}.repaired",
        after_enough_steps,
        EPS_COMP["journal"],
        read=lambda errors: errors.M,
        quantity=AFTER_ENOUGH_STEPS,
        rays=[
            *linear_rays(sigma=1),
            ray("journal", "sigma", [1, 1e3, 1e6], start="corner"),
            ray("journal", "n", SAMPLE_SIZES, start="corner", residual=0.99),
        ],
        given=HYP,
        repairs=false,
        note=note,
        **more,
    )


def _limit(edition: str) -> tc.Rate:
    return tc.Rate(
        measure=limit,
        read=lambda errors: errors.M,
        order=EPS_COMP[edition],
        quantity=_IN_THE_LIMIT,
        rays=list(limit_rays(edition).values()),
        given=HYP,
        note="This is part (a) with as many steps as one likes, and D_T = 0.",
        **in_edition(
            edition,
            "theorem1a.limit",
            cite=("Theorem 1(a), p. 6", "Theorem 4(a), p. 8"),
            uses=["condition5", "lemma4"],
            errata=(
                "The order in σ is wrong: ε_comp has no term in it, but the noise alone moves M_t "
                "by about σ√(d/n), and the hypotheses let σ/σ_r grow with n.",
                None,
            ),
        ),
    )


def _sublinear(edition: str) -> tc.Rate:
    journal = edition == "journal"
    return tc.Rate(
        measure=descent,
        read=lambda run: run.errors.spectral,
        order=eps_stat,
        quantity=tc.Label(
            "sup ‖E_t‖ over t ≥ σ₁/ε_stat",
            r"\sup_{t \ge \sigma_1 / \epsilon_{\mathrm{stat}}} \lVert E_t \rVert",
            [E_TEX],
        ),
        rays=list(slow_rays(edition, power=1 + journal).values()),
        given=HYP_SQUARED if journal else HYP,
        note=(
            "We take the constant in Θ(σ₁/ε_stat) to be 1, and D_T = 0. The three block errors "
            "are at most ‖E_t‖, so the bound on it carries the bound on them."
        ),
        main=True,
        **in_edition(
            edition,
            "theorem1b",
            cite=("Theorem 1(b), p. 6", "Theorem 4(b), p. 8"),
            uses=[
                *("condition5", "lemma4", "lemma5", "lemma7"),
                *("epochs.monotone", "epochs.envelope", "epochs.count"),
            ],
            shared=[] if journal else ["epochs.steps"],
        ),
    )


linear = [_linear(edition) for edition in EDITIONS]

linear_repaired = [
    _linear_repaired(
        linear[0],
        "Three changes, each needed: 100κ·log(σ_r/ε_comp) steps, the journal's term in σ, and the "
        "journal's ensemble. Under the preprint's, M_t follows ‖TTᵀ‖ and falls only as 1/t.",
        exhibits=[step_counts],
    ),
    _linear_repaired(
        linear[1],
        "Only the count of steps changes. ‖STᵀ‖ contracts by 1 − 1/(100κ) at each step, so no "
        "factor below 100κ will do.",
        exhibits=[step_counts],
    ),
]

in_the_limit = [_limit(edition) for edition in EDITIONS]

in_the_limit_repaired = tc.Rate(
    "theorem1a.limit.repaired",
    limit,
    EPS_COMP["journal"],
    read=lambda errors: errors.M,
    quantity=_IN_THE_LIMIT,
    rays=list(limit_rays("preprint").values()),
    given=HYP,
    repairs=in_the_limit[0],
    note=(
        "The journal's ε_comp, with the preprint's ensemble. The new term is sharp in σ and n, and "
        "in d up to its logarithm. Its factor κ is to spare: the fitted constant falls as 1/κ."
    ),
)

sublinear = [_sublinear(edition) for edition in EDITIONS]

approximate_rank = tc.NotChecked(
    "Theorem 1(b), and the repairs of Theorem 1(a), with D_T ≠ 0 for very large d.",
    "Each eigenvalue of D_T is below s, but up to d − k of them go unfitted and act as extra "
    "noise, of variance up to σ²·d²·log d/n. The bounds have no term for it, so we doubt them once "
    "d² is well above n. Inside the hypotheses that takes a d far too large to simulate.",
)
