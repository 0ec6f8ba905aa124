"""Model-written claims of real arithmetic: a goal, and then its hypotheses."""

from fractions import Fraction

import theorycheck as tc
from theorycheck import ceil, floor, sqrt

TINY = Fraction(1, 10**30)
x, y, z, w, u, v = (tc.scalar(name) for name in "xyzwuv")
a, b, c, d, e, s, t = (tc.scalar(name, 0) for name in "abcdest")
p, q = tc.scalar("p", 0, 1), tc.scalar("q", 0, 1)
i, j, n = tc.integer("i"), tc.integer("j"), tc.integer("n", 1)
r, k, m = tc.dim("r", 1, 3), tc.dim("k", 1, 4), tc.dim("m", 1, 6)
zeta = tc.scalar("zeta", field="complex")
eta, mu, L = (tc.scalar(name, 0) for name in ("eta", "mu", "L"))

ORDER = {
    "transitive": (x < z, x <= y, y < z),
    "negative divisor": (1 / x < 0, x < 0),
    "reciprocals": (1 / y <= 1 / x, x > 0, x <= y),
    "products": (a * c <= b * d, a <= b, c <= d),
    "rearrangement": (x * w + y * z <= x * z + y * w, x <= y, z <= w),
    "cancelling": (x <= y, z * x <= z * y, z > 0),
    "cancelling what may vanish": (a <= b, a**2 <= a * b),
    "cubes": (x**3 <= y**3, x <= y),
    "cube roots": (x <= y, x**3 <= y**3),
    "square roots": (x <= a, x**2 <= a**2),
    "mediant": ((x + y) / (a + b) <= y / b, x / a <= y / b),
    "unsigned divisor": (x * y > 0, x / y > 0),
    "contradiction": (z <= 0, x < y, y < x),
    "curved contradiction": (x + y <= -5, x**2 + y**2 < 1, x * y > 1),
    "disc": (x + y <= 1.5, x**2 + y**2 <= 1),
    "on a line": (x**2 + y**2 >= 0.5, tc.Eq(x + y, 1)),
    "on a circle": (x * y <= 0.5, tc.Eq(x**2 + y**2, 1)),
    "equation": (tc.Eq(x**3 + y**3 + z**3, 3 * x * y * z), tc.Eq(x + y + z, 0)),
    "vanishing squares": (tc.Eq(x, 0), tc.Eq(x**2 + y**2, 0)),
    "no zero divisors": (tc.Eq(y, 0), tc.Eq(x * y, 0), tc.Ne(x, 0)),
    "inequation": (tc.Ne(x**2 + x + 1, 0),),
    "continued fraction": (tc.Eq(1 / (1 + 1 / x), x / (1 + x)),),
    "partial fractions": (tc.Eq(1 / (x - y) - 1 / (x + y), 2 * y / (x**2 - y**2)),),
    "union bound": (1 - p - q <= (1 - p) * (1 - q),),
    "strict by an inequation": (2 * x * y < x**2 + y**2, tc.Ne(x, y)),
    "factor that may vanish": (a <= c, a * b <= c * b, a <= b),
    "mixture": (p * q + (1 - p) * (1 - q) <= 1,),
}

CLASSICAL = {
    "square": (2 * x * y <= x**2 + y**2,),
    "three squares": (x * y + y * z + z * x <= x**2 + y**2 + z**2,),
    "young": (x * y <= e * x**2 / 2 + y**2 / (2 * e),),
    "peter paul": ((x + y) ** 2 <= (1 + e) * x**2 + (1 + 1 / e) * y**2,),
    "young cubic": (a * b**2 <= a**3 / 3 + 2 * b**3 / 3,),
    "three means": (27 * a * b * c <= (a + b + c) ** 3,),
    "four means": (4 * x * y * z * w <= x**4 + y**4 + z**4 + w**4,),
    "harmonic mean": (9 <= (a + b + c) * (1 / a + 1 / b + 1 / c),),
    "cauchy schwarz": (
        (x * u + y * v + z * w) ** 2 <= (x**2 + y**2 + z**2) * (u**2 + v**2 + w**2),
    ),
    "engel": ((x + y) ** 2 / (a + b) <= x**2 / a + y**2 / b,),
    "nesbitt": (a / (b + c) + b / (c + a) + c / (a + b) >= 1.5,),
    "schur": (a * (a - b) * (a - c) + b * (b - a) * (b - c) + c * (c - a) * (c - b) >= 0,),
    "eight": (8 * a * b * c <= (a + b) * (b + c) * (c + a),),
    "fourth powers": ((x + y) ** 4 <= 8 * (x**4 + y**4),),
    "jensen": ((p * x + (1 - p) * y) ** 2 <= p * x**2 + (1 - p) * y**2,),
    "fixed product": (a + b + c >= 3, tc.Eq(a * b * c, 1)),
    "fixed sum": (a * b + b * c + c * a <= Fraction(1, 3), tc.Eq(a + b + c, 1)),
    "cyclic": (a**2 * b + b**2 * c + c**2 * a <= a**3 + b**3 + c**3,),
}

ONE_VARIABLE = {
    "parabola": (p * (1 - p) <= 0.25,),
    "barely true": (p * (1 - p) < Fraction(1, 4) + TINY,),
    "sextic": (x**6 - 3 * x + 2.2 > 0,),
    "twin minima": ((x**2 - 2) ** 2 + TINY > 0,),
    "reciprocal": (x + 1 / x >= 2, x >= 0),
    "bernoulli": ((1 + x) ** 9 >= 1 + 9 * x, x >= -2),
    "chebyshev": (16 * p**5 - 20 * p**3 + 5 * p <= 1,),
    "bump": (p**3 * (1 - p) ** 8 <= 0.0016,),
    "series": (1 / (1 - p) <= 1 + p + 2 * p**2, p <= 0.5),
}

ROOTS = {
    "means": (sqrt(a * b) <= (a + b) / 2,),
    "subadditive": (sqrt(a + b) <= sqrt(a) + sqrt(b),),
    "three roots": (sqrt(a) + sqrt(b) + sqrt(c) <= sqrt(3 * (a + b + c)),),
    "self bounding": (t <= a**2 + 2 * b, t <= a * sqrt(t) + b),
    "quadratic formula": (x <= (a + sqrt(a**2 + 4 * b)) / 2, x**2 <= a * x + b),
    "gap below": (p / 2 <= 1 - sqrt(1 - p),),
    "gap above": (1 - sqrt(1 - p) <= p / 2 + p**2 / 2,),
    "surd": (0.7 * sqrt(2) < 0.99,),
    "surds": (sqrt(2) + sqrt(3) < sqrt(10),),
    "nested surd": (tc.Eq(sqrt(3 + 2 * sqrt(2)), 1 + sqrt(2)),),
    "product of roots": (tc.Eq(sqrt(a) * sqrt(b), sqrt(a * b)),),
    "minkowski": (sqrt((x + u) ** 2 + (y + v) ** 2) <= sqrt(x**2 + y**2) + sqrt(u**2 + v**2),),
    "telescoping": (1 / sqrt(n) <= 2 * (sqrt(n) - sqrt(n - 1)),),
    "monotone": (sqrt(a / n) <= sqrt(b), a <= b),
    "sample size": (s * sqrt(d / n) <= e, n >= s**2 * d / e**2),
    "correlations": (
        abs(z - x * y) <= sqrt(1 - x**2) * sqrt(1 - y**2),
        1 + 2 * x * y * z >= x**2 + y**2 + z**2,
    ),
    "lipschitz root": (abs(sqrt(1 + x**2) - sqrt(1 + y**2)) <= abs(x - y),),
    "momentum": ((1 + sqrt(1 + 4 * t**2)) / 2 >= t + 0.5,),
    "accelerated rate": ((sqrt(t) - 1) / (sqrt(t) + 1) <= (t - 1) / (t + 1), t >= 1),
}

STEP_SIZES = {
    "descent": (eta * (1 - L * eta / 2) >= eta / 2, eta <= 1 / L),
    "contraction": (1 - 2 * eta * mu + eta**2 * L**2 <= 1 - eta * mu, eta <= mu / L**2),
    "rate": (1 - 2 * eta * mu * L / (mu + L) >= 0, eta <= 2 / (mu + L)),
    "best step": (
        abs(1 - 2 * t / (mu + L)) <= (L - mu) / (L + mu),
        *(mu > 0, mu <= t, t <= L),
    ),
    "both ends": (
        tc.max(abs(1 - eta * mu), abs(1 - eta * L)) <= 1 - eta * mu,
        mu <= L,
        eta <= 1 / L,
    ),
    "decreasing steps": ((1 - 2 / (n + 1)) * c / n + c / (n + 1) ** 2 <= c / (n + 1),),
    "sublinear": (a - a**2 <= 1 / (n + 1), a <= 1 / n),
    "inverse gaps": (1 / b >= 1 / a + c, b <= a - c * a**2, b > 0),
    "variance reduction": (
        1 / (mu * eta * (1 - 2 * L * eta) * n) + 2 * L * eta / (1 - 2 * L * eta) <= 0.5,
        *(tc.Eq(eta, 0.1 / L), n >= 50 * L / mu),
    ),
}

CASES = {
    "triangle": (abs(x + y) <= abs(x) + abs(y),),
    "reverse triangle": (abs(abs(x) - abs(y)) <= abs(x - y),),
    "multiplicative": (tc.Eq(abs(x * y), abs(x) * abs(y)),),
    "many factors": (tc.Eq(abs(x * y * z / w), abs(x) * abs(y) * abs(z) / abs(w)),),
    "capped maximum": (tc.max(a, b, c) ** 2 <= tc.max(a, b, c), a <= 0.3, b <= 0.3, c <= 0.3),
    "complex modulus": (abs(zeta + 1) <= abs(zeta) + 1,),
    "maximum": (tc.max(a, b) <= a + b,),
    "maximum by formula": (tc.Eq(tc.max(x, y), (x + y + abs(x - y)) / 2),),
    "lipschitz maximum": (abs(tc.max(x, y) - tc.max(u, v)) <= tc.max(abs(x - u), abs(y - v)),),
    "minimum": (a * b / (a + b) <= tc.min(a, b),),
    "minimum and root": (tc.min(a, b) <= sqrt(a * b),),
    "bounded metric": (
        abs(x + y) / (1 + abs(x + y)) <= abs(x) / (1 + abs(x)) + abs(y) / (1 + abs(y)),
    ),
    "huber": (tc.where(abs(x) <= d, x**2 / 2, d * (abs(x) - d / 2)) <= x**2 / 2,),
    "bernstein": (tc.min(t**2 / a, t / b) / 2 <= t**2 / (a + b * t),),
}

WHOLE_NUMBERS = {
    "sizes": (m >= 2, r < k, k <= m),
    "gap": (i + 1 <= j, i < x, x <= j),
    "distinct": (abs(i - j) >= 1, tc.Ne(i, j)),
    "parity": (tc.Ne(2 * i, 2 * j + 1),),
    "least size": (tc.trace(tc.eye(tc.min(r, k))) <= k,),
    "halves": (i <= j, 2 * i <= 2 * j + 1),
    "square": (i <= i**2,),
    "floors add": (floor(x) + floor(y) <= floor(x + y),),
    "floor rises": (floor(x) <= floor(y), x <= y),
    "floor of a whole number": (tc.Eq(floor(x + i), floor(x) + i),),
    "ceiling": (ceil(x) <= 2 * x, x >= 0.5),
    "floor": (floor(x) >= x / 2, x >= 1),
    "two halves": (tc.Eq(floor(n / 2) + ceil(n / 2), n),),
    "enough steps": (1 / ceil(1 / e) <= e,),
}

# What the norm bounds of a convergence proof leave, at a step size of 1/(100σ₁).
top, low, P, Q, D, F = (tc.scalar(name, 0) for name in ("top", "low", "P", "Q", "D", "F"))
step = 1 / (100 * top)
rate = step * low
BASIN = [low > 0, low <= top, e <= 0.07 * low, c <= 0.07 * low, Q <= 0.08 * low, t <= 0.01 * low]
BASIN += [0.93 * low <= P, P <= top + 0.07 * low, F <= 1.07 * top, b <= 0.07 * low]
J, K, M, N, delta = (tc.scalar(name, 0) for name in ("J", "K", "M", "N", "delta"))
FLOOR = [D > 50 * top / low * s, t < s, Q <= D, c <= D, e <= D, D <= 0.08 * low]
FLOOR += [delta <= rate * D + 4 * s]

NORM_BOUNDS = {
    "signal": (
        N <= (1 - 1.859 * rate) * e + 2.0022 * step * c**2,
        N <= e * J + step**2 * e**2 * P + 2 * step * c**2 + step**2 * c**2 * (2 * e + Q),
        *(J <= 1 - 1.86 * rate, *BASIN),
    ),
    "cross": (
        N <= (1 - 0.85 * rate) * c,
        N <= (1 + step * e) * K + step**2 * (e * c * Q + c * Q * b + c**3),
        *(K <= c * (0.5 - step * 0.93 * low) + c / 2 + step * c * t, *BASIN),
    ),
    "tail": (
        N**2 <= Q * (1 - step * Q + 2 * step * t + step**2 * t**2),
        *(N <= K + step * t * M, K**2 <= Q * (1 - step * Q), tc.Eq(M**2, Q), *BASIN),
    ),
    "noisy signal": (
        N <= D * (1 - 0.59 * rate),
        N <= (1 - rate) * e + 3 * step * c**2 + 2 * step * M * delta + step**2 * delta**2 * F,
        *(M <= (1 + step * b) * F, *BASIN, *FLOOR),
    ),
    "noisy tail": (
        N <= D - 0.59 * step * D**2,
        N <= K + 2 * step * M * delta + step**2 * F * delta**2,
        K <= Q * (1 - step * Q + 2 * step * t + step**2 * t**2),
        *(M <= c + Q + step * (c + Q + t) * F, *BASIN, *FLOOR),
    ),
}

TRUE = {**ORDER, **CLASSICAL, **ONE_VARIABLE, **ROOTS, **STEP_SIZES, **CASES}
TRUE |= {f"whole: {name}": claim for name, claim in WHOLE_NUMBERS.items()}
TRUE |= NORM_BOUNDS
