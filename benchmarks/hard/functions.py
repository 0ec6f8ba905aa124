"""Unknown functions, operators and sets"""

import theorycheck as tc

n = tc.dim("n", 1, 4)
f, start = tc.function("f", n, smooth=1, convex=True), tc.vector("x_0", n)

eta = tc.scalar("eta", 0)
x = tc.recurrence("x", start, lambda t, x: x - eta * f.grad(x))
tc.Inequality(
    "convex_training_curve",
    f(x[1]) - f(x[2]) <= f(x[0]) - f(x[1]),
    given=[eta <= tc.constant("c", 1.76)],
    note="The values of gradient descent form a convex sequence only for steps up to 1.75.",
)

short, middle, long = tc.sqrt(2), 2 + tc.sqrt(2), 4 + 2 * tc.sqrt(2)
seven: list[tc.Expr | int] = [short, 2, short, middle, short, 2, short]
point: tc.Expr = start
for step in [*seven, long, *seven]:
    point = point - step * f.grad(point)
tc.Inequality(
    "silver_steps",
    f(point) - f(f.argmin) <= tc.constant("c", 0.00745) * tc.norm(start - f.argmin) ** 2,
    note="After 15 silver steps, a Huber function leaves 0.007469.",
)

T, z, t = tc.operator("T", n, monotone=0), tc.family(tc.vector("z", n), 21), tc.index("t", 20)
tc.Inequality(
    "proximal_point_residual",
    tc.norm(z[20] - z[19]) ** 2 <= tc.constant("c", 0.0188) * tc.norm(z[0] - T.zero) ** 2,
    given=[tc.forall(tc.Eq(z[t + 1] + T(z[t + 1]), z[t]), over=t)],
    note="A slow rotation leaves 0.95¹⁹/20 = 0.018868.",
)

h = tc.function("h", n, smooth=tc.constant("c", 5.25), strongly_convex=1)
second = tc.vector("x_1", n)
before, after = tc.recurrence(
    ("u", "v"),
    (start, second),
    lambda t, u, v: (
        v,
        v - tc.norm(v - u) ** 2 / tc.inner(v - u, h.grad(v) - h.grad(u)) * h.grad(v),
    ),
)
tc.Inequality(
    "barzilai_borwein",
    tc.norm(after[7] - h.argmin)
    <= 0.99 * tc.max(tc.norm(start - h.argmin), tc.norm(second - h.argmin)),
    note="The method has a cycle of four points once the condition number is 3 + √5.",
)


def accelerate(first: tc.Expr) -> tc.Expr:
    """The result of 14 steps of Nesterov's method."""
    x = y = first
    for k in range(14):
        following = y - f.grad(y)
        x, y = following, following + k * (following - x) / (k + 3)
    return x


tc.Inequality(
    "nesterov_stability",
    tc.norm(accelerate(start) - accelerate(second))
    <= tc.constant("c", 2.85) * tc.norm(start - second),
    note="Curvature that is met at only two of the steps drives the runs 2.87 times as far apart.",
)

p, q, c = tc.vector("p", n), tc.vector("q", n), tc.constant("c", 0.795)
images: list[tc.Expr] = [p, q]
for name in "ABCD":
    C = tc.convex_set(name, n)
    images = [C.project(image) for image in images]
change = images[0] - images[1]
tc.Inequality(
    "averaged_projections",
    tc.norm(change) ** 2 + (1 - c) / c * tc.norm(p - q - change) ** 2 <= tc.norm(p - q) ** 2,
    note="Four projections compose to a 4/5-averaged map, which is sharp for nearby lines.",
)
