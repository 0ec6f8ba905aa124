"""A written proof, checked line by line

How far the solution of a linear system moves when its matrix is perturbed.
"""

import theorycheck as tc

n = tc.dim("n", 1, 4)
A, E, M = (tc.matrix(name, n, n) for name in "AEM")
b = tc.vector("b", n)
norm, inv = tc.norm, tc.inv

x, moved = tc.named("x", inv(A) @ b), tc.named("y", inv(A + E) @ b)
ratio = tc.named("r", norm(inv(A)) * norm(E))

image = tc.Inequality("image", norm(M @ b) <= norm(M) * norm(b), role="step")
difference = tc.Identity("difference", x - moved, inv(A) @ E @ moved, role="step")

tc.Inequality(
    "solution",
    norm(x - moved) <= ratio / (1 - ratio) * norm(x),
    given=[ratio < 1],
    uses=[difference],
    by=[
        image.at(M=inv(A) @ E, b=moved),
        norm(x - moved) <= ratio * norm(moved),
        norm(moved) <= norm(x) + norm(x - moved),
    ],
)
tc.Inequality(
    "solution.first_order",
    norm(x - moved) <= ratio * norm(x),
    given=[ratio < 1],
    uses=[difference],
    by=[norm(x - moved) <= ratio * norm(moved), norm(moved) <= norm(x) + norm(x - moved)],
    erratum="Its lines are true, but they bound the error by y and not by x.",
)
