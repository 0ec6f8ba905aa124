"""CPU time of new claims at sizes up to 5, stated and checked at standard effort."""

from collections.abc import Callable

from threadpoolctl import threadpool_limits

import theorycheck as tc

from .timing import Row, seconds

n, r = tc.dim("n", 1, 5), tc.dim("r", 1, 4)
F, G = tc.matrix("F", n, r), tc.matrix("G", n, r)
Z, W = (tc.matrix(name, n, n, field="complex") for name in "ZW")
P, Q = (tc.psd(name, n, field="complex") for name in "PQ")


def measure() -> list[Row]:
    tc.Inequality("warm-up", tc.norm(F + G) <= tc.norm(F, "nuc") + tc.norm(G, "nuc")).check()
    with threadpool_limits(1):
        return [(name, "Seconds", seconds(_checking(make), 1)) for name, make in CLAIMS.items()]


def _checking(make: Callable[[], tc.Claim]) -> Callable[[], None]:
    def work() -> None:
        if not (result := make().check()).passed:
            raise RuntimeError(f"A theorem did not pass, so its time means nothing:\n{result}")

    return work


def _davis_kahan() -> tc.Claim:
    H, E = tc.hermitian("H", n), tc.hermitian("E", n)
    gap = tc.eigenvalues(H)[r - 1] - tc.eigenvalues(H)[r]
    turn = tc.norm(tc.eigenspace(H + E, r) - tc.eigenspace(H, r))
    return tc.Inequality("davis_kahan", gap * turn <= 2 * tc.norm(E))


def _eckart_young() -> tc.Claim:
    error = tc.norm(Z - tc.truncate(Z, r), "fro")
    return tc.Inequality("eckart_young", error <= tc.norm(Z - tc.truncate(W, r), "fro"))


def _polar() -> tc.Claim:
    moved = tc.norm(tc.polar(Z) - tc.polar(W), "fro") * (tc.svmin(Z) + tc.svmin(W))
    return tc.Inequality("polar", moved <= 2 * tc.norm(Z - W, "fro"))


def _procrustes() -> tc.Claim:
    distance = 2 * (tc.sqrt(2) - 1) * (tc.svmin(G) * tc.procrustes(F, G)) ** 2
    return tc.Inequality(
        "procrustes", distance <= tc.norm(F @ F.T - G @ G.T, "fro") ** 2, given=r <= n
    )


def _klein() -> tc.Claim:
    return tc.Inequality("klein", tc.trace(P - Q) <= tc.trace(P @ (tc.logm(P) - tc.logm(Q))))


def _loewner_heinz() -> tc.Claim:
    return tc.Inequality("loewner_heinz", tc.loewner(P**0.3, Q**0.3), given=tc.loewner(P, Q))


def _spectral_radius() -> tc.Claim:
    return tc.Inequality("spectral_radius", tc.spectral_radius(Z @ W) <= tc.norm(W @ Z))


def _elliptical_potential() -> tc.Claim:
    T = tc.dim("T", 1, 8)
    x, t = tc.family(tc.vector("x", n), T), tc.index("t", T)
    s = tc.index("s", t)
    before, after = (tc.eye(n) + tc.sum(x[i] @ x[i].T, over=i) for i in (s, t))
    total = tc.sum(x[t].T @ tc.inv(before) @ x[t], over=t)
    bounded = tc.forall(tc.norm(x[t]) <= 1, over=t)
    return tc.Inequality("potential", total <= 2 * tc.logdet(after), given=bounded)


def _hardy() -> tc.Claim:
    T = tc.dim("T", 1, 20)
    a, t = tc.family(tc.scalar("a", 0), T), tc.index("t", T)
    s = tc.index("s", t + 1)
    means = tc.sum((tc.sum(a[s], over=s) / (t + 1)) ** 1.5, over=t)
    return tc.Inequality("hardy", means <= 3**1.5 * tc.sum(a[t] ** 1.5, over=t))


def _regret() -> tc.Claim:
    T, eta = tc.dim("T", 1, 20), tc.scalar("eta", 0)
    g, t, u = tc.family(tc.vector("g", n), T), tc.index("t", T), tc.vector("u", n)
    x = tc.recurrence("x", tc.zeros(n, 1), lambda t, x: x - eta * g[t])
    regret = tc.sum(tc.inner(g[t], x[t] - u), over=t)
    bounded = tc.forall(tc.norm(g[t]) <= 1, over=t)
    return tc.Inequality(
        "regret", regret <= tc.norm(u) ** 2 / (2 * eta) + eta * T / 2, given=bounded
    )


CLAIMS = {
    "Davis-Kahan, complex": _davis_kahan,
    "Eckart-Young, complex": _eckart_young,
    "Perturbation of the polar factor, complex": _polar,
    "Procrustes distance": _procrustes,
    "Klein's inequality, complex": _klein,
    "Löwner-Heinz, complex": _loewner_heinz,
    "Spectral radius of a product, complex": _spectral_radius,
    "Elliptical potential, 8 terms": _elliptical_potential,
    "Hardy's inequality, 20 terms": _hardy,
    "Regret of gradient descent, 20 steps": _regret,
}
