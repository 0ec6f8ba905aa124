"""Claims that only laws with many atoms, or continuous ones, can break."""

import pytest

import theorycheck as tc

X, U = (tc.random(tc.scalar(name, *ends)) for name, ends in (("X", ()), ("U", (0, 1))))
C, V = tc.copies(X, 2), tc.copies(U, 2)
DIE, face = tc.random(tc.integer("D", 0, 9)), tc.index("k", 10)
GINI, SPREAD = tc.E(abs(C[0] - C[1])), tc.sqrt(tc.E((X - tc.E(X)) ** 2))
MODE = tc.sup(tc.P(tc.Eq(DIE, face)), over=face)

VERDICTS = {
    "GINI <= 1.15 * SPREAD": "refuted",  # The best constant is 2/√3, at a uniform law.
    "GINI <= 1.155 * SPREAD": "held",
    "MODE >= 1 / 8": "refuted",
    "MODE >= 1 / 10": "held",
    "tc.P(C[0] < C[1]) < 1 / 2": "inconclusive",
    "tc.P(C[0] < C[1]) <= 1 / 2": "held",
    "tc.P(abs(V[0] - V[1]) <= 1 / 1000) >= 1 / 2000": "held",
}


@pytest.mark.parametrize("written", VERDICTS)
@pytest.mark.usefixtures("search_alone")
def test_many_atoms_refute_and_a_continuous_limit_casts_doubt(written):
    result = tc.Inequality("claim", eval(written)).check(effort="quick")
    assert result.verdict == VERDICTS[written], result
    assert ("continuous law" in result.reason) == (result.verdict == "inconclusive")
