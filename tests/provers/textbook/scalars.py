"""Scalar bounds, most of them with logarithms, exponentials or roots."""

import theorycheck as tc
from theorycheck import cos, exp, log, sin, sqrt

from .chapter import Chapter

book = Chapter()
lemma, fallacy = book.lemma, book.fallacy

x, y = tc.scalar("x"), tc.scalar("y")
a, b, c = tc.scalar("a", 0), tc.scalar("b", 0), tc.scalar("c", 0)
p, q, n = tc.scalar("p", 0, 1), tc.scalar("q", 0, 1), tc.integer("n", 1)

# Roots and fractions
lemma("arithmetic_geometric", sqrt(a * b) <= (a + b) / 2, shave=0.99)
lemma("three_means", 27 * a * b * c <= (a + b + c) ** 3, shave=0.99)
lemma("root_is_subadditive", sqrt(a + b) <= sqrt(a) + sqrt(b), shave=0.99)
lemma("root_is_concave", sqrt(a) + sqrt(b) <= sqrt(2 * (a + b)), shave=0.99)
lemma("roots_differ", abs(sqrt(a) - sqrt(b)) <= sqrt(abs(a - b)), shave=0.99)
lemma("root_tangent", sqrt(1 + x) <= 1 + x / 2, x >= -1, shave=0.99)
lemma("root_step", b / sqrt(a + b) <= 2 * (sqrt(a + b) - sqrt(a)), shave=0.99)
lemma("self_bounding", x <= a + sqrt(b), x**2 <= a * x + b, shave=0.99, needs=0)
lemma("self_bounding_root", c <= 2 * a + b**2, c <= a + b * sqrt(c), shave=0.99)
lemma("geometric_tail", 1 / (1 - a) <= 1 + 2 * a, a <= 1 / 2, shave=0.99, needs=0)
lemma("best_trade_off", 2 * sqrt(a * b) <= a / c + b * c, c > 0, shave=0.99)
lemma("clipping", abs(tc.max(x, 0) - tc.max(y, 0)) <= abs(x - y), shave=0.99)

# Exponentials
lemma("exponential_above", 1 + x <= exp(x), shave=0.99)
lemma("exponential_quadratic", exp(x) <= 1 + x + x**2, x <= 1, shave=0.99, needs=0)
lemma("exponential_decay", exp(-a) <= 1 - a + a**2 / 2, shave=0.99)
lemma("exponential_chord", exp(-p) <= 1 - p / 2, shave=0.99)
lemma("exponential_fraction", exp(x) <= 1 / (1 - x), x < 1, shave=0.99, needs=0)
lemma("bernstein", exp(a) - 1 - a <= a**2 / (2 * (1 - a / 3)), a < 3, shave=0.99)
lemma("hyperbolic_cosine", (exp(x) + exp(-x)) / 2 <= exp(x**2 / 2), shave=0.99)
lemma(
    "exponential_is_convex", exp(p * x + (1 - p) * y) <= p * exp(x) + (1 - p) * exp(y), shave=0.99
)
lemma("damped", a * exp(-a) <= exp(-1), shave=0.99)
lemma("power_below_exponential", (1 - p) ** n <= exp(-n * p), shave=0.99)
lemma("compound_interest", (1 + a / n) ** n <= exp(a), shave=0.99)
lemma("bernoulli", 1 + n * x <= (1 + x) ** n, x >= -1, shave=0.99, needs=0)
lemma("weighted_means", a**p * b ** (1 - p) <= p * a + (1 - p) * b, a > 0, b > 0, shave=0.99)

# Logarithms
lemma("logarithm_above", log(1 + x) <= x, x > -1, shave=0.99)
lemma("logarithm_below", x / (1 + x) <= log(1 + x), x > -1, shave=0.99)
lemma("logarithm_quadratic", a - a**2 / 2 <= log(1 + a), shave=0.99)
lemma("logarithm_near_one", x - x**2 <= log(1 + x), x >= -1 / 2, needs=0)
lemma("logarithm_chord", p <= 2 * log(1 + p), shave=0.7)
lemma("logarithm_pade", 2 * a / (2 + a) <= log(1 + a), shave=0.99)
lemma("logarithm_root", log(a) <= 2 * (sqrt(a) - 1), a > 0, shave=0.99)
lemma("chernoff", a**2 / (2 + 2 * a / 3) <= (1 + a) * log(1 + a) - a, shave=0.99)
lemma("divergence_term", a - b <= a * log(a / b), a > 0, b > 0, shave=0.99)
lemma("fenchel_young", x * a <= exp(x) + a * log(a) - a, a > 0, shave=0.99)
lemma("binary_entropy", -p * log(p) - (1 - p) * log(1 - p) <= log(2), shave=0.99)
lemma("pinsker", 2 * (p - q) ** 2 <= p * log(p / q) + (1 - p) * log((1 - p) / (1 - q)), shave=0.99)
lemma("soft_maximum", log(exp(x) + exp(y)) <= tc.max(x, y) + log(2), shave=0.99)
lemma("logarithm_inverted", a * log(c) <= c, a >= 1, c >= 2 * a * log(a), c > 0, needs=1)

# Angles
lemma("sine", abs(sin(x)) <= abs(x), shave=0.99)
lemma("cosine", 1 - x**2 / 2 <= cos(x), shave=0.99)
lemma("jordan", 2 * a / tc.pi <= sin(a), a <= tc.pi / 2, shave=0.99, needs=0)
