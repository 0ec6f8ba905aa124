"""`tc.margins` against NumPy."""

import numpy as np
import pytest

import theorycheck as tc

n = tc.dim("n", 1, 4)
A, B, c = tc.matrix("A", n, n), tc.symmetric("B", n), tc.scalar("c", 0, 2)
PRODUCT = tc.Inequality("product", tc.norm(A @ B) <= c * tc.norm(B), given=tc.norm(A) <= 3)


def test_margins_and_hypotheses_agree_with_numpy():
    rng = np.random.default_rng(0)
    a, scales, b = rng.standard_normal((500, 3, 3)), rng.uniform(0, 3, 500), np.diag([1.0, -2, 3])
    seen = tc.margins(PRODUCT, {"n": 3}, {"A": a, "B": b, "c": scales})
    inside = (np.linalg.norm(a, 2, axis=(1, 2)) <= 3) & (scales <= 2)
    lhs, rhs = np.linalg.norm(a @ b, 2, axis=(1, 2)), 3 * scales
    assert 0 < seen.violated.sum() < inside.sum() < 500
    assert np.array_equal(seen.admissible, inside)
    expected = np.where(inside, (rhs - lhs) / np.maximum(lhs, rhs), np.nan)
    np.testing.assert_allclose(seen.margin, expected, rtol=1e-9)


def test_cancellation_is_no_violation_but_a_small_real_one_is():
    u, v = tc.scalar("u"), tc.scalar("v")
    values = {"u": 1 + np.random.default_rng(0).random(20_000) * 1e-7, "v": 1}
    square = tc.Identity("square", u * u - 2 * u * v + v * v, (u - v) ** 2)
    assert not tc.margins(square, {}, values).margin.any()
    assert tc.margins(tc.Inequality("b", u * (1 + 1e-12) <= u), {}, values).violated.all()


def test_a_large_whole_number_hides_no_violation():
    m = tc.integer("m", 1)
    assert tc.margins(tc.Inequality("a", 2 * m <= m), {}, {"m": 3.4e7}).margin.tolist() == [-0.5]


def test_points_that_are_not_finite_are_not_admissible():
    seen = tc.margins(PRODUCT, {"n": 1}, {"A": [[[np.nan]], [[9]]], "B": [[1]], "c": 1})
    assert not seen.admissible.any()
    assert np.isnan(seen.margin).all()


@pytest.mark.parametrize(
    ("dims", "changes", "message"),
    [
        ({}, {}, "needs dims"),
        ({"n": 9}, {}, "from 1 to 4"),
        ({"n": 2}, {"A": np.eye(3)}, "has shape"),
        ({"n": 2}, {"B": [[1, 2], [3, 4]]}, "declares B symmetric"),
        ({"n": 2}, {"A": [np.eye(2)] * 3, "c": [1, 1]}, "make them equal"),
    ],
)
def test_bad_points_are_refused(dims, changes, message):
    with pytest.raises(tc.InputError, match=message):
        tc.margins(PRODUCT, dims, {"A": np.eye(2), "B": np.eye(2), "c": 1} | changes)


def test_a_complex_value_for_a_real_variable_is_refused():
    with pytest.raises(tc.InputError, match="declares A real"):
        tc.margins(PRODUCT, {"n": 1}, {"A": [[1j]], "B": [[1]], "c": 1})


@pytest.mark.parametrize("field", ["real", "complex"])
def test_a_singular_matrix_built_in_floats_is_semidefinite(field):
    P = tc.psd("P", 3, field=field)
    claim = tc.Inequality("claim", tc.trace(P) <= 0.9 * tc.norm(P))
    real, imaginary = np.random.default_rng(0).standard_normal((2, 50, 3, 1))
    v = real + 1j * imaginary if field == "complex" else real
    gram = v @ v.conj().mT
    assert tc.margins(claim, {}, {"P": gram}).violated.all()
    assert not tc.margins(claim, {}, {"P": gram - 1e-9 * np.eye(3)}).admissible.any()


def test_an_unknown_function_is_refused():
    f, x = tc.function("f", 2, convex=True), tc.vector("x", 2)
    with pytest.raises(tc.InputError, match="unknown function"):
        tc.margins(tc.Inequality("claim", f(x) <= f(2 * x)), {}, {"x": np.ones((2, 1))})
