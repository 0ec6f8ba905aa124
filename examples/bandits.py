"""The elliptical potential of linear bandits

The regret of an optimistic algorithm is a sum of confidence widths, which these lemmas bound.
"""

import theorycheck as tc

d, T = tc.dim("d", 1, 3), tc.dim("T", 1, 5)
x = tc.family(tc.vector("x", d), T)
lam, L = tc.scalar("lambda", 0), tc.scalar("L", 0)
t = tc.index("t", T)

V = tc.recurrence("V", lam * tc.eye(d), lambda t, V: V + x[t] @ x[t].T)
width = x[t].T @ tc.inv(V[t]) @ x[t]
gain = tc.logdet(V[T]) - tc.logdet(V[0])
bounded = tc.forall(tc.norm(x[t]) <= L, over=t)

tc.Inequality(
    "potential",
    tc.chain(
        tc.sum(tc.min(1, width), over=t),
        "<=",
        2 * gain,
        "<=",
        2 * d * tc.log(1 + T * L**2 / (d * lam)),
    ),
    given=[lam > 0, bounded],
)
tc.Inequality(
    "potential.unclipped",
    tc.sum(width, over=t) <= 2 * gain,
    given=[lam > 0],
    erratum="Without the minimum the widths must be bounded, as they are when each ‖x‖² ≤ λ.",
)
tc.Inequality(
    "potential.regularised",
    tc.sum(width, over=t) <= 2 * gain,
    given=[lam > 0, bounded, lam >= L**2],
    repairs="potential.unclipped",
)
