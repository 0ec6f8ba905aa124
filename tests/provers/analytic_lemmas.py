"""Scalar lemmas as appendices print them, and false neighbours. Model-written and -labelled."""

from textbook.chapter import Chapter

import theorycheck as tc
from theorycheck import cos, exp, log, pi, sin, sqrt

book = Chapter()
lemma, fallacy = book.lemma, book.fallacy

x, y, z, h = (tc.scalar(name) for name in "xyzh")
a, b, c, d, t, r, s = (tc.scalar(name, 0) for name in "abcdtrs")
p, q, eta, eps, delta = (tc.scalar(name, 0, 1) for name in ("p", "q", "eta", "epsilon", "delta"))
kappa = tc.scalar("kappa", 1)
n, k, m = tc.dim("n", 1, 6), tc.integer("k", 0), tc.integer("m", 1)
u, v, A = tc.vector("u", n), tc.vector("v", n), tc.matrix("A", n, n)
e = exp(1)


def kl(p, q):
    return p * log(p / q) + (1 - p) * log((1 - p) / (1 - q))


def entropy(p):
    return -p * log(p) - (1 - p) * log(1 - p)


def sigmoid(x):
    return 1 / (1 + exp(-x))


def softplus(x):
    return log(1 + exp(x))


def cosh(x):
    return (exp(x) + exp(-x)) / 2


def tanh(x):
    return (exp(x) - exp(-x)) / (exp(x) + exp(-x))


def bennett(x):
    return (1 + x) * log(1 + x) - x


lemma("log_upper", log(1 + x) <= x)
lemma("log_lower", x / (1 + x) <= log(1 + x))
lemma("log_second_order", log(1 + a) >= a - a**2 / 2)
lemma("log_third_order", log(1 + x) <= x - x**2 / 2 + x**3 / 3)
lemma("log_half", log(1 + x) >= x - x**2, x >= -0.5)
lemma("log_pade_lower", log(1 + a) >= 2 * a / (2 + a))
lemma("log_pade_upper", log(1 + a) <= a * (6 + a) / (6 + 4 * a))
lemma("log_root", log(1 + a) <= a / sqrt(1 + a))
lemma("log_elliptical", p <= 2 * log(1 + p))
lemma("log_chord", log(1 + p) >= p * log(2))
lemma("log_one_minus", log(1 - p) >= -2 * p, p <= 0.5)
lemma("log_self_concordant", -p - log(1 - p) <= p**2 / (2 * (1 - p)))
lemma("log_omega", a - log(1 + a) >= a**2 / (2 * (1 + a)))
lemma("log_over_e", log(x) <= x / e)
lemma("log_sqrt", log(x) <= sqrt(x))
lemma("log_power", log(x) <= x**a / a, a > 0)
lemma("log_strict", log(x) < x)
lemma("log_absolute", abs(log(1 + x) - x) <= x**2, abs(x) <= 0.5)
lemma("x_log_x", x * log(x) >= -1 / e)
lemma("log_squared", log(kappa) ** 2 <= kappa)
lemma("log_telescope", 1 / (n + 1) <= log(n + 1) - log(n))
lemma("log_concave", p * log(a) + (1 - p) * log(b) <= log(p * a + (1 - p) * b))
lemma("log_subadditive", log(1 + a + b) <= log(1 + a) + log(1 + b))
lemma("log_scaling", log(1 + kappa * a) <= kappa * log(1 + a))
lemma("log_mean_lower", sqrt(a * b) <= (a - b) / (log(a) - log(b)))
lemma("log_mean_upper", (a - b) / (log(a) - log(b)) <= (a + b) / 2)
lemma("log_sum", (a + b) * log((a + b) / (c + d)) <= a * log(a / c) + b * log(b / d), a > 0, b > 0)
lemma("log_monotone", (a - b) * (log(a) - log(b)) >= 0)
lemma("log_hellinger", (a - b) * log(a / b) >= 4 * (sqrt(a) - sqrt(b)) ** 2)
lemma("log_lipschitz", abs(log(x) - log(y)) <= abs(x - y) / c, x >= c, y >= c, c > 0)
lemma("log_ratio_decreases", log(y) / y <= log(x) / x, e <= x, x <= y)
lemma("log_log", log(log(x)) <= log(x) - 1)
lemma("log_min", tc.min(1, a) <= 2 * log(1 + a))
lemma("exp_tangent", 1 + x <= exp(x))
lemma("exp_quadratic", exp(x) <= 1 + x + x**2, x <= 1)
lemma("exp_negative", exp(-a) <= 1 - a + a**2 / 2)
lemma("exp_cubic", exp(x) >= 1 + x + x**2 / 2 + x**3 / 6)
lemma("exp_e_minus_two", exp(x) <= 1 + x + (e - 2) * x**2, x <= 1)
lemma("exp_chord", exp(p) <= 1 + (e - 1) * p)
lemma("exp_half", exp(-p) <= 1 - p / 2)
lemma("exp_reciprocal", exp(x) <= 1 / (1 - x), x < 1)
lemma("exp_bernstein", exp(x) - 1 - x <= x**2 / (2 * (1 - abs(x) / 3)), abs(x) < 3)
lemma("exp_square", exp(x) <= x + exp(x**2))
lemma("exp_absolute", abs(exp(x) - 1) <= 2 * abs(x), abs(x) <= 1)
lemma("exp_remainder", exp(x) - 1 - x <= x**2 * exp(abs(x)) / 2)
lemma("exp_peak", x * exp(-x) <= 1 / e)
lemma("exp_moment", a**r * exp(-a) <= (r / e) ** r, r > 0)
lemma("exp_gaussian_peak", x * exp(-(x**2)) <= 1 / sqrt(2 * e))
lemma("exp_convex", exp(p * x + (1 - p) * y) <= p * exp(x) + (1 - p) * exp(y))
lemma("exp_hedge", exp(-a * p) <= 1 - (1 - exp(-a)) * p)
lemma("exp_lipschitz", abs(exp(-a) - exp(-b)) <= abs(a - b))
lemma("exp_saturation", 1 - exp(-a) >= a / (1 + a))
lemma("exp_min", 1 - exp(-a) >= (1 - 1 / e) * tc.min(1, a))
lemma("exp_fenchel", x * a <= exp(x) + a * log(a) - a)
lemma("exp_trapezoid", (exp(x) - exp(y)) / (x - y) <= (exp(x) + exp(y)) / 2)
lemma("exp_chi_square", exp(-x) / sqrt(1 - 2 * x) <= exp(2 * x**2), abs(x) <= 0.25)
lemma("cosh_gaussian", cosh(x) <= exp(x**2 / 2))
lemma("cosh_lower", cosh(x) >= 1 + x**2 / 2)
lemma("log_cosh", log(cosh(x)) >= abs(x) - log(2))
lemma("tanh_upper", tanh(a) <= a)
lemma("tanh_lower", tanh(a) >= a - a**3 / 3)
lemma("bennett_bernstein", bennett(a) >= a**2 / (2 + 2 * a / 3))
lemma("bennett_log", bennett(a) >= a * log(1 + a) / 2)
lemma("chernoff_upper", exp(p) / (1 + p) ** (1 + p) <= exp(-(p**2) / 3))
lemma("chernoff_lower", exp(-p) / (1 - p) ** (1 - p) <= exp(-(p**2) / 2), p < 1)
lemma("chernoff_mean", (exp(a) / (1 + a) ** (1 + a)) ** b <= exp(-b * a**2 / (2 + a)))
lemma("hoeffding_log", log(1 - p + p * exp(h)) - p * h <= h**2 / 8)
lemma("hoeffding_two_point", (1 - p) * exp(-p * h) + p * exp((1 - p) * h) <= exp(h**2 / 8))
lemma("bernoulli_mgf", (1 - p + p * exp(h)) ** n <= exp(n * p * (exp(h) - 1)))
lemma("pinsker", kl(p, q) >= 2 * (p - q) ** 2)
lemma("gibbs", kl(p, q) >= 0)
lemma("kl_chi_square", kl(p, q) <= (p - q) ** 2 / (q * (1 - q)))
lemma("kl_refined", kl(p, q) >= (p - q) ** 2 / (2 * q), p <= q)
lemma("kl_coin", kl(0.5, 0.5 + p) <= 4 * p**2, p <= 0.25)
lemma("kl_fano", kl(p, q) >= p * log(1 / q) - log(2))
lemma("kl_gaussian", log(b / a) + a**2 / (2 * b**2) - 0.5 >= 0)
lemma("entropy_upper", entropy(p) <= log(2))
lemma("entropy_lower", entropy(p) >= 4 * log(2) * p * (1 - p))
lemma("entropy_small", entropy(p) <= p * log(e / p))
lemma("softplus_lower", softplus(x) >= tc.max(0, x))
lemma("softplus_upper", softplus(x) <= tc.max(0, x) + log(2))
lemma("softplus_quadratic", softplus(x) <= log(2) + x / 2 + x**2 / 8)
lemma("softplus_exponential", softplus(-x) <= exp(-x))
lemma("softplus_lipschitz", abs(softplus(x) - softplus(y)) <= abs(x - y))
lemma("softplus_convex", softplus(y) >= softplus(x) + sigmoid(x) * (y - x))
lemma("sigmoid_slope", sigmoid(x) * (1 - sigmoid(x)) <= 0.25)
lemma("sigmoid_lipschitz", abs(sigmoid(x) - sigmoid(y)) <= abs(x - y) / 4)
lemma("sigmoid_loss", sigmoid(-x) <= softplus(-x))
lemma("log_sum_exp", log(exp(x) + exp(y) + exp(z)) <= tc.max(x, y, z) + log(3))
lemma("power_exponential", (1 - p) ** n <= exp(-n * p))
lemma("power_growth", (1 + a / n) ** n <= exp(a))
lemma("power_e", (1 + 1 / n) ** n <= e)
lemma("power_e_above", (1 + 1 / m) ** (m + 1) >= e)
lemma("power_e_half", (1 + 1 / a) ** (a + 0.5) >= e)
lemma("power_quarter", (1 - 1 / n) ** n >= 0.25, n >= 2)
lemma("power_inverse_e", (1 - 1 / n) ** (n - 1) >= 1 / e, n >= 2)
lemma("bernoulli_whole", (1 + x) ** n >= 1 + n * x, x >= -1)
lemma("bernoulli_integer", (1 - p) ** k >= 1 - k * p)
lemma("bernoulli_real", (1 + x) ** kappa >= 1 + kappa * x, x > -1)
lemma("bernoulli_concave", (1 + a) ** p <= 1 + p * a)
lemma("power_reciprocal", (1 - p) ** n <= 1 / (1 + n * p))
lemma("power_peak", p * (1 - p) ** n <= 1 / (e * n))
lemma("power_two", 2**k >= k + 1)
lemma("power_two_square", 2**m >= m**2, m >= 4)
lemma("power_monotone", p ** (n + 1) <= p**n)
lemma("power_base", a**n <= b**n, a <= b)
lemma("power_geometric", (1 - p**n) / (1 - p) <= n)
lemma("power_difference", a**n - b**n <= n * a ** (n - 1) * (a - b), b <= a)
lemma("power_mean", (a + b) ** kappa <= 2 ** (kappa - 1) * (a**kappa + b**kappa))
lemma("power_subadditive", (a + b) ** p <= a**p + b**p, p > 0)
lemma("power_superadditive", a**kappa + b**kappa <= (a + b) ** kappa)
lemma("power_step", (m + 1) ** p - m**p <= p * m ** (p - 1))
lemma("power_self", a**a >= exp(-1 / e), a > 0)
lemma("power_root", n ** (1 / n) <= 1.5)
lemma("power_accelerated", ((kappa - 1) / (kappa + 1)) ** n <= exp(-2 * n / kappa))
lemma("power_third", (1 + a) ** (1 / 3) <= 1 + a / 3)
lemma("power_two_thirds", 3 * (a * b**2) ** (1 / 3) <= a + 2 * b)
lemma("young", a * b <= a**r / r + b**s / s, r > 1, tc.Eq(1 / r + 1 / s, 1))
lemma("amgm_weighted", a**p * b ** (1 - p) <= p * a + (1 - p) * b)
lemma(
    "amgm_three",
    a**p * b**q * c**eta <= p * a + q * b + eta * c,
    tc.Eq(p + q + eta, 1),
    a > 0,
    b > 0,
    c > 0,
)
lemma("steps_linear", (1 - eta) ** t <= eps, t >= log(1 / eps) / eta, eta < 1)
lemma("steps_condition", c * (1 - 1 / kappa) ** n <= eps, n >= kappa * log(c / eps))
lemma("steps_ceiling", p ** tc.ceil(log(1 / eps) / (1 - p)) <= eps, p > 0)
lemma("samples_hoeffding", 2 * exp(-2 * n * eps**2) <= delta, n >= log(2 / delta) / (2 * eps**2))
lemma("samples_radius", 2 * exp(-2 * n * t**2) <= delta, t >= sqrt(log(2 / delta) / (2 * n)))
lemma("samples_converse", n >= log(1 / delta) / eps, exp(-n * eps) <= delta)
lemma("samples_union", m * exp(-t) <= delta, t >= log(m) + log(1 / delta))
lemma("inversion", x >= a * log(x), x >= 2 * a * log(a))
lemma("inversion_affine", x >= kappa * log(x) + b, x >= 4 * kappa * log(2 * kappa) + 2 * b)
lemma("inversion_converse", x <= 2 * a * log(2 * a) + 2 * b, x <= a * log(x) + b)
lemma("rate_log", 1 / log(1 / (1 - p)) <= 1 / p)
lemma("sin_upper", sin(a) <= a)
lemma("sin_lower", sin(a) >= a - a**3 / 6)
lemma("sin_absolute", abs(sin(x)) <= abs(x))
lemma("jordan", sin(a) >= 2 * a / pi, a <= pi / 2)
lemma("cos_lower", cos(x) >= 1 - x**2 / 2)
lemma("cos_upper", cos(x) <= 1 - 2 * x**2 / pi**2, abs(x) <= pi)
lemma("cos_gaussian", cos(x) <= exp(-(x**2) / 2), abs(x) <= pi / 2)
lemma("tan_lower", sin(a) / cos(a) >= a, a < pi / 2)
lemma("sin_lipschitz", abs(sin(x) - sin(y)) <= abs(x - y))
lemma("sin_cos", sin(x) + cos(x) <= sqrt(2))
lemma("kober", cos(a) >= 1 - 2 * a / pi, a <= pi / 2)
lemma("constant_e", e**pi > pi**e)
lemma("constant_log", log(2) <= 0.6932)
lemma("constant_tail", 2 * exp(-4.5) + 1 / sqrt(2 * pi) <= 0.43)
lemma("norm_log", log(1 + tc.norm(u) ** 2) <= tc.norm(u))
lemma("norm_exp", exp(-tc.norm(A)) >= 1 - tc.norm(A))
lemma("norm_contraction", (1 - eta) ** n * tc.norm(u) <= exp(-eta * n) * tc.norm(u))
lemma("norm_logistic", softplus(-(u.T @ v)) >= log(2) - u.T @ v / 2)
lemma("identity_log", tc.Eq(log(a * b**2 / c), log(a) + 2 * log(b) - log(c)))
lemma("identity_softplus", tc.Eq(softplus(x) - softplus(-x), x))
lemma("identity_tanh", tc.Eq(tanh(x), 2 * sigmoid(2 * x) - 1))
lemma("identity_power", tc.Eq(a ** log(b), b ** log(a)))
lemma("identity_angle", tc.Eq(1 - cos(2 * x), 2 * sin(x) ** 2))
lemma("bretagnolle_huber", 1 - exp(-kl(p, q)) >= (p - q) ** 2)
lemma("exp_two_point", exp(h * x) <= (1 + x) / 2 * exp(h) + (1 - x) / 2 * exp(-h), abs(x) <= 1)
lemma("power_increasing", (1 + 1 / n) ** n <= (1 + 1 / (n + 1)) ** (n + 1))
lemma("power_union", 1 - (1 - p) ** n <= tc.min(1, n * p))
lemma(
    "young_weighted",
    a * b <= eps * a**r + b ** (r / (r - 1)) * (eps * r) ** (-1 / (r - 1)) * (r - 1) / r,
    r > 1,
    eps > 0,
)
lemma("negative_base", x**n <= 1, abs(x) <= 1)
lemma(
    "steps_accelerated",
    ((sqrt(kappa) - 1) / (sqrt(kappa) + 1)) ** n <= eps / 2,
    n >= sqrt(kappa) * log(2 / eps) / 2,
)
lemma(
    "samples_bernstein",
    exp(-n * t**2 / (2 * (s + b * t / 3))) <= delta,
    t >= sqrt(2 * s * log(1 / delta) / n) + 2 * b * log(1 / delta) / (3 * n),
    s > 0,
    b > 0,
)
lemma("log_under_root", sqrt(log(n) / n) <= 1)
lemma("root_telescope", 1 / m**1.5 <= 2 / sqrt(m - 1) - 2 / sqrt(m), m >= 2)
lemma("power_three_halves", (a**2 + b**2) ** 1.5 <= sqrt(2) * (a**3 + b**3))
lemma("logistic_above_step", softplus(-x) / log(2) >= tc.where(x <= 0, 1, 0))
lemma("goemans_williamson", a / pi >= 0.878 * (1 - cos(a)) / 2, a <= pi)
lemma("identity_next_power", tc.Eq(x ** (n + 1), x * x**n))
lemma("from_hypothesis", x <= y, exp(x) <= exp(y))
lemma("norm_triangle", log(tc.norm(u + v) + 1) <= log(1 + tc.norm(u)) + log(1 + tc.norm(v)))
lemma("exp_scaled_peak", x * exp(-a * x**2) <= 1 / sqrt(2 * e * a))
lemma("even_power", x ** (2 * n) >= 0)
lemma("harmonic_step", z + 1 / (n + 1) <= 1 + log(n + 1), z <= 1 + log(n))
lemma("power_two_linear", 2**m >= 2 * m)
lemma(
    "power_split",
    (a + b) ** r <= (1 + eps) ** (r - 1) * a**r + (1 + 1 / eps) ** (r - 1) * b**r,
    r >= 1,
)
lemma("kl_hellinger", kl(p, q) >= (sqrt(p) - sqrt(q)) ** 2 + (sqrt(1 - p) - sqrt(1 - q)) ** 2)
lemma("gibbs_variational", p * x + (1 - p) * y + entropy(p) <= log(exp(x) + exp(y)))
lemma("steps_geometric", c * p**k <= eps, k >= log(c / eps) / (1 - p), p < 1)
lemma("moduli_subadditive", abs(x + y) ** p <= abs(x) ** p + abs(y) ** p, p > 0)
lemma("moduli_log", log(1 + abs(x + y)) <= log(1 + abs(x)) + log(1 + abs(y)))

fallacy("log_second_order.false", log(1 + x) >= x - x**2 / 2)
fallacy("log_half.false", log(1 + x) >= x - x**2, x >= -0.69)
fallacy("log_over_e.false", log(x) <= x / 2.7183)
fallacy("log_strict.false", log(1 + x) < x)
fallacy("log_far.false", log(x) <= 20 + x**0.01)
fallacy("log_elliptical.false", a <= 2 * log(1 + a), a <= 2.52)
fallacy("exp_quadratic.false", exp(x) <= 1 + x + x**2, x <= 1.7934)
fallacy("exp_reciprocal.false", exp(x) <= 1 / (1 - x))
fallacy("exp_far.false", exp(a / 1000) <= 2 + a**9)
fallacy("cosh_gaussian.false", cosh(x) <= exp(0.499999 * x**2))
fallacy("bennett_bernstein.false", bennett(a) >= a**2 / (2 + 0.6666 * a))
fallacy("hoeffding_log.false", log(1 - p + p * exp(h)) - p * h <= h**2 / 8.0001)
fallacy("pinsker.false", kl(p, q) >= 2.00001 * (p - q) ** 2)
fallacy("power_exponential.false", (1 - a) ** n <= exp(-n * a))
fallacy("power_e.false", (1 + 1 / n) ** n <= 2.718)
fallacy("power_zero.false", p**q <= 1 - q + p * q - (1 - tc.ceil(p)) * (1 - tc.ceil(q)) / 2)
fallacy("bernoulli_real.false", (1 + a) ** r >= 1 + r * a)
fallacy("bernoulli_whole.false", (1 + x) ** n >= 1 + n * x, x >= -2.5)
fallacy("power_two_square.false", 2**m >= m**2)
fallacy("power_mean.false", (a + b) ** r <= 2 ** (r - 1) * (a**r + b**r))
fallacy("power_subadditive.false", (a + b) ** r <= a**r + b**r, r <= 1.001)
fallacy("young.false", a * b <= a**r / r + b**s / s, r > 1, s > 1)
fallacy("steps_linear.false", (1 - eta) ** t <= eps, t >= 0.999 * log(1 / eps) / eta)
fallacy("inversion.false", x >= a * log(x), x >= 1.5 * a * log(a))
fallacy("jordan.false", sin(a) >= 2 * a / pi, a <= 1.5708)
fallacy("tan_lower.false", sin(a) / cos(a) >= a)
fallacy("pole.false", log(x**2) >= 0, x >= -1, x <= 1)
fallacy("constant_log.false", log(2) <= 0.693147180559945)
fallacy("identity_log.false", tc.Eq(log(x**2) / 2, log(abs(x)) + x / 10**9))
fallacy("identity_root.false", tc.Eq((x**2) ** 0.5, x))
