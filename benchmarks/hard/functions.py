"""Unknown functions, sets and operators."""

import theorycheck as tc

from .notation import squared

n = tc.dim("n", 1, 5)
x0, z = tc.vector("x_0", n), tc.vector("z", n)

# The last of three subgradient steps of length 1/2. Zamani and Glineur's constant is 0.72141.
f, c = tc.function("f", n, convex=True, lipschitz=1), tc.constant("c", 0.719)
x = tc.recurrence("x", x0, lambda t, x: x - f.grad(x) / 2)
last_iterate = tc.Inequality(
    "last_iterate", f(x[3]) - f(f.argmin) <= c, given=tc.norm(x0 - f.argmin) <= 1
)

# Projection worsens the constant of gradient descent from 1/(4N + 2) to 1/(4N).
f, C, c = (
    tc.function("f", n, smooth=1, convex=True),
    tc.convex_set("C", n),
    tc.constant("c", 0.0498),
)
x = tc.recurrence("x", x0, lambda t, x: C.project(x - f.grad(x)))
projected = tc.Inequality(
    "projected",
    f(x[5]) - f(z) <= c * squared(x0 - z),
    given=tc.Eq(C.project(z - f.grad(z)), z),
)


def bregman(u: tc.Expr, v: tc.Expr) -> tc.Expr:
    return f(u) - f(v) - tc.inner(f.grad(v), u - v)


# A Bregman divergence can exceed its reverse by the root of the condition number.
f, c = tc.function("f", n, smooth=9, strongly_convex=1), tc.constant("c", 2.99)
asymmetry = tc.Inequality("asymmetry", bregman(x0, z) <= c * bregman(z, x0))

# Three doubled Polyak steps at the condition number 9. A quadratic attains (4/5)⁶ = 0.26214.
c = tc.constant("c", 0.261)
x = tc.recurrence(
    "x", x0, lambda t, x: x - 2 * (f(x) - f(f.argmin)) / squared(f.grad(x)) * f.grad(x)
)
polyak = tc.Inequality("polyak", squared(x[3] - f.argmin) <= c * squared(x0 - f.argmin))

# The heavy ball, tuned for quadratics, can cycle in three steps once √κ reaches 2 + √5 = 4.2361.
c = tc.constant("c", 4.25)
f = tc.function("f", n, smooth=c**2, strongly_convex=1)
step, momentum = 4 / (c + 1) ** 2, ((c - 1) / (c + 1)) ** 2
x, y = tc.recurrence(
    ("x", "y"), (x0, z), lambda t, x, y: (x - step * f.grad(x) + momentum * (x - y), x)
)
heavy_ball = tc.Inequality("heavy_ball", tc.Eq(x0, z), given=[tc.Eq(x[3], x0), tc.Eq(y[3], z)])

# Seven steps of Halpern's iteration. The best constant is 2/(N + 1).
T, c = tc.operator("T", n, lipschitz=1), tc.constant("c", 0.249)
x = tc.recurrence("x", x0, lambda t, x: (x0 + (t + 1) * T(x)) / (t + 2))
halpern = tc.Inequality("halpern", tc.norm(x[7] - T(x[7])) <= c * tc.norm(x0 - T.fixed_point))
