"""The shares of a deep search add up to one verdict."""

import pytest

import theorycheck as tc
from theorycheck.decide import merge
from theorycheck.results import Finding, Link

CLAIM = tc.Inequality("c", tc.scalar("x") <= 0)


def share(verdict, points, margin=0.5):
    witness = tc.Witness(dims={}, values={"x": "1"}) if verdict == "refuted" else None
    links = [Link(verdict=verdict, margin=margin)]
    return Finding(
        verdict=verdict,
        evidence="search",
        points=points,
        margin=margin,
        witness=witness,
        links=links,
    )


@pytest.mark.parametrize(
    ("shares", "verdict"),
    [
        ([share("held", 300_000), share("refuted", 10, margin=-1)], "refuted"),
        ([share("held", 300_000), share("inconclusive", 150_000)], "held"),
        ([share("inconclusive", 150_000), share("held", 300_000)], "held"),
        ([share("held", 200_000), share("inconclusive", 150_000)], "inconclusive"),
        ([share("held", 300_000), share("inconclusive", 300_000)], "inconclusive"),
    ],
)
def test_a_refutation_or_a_doubt_stands_but_a_shortfall_can_be_made_up(shares, verdict):
    merged = merge(CLAIM, shares)
    assert merged.verdict == merged.links[0].verdict == verdict
    assert merged.points == sum(finding.points for finding in shares)
    assert merged.margin == min(finding.margin for finding in shares)
