"""Classical inequalities of probability, as textbooks print them."""

# ruff: noqa: B008  (expressions are immutable, so they are safe as defaults)

from fractions import Fraction

import theorycheck as tc
from theorycheck import E, P

from . import LESS, MORE, Suite

suite = Suite()

t, s, sigma = tc.scalar("t", 0), tc.scalar("s"), tc.scalar("sigma", 0)
a, b, M = tc.scalar("a"), tc.scalar("b"), tc.scalar("M", 0)
X, Y = tc.random(tc.scalar("X"), tc.scalar("Y"))
Z, U = tc.random(tc.scalar("Z", 0)), tc.random(tc.scalar("U", 0, 1))
N, n, d = tc.dim("N", 1, 200), tc.dim("n", 1, 4), tc.dim("d", 1, 3)
i, j = tc.index("i", N), tc.index("j", n)
Xs, Us, Ws = tc.copies(X, N), tc.copies(U, N), tc.family(tc.random(tc.scalar("W")), n)
A, v = tc.random(tc.symmetric("A", d)), tc.random(tc.vector("v", d))


def var(value):
    return E((value - E(value)) ** 2)


def centred(value):
    return tc.Eq(E(value), 0)


# One variable


@suite.false_with(c=LESS)
@suite.false_with(X=X)
def markov(c=1, X=Z):
    return P(X >= t) <= c * E(X) / t, [t > 0]


@suite.false_with(event=Z >= t)
def markov_strictly(event=Z > t):
    return P(event) < E(Z) / t, [t > 0, E(Z) > 0]


@suite.false_with(c=LESS)
@suite.false_with(centre=0)
def chebyshev(c=1, centre=E(X)):
    return P(abs(X - centre) >= t) <= c * var(X) / t**2, [t > 0]


@suite.false_with(c=LESS)
def three_sigma(c=1):
    return P(abs(X) >= 3) <= c / 9, [centred(X), tc.Eq(E(X**2), 1)]


@suite.false_with(c=MORE)
@suite.false_with(side=abs)
def cantelli(c=1, side=lambda gap: gap):
    return P(side(X - E(X)) >= t) <= var(X) / (var(X) + c * t**2), [t > 0]


@suite.false_with(c=MORE)
@suite.false_with(power=1)
def paley_zygmund(c=1, power=2):
    theta = tc.scalar("theta", 0, 1)
    return P(Z > theta * E(Z)) >= c * (1 - theta) ** power * E(Z) ** 2 / E(Z**2), []


@suite.false_with(c=MORE)
def second_moment_method(c=1):
    return P(tc.Eq(Z, 0)) <= 1 - c * E(Z) ** 2 / E(Z**2), []


@suite.false_with(f=tc.sin)
@suite.false_with(f=lambda x: x**3)
def jensen(f=tc.exp):
    return f(E(X)) <= E(f(X)), []


@suite.false_with(c=LESS)
@suite.false_with(given=X <= b)
def popoviciu(c=1, given=(a <= X, X <= b)):
    return var(X) <= c * (b - a) ** 2 / 4, [given, a <= b]


@suite.false_with(c=MORE)
def pearson(c=1):
    return E(X**4) >= c * E(X**3) ** 2 + 1, [centred(X), tc.Eq(E(X**2), 1)]


@suite.false_with(c=8 * MORE)
@suite.false_with(given=())
def hoeffding_lemma(c=8, given=centred(X)):
    return E(tc.exp(s * X)) <= tc.exp(s**2 * (b - a) ** 2 / c), [a <= X, X <= b, given]


@suite.false_with(premise=E(X**2) >= 1)
def almost_sure_premise(premise=X >= 1):
    return tc.implies(premise, E(X) >= 1), []


@suite.false_with(given=centred(Z - 1))
def almost_sure_conclusion(given=centred(Z)):
    return tc.Eq(Z, E(Z)), [given]


# Joint laws and independence


@suite.false_with(c=LESS)
def cauchy_schwarz(c=1):
    return E(X * Y) ** 2 <= c * E(X**2) * E(Y**2), []


@suite.false_with(other=Y)
def variances_add(other=Z):
    return tc.Eq(var(X + other), var(X) + var(other)), []


@suite.false_with(c=LESS)
def union_bound(c=1):
    V = tc.random(tc.family(tc.scalar("V"), n))
    return P(tc.sup(V[j], over=j) >= s) <= c * tc.sum(P(V[j] >= s), over=j), []


@suite.false_with(c=LESS)
def kolmogorov(c=1):
    k = tc.index("k", j + 1)
    largest = tc.sup(abs(tc.sum(Ws[k], over=k)), over=j)
    bound = c * tc.sum(E(Ws[j] ** 2), over=j) / t**2
    return P(largest >= t) <= bound, [t > 0, tc.forall(centred(Ws[j]), over=j)]


@suite.false_with(c=LESS)
def efron_stein(c=1):
    k, fresh = tc.index("k", n), tc.copies(Ws, 1)[0]
    whole = tc.sup(Ws[j], over=j)
    redrawn = tc.sup(tc.where(tc.Eq(j, k), fresh[j], Ws[j]), over=j)
    return var(whole) <= c * tc.sum(E((whole - redrawn) ** 2), over=k) / 2, []


@suite.false_with(c=MORE)
def khintchine(c=1):
    signs, x = tc.copies(X, n), tc.vector("x", n)
    total = tc.sum(x[j] * signs[j], over=j)
    return E(abs(total)) >= c * tc.norm(x) / tc.sqrt(2), [tc.Eq(X**2, 1), centred(X)]


# Sums of many


@suite.false_with(c=3)
def hoeffding(c=2):
    return P(tc.sum(Us[i], over=i) / N - E(U) >= t) <= tc.exp(-c * N * t**2), []


@suite.false_with(c=3)
def hoeffding_with_ranges(c=2):
    low, high = tc.family(a, n), tc.family(b, n)
    bound = tc.exp(-c * t**2 / tc.sum((high[j] - low[j]) ** 2, over=j))
    within = tc.forall([low[j] <= Ws[j], Ws[j] <= high[j]], over=j)
    return P(tc.sum(Ws[j] - E(Ws[j]), over=j) >= t) <= bound, [within]


@suite.false_with(c=0)
@suite.false_with(c=Fraction(1, 10))
@suite.false_with(given=X >= -M)
def bernstein(c=Fraction(1, 3), given=abs(X) <= M):
    bound = tc.exp(-(t**2) / 2 / (N * E(X**2) + c * M * t))
    return P(tc.sum(Xs[i], over=i) >= t) <= bound, [centred(X), given]


@suite.false_with(c=Fraction(6, 5))
def bennett(c=1):
    total = N * E(X**2)
    u = M * t / total
    bound = tc.exp(-c * total / M**2 * ((1 + u) * tc.log(1 + u) - u))
    return P(tc.sum(Xs[i], over=i) >= t) <= bound, [centred(X), X <= M]


@suite.false_with(c=0)
def chernoff(c=1):
    B = tc.family(tc.random(tc.integer("B", 0, 1)), N)
    total = tc.sum(B[i], over=i)
    return P(total >= (1 + t) * E(total)) <= tc.exp(-(t**2) * E(total) / (2 + c * t)), []


@suite.false_with(divisor=N)
def sample_variance(divisor=N - 1):
    mean = tc.sum(Xs[i], over=i) / N
    return tc.Eq(E(tc.sum((Xs[i] - mean) ** 2, over=i)), divisor * var(X)), []


# Sub-Gaussian variables


@suite.false_with(c=LESS)
def bounded_is_subgaussian(c=1):
    return tc.subgaussian(X, c * (b - a) / 2), [a <= X, X <= b]


@suite.false_with(c=LESS)
def subgaussian_variance(c=1):
    return var(X) <= c * sigma**2, [tc.subgaussian(X, sigma)]


@suite.false_with(c=2 * MORE)
def subgaussian_generating_function(c=2):
    return E(tc.exp(s * X)) <= tc.exp(s**2 / c), [tc.subgaussian(X, 1), centred(X)]


@suite.false_with(c=1.5)
def subgaussian_tail(c=2):
    return P(X - E(X) >= t) <= tc.exp(-(t**2) / (c * sigma**2)), [tc.subgaussian(X, sigma)]


@suite.false_with(other=Y)
def subgaussian_sum(other=Z):
    given = [tc.subgaussian(X, sigma), tc.subgaussian(other, t)]
    return tc.subgaussian(X + other, tc.sqrt(sigma**2 + t**2)), given


# Vectors and matrices


@suite.false_with(power=4)
def matrix_jensen(power=2):
    return tc.loewner(E(A) ** power, E(A**power)), []


@suite.false_with(c=LESS)
def matrix_chebyshev(c=1):
    return P(tc.norm(A) >= t) <= c * tc.trace(E(A @ A)) / t**2, [t > 0]


@suite.false_with(given=tc.Eq(E(v[0] ** 2), 1))
def isotropic_length(given=tc.Eq(E(v @ v.T), tc.eye(d))):
    return tc.Eq(E(tc.norm(v) ** 2), d), [given]


@suite.false_with(c=0)
@suite.false_with(factor=1)
def matrix_bernstein(c=Fraction(1, 3), factor=d):
    As = tc.copies(A, n)
    bound = factor * tc.exp(-(t**2) / 2 / (n * tc.norm(E(A @ A)) + c * M * t))
    return P(tc.eigmax(tc.sum(As[j], over=j)) >= t) <= bound, [centred(A), tc.eigmax(A) <= M]
