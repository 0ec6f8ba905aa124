"""True identities are proved for all sizes, and false ones never are."""

from fractions import Fraction

import pytest

import theorycheck as tc
from theorycheck.symbolic import prove

n, k, r = tc.dim("n", 1, 5), tc.dim("k", 1, 3), tc.dim("r", 1, 3)
A, B, C = (tc.matrix(name, n, n) for name in "ABC")
S, P = tc.symmetric("S", n), tc.psd("P", n)
D, E = tc.diagonal("D", n), tc.diagonal("E", n)
F, G, K = tc.matrix("F", n, k), tc.matrix("G", k, n), tc.matrix("K", k, k)
x, y = tc.matrix("x", n, 1), tc.matrix("y", n, 1)
Q, O = tc.orthonormal("Q", n, k), tc.orthonormal("O", n, n)
U, V = tc.basis(U=r, V=n - r)
I, Ik = tc.eye(n), tc.eye(k)
s, t = tc.scalar("s"), tc.scalar("t")
eta = 1 / (100 * tc.eigmax(D))
TINY = Fraction(1, 10**30)
inv, tr = tc.inv, tc.trace


def fro(matrix):
    return tc.norm(matrix, "fro")


TRUE = {
    "binomial": ((A + B) ** 2, A @ A + A @ B + B @ A + B @ B),
    "transpose": ((A @ S @ B).T, B.T @ S @ A.T),
    "diagonals": (D @ E @ A, E @ D @ A),
    "cyclic": (tr(A @ B), tr(B @ A)),
    "cyclic rectangles": (tr(F @ G), tr(G @ F)),
    "cyclic diagonals": (tr(D @ A @ E), tr(E @ A.T @ D)),
    "trace of identity": (tr(I + Q @ Q.T), n + k),
    "columns": (Q.T @ Q, Ik),
    "orthogonal": (O @ O.T + inv(O), I + O.T),
    "basis": (U @ U.T + V @ V.T, I),
    "complement": (U.T @ V, 0),
    "pythagoras": (fro(U.T @ F) ** 2 + fro(V.T @ F) ** 2, fro(F) ** 2),
    "blocks": (tc.block([[A, F]]) @ tc.block([[B], [G]]), A @ B + F @ G),
    "block trace": (tr(tc.block([[A, F], [G, K]])), tr(A) + tr(K)),
    "numbers": (tc.block([[1, 2], [3, 4]]) ** 2, tc.block([[7, 10], [15, 22]])),
    "quadratic form": (x.T @ A @ y, y.T @ A.T @ x),
    "rank one": (x @ y.T @ x @ y.T, tc.inner(x, y) * (x @ y.T)),
    "polarisation": (fro(A + B) ** 2 - fro(A - B) ** 2, 4 * tc.inner(A, B)),
    "many traces": (fro((A + B + C) ** 2) ** 2, tr((A + B + C).T ** 2 @ (A + B + C) ** 2)),
    "vector norm": (tc.norm(Q @ K @ G @ x) ** 2, fro(K @ G @ x) ** 2),
    "step size": (eta * tc.eigmax(D + A - A.T + A.T - A) * A, A / 100),
    "fractions": (A / s + A / t, (s + t) / (s * t) * A),
    "roots": (tc.sqrt(n) * (tc.sqrt(n) * A), n * A),
    "inverse product": (inv(A @ B).T, inv(A.T) @ inv(B.T)),
    "inverse diagonals": (D @ E @ inv(D), E),
    "negative power": (A**-2 @ A**3, A),
    "resolvent": ((I + s * A) @ inv(I + s * A), I),
    "push through": (inv(I + F @ G) @ F, F @ inv(Ik + G @ F)),
    "projection": (F @ inv(F.T @ F) @ F.T @ F, F),
    "woodbury": (
        inv(A + F @ K @ G),
        inv(A) - inv(A) @ F @ inv(inv(K) + G @ inv(A) @ F) @ G @ inv(A),
    ),
    "sherman morrison": (inv(I + x @ y.T), I - x @ y.T / (1 + y.T @ x)),
    "power of a dimension": (A ** (n + 1), A @ A**n),
    "determinant": (tc.det(A @ B.T), tc.det(B) * tc.det(A)),
    "norm": (tc.norm(A - B), tc.norm(B - A)),
    "maximum": (tc.max(s, t) + tc.min(s, t), s + t),
}

FALSE = {
    "transpose of a square": (A @ (A @ A).T @ A, A**4),
    "commuting": (A @ B, B @ A),
    "symmetric commuting": (S @ P, P @ S),
    "diagonal commuting": (D @ S, S @ D),
    "barely": ((A + B) ** 2, A @ A + A @ B + (1 + TINY) * B @ A + B @ B),
    "trace order": (tr(A @ B @ C), tr(A @ C @ B)),
    "trace transpose": (tr(A @ B), tr(A @ B.T)),
    "trace product": (tr(A @ B), tr(A) * tr(B)),
    "identities of two sizes": (tr(I), tr(Ik)),
    "tall": (Q @ Q.T, I),
    "trace of tall": (tr(Q @ Q.T), n),
    "half a basis": (U @ U.T, I),
    "other half": (tr(V @ V.T), r),
    "pseudo-inverse": (F @ inv(F.T @ F) @ F.T, I),
    "inverse order": (inv(A @ B), inv(A) @ inv(B)),
    "inverse sum": (inv(A + B), inv(A) + inv(B)),
    "inverse transpose": (inv(A + B).T, inv(A + B)),
    "determinant of rectangles": (tc.det(F @ G), tc.det(G @ F)),
    "determinant scale": (tc.det(2 * A), 2 * tc.det(A)),
    "outer": (x @ y.T, y @ x.T),
    "form": (x.T @ A @ y, y.T @ A @ x),
    "root of a square": (tc.sqrt(s**2), s),
    "norm scale": (tc.norm(s * A), s * tc.norm(A)),
    "eigenvalue sign": (tc.eigmax(-S), -tc.eigmax(S)),
    "partitions": (tc.block([[I, F]]) @ tc.block([[G], [I]]), F @ G + I),
    "only small sizes": ((n - 1) * (n - 2) * (n - 3) * (n - 4) * (n - 5), 0),
}


def attempt(*sides, given=()):
    (only,) = prove(tc.Identity("claim", *sides, given=given))
    return only


@pytest.mark.parametrize("name", TRUE)
def test_true_identities_are_proved(name):
    assert attempt(*TRUE[name]).proved


@pytest.mark.parametrize("name", FALSE)
def test_false_identities_are_not_proved(name):
    result = attempt(*FALSE[name])
    assert not result.proved
    assert not set(result.residual or "") & set("|<>$")


@pytest.mark.parametrize(
    ("lhs", "rhs", "hypothesis"),
    [
        ((A + B) ** 2, A @ A + 2 * A @ B + B @ B, tc.Eq(A @ B, B @ A)),
        (tr(A @ B @ A @ B), tr(A @ A @ B @ B), tc.Eq(A @ B, B @ A)),
        (C @ F, A @ F + B @ F, tc.Eq(C, A + B)),
        (A.T @ B, A @ B, tc.Eq(A, A.T)),
        ((x @ x.T) ** 2, x @ x.T, tc.Eq(x.T @ x, 1)),
        ((x @ x.T) ** 2, x @ x.T, tc.Eq(tc.norm(x) ** 2, 1)),
    ],
)
def test_equations_among_the_hypotheses_are_used(lhs, rhs, hypothesis):
    assert attempt(lhs, rhs, given=[hypothesis]).proved
    assert not attempt(lhs, rhs).proved


def test_a_factor_that_may_be_zero_is_not_cancelled():
    assert not attempt(A, 0, given=[tc.Eq(s * A, 0)]).proved
    assert not attempt(B, C, given=[tc.Eq(A @ B, A @ C)]).proved


def test_each_link_gets_its_own_attempt_and_residual():
    first, second = prove(tc.Identity("chain", (A + B).T, A.T + B.T, A.T + B))
    assert (first.proved, first.residual) == (True, None)
    assert (second.proved, second.residual) == (False, r"B^{\top} - B")


def test_a_long_residual_is_cut_between_terms():
    residual = attempt((A + eta * B + C) ** 5, A).residual
    assert len(residual) < 700
    assert residual.endswith(r"\cdots")
    assert residual.count("{") == residual.count("}")


@pytest.mark.parametrize("huge", [(A + B + C) ** 40, (s + t + n + 1) ** 900, (s**900) ** 900])
def test_a_huge_expansion_stops_when_the_budget_is_spent(huge):
    result = attempt(huge, huge + huge.T)
    assert not result.proved
    assert "failed" not in result.reason


def test_loewner_sides_that_expand_alike_are_proved():
    same = tc.loewner((S + P) ** 2, S @ S + S @ P + P @ S + P @ P)
    claim = tc.Inequality("order", [same, tc.loewner(U @ U.T + V @ V.T, I), tc.loewner(I, Q @ Q.T)])
    assert [result.proved for result in prove(claim)] == [True, True, False]
