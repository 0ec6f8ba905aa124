"""Each part of descent and of its budget finds a counterexample that sampling alone does not."""

import math
import re

import numpy as np
import pytest

import theorycheck as tc
from theorycheck.numeric.machine import differentiate
from theorycheck.search.screening.atlas import Atlas

pytestmark = pytest.mark.usefixtures("search_alone")

A, B = tc.matrix("A", 24, 24), tc.matrix("B", 24, 24)
C, P = tc.matrix("C", 8, 8), tc.stochastic("P", 6, 6)
x, k = tc.scalar("x", 3), tc.integer("k", 1, 10**5)
POINTS = [tc.vector(f"v{i}", 8) for i in range(8)]


def fro(M):
    return tc.norm(M, "fro")


FALSE = {
    # Böttcher and Wenzel's constant is 2.
    "many coordinates": [fro(A @ B - B @ A) ** 2 <= 1.998 * fro(A) ** 2 * fro(B) ** 2],
    # A Hadamard matrix has 64 entries at the maximum.
    "a kink in every entry": [tc.det(C) <= 4090, tc.norm(C, "max") <= 1],
    # The regular simplex has -1/7.
    "a maximum of many terms": [
        tc.max(tc.inner(u, v) for i, u in enumerate(POINTS) for v in POINTS[:i]) >= -0.142,
        *(tc.Eq(tc.norm(v), 1) for v in POINTS),
    ],
    # A chain that falls back to the start takes 62 steps.
    "many tight hypotheses": [
        tc.norm(tc.inv(tc.eye(5) - P[1:, 1:]), "inf") <= 61.9,
        *(P[i, i - 1] >= 0.5 for i in range(1, 6)),
    ],
    "far out under a logarithm": [tc.log(x) ** 2 >= x**0.05],
    "one whole number": [abs(tc.sin(k)) >= 1.01 * min(abs(math.sin(i)) for i in range(1, 10**5))],
    "exact arithmetic under a floor": [tc.Ne(tc.floor((k * k + 1) / 9973), (k * k + 1) / 9973)],
}


@pytest.mark.parametrize("name", FALSE)
def test_it_is_refuted(name):
    conclusion, *given = FALSE[name]
    result = tc.Inequality("claim", conclusion, given=given).check()
    assert (result.verdict, result.evidence) == ("refuted", "exact")


def test_a_large_claim_gets_fewer_points_and_says_how_many_were_gradients():
    claim = tc.Inequality("claim", tc.norm(A @ B) <= tc.norm(A) * tc.norm(B))
    result = claim.check(effort="quick")
    (line,) = (line for line in result.tried if line.startswith("Descents"))
    steps = int(re.findall(r"[\d,]+(?= gradients)", line)[0].replace(",", ""))
    assert (result.verdict, result.margin) == ("held", 0)
    assert result.points / 2 < steps <= result.points < 20_000


def test_the_tape_of_one_link_gives_what_the_whole_tape_does():
    S, T = tc.psd("S", 3), tc.psd("T", 3)
    links = [tc.trace(tc.sqrtm(S) @ T) <= tc.norm(T), tc.norm(tc.logm(S + T)) <= tc.det(T)]
    (space,) = Atlas(tc.Inequality("claim", links)).solved({})
    points = np.random.default_rng(0).standard_normal((20, space.layout.width))
    for link in range(2):
        tape = space.objective(link, absolute=False, interior=False, wary=False)
        _, slopes = space.program.slopes(points, [3 * link + 3])
        values, gradients = np.empty((3, len(points))), np.empty_like(slopes)
        differentiate(tape, points, np.array([1]), values, gradients)
        assert np.allclose(values[1], space.read(points).guide[link], rtol=1e-12, atol=0)
        assert np.array_equal(gradients, slopes)


def test_descent_finds_a_fine_configuration_behind_equations():
    X = tc.matrix("X", 5, 10)
    unit = tc.Eq(tc.diag(X.T @ X), tc.ones(10, 1))
    # Ten lines in five dimensions can meet at the cosine 1/3.
    claim = tc.Inequality("claim", tc.norm(X.T @ X - tc.eye(10), "max") >= 0.335, given=unit)
    assert claim.check().verdict == "refuted"


@pytest.mark.parametrize("seed", range(3))
def test_rounding_in_small_eigenvalues_hides_no_counterexample(seed):
    A, D = tc.symmetric("A", 6), tc.symmetric("D", 6)
    gap = tc.eigenvalues(A)[1] - tc.eigenvalues(A)[2]
    turn = tc.norm(tc.eigenspace(A + D, 2) - tc.eigenspace(A, 2))
    # The best constant is √2.
    claim = tc.Inequality("claim", turn <= 1.4 * tc.norm(D) / gap, given=tc.norm(D) < gap / 2)
    assert claim.check(seed=seed).verdict == "refuted"


def test_a_hypothesis_on_all_pairs_includes_those_of_a_point_with_itself():
    m = tc.dim("m", 2, 4)
    x, y = (tc.family(tc.vector(name, 2), m) for name in "xy")
    i, j = tc.index("i", m), tc.index("j", m)
    lipschitz = tc.forall(tc.norm(y[i] - y[j]) <= tc.norm(x[i] - x[j]), over=[i, j])
    spreads = (tc.sum(tc.norm(z[0] - z[i]), over=i) for z in (y, x))
    claim = tc.Inequality("claim", next(spreads) <= 0.99 * next(spreads), given=lipschitz)
    assert claim.check(effort="quick").verdict == "refuted"


def test_an_equation_that_fixes_the_scale_leaves_a_bound_on_it_to_descent():
    state = tc.psd("rho", 12)
    given = [tc.Eq(tc.trace(state), 1), 11 * tc.norm(state, "fro") ** 2 <= 1]
    # With one eigenvalue at 1/6, the others are 5/66.
    claim = tc.Inequality("claim", tc.norm(state) <= 0.1665, given=given)
    assert claim.check().verdict == "refuted"


def test_a_false_suspect_does_not_end_the_search_behind_a_quantifier():
    M, t = tc.matrix("M", 3, 3), tc.scalar("t", 0, 4)
    turned = (tc.cos(t) + 1j * tc.sin(t)) * M
    radius = tc.forall(tc.eigmax(turned + turned.H) <= 2, over=t)
    # With √2 twice above the diagonal, the numerical radius is 1 and the square has norm 2.
    assert not tc.Inequality("claim", tc.norm(M @ M) <= 1.99, given=radius).check().passed
