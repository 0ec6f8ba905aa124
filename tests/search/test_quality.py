"""The search keeps its power: hard counterexamples are found, and sharp theorems pass."""

from pathlib import Path

import pytest

from theorycheck.audit.collecting import collect

pytestmark = pytest.mark.usefixtures("search_alone")

CLAIMS = {e.claim.id: e.claim for e in collect([Path(__file__).parents[1] / "quality"]).entries}
# False claims that standard effort can miss.
HARD = {
    "recht_re",
    "normal_spectral_variation",
    "von_neumann_triples",
    "perfect_mirsky",
}


@pytest.mark.parametrize("id", sorted(CLAIMS.keys() - HARD))
def test_standard_effort_gives_the_known_verdict(id):
    result = CLAIMS[id].check()
    assert result.as_recorded, result
    assert result.passed or result.evidence == "exact"


def test_a_counterexample_behind_a_case_of_equality_is_found_on_most_seeds():
    # About one seed in forty misses it, and which depends on the processor's rounding.
    verdicts = [CLAIMS["plevnik"].check(seed=seed).verdict for seed in range(1, 11)]
    assert verdicts.count("refuted") >= 8


def test_a_thin_violation_behind_bilinear_equations_is_found_on_some_seed():
    verdicts = (CLAIMS["perfect_mirsky"].check(seed=seed).verdict for seed in range(1, 6))
    assert "refuted" in verdicts
