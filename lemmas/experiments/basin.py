"""The basin: how far from the target the population lemmas reach

Lemmas 2 and 6 are about one step from a point that meets Assumption 1. To apply them again, the
step must not leave the basin. This page checks that, and then varies the basin itself.
"""

from collections.abc import Iterator

import theorycheck as tc
from theorycheck.sensing import population_step

from .. import lemma1, lemma2, lemma6
from ..notation.setting import BASIN, F, X, Z, basin, d, eta, rho, sigma_r
from ..repairs import lemma2 as lemma2_repairs
from ..repairs import lemma6 as lemma6_repairs
from ..repairs.sharpness import thresholds

PRINTED = [
    *(lemma2.signal, lemma2.cross, lemma2.tail_size, lemma2.tail_error),
    *(lemma6.signal, lemma6.cross_S, lemma6.cross_T, lemma6.tail_size),
]


def sharp_constants(settings: tc.Settings) -> Iterator[tc.Table]:
    """How much the lemmas that are true as printed have to spare."""
    pairs = [
        (lemma1.blocks, "c_init"),
        (lemma2.signal, "alpha_2a"),
        (lemma2.signal, "c_2a"),
        (lemma6_repairs.cross_T, "alpha_6c"),
    ]
    caption = (
        "One constant varies at a time: c_init is the factor 0.7 in Lemma 1, alpha_2a multiplies "
        "ησ_r in Lemma 2(a), and c_2a is its factor 3. Lemma 6(c) as printed has alpha_6c = 0."
    )
    return thresholds("Sharp constants of the true lemmas", pairs, settings, caption)


def largest_radii(settings: tc.Settings) -> Iterator[tc.Table]:
    """The radius at which each true or repaired lemma starts to fail."""
    claims = [
        lemma1.blocks,
        lemma2.signal,
        lemma2_repairs.cross,
        lemma2_repairs.tail_size,
        lemma2_repairs.tail_error,
        lemma6_repairs.signal,
        lemma6_repairs.cross_S,
        lemma6.cross_T,
        lemma6_repairs.tail_size,
    ]
    caption = (
        "A repaired rate is the best one for the paper's radius, and so tolerates no more. From "
        "ρ = 1 on, the region holds points where S loses rank, and is no longer a basin, so "
        "no larger radius is tried."
    )
    pairs = [(claim, "rho") for claim in claims]
    return thresholds("The largest radius that each lemma tolerates", pairs, settings, caption, 1)


def margins(settings: tc.Settings) -> Iterator[tc.Figure]:
    """The worst margin of each printed lemma, against the radius, at several condition numbers."""
    quick = settings.effort == "quick"
    radii = [0.07, 0.8] if quick else [0.01, 0.07, 0.3, 0.8]
    conditions = [1, 100] if quick else [1, 10, 100]
    found = {(x, c): _worst_margins(x, c, settings) for x in radii for c in conditions}

    def curve(claim: tc.Claim, condition: int) -> tc.Series:
        reached = [x for x in radii if claim.id in found[x, condition]]
        worst = [found[x, condition][claim.id] for x in reached]
        return tc.Series(label=f"κ = {condition}", x=reached, y=worst)

    yield tc.Figure(
        title="Lemmas 2 and 6 across the basin",
        panels=[
            tc.Panel(
                title=claim.id,
                xlabel="radius ρ",
                ylabel="worst margin",
                series=[curve(claim, condition) for condition in conditions],
                xscale="log",
                yscale="symlog",
                marks={"Assumption 1": float(claim.constants["rho"])},
            )
            for claim in PRINTED
        ],
        caption=(
            "The worst relative margin that a short search finds, for d ≤ 4 and κ within 2% of "
            "the value shown. Below zero, the statement as printed has a counterexample."
        ),
    )


def _worst_margins(radius: float, condition: int, settings: tc.Settings) -> dict[str, float]:
    # As the links of one claim, the lemmas share their sample points.
    band = basin("", rho, condition)
    together = tc.Inequality(
        "basin.margins", [claim.links for claim in PRINTED], given=[band, d <= 4]
    ).with_constants(settings.constants)
    result = together.check(seed=settings.seed, effort="quick", constants={"rho": radius})
    outcomes = zip(PRINTED, result.links, strict=True)
    return {claim.id: link.margin for claim, link in outcomes if link.margin is not None}


F_next = tc.named("F_next", population_step(F, X, eta), tex="F_+")

_n, _step = tc.dim("n", 1, 4), tc.scalar("eta", 0)
_G, _Z = tc.psd("G", _n), tc.symmetric("Z", _n)

descent = tc.Inequality(
    "basin.descent",
    tc.norm(_Z - _step * (_Z @ _G + _G @ _Z) + _step**2 * _Z @ _G @ _Z) <= tc.norm(_Z),
    given=[_step * tc.norm(_G) <= 0.1, _step * tc.norm(_Z) <= 0.1],
    role="aside",
    note="With G = FFᵀ, the left side is the error after a population step of size η.",
)

invariant = tc.Inequality(
    "basin.invariant",
    tc.chain(tc.norm(F_next @ F_next.T - X), "<=", tc.norm(Z), "<=", rho * sigma_r),
    given=BASIN,
    by=[descent.at(G=F @ F.T, Z=Z, eta=eta)],
    role="aside",
    note="A population step never increases the error, so it stays in the basin.",
    exhibits=[margins, largest_radii, sharp_constants],
)
