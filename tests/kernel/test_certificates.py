"""A certificate needs every check to pass, and no check has any tolerance."""

from fractions import Fraction

import pytest

import theorycheck as tc
from theorycheck.errors import NotCertified
from theorycheck.kernel.certificates import certify

n = tc.dim("n", 1, 3)
A, B, U, D = tc.psd("A", n), tc.psd("B", n), tc.orthonormal("U", n, 1), tc.diagonal("D", n)
x, t = tc.scalar("x", 0, 2), tc.integer("t")
SQUARES = tc.Inequality("squares", tc.loewner(A @ A, B @ B), given=[tc.loewner(A, B)])
HAIR = Fraction(1, 10**60)


def rows(*lists):
    return [[Fraction(entry) for entry in row] for row in lists]


def test_a_witness_may_sit_on_the_boundary_of_its_domain_and_hypothesis():
    witness = certify(SQUARES, {"n": 2}, {"A": rows([1, 1], [1, 1]), "B": rows([2, 1], [1, 1])})
    assert witness.values == {"A": [["1", "1"], ["1", "1"]], "B": [["2", "1"], ["1", "1"]]}
    # B² − A² = [[3, 1], [1, 0]], and ‖B²‖ is the fourth power of the golden ratio.
    assert witness.margin == pytest.approx((3 - 13**0.5) / 2 / ((1 + 5**0.5) / 2) ** 4)


@pytest.mark.parametrize(
    ("dims", "A_rows", "B_rows", "cause"),
    [
        ({"n": 2}, rows([1, 1], [1, 1]), rows([2, 1], [1, 1 - HAIR]), "A ⪯ B fails"),
        ({"n": 2}, rows([1, 1], [1, 1 - HAIR]), rows([2, 1], [1, 1]), "0 ⪯ A fails"),
        ({"n": 2}, rows([1, 1], [1 + HAIR, 1]), rows([2, 1], [1, 1]), "A is not symmetric"),
        ({"n": 2}, rows([1, 0], [0, 1]), rows([2, 0], [0, 1]), "holds there"),
        ({"n": 3}, rows([1, 1], [1, 1]), rows([2, 1], [1, 1]), "not a 3×3 matrix"),
        ({"n": 4}, rows([1]), rows([1]), "outside 1 to 3"),
        ({"m": 1}, rows([1]), rows([1]), "dimensions"),
    ],
)
def test_a_point_that_misses_by_a_hair_is_refused(dims, A_rows, B_rows, cause):
    with pytest.raises(NotCertified, match=cause):
        certify(SQUARES, dims, {"A": A_rows, "B": B_rows})


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        (x, 2 + HAIR, "x ≤ 2 fails"),
        (t, 1 + HAIR, "⌊t⌋ = t fails"),
        (U, rows([Fraction(3, 5)], [Fraction(4, 5) + HAIR]), "Uᵀ U = 𝟙 fails"),
        (D, rows([1, HAIR], [HAIR, 1]), "not diagonal"),
    ],
)
def test_a_value_outside_its_declaration_is_refused(variable, value, cause):
    size = tc.norm(variable) if variable.shape else variable
    dims = {"n": 2} if variable.shape else {}
    with pytest.raises(NotCertified, match=cause):
        certify(tc.Inequality("c", size <= 0), dims, {variable.data.name: value})


@pytest.mark.parametrize("relation", [lambda a, b: a <= b, lambda a, b: a < b, tc.Eq])
def test_an_undecided_comparison_certifies_nothing(relation):
    claim = tc.Inequality("c", relation(tc.exp(tc.log(x)), x))
    with pytest.raises(NotCertified, match="too close to equality"):
        certify(claim, {}, {"x": Fraction(3, 2)})


def test_an_undecided_hypothesis_certifies_nothing():
    claim = tc.Inequality("c", x <= 0, given=[tc.exp(tc.log(x)) <= x])
    with pytest.raises(NotCertified, match="too close to equality"):
        certify(claim, {}, {"x": Fraction(3, 2)})


@pytest.mark.parametrize("side", [1 / (x - 1), tc.log(x - 1), tc.sqrt(x - 2)], ids=repr)
def test_a_point_where_a_side_is_undefined_certifies_nothing(side):
    with pytest.raises(NotCertified, match="has no value"):
        certify(tc.Inequality("c", abs(side) < 0), {}, {"x": Fraction(1)})


def test_a_violation_far_below_the_floats_is_certified_and_shown():
    claim = tc.Inequality("c", tc.sqrt(x) * (1 + HAIR) <= tc.sqrt(x))
    witness = certify(claim, {}, {"x": Fraction(2)})
    assert witness.margin == pytest.approx(-1e-60, abs=0)
    assert Fraction(witness.lhs) > Fraction(witness.rhs)


def test_equality_breaks_only_a_strict_inequality():
    values = {"A": rows([1, 0], [0, 1])}
    assert certify(tc.Inequality("c", tc.norm(A, "fro") ** 2 < 2), {"n": 2}, values).margin == 0
    with pytest.raises(NotCertified, match="holds there"):
        certify(tc.Inequality("c", tc.norm(A, "fro") ** 2 <= 2), {"n": 2}, values)
