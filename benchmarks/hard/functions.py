"""Unknown functions, sets and operators."""

import theorycheck as tc

from .notation import squared

n = tc.dim("n", 1, 4)
x0 = tc.vector("x_0", n)

# The values along gradient descent form a convex curve for steps up to 1.75.
f, c = tc.function("f", n, smooth=1, convex=True), tc.constant("c", 1.755)
x = tc.recurrence("x", x0, lambda t, x: x - c * f.grad(x))
convex_curve = tc.Inequality("convex_curve", f(x[1]) - f(x[2]) <= f(x[0]) - f(x[1]))

# Seven silver steps. Huber's function attains 0.018422.
root, c, y = tc.sqrt(2), tc.constant("c", 0.0184), x0
for step in (root, 2, root, 2 + root, root, 2, root):
    y = y - step * f.grad(y)
silver = tc.Inequality("silver", f(y) - f(f.argmin) <= c * squared(x0 - f.argmin))

# Five steps at the condition number 10. The best constant is 0.025407.
f, c = tc.function("f", n, smooth=1, strongly_convex=0.1), tc.constant("c", 0.02539)
x = tc.recurrence("x", x0, lambda t, x: x - f.grad(x))
conditioned = tc.Inequality("conditioned", f(x[5]) - f(f.argmin) <= c * squared(x0 - f.argmin))

# Four steps without convexity. The best constant is 2/7.
f, t, c = tc.function("f", n, smooth=1), tc.index("t", 5), tc.constant("c", 0.285)
x = tc.recurrence("x", x0, lambda t, x: x - f.grad(x))
stationary = tc.Inequality(
    "stationary", tc.inf(squared(f.grad(x[t])), over=t) <= c * (f(x0) - f(f.argmin))
)

# The ninth step of the proximal point method. A rotation attains 0.043305.
J, c = tc.operator("J", n, cocoercive=1), tc.constant("c", 0.04327)
x = tc.recurrence("x", x0, lambda t, x: J(x))
resolvent = tc.Inequality("resolvent", squared(x[9] - x[8]) <= c * squared(x0 - J.fixed_point))

# Four rounds of alternating projections. Two lines attain 0.049087.
C, D, z, c = (
    tc.convex_set("C", n),
    tc.convex_set("D", n),
    tc.vector("z", n),
    tc.constant("c", 0.049),
)
x = tc.recurrence("x", x0, lambda t, x: C.project(D.project(x)))
alternating = tc.Inequality(
    "alternating",
    squared(x[4] - D.project(x[4])) <= c * squared(x0 - z),
    given=[C.contains(z), D.contains(z)],
)
