"""The search gives the right verdict, whatever form a claim comes in."""

from fractions import Fraction

import numpy as np
import pytest

import theorycheck as tc
from theorycheck.kernel.certificates import certify

pytestmark = pytest.mark.usefixtures("search_alone")

n, k = tc.dim("n", 1, 4), tc.dim("k", 1, 3)
I = tc.eye(n)
A, B = tc.psd("A", n), tc.psd("B", n)
M, N, F = tc.matrix("M", n, n), tc.matrix("N", n, n), tc.matrix("F", n, k)
U, v = tc.orthonormal("U", n, k), tc.matrix("v", n, 1)
a, b, t = tc.scalar("a"), tc.scalar("b", 0), tc.integer("t", 1, 10**9)
OBLIQUE = F @ tc.inv((G := tc.matrix("G", n, k)).T @ F) @ G.T


def check(conclusion, *given, effort="quick", seed=0):
    claim = tc.Inequality("claim", conclusion, given=given)
    result = claim.check(effort=effort, seed=seed)
    if result.witness:
        assert certify(claim, result.witness.dims, result.witness.fractions, result.witness.link)
    return result


def thirty_steps():
    iterate = F
    for _ in range(30):
        iterate = iterate - 0.01 * (iterate @ iterate.T - A) @ iterate
    return iterate


FALSE = {
    "numbers only": [tc.sqrt(2) <= 1.414],
    "sizes only": [n**2 <= 2**n],
    "by 1e-30": [(1 + Fraction(1, 10**30)) * tc.norm(M) <= tc.norm(M.T)],
    "by 1e-30 from size 2": [tc.Eq(M + 1e-30 * M @ N, M + 1e-30 * N @ M)],
    "strict at one point": [(a - 0.37) ** 2 > 0],
    "strict on the boundary": [b < 1, 3 * b <= 3],
    "at one integer": [abs(t - 123456) >= 0.5],
    "below 1e-4": [tc.log(1 + b) <= b - b**2 / 2 + 0.3333 * b**3],
    "beyond 1e100": [tc.norm(M) <= 1e100],
    "ill conditioned": [tc.eigmin(A) >= 1e-14 * tc.eigmax(A), tc.eigmin(A) > 0],
    "on a sphere": [tc.norm(M @ M) >= 0.5, tc.Eq(tc.norm(M), 1)],
    "at a determinant": [tc.trace(A) <= 100, tc.Eq(tc.det(A), 1)],
    "behind a linear equation": [
        tc.norm(M) <= 0.4999 * tc.norm(N),
        tc.Eq(A @ M + M @ A, N),
        tc.loewner(I, A),
    ],
    "under a power of the size": [b * (n - 1) >= 0.4 * (n - 1) ** 2, b**n >= 2],
    "at an eigenvector": [
        abs(a) * tc.norm(v) <= 0.9999 * tc.norm(M) * tc.norm(v),
        tc.Eq(M @ v, a * v),
        tc.norm(M - M.T) >= tc.norm(M) / 3,
    ],
    "in a kernel": [tc.norm(M.T @ v) <= 0.9999 * tc.norm(M) * tc.norm(v), tc.Eq(M @ v, 0)],
    "tall orthonormal": [tc.Eq(U @ U.T, I)],
    "after many steps": [tc.norm(thirty_steps()) <= 0.9999, tc.norm(F) <= 1, tc.norm(A) <= 1],
}

TIGHT = {
    "triangle": [tc.norm(M + N) <= tc.norm(M) + tc.norm(N)],
    "both sides vanish": [tc.log(1 + b) >= b - b * b / 2],
    "noise under a root": [
        tc.sqrt(tc.norm(M, "fro") ** 2 - tc.norm(M) ** 2)
        <= tc.norm(M, "nuc") * 1e3 * b + tc.sqrt(n - 1) * tc.norm(M)
    ],
    "floats invert what is singular": [tc.norm(I - OBLIQUE) <= tc.norm(OBLIQUE), k < n],
    "every variable is fixed": [tc.norm(M) <= 2, tc.Eq(M, 2 * I)],
    "at an eigenvector": [abs(a) <= tc.norm(A), tc.Eq(A @ v, a * v), tc.Eq(tc.norm(v), 1)],
    "equal norms": [tc.Eq(tc.norm(M @ M.T), tc.norm(M) ** 2)],
    "between integers": [abs(t - 2.5) >= 0.5],
    "at a determinant": [tc.trace(A) >= n, tc.Eq(tc.det(A), 1)],
}

UNDECIDED = {
    "contradict": [tc.norm(A) <= 1, tc.loewner(A, B), tc.loewner(B + I, A)],
    "None of": [a <= a + 1, a <= 1, a >= 2],
    "No sizes": [tc.norm(F) <= 1, k > n + 5],
    "no finite value": [tc.log(-1 - b) <= 1],
}


@pytest.mark.parametrize("name", FALSE)
def test_a_false_claim_is_refuted_exactly(name):
    result = check(*FALSE[name], effort="standard")
    assert (result.verdict, result.evidence) == ("refuted", "exact")
    assert result.margin <= result.witness.margin <= 0


@pytest.mark.parametrize("name", TIGHT)
def test_a_tight_claim_passes_with_a_margin_of_zero(name):
    result = check(*TIGHT[name])
    assert result.passed
    assert str(result.margin) == "0.0"


@pytest.mark.parametrize("reason", UNDECIDED)
def test_a_claim_that_cannot_be_attacked_is_inconclusive(reason):
    result = check(*UNDECIDED[reason])
    assert result.verdict == "inconclusive"
    assert reason in result.reason


def test_points_without_a_value_are_dropped_and_counted():
    result = check(tc.log(tc.trace(M)) <= tc.norm(M, "nuc") - 1)
    assert result.verdict == "held"
    assert result.dropped > 1000


def test_effort_is_a_count_of_admissible_points():
    held = [tc.norm(F @ F.T) <= 1.07 * tc.norm(A), tc.norm(F @ F.T - A) <= 0.07 * tc.norm(A)]
    assert check(*held, effort="standard").points >= 200_000
    assert check(tc.norm(A) <= tc.trace(A), effort="deep").points >= 4_000_000


def test_the_margin_is_the_worst_seen_and_the_witness_the_simplest():
    result = check(tc.norm(M @ M) >= tc.norm(M) ** 2 / 2)
    assert result.margin == pytest.approx(-1)
    assert result.witness.dims == {"n": 2}
    assert set(np.unique(result.witness.arrays["M"])) == {0, 1}


def test_a_chain_names_the_link_that_broke():
    result = check(
        tc.chain(tc.norm(M), "<=", tc.norm(M, "fro"), "<=", 1.9 * tc.norm(M), "=", tc.norm(M) * 1.9)
    )
    assert [link.verdict for link in result.links] == ["held", "refuted", "held"]
    assert (result.witness.link, result.witness.dims) == (1, {"n": 4})


def test_a_parametrisation_can_neither_hide_nor_fake_a_counterexample():
    narrow = tc.Region("narrow", [b <= 1], parametrisation={b: tc.scalar("u", 0, 0.5)})
    assert check(b <= 0.9, narrow).verdict == "refuted"
    wide = tc.Region("wide", [b <= 1], parametrisation={b: tc.scalar("u", 0, 2)})
    assert check(tc.exp(b) <= tc.exp(1), wide).verdict == "held"


@pytest.mark.parametrize(("constant", "verdict"), [(2, "held"), (1.9998, "refuted")])
@pytest.mark.parametrize(
    "arrange",
    [
        lambda lhs, rhs: lhs <= rhs,
        lambda lhs, rhs: rhs - lhs >= 0,
        lambda lhs, rhs: -rhs * 1e-12 <= -lhs / 1e12,
        lambda lhs, rhs: tc.log(lhs) <= tc.log(rhs),
        lambda lhs, rhs: lhs / rhs + 5 <= 6,
    ],
)
def test_rearranging_renaming_and_rescaling_keep_the_verdict(constant, verdict, arrange):
    size = tc.dim("m", 2, 3)
    X, Y = 1e6 * tc.matrix("first", size, size), tc.matrix("second", size, size) / 7
    lhs = tc.norm(X @ Y - Y @ X, "fro") ** 2
    assert check(arrange(lhs, constant * tc.inner(X, X) * tc.inner(Y, Y))).verdict == verdict


def test_a_seed_fixes_the_result():
    first, again, other = (check(*TIGHT["triangle"], seed=seed) for seed in (3, 3, 4))
    assert first == again
    assert first.points != other.points


def test_only_a_refuted_equation_shows_a_residual():
    result = check([tc.Eq(tc.exp(2 * a), tc.exp(a) ** 2), tc.Eq(M @ N, N @ M)])
    assert [bool(link.residual) for link in result.links] == [False, True]
