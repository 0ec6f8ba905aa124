"""A matrix passes as symmetric only if it is so at every size, and things never print alike."""

import pytest

import theorycheck as tc
from theorycheck.expr.symmetry import is_symmetric

i, j, n = tc.dim("i", 1, 3), tc.dim("j", 1, 3), tc.dim("n", 1, 3)
A, B, F = tc.psd("A", n), tc.psd("B", n), tc.matrix("F", n, i)
P, Q = tc.symmetric("P", 2), tc.symmetric("Q", 1)


@pytest.mark.parametrize(
    "matrix",
    [
        tc.block([[tc.zeros(2, 1), tc.eye(2)], [tc.eye(1), tc.zeros(1, 2)]]),
        tc.block([[tc.zeros(i, j), tc.eye(i)], [tc.eye(j), tc.zeros(j, i)]]),
        A**i @ B @ A**j,
        A**i @ B @ A**7,
        (i - 7) * A @ B,
        (tc.trace(tc.eye(i)) - tc.trace(tc.eye(j))) * A @ B,
        (0 * A) ** (i - 1) @ A @ B,
        F @ tc.inv(F.T @ F) @ F.T @ A,
        F @ (F.T @ F + tc.eye(i) - tc.eye(i)) ** -1 @ F.T @ A,
        A[:, :i] @ tc.inv(A[:i, :i]) @ tc.eye(n)[:i, :],
    ],
    ids=repr,
)
def test_what_is_not_always_symmetric_is_refused(matrix):
    with pytest.raises(tc.InputError, match="needs a symmetric matrix"):
        tc.eigmin(matrix)


@pytest.mark.parametrize(
    "matrix",
    [
        A**i @ B @ A**i,
        A ** (i + 1) @ B @ A @ A**i,
        A**i @ A**j,
        F @ tc.inv(F.T @ F) @ F.T,
        F @ F.T @ tc.inv(F @ F.T + B) @ B,
        tc.block([[A, F], [F.T, tc.eye(i)]]),
        tc.block([[P, 0], [0, Q]]),
        tc.norm(A + B) * A @ B + tc.norm(B + A) * B @ A,
    ],
    ids=repr,
)
def test_what_algebra_shows_symmetric_is_accepted(matrix):
    assert is_symmetric(matrix)


@pytest.mark.parametrize("relation", [lambda M: tc.eigmin(M) >= -9, lambda M: tc.loewner(M, 9 * A)])
def test_a_new_constant_that_spoils_symmetry_is_refused(relation):
    claim = tc.Inequality("c", relation(A @ B + tc.constant("c", 1) * B @ A))
    with pytest.raises(tc.InputError, match="needs a symmetric matrix"):
        claim.with_constants({"c": 2})


@pytest.mark.parametrize(
    "relation", [tc.scalar("x1") <= tc.scalar("x_1"), tc.scalar("n") <= tc.trace(A)], ids=repr
)
def test_things_that_would_print_alike_are_refused(relation):
    with pytest.raises(tc.InputError, match="would print alike"):
        tc.Inequality("c", relation)


def test_two_expressions_with_one_name_are_told_apart():
    statement = tc.Inequality("c", tc.loewner(tc.named("E", A), tc.named("E", A + B))).describe()
    assert statement.text == "E ⪯ E′"
    assert len(set(statement.definitions)) == 2


def test_no_internal_name_reaches_a_message():
    X = F
    for _ in range(8):
        X = X - X @ X.T @ X
    with pytest.raises(tc.InputError) as refusal:
        tc.eigmin(X @ F.T @ A)
    assert "Ξ" not in f"{refusal.value} {X!r}"
    assert "Xi" not in X._repr_latex_()


def test_a_point_is_not_taken_for_its_projection():
    X, x, f = tc.matrix("X", 2, 1), tc.vector("x", 2), tc.function("f", 2, convex=True)
    projected = X @ tc.inv(X.T @ X) @ X.T @ x
    (data,) = tc.Inequality("c", f(projected) <= f(x)).instance({}).data
    assert len(data.samples) == 2
