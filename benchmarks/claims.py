"""A claim for each feature of the language, at `times` its usual size.

Each is a theorem, and tight: with c = 1 it is true, and with c = 0.9 it is false. They are
model-written and model-labelled.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import theorycheck as tc

c = tc.constant("c", 1)


def _side(times: int) -> tc.Expr:
    return tc.dim("n", 2 * times, 3 * times)


def _steps(count: int) -> tuple[tc.Expr, tc.Expr]:
    T = tc.dim("T", count - 1, count)
    return T, tc.index("t", T)


def _complex(times: int) -> tc.Claim:
    Z, W = (tc.matrix(name, _side(times), _side(times), field="complex") for name in "ZW")
    return tc.Inequality("complex", tc.spectral_radius(Z @ W) <= c * tc.norm(W @ Z))


def _spectra(times: int) -> tc.Claim:
    H, E = tc.symmetric("H", _side(times)), tc.symmetric("E", _side(times))
    moved = tc.norm(tc.eigenvalues(H + E) - tc.eigenvalues(H))
    return tc.Inequality("spectra", moved <= c * tc.norm(E, "fro"))


def _matrix_functions(times: int) -> tc.Claim:
    P, Q = tc.psd("P", _side(times)), tc.psd("Q", _side(times))
    return tc.Inequality("matrix_functions", tc.norm(P**0.3 - Q**0.3) <= c * tc.norm(P - Q) ** 0.3)


def _families(times: int) -> tc.Claim:
    (T, t), n = _steps(5 * times), tc.dim("n", 1, 3)
    x, s = tc.family(tc.vector("x", n), T), tc.index("s", t)
    before, after = (tc.eye(n) + tc.sum(x[i] @ x[i].T, over=i) for i in (s, t))
    total = tc.sum(x[t].T @ tc.inv(before) @ x[t], over=t)
    bounded = tc.forall(tc.norm(x[t]) <= 1, over=t)
    return tc.Inequality("families", tc.logdet(after) <= c * total, given=bounded)


def _recurrences(times: int) -> tc.Claim:
    (T, t), n, eta = _steps(10 * times), tc.dim("n", 1, 3), tc.scalar("eta", 0)
    g, u = tc.family(tc.vector("g", n), T), tc.vector("u", n)
    x = tc.recurrence("x", tc.zeros(n, 1), lambda t, x: x - eta * g[t])
    regret = tc.sum(tc.inner(g[t], x[t] - u), over=t)
    bound = tc.norm(u) ** 2 / (2 * eta) + eta * T / 2
    bounded = tc.forall(tc.norm(g[t]) <= 1, over=t)
    return tc.Inequality("recurrences", regret <= c * bound, given=bounded)


def _logic(times: int) -> tc.Claim:
    x = [tc.scalar(f"x{i}", 0) for i in range(4 * times)]
    near = [tc.any_of(a * b <= 1, a + b <= 2) for a, b in pairwise(x)]
    return tc.Inequality("logic", tc.implies(near, tc.min(x) <= c))


def _quantifiers(times: int) -> tc.Claim:
    A, x = tc.matrix("A", _side(times), _side(times)), tc.vector("x", _side(times))
    radius = tc.sup(tc.inner(x, A @ x), over=x, given=[tc.norm(x) <= 1])
    return tc.Inequality("quantifiers", radius <= c * tc.norm(A))


def _functions(times: int) -> tc.Claim:
    n, steps = tc.dim("n", 1, 3), 2 * times
    f = tc.function("f", n, smooth=1, convex=True)
    x = tc.recurrence("x", tc.vector("x0", n), lambda t, x: x - f.grad(x))
    bound = tc.norm(x[0] - f.argmin) ** 2 / (4 * steps + 2)
    return tc.Inequality("functions", f(x[steps]) - f(f.argmin) <= c * bound)


def _laws(times: int) -> tc.Claim:
    (T, t), X = _steps(4 * times), tc.random(tc.scalar("X", 0, 1))
    mean = tc.sum(tc.copies(X, T)[t], over=t) / T
    return tc.Inequality("laws", tc.E((mean - tc.E(X)) ** 2) <= c / (4 * T))


def _lines(times: int) -> tc.Claim:
    n = tc.dim("n", 1, 3)
    first, *others = (tc.matrix(f"M{i}", n, n) for i in range(1 + 3 * times))
    product, bound, lines = first, tc.norm(first), []
    for factor in others:
        product, bound = product @ factor, bound * tc.norm(factor)
        lines.append(tc.norm(product) <= bound)
    return tc.Inequality("lines", tc.norm(product) <= c * bound, by=lines)


def _scalars(bounded: bool, times: int) -> tc.Claim:
    x = [tc.scalar(f"x{i}") for i in range(500 * times)]
    given = [v <= 1 for v in x] if bounded else []
    return tc.Inequality("many", sum(x) <= c * (len(x) if given else sum(map(abs, x))), given=given)


def _members(bounded: bool, times: int) -> tc.Claim:
    x, t = tc.family(tc.scalar("x"), 500 * times), tc.index("t", 500 * times)
    given = [tc.forall(x[t] <= 1, over=t)] if bounded else []
    bound = tc.sum(1 if given else abs(x[t]), over=t)
    return tc.Inequality("many", tc.sum(x[t], over=t) <= c * bound, given=given)


def _entries(times: int) -> tc.Claim:
    X, Y = tc.matrix("X", 50, 5 * times), tc.matrix("Y", 50, 5 * times)
    return tc.Inequality("many", tc.inner(X, Y) <= c * tc.norm(X, "fro") * tc.norm(Y, "fro"))


MANY_VARIABLES: dict[str, Callable[[int], tc.Claim]] = {
    "500 scalars": partial(_scalars, False),
    "500 scalars, each with a hypothesis": partial(_scalars, True),
    "A family of 500": partial(_members, False),
    "A family of 500, each with a hypothesis": partial(_members, True),
    "Two matrices with 500 entries": _entries,
}
FEATURES: dict[str, Callable[[int], tc.Claim]] = {
    "Complex matrices of size 3": _complex,
    "Spectra at size 3": _spectra,
    "Matrix powers at size 3": _matrix_functions,
    "A family of 5 vectors": _families,
    "A recurrence of 10 steps": _recurrences,
    "Logic on 4 variables": _logic,
    "A supremum over vectors of size 3": _quantifiers,
    "An unknown function, 2 steps": _functions,
    "A law with 4 copies": _laws,
    "A proof of 3 lines in `by`": _lines,
}
