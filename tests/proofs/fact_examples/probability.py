import theorycheck as tc
from theorycheck.operations.logic import truth
from theorycheck.operations.probability.expectations import ALMOST_SURELY

n, s, t = tc.dim("n", 1, 3), tc.scalar("s", 0), tc.scalar("t")
i = tc.index("i", n)
X, Y = tc.random(tc.scalar("X"), tc.scalar("Y"))
A, Xs = tc.random(tc.symmetric("A", 2)), tc.copies(X, n)

EXAMPLES = {
    "any_outcome": [(ALMOST_SURELY(truth(X <= t)),)],
    "expectations": [(truth(each),) for each in (X < Y, tc.Eq(X * Y, 0), tc.loewner(A, A @ A))],
    "vanishing": [(tc.max(X, 0),), (X * Y,)],
    "mean_of_product": [(X, Y), (X, t), (X - Y, abs(X))],
    "subgaussian_tilt": [(X, s, t), (X * Y, s, 2 * t)],
    "subgaussian_parameter": [(X, t), (X - X, t)],
    "subgaussian_variance": [(X, s), (X + Y, s)],
    "bounded_tilt": [(X, -s, s, t), (abs(X), t, s, 3 * t)],
    "chernoff": [(t, X, s, s, 1 + s), (Y, X, t, s, s), (s + tc.E(X), X, s, 2 * s, s)],
    "exponential_of_sum": [
        (tc.sum(t * Xs[i], over=i), s),
        (tc.sum(Xs[i] / (i + 1), over=i), s * i),
    ],
}
