"""The prover and tc.grad agree with independent exact computation."""

import operator
import random
from fractions import Fraction
from itertools import product

import pytest
import sympy

import theorycheck as tc
from theorycheck.symbolic import prove

n = tc.dim("n", 1, 4)
STEPS = [operator.add, operator.sub, operator.matmul, lambda a, b: a.T @ b, lambda a, b: (a @ b).T]


def formula(rng, steps, leaves, depth):
    """A random function of a list of leaves."""
    if not depth:
        return operator.itemgetter(rng.randrange(leaves))
    step = rng.choice(steps)
    left, right = (formula(rng, steps, leaves, rng.randrange(depth)) for _ in "lr")
    return lambda values: step(left(values), right(values))


def test_identities_are_proved_exactly_when_they_hold_at_a_generic_point():
    rng, seen = random.Random(0), set()
    unknowns = [tc.matrix("A", n, n), tc.symmetric("S", n), *(tc.diagonal(d, n) for d in "DE")]
    A, B, D, E = (sympy.randMatrix(3, min=1, max=10**6, prng=rng) for _ in range(4))
    point = [A, B + B.T, sympy.diag(*D.diagonal()), sympy.diag(*E.diagonal())]
    for _ in range(120):
        f, g = (formula(rng, STEPS, 4, rng.randint(1, 2)) for _ in "fg")
        lhs, rhs, left, right = f(unknowns), g(unknowns), f(point), g(point)
        claim = tc.Identity("c", [tc.Eq(lhs, rhs), tc.Eq(tc.trace(lhs), tc.trace(rhs))])
        truth = (left == right, left.trace() == right.trace())
        assert tuple(attempt.proved for attempt in prove(claim)) == truth
        seen.add(truth)
    assert len(seen) == 3


def test_proved_inequalities_hold_on_an_exact_grid():
    rng, proofs = random.Random(1), 0
    steps = [operator.add, operator.sub, operator.mul, lambda a, b: abs(a) * b]
    unknowns = [tc.scalar("x", 0, 1), tc.scalar("y", 0), tc.scalar("z"), tc.constant("one", 1)]
    half = Fraction(1, 2)
    grid = list(product([0, half, 1], [0, half, 1, 9], [-9, -1, 0, half, 1, 9], [1]))
    for _ in range(200):
        f, g, h = (formula(rng, steps, 4, depth) for depth in (1, 2, 1))
        less, given = (rng.choice([operator.le, operator.lt]) for _ in "cg")
        claim = tc.Inequality("c", less(f(unknowns), g(unknowns)), given=[given(0, h(unknowns))])
        if prove(claim)[0].proved:
            proofs += 1
            assert all(less(f(p), g(p)) for p in grid if given(0, h(p))), claim
    assert proofs > 10


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (lambda X: tc.trace(X**3 @ X.T), lambda X: (X**3 @ X.T).trace()),
        (lambda X: tc.norm(X @ X, "fro") ** 2, lambda X: sum(v**2 for v in X @ X)),
        (lambda X: tc.log(tc.trace(X)), lambda X: sympy.log(X.trace())),
        (lambda X: tc.trace(X @ X / tc.trace(X)), lambda X: (X @ X).trace() / X.trace()),
    ],
)
def test_gradients_match_entrywise_derivatives(ours, theirs):
    X, entries = tc.matrix("X", 2, 2), sympy.Matrix(2, 2, sympy.symbols("a:d"))
    point = dict(zip(entries, [2, 3, -1, 5], strict=True))
    slopes = [Fraction(str(theirs(entries).diff(v).subs(point))) for v in entries]
    given = [tc.Eq(X, tc.block([[2, 3], [-1, 5]]))]
    claim = tc.Identity("c", tc.grad(ours(X), X), tc.block([slopes[:2], slopes[2:]]), given=given)
    assert prove(claim)[0].proved


def test_a_gradient_that_does_not_exist_is_refused():
    X = tc.matrix("X", n, n)
    with pytest.raises(tc.InputError, match=r"[Cc]annot differentiate"):
        tc.grad(tc.norm(X), X)
