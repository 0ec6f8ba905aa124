"""Statements are checked where they are written, and are shown as they are checked."""

import pickle
from fractions import Fraction
from inspect import signature

import numpy as np
import pytest

import theorycheck as tc
from theorycheck.expr import typeset
from theorycheck.expr.numbers import format_number, rational

n, k = tc.dim("n", 1, 4), tc.dim("k", 1, 3)
A, B, S = tc.psd("A", n), tc.psd("B", n), tc.symmetric("S", n)
M, F, x = tc.matrix("M", n, n), tc.matrix("F", n, k), tc.matrix("x", n, 1)
D, E = tc.diagonal("D", n), tc.diagonal("E", n)
a, b, eta = tc.scalar("a"), tc.scalar("b"), tc.scalar("eta", 0, 1)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: bool(a <= b),
        lambda: 0 <= a <= b,
        lambda: (a <= b) and (b <= a),
        lambda: not (a <= b),
        lambda: max(a, b),
        lambda: min(a, 1),
    ],
)
def test_a_relation_has_no_truth_value(misuse):
    with pytest.raises(TypeError, match=r"\[a <= b, b <= c\].*tc\.max and tc\.min"):
        misuse()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: F @ F, r"n×k.*n×k.*\.T"),
        (lambda: A + F, r"Cannot add: A .* F"),
        (lambda: A + 1, r"tc\.eye"),
        (lambda: A * B, "`@`"),
        (lambda: a @ A, r"`\*`"),
        (lambda: A / B, r"tc\.inv"),
        (lambda: A <= B, r"tc\.loewner"),
        (lambda: F**2, "square"),
        (lambda: abs(A), r"tc\.norm"),
        (lambda: tc.sqrt(A), "scalar"),
        (lambda: tc.norm(A, 3), "no norm 3 of a matrix"),
        (lambda: tc.block([[A, F.T]]), "different heights"),
        (lambda: tc.psd("A", 2.5), "not a size"),
        (lambda: tc.psd("A", n / 2), "not a size"),
        (lambda: tc.dim("n", 3, 2), "low <= high"),
        (lambda: tc.scalar("a", 1, 0), "empty"),
        (lambda: tc.scalar("$a|b$"), "cannot be a name"),
        (lambda: tc.named("a", a, tex="a$|"), "LaTeX"),
        (lambda: a + float("nan"), "finite"),
        (lambda: np.eye(2) @ tc.psd("P", 2), r"tc\.block"),
        (lambda: tc.Inequality("c", a <= b, given=[A == B]), r"tc\.Eq"),
        (lambda: tc.Inequality(a <= b), "first argument is its id"),
        (lambda: tc.Inequality("c", a <= b, errata="typo"), "no keyword 'errata'"),
        (lambda: tc.Identity("c", A), "two sides"),
        (lambda: tc.Inequality("c", a <= tc.scalar("a", 0)), "two different things named 'a'"),
        (lambda: tc.Inequality("c", n <= tc.dim("n", 1, 9)), "two different things named 'n'"),
        (lambda: tc.Inequality("c", tc.norm(tc.psd("P", 65)) >= 0), "limit is 64"),
        (lambda: tc.Inequality("c", sum([a] * 100_001) >= 0), "100,000 operations"),
    ],
)
def test_a_mistake_names_its_cause_or_remedy(mistake, message):
    with pytest.raises(tc.InputError, match=message):
        mistake()


def test_help_shows_the_arguments_of_a_claim():
    assert list(signature(tc.Inequality).parameters)[:4] == ["id", "conclusion", "given", "by"]


@pytest.mark.parametrize(
    "matrix",
    [
        A @ B + B @ A,
        F @ F.T,
        tc.inv(A + B) ** 3,
        M @ S @ M.T,
        D @ E,
        eta * (M + M.T) / 2,
        (a + a) * A @ B + 2 * a * B @ A,
        x.T @ M @ x,
        tc.block([[A, F], [F.T, 0]]),
    ],
    ids=repr,
)
def test_symmetry_is_recognised_by_algebra(matrix):
    assert tc.eigmin(matrix).shape is None


@pytest.mark.parametrize("function", [tc.eigmin, tc.eigmax, lambda X: tc.loewner(0, X)])
@pytest.mark.parametrize(
    "matrix",
    [M, A @ B, D @ S, A + 1e-30 * M, a * A @ B + b * B @ A, tc.block([[A, M], [M, B]])],
    ids=repr,
)
def test_a_matrix_that_may_not_be_symmetric_has_no_eigenvalue_order(function, matrix):
    with pytest.raises(tc.InputError, match="symmetric"):
        function(matrix)


@pytest.mark.parametrize(
    ("number", "exact", "shown"),
    [
        (0.07, Fraction(7, 100), "0.07"),
        (1 / 3, Fraction(1, 3), "1/3"),
        (1e-30, Fraction(1, 10**30), "1e-30"),
        (10**6, Fraction(10**6), "1e6"),
        (np.float64(1.9998), Fraction(9999, 5000), "1.9998"),
        (1 + 2**-52, Fraction("1.0000000000000002"), "1.0000000000000002"),
    ],
)
def test_a_number_means_what_was_written(number, exact, shown):
    assert rational(number) == exact
    assert format_number(exact) == shown


def test_expressions_are_immutable_and_compare_by_form():
    assert tc.psd("A", n) @ B == A @ B != B @ A
    with pytest.raises(AttributeError):
        A.shape = None


def test_sizes_are_equal_by_arithmetic():
    assert (tc.block([[tc.matrix("S", k, 2)], [tc.matrix("T", n - k, 2)]]).T @ x).shape


@pytest.mark.parametrize(
    ("expr", "text", "tex"),
    [
        (a - (b - 1), "a - (b - 1)", r"a - \left(b - 1\right)"),
        ((A @ B).T, "(A B)ᵀ", r"\left(A B\right)^{\top}"),
        ((-a) ** 2, "(-a)²", r"\left(-a\right)^{2}"),
        (-(a**2), "-a²", "-a^{2}"),
        (M.T**2, "(Mᵀ)²", r"\left(M^{\top}\right)^{2}"),
        (a * 2, "a·2", r"a \cdot 2"),
        (a / (b * eta), "a/(b eta)", r"\frac{a}{b \eta}"),
        (a / b * eta, "(a/b) eta", r"\frac{a}{b} \eta"),
        ((a - b) * -1, "(a - b) (-1)", r"\left(a - b\right) \left(-1\right)"),
        ((-a * b + 1) * A, "(-a b + 1) A", r"\left(-a b + 1\right) A"),
        (tc.norm(F, "fro"), "‖F‖_F", r"\left\lVert F \right\rVert_F"),
    ],
)
def test_typesetting_keeps_the_meaning(expr, text, tex):
    assert (typeset.text(expr), typeset.latex(expr)) == (text, tex)


def test_names_and_constants_are_defined_beside_the_statement():
    gap = tc.named("Delta_1", A - B)
    claim = tc.Inequality("c", tc.norm(gap) <= tc.constant("rho", 0.07), given=[k < n])
    described = claim.describe()
    assert described.conclusions == [r"\left\lVert \Delta_{1} \right\rVert \le \rho"]
    assert described.definitions == [r"\Delta_{1} = A - B", r"\rho = 0.07"]
    changed = claim.with_constants({"rho": Fraction(1, 5)}).describe()
    assert changed.definitions[1] == r"\rho = 0.2"
    assert changed.fingerprint != described.fingerprint


def test_an_iteration_is_typeset_in_little_space():
    iterate = F
    for _ in range(200):
        iterate = iterate - eta * (iterate @ iterate.T - A) @ iterate
    described = tc.Inequality("c", tc.norm(iterate) <= 1).describe()
    assert len(described.text) + sum(map(len, described.definitions)) < 200_000


def test_a_claim_survives_pickling():
    P = tc.projection("P", n, rank=k, field="complex")
    claim = tc.Inequality("c", tc.trace(P @ tc.sqrtm(A)) <= k * tc.sqrt(tc.norm(A)))
    assert pickle.loads(pickle.dumps(claim)).describe() == claim.describe()
