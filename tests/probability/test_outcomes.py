"""Expectations at a finite law agree with plain enumeration, and with SciPy's binomial law."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from flint import ctx, fmpq
from scipy.special import logsumexp
from scipy.stats import binom

import theorycheck as tc
from theorycheck.expr.graph import variables
from theorycheck.expr.unrolling import Unroller
from theorycheck.kernel import reals
from theorycheck.kernel.cumulants import is_subgaussian
from theorycheck.kernel.evaluator import Evaluator

N = tc.dim("N", 1, 300)
i, j = tc.index("i", N), tc.index("j", N)
X, Y = tc.random(tc.scalar("X"), tc.scalar("Y"))
Z = tc.random(tc.scalar("Z"))
Xs, Ys, Zs = (tc.copies(each, N) for each in (X, Y, Z))
ATOMS = {"X": [-1, 2, 5], "Y": [3, 0, 1], "Z": [1, 4, -2]}
WEIGHTS = {"weight(X, Y)": [1, 2, 4], "weight(Z)": [3, 1, 1]}
MEAN = Fraction(23, 7)


def value(expr, **dims):
    unrolled, point = Unroller(dims)(expr), {}
    for variable in variables([unrolled]):
        name, _, atom = variable.data.name.partition("@")
        point[variable] = [[Fraction((ATOMS | WEIGHTS)[name][int(atom)])]]
    return reals.to_fraction(Evaluator({}, point)(unrolled))


def enumerated(function, count):
    total = 0
    for first, second in product(product(range(3), repeat=count), repeat=2):
        chance = math.prod(Fraction(WEIGHTS["weight(X, Y)"][k], 7) for k in first)
        chance *= math.prod(Fraction(WEIGHTS["weight(Z)"][k], 5) for k in second)
        x, y, z = (
            [ATOMS[n][k] for k in at] for n, at in zip("XYZ", (first, first, second), strict=True)
        )
        total += chance * function(np.array(x, dtype=object), np.array(y), np.array(z))
    return total


S = tc.sum(Xs[i], over=i)
FUNCTIONS = [
    (abs(S - 4), lambda x, y, z: abs(sum(x) - 4)),
    (tc.sum(Xs[i] * Ys[i], over=i) ** 2, lambda x, y, z: (x @ y) ** 2),
    (tc.sum(Xs[i] * Zs[i], over=i) ** 2, lambda x, y, z: (x @ z) ** 2),
    (tc.max(S, tc.sum(Zs[i], over=i)), lambda x, y, z: max(sum(x), int(sum(z)))),
    (tc.prod(Xs[i] - 1, over=i), lambda x, y, z: math.prod(x - 1)),
    (tc.sup(Xs[i], over=i) * tc.inf(Ys[j], over=j), lambda x, y, z: max(x) * int(min(y))),
    (tc.sum(abs(Xs[i] - Xs[j]), over=[i, j]), lambda x, y, z: abs(x - x[:, None]).sum()),
    (tc.sum(1, over=i, given=Xs[i] > 0) ** 3, lambda x, y, z: int(sum(x > 0)) ** 3),
    (abs(tc.sum(Xs[i] - tc.E(Xs[i]), over=i)), lambda x, y, z: abs(sum(x - MEAN))),
    # These tell the copies apart.
    (abs(S - 3 * Xs[0]), lambda x, y, z: abs(sum(x) - 3 * x[0])),
    (abs(tc.sum(i * Xs[i], over=i) - 7), lambda x, y, z: abs(x[1] + 2 * x[2] - 7)),
    (tc.sum(Xs[i] * Xs[j], over=[i, j], given=i < j), lambda x, y, z: (sum(x) ** 2 - x @ x) // 2),
    (
        tc.sum(Xs[i] * tc.E(Xs[i] * Xs[j]), over=[i, j]),
        lambda x, y, z: sum(x) * (Fraction(109, 7) + 2 * MEAN**2),
    ),
]


@pytest.mark.parametrize(("body", "function"), FUNCTIONS)
def test_an_expectation_is_the_sum_over_all_draws(body, function):
    assert value(tc.E(body), atoms=3, N=3) == enumerated(function, 3)


def test_copies_are_independent_of_their_original():
    assert value(tc.E(X * Xs[0]), atoms=3, N=1) == MEAN**2 != value(tc.E(X * X), atoms=3)


def test_hundreds_of_copies_have_the_binomial_tail():
    tail = value(tc.P(S >= 3 * 230 - 300), atoms=2, N=300)
    assert float(tail) == pytest.approx(binom.sf(229, 300, 2 / 3), rel=1e-10)


@pytest.mark.parametrize("seed", range(12))
def test_subgaussian_is_decided_on_either_side_of_the_least_proxy(seed):
    rng = np.random.default_rng(seed)
    weights = rng.integers(1, 10, 2 + seed % 4) * 10 ** rng.integers(0, 1 + seed, 2 + seed % 4)
    xs, p = rng.choice(40, len(weights), replace=False) - 20, weights / weights.sum()
    tilts = np.outer([1, -1], np.logspace(-3, 2.5, 20_000)).ravel()
    least = max(2 * logsumexp(np.outer(tilts, xs - p @ xs), axis=1, b=p) / tilts**2)
    law = [fmpq(int(w), int(weights.sum())) for w in weights], [fmpq(int(x)) for x in xs]
    with ctx.workprec(128):
        for factor, truth in ((1.0001, True), (0.9999, False)):
            assert is_subgaussian(*law, reals.from_fraction(Fraction(least * factor))) is truth


def test_a_fair_sign_is_subgaussian_at_exactly_its_variance_and_no_other_sign_is():
    with ctx.workprec(128):
        for p, truth in ((fmpq(1, 2), True), (fmpq(1, 2) + fmpq(1, 10**15), False)):
            assert is_subgaussian([p, 1 - p], [fmpq(1), fmpq(-1)], 4 * p * (1 - p)) is truth
