from fractions import Fraction
from itertools import permutations

import theorycheck as tc
from theorycheck.kernel.facts.interpolation import BETWEEN
from theorycheck.lowering.interpolation import laws
from theorycheck.operations.unknowns import ARGMIN, Unknown

n = tc.dim("n", 1, 3)
x, y = tc.vector("x", n), tc.vector("y", n)
L, mu, step = (tc.scalar(name, 0) for name in ("L", "mu", "step"))
t, s = tc.index("t", 3), tc.index("s", 1, 1)

smooth = tc.function("f", n, smooth=L)
conditioned = tc.function("f", n, smooth=L + mu, strongly_convex=mu)
strong = tc.function("f", n, strongly_convex=mu)
lipschitz = tc.function("f", n, convex=True, lipschitz=L)
C = tc.convex_set("C", n)
halving = tc.operator("T", n, lipschitz=Fraction(1, 2))
OPERATORS = [tc.operator("T", n, lipschitz=L + mu, monotone=mu), tc.operator("T", n, cocoercive=L)]

SAMPLES = [
    [smooth.grad(x), smooth.grad(y), smooth.argmin],
    *([f.grad(x), f.prox(y, step), f.argmin] for f in (conditioned, strong, lipschitz)),
    [C.project(x), C.project(y)],
    [halving(x), halving.fixed_point],
    *([T(x), T(y), T.zero] for T in OPERATORS),
]

u, v = tc.recurrence(("u", "v"), (x, y), lambda t, u, v: (v / (t + 2), u - conditioned.grad(v)))
w = tc.recurrence(
    "w", 1, lambda t, w: w + tc.sum(tc.norm(u[tc.index("r", t)]) ** 2, over=tc.index("r", t))
)

EXAMPLES = {
    **{
        fact.name: [
            (a, b)
            for questions in SAMPLES
            for a, b in permutations(questions, 2)
            if law in laws(Unknown.of(a.args[0]), b.op is ARGMIN)
        ]
        for law, fact in BETWEEN.items()
    },
    "bounded_slope": [(question,) for question in SAMPLES[3]],
    "only_slope": [(q,) for q in (*SAMPLES[0], *SAMPLES[1], *SAMPLES[5], *SAMPLES[6])],
    "written_out": [
        (term,)
        for term in (
            u[3] - v[0],
            w[3],
            tc.sum(v[t + 1] / (t + 1), over=t) + tc.sum(u[s], over=s),
            tc.inf(u[t][0], over=t) - tc.sup(t * v[t][0], over=t),
        )
    ],
}
