import theorycheck as tc
from theorycheck.expr.sizes import Size

T, n, k = tc.dim("T", 1, 4), tc.dim("n", 1, 3), tc.dim("k", 1, 3)
t, u, late = tc.index("t", T), tc.index("u", n), tc.index("r", 2, T)
s = tc.index("s", t)
a, x = tc.family(tc.scalar("a"), T + 3), tc.family(tc.vector("x", n, field="complex"), T + 3)
c, A, B = tc.scalar("c"), tc.matrix("A", n, n), tc.matrix("B", n, k, field="complex")
y = tc.vector("y", n)
e, f = tc.recurrence(("e", "f"), (c, y), lambda t, e, f: (e * a[t] + t, e * A @ f))

PLACES = [Size(0), Size(1), T.data - Size(1)]
ALL = [
    tc.forall(a[t] <= c, over=t).rhs,
    tc.forall(a[t] <= a[s] + 1, over=[t, s]).rhs,
    tc.forall(a[t] < 1, over=t, given=a[t + 1] > 0).rhs,
]
SOME = [tc.exists(a[t] < c, over=t).rhs, tc.exists(a[t] < c, over=t, given=t >= 1).rhs]
SUMS = [
    tc.sum(a[t] ** 2 + t, over=t),
    tc.sum(x[late] @ x[late].H, over=late),
    tc.sum(tc.sum(a[s], over=s), over=t),
]
PRODUCTS = [tc.prod(a[late], over=late), tc.prod(A + x[t] @ y.T, over=t)]
EXTREMES = [tc.sup(a[t], over=t), tc.inf(a[t] * t, over=t, given=a[t + 1] <= 0)]
LARGEST = [tc.norm(B, kind) for kind in (1, "inf", "max", "2,inf")]


def at_places(nodes):
    return [(node, place) for node in nodes for place in PLACES]


EXAMPLES = {
    "special_case": at_places(ALL),
    "example": at_places(SOME),
    "any_example": [(formula, c > 0) for formula in SOME],
    "induction": [(ALL[0],), (tc.forall(a[late] <= late, over=late).rhs,)],
    "termwise": [(each,) for each in (*ALL, tc.forall(tc.loewner(0, t * A @ A.T), over=t).rhs)],
    "one_term": at_places(SUMS),
    "no_terms": [(SUMS[1],), (PRODUCTS[0],), (tc.prod(A, over=late),)],
    "last_term": [(node,) for node in SUMS + PRODUCTS],
    "count_of_terms": [(node,) for node in SUMS],
    "telescoping": [(node,) for node in SUMS],
    "conditional_sum": [(tc.sum(x[t], over=t, given=a[t] > 0),)],
    "trace_of_sum": [(A, SUMS[1]), (y.T, tc.sum(x[t], over=t))],
    "order_of_summation": [(tc.sum(tc.sum(abs(a[t] - y[u]), over=u), over=t),)],
    "norm_of_sum": [(abs(tc.sum(a[t], over=t)),), (tc.norm(tc.sum(a[t] * A + B @ B.H, over=t)),)],
    "bound_of_terms": at_places(EXTREMES),
    "best_bound": [(node, c) for node in EXTREMES],
    "recurrence": [(state[steps],) for state in (e, f) for steps in (0, 2, T)],
    "p_norm": [(y, tc.named("p", 1).args[0]), (x[0].T, 1 + abs(c))],
    "largest_line": [(node,) for node in (*LARGEST, tc.norm(y, "inf"), tc.norm(y.T, "inf"))],
    "entrywise_entry": [(tc.entrywise(lambda z: c * z**2, B), Size(1), Size(0))],
}
